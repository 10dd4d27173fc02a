/** A solution written out as a student would hand it in. */

import type { Locale } from "../../i18n/locale.js";
import { type Document, heading, type Passage, paragraph } from "../document/document.js";
import type { Solution, Verdict } from "./solution.js";
import { ProductWriter } from "./write-product.js";
import { writeIgnored, writeSum } from "./write-sum.js";

/** The prediction, and why it is not simply the most probable class, if it is not. */
export function writeVerdict({ classes, prediction, likeliest, posterior }: Verdict, locale: Locale): Passage[] {
  const { steps } = locale;
  const [first] = likeliest;
  if (first === undefined) return [paragraph(steps.ruledOut, "result")];
  const chance = (label: string): string => locale.percent(posterior[classes.indexOf(label)]);
  const tie = likeliest.length > 1 ? [paragraph(steps.tie(likeliest.join(steps.and), chance(first)), "note")] : [];
  if (prediction === null) return [...tie, paragraph(steps.abstained(first, chance(first)), "result")];
  const overruled = likeliest.includes(prediction) ? [] : [paragraph(steps.overruled(first, chance(first)), "note")];
  return [...tie, paragraph(steps.result(prediction, chance(prediction)), "result"), ...overruled];
}

export function writeSolution(solution: Solution, locale: Locale): Document {
  const { steps } = locale;
  const { sum: weighted, product, classes, posterior } = solution;
  const result = [
    ...writeIgnored(solution.ignored, locale),
    ...(solution.noEvidence ? [paragraph(steps.noEvidence, "note")] : []),
    ...writeVerdict(solution, locale),
  ];
  const worked = product ? new ProductWriter(solution, product, locale).parts() : [];
  if (!weighted) return [...worked, ...result];
  const beside = product
    ? [
        [
          steps.plainPosterior,
          "",
          "",
          ...classes.flatMap((_, c) => ["", "", locale.probability(product.posterior[c])]).slice(2),
        ],
      ]
    : [];
  return [
    heading(steps.sumTitle),
    paragraph(solution.tuned ? steps.sumTuned : steps.sumComplement),
    writeSum(classes, weighted, posterior, locale, beside),
    ...result,
    ...(product ? [heading(steps.plainTitle), paragraph(steps.plainIntro), ...worked] : []),
  ];
}
