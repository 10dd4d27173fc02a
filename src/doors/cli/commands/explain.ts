import { explain } from "../../../model/explain.js";
import { paragraph } from "../../../present/document/document.js";
import { solve, sumOf } from "../../../present/steps/solution.js";
import { writeSolution } from "../../../present/steps/write.js";
import { writeIgnored, writeSum } from "../../../present/steps/write-sum.js";
import { openModel } from "../../node/files.js";
import { caseOf } from "../../node/predict.js";
import type { Run } from "../console.js";
import { casesOf, numberFlag, readingOptions } from "../options.js";

const SHOWN_TERMS = 40;

export const run: Run = async ([file, data], console) => {
  const { flags, locale } = console;
  const cases = casesOf(data, flags);
  const model = await openModel(file);
  const block = await caseOf(model, cases, {
    ...readingOptions(flags, console.progress),
    row: numberFlag(flags, "row"),
  });
  const { classifier, namer } = model.compiled;
  if (flags.steps) {
    const solution = solve(classifier, block);
    return console.result(
      () => solution,
      () => writeSolution(solution, locale),
    );
  }
  const reasons = explain(classifier, block);
  const { classes, posterior, best, ignored, noEvidence } = reasons;
  await console.result(
    () => ({ prediction: classes[best], ...namer.explanation(reasons) }),
    () => [
      paragraph(locale.steps.result(classes[best], locale.percent(posterior[best])), "result"),
      writeSum(classes, sumOf(reasons, SHOWN_TERMS), posterior, locale),
      ...writeIgnored(ignored, locale),
      ...(noEvidence ? [paragraph(locale.steps.noEvidence, "note")] : []),
    ],
  );
};
