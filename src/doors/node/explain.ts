import { type Decision, decisionOf } from "../../model/decide.js";
import { explain as explainBlock } from "../../model/explain.js";
import { type Solution, solve } from "../../present/steps/solution.js";
import type { SourceOptions } from "../../sources/source.js";
import type { Explanation } from "../library/results.js";
import { type AnyModel, modelOf } from "./files.js";
import { type Cases, caseOf } from "./predict.js";

export interface ExplainOptions extends SourceOptions, Decision {
  /** Counting from 1. Default 1. */
  row?: number;
}

export async function explain(
  given: AnyModel | string,
  cases: Cases,
  options: ExplainOptions = {},
): Promise<Explanation> {
  const model = await modelOf(given);
  const { classifier, namer } = model.compiled;
  return namer.explanation(
    explainBlock(classifier, await caseOf(model, cases, options), decisionOf(model.state.decision, options)),
  );
}

/** The worked solution, which `renderSteps` of `ingenuo/steps` writes out. */
export async function steps(given: AnyModel | string, cases: Cases, options: ExplainOptions = {}): Promise<Solution> {
  const model = await modelOf(given);
  return solve(
    model.compiled.classifier,
    await caseOf(model, cases, options),
    decisionOf(model.state.decision, options),
  );
}
