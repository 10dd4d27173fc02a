import { evaluate } from "../../node/evaluate.js";
import { protocolName, writeEvaluation } from "../../summary/evaluation.js";
import { evaluationOptions } from "../options.js";
import type { Run } from "../program.js";

export const run: Run = async ([data], console) => {
  const options = await evaluationOptions(console.flags, console.progress);
  const evaluation = await evaluate(data, options);
  await console.notes(evaluation.notes);
  await console.result(
    () => evaluation,
    () => writeEvaluation(evaluation, protocolName(options, console.words), console.words),
  );
};
