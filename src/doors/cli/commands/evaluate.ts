import { protocolName, writeEvaluation } from "../../../present/summary/evaluation.js";
import { evaluate } from "../../node/evaluate.js";
import type { Run } from "../console.js";
import { evaluationOptions } from "../options.js";

export const run: Run = async ([data], console) => {
  const options = await evaluationOptions(console.flags, console.progress);
  const evaluation = await evaluate(data, options);
  await console.notes(evaluation.notes);
  await console.result(
    () => evaluation,
    () => writeEvaluation(evaluation, protocolName(options, console.locale, evaluation.split), console.locale),
  );
};
