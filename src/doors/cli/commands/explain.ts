import { decisionOf } from "../../../model/decide.js";
import { explain } from "../../../model/explain.js";
import { paragraph } from "../../../present/document/document.js";
import { questionOf } from "../../../present/steps/question.js";
import { numericColumns, solve, sumOf, verdictOf } from "../../../present/steps/solution.js";
import { writeSolution, writeVerdict } from "../../../present/steps/write.js";
import { writeQuestion } from "../../../present/steps/write-question.js";
import { writeIgnored, writeSum } from "../../../present/steps/write-sum.js";
import { openModel } from "../../node/files.js";
import { caseOf } from "../../node/predict.js";
import type { Run } from "../console.js";
import { casesOf, decisionOptions, numberFlag, readingOptions } from "../options.js";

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
  const decision = decisionOf(model.state.decision, decisionOptions(flags));
  if (flags.question) {
    const question = questionOf(solve(classifier, block));
    return console.result(
      () => question,
      () => writeQuestion(question, locale),
    );
  }
  if (flags.steps) {
    const solution = solve(classifier, block, decision);
    return console.result(
      () => solution,
      () => writeSolution(solution, locale),
    );
  }
  const reasons = explain(classifier, block, decision);
  const { classes, posterior, ignored, noEvidence } = reasons;
  const verdict = verdictOf(reasons);
  await console.result(
    () => ({ prediction: verdict.prediction, ...namer.explanation(reasons) }),
    () => [
      ...writeVerdict(verdict, locale),
      writeSum(classes, sumOf(reasons, numericColumns(classifier, block), SHOWN_TERMS), posterior, locale),
      ...writeIgnored(ignored, locale),
      ...(noEvidence ? [paragraph(locale.steps.noEvidence, "note")] : []),
    ],
  );
};
