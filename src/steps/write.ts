/** A solution written out as a student would hand it in. */
import { type Document, heading, paragraph } from "../document/document.js";
import type { Words } from "../i18n/words.js";
import type { Solution } from "./solution.js";
import { ProductWriter } from "./write-product.js";
import { writeIgnored, writeSum } from "./write-sum.js";

export function writeSolution(solution: Solution, words: Words): Document {
  const { steps } = words;
  const { sum: weighted, product, classes, posterior, prediction } = solution;
  const probability = words.percent(posterior[classes.indexOf(prediction)]);
  const result = [
    ...writeIgnored(solution.ignored, words),
    ...(solution.noEvidence ? [paragraph(steps.noEvidence, "note")] : []),
    paragraph(steps.result(prediction, probability), "result"),
  ];
  const worked = product ? new ProductWriter(solution, product, words).parts() : [];
  if (!weighted) return [...worked, ...result];
  const beside = product
    ? [
        [
          steps.plainPosterior,
          "",
          "",
          ...classes.flatMap((_, c) => ["", "", words.probability(product.posterior[c])]).slice(2),
        ],
      ]
    : [];
  return [
    heading(steps.sumTitle),
    paragraph(solution.tuned ? steps.sumTuned : steps.sumComplement),
    writeSum(classes, weighted, posterior, words, beside),
    ...result,
    ...(product ? [heading(steps.plainTitle), paragraph(steps.plainIntro), ...worked] : []),
  ];
}
