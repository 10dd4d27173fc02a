/** A solution written out as a student would hand it in. */

import type { Locale } from "../../i18n/locale.js";
import { type Document, heading, paragraph } from "../document/document.js";
import type { Solution } from "./solution.js";
import { ProductWriter } from "./write-product.js";
import { writeIgnored, writeSum } from "./write-sum.js";

export function writeSolution(solution: Solution, locale: Locale): Document {
  const { steps } = locale;
  const { sum: weighted, product, classes, posterior, prediction } = solution;
  const probability = locale.percent(posterior[classes.indexOf(prediction)]);
  const result = [
    ...writeIgnored(solution.ignored, locale),
    ...(solution.noEvidence ? [paragraph(steps.noEvidence, "note")] : []),
    paragraph(steps.result(prediction, probability), "result"),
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
