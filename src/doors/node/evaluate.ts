/** Judging data and models from files. */
import { type Exploration, exploreSource } from "../../evaluate/explore.js";
import type { Evaluated, Protocol } from "../../evaluate/from-source.js";
import type { Scorecard } from "../../evaluate/scorecard.js";
import { withSource } from "../../sources/open.js";
import type { Source } from "../../train/engine.js";
import { type FileTrainOptions, resolved } from "./train.js";

export interface EvaluateOptions extends FileTrainOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: string;
}

export async function judge(
  source: Source,
  options: EvaluateOptions,
): Promise<{ evaluation: Evaluated; card: Scorecard }> {
  const { evaluateSource } = await import("../../evaluate/from-source.js");
  const { training, like } = await resolved(options);
  const run = (against?: Source) => evaluateSource(source, training, { against, like });
  return options.test === undefined ? run() : withSource(options.test, options, { look: "glance" }, run);
}

export function evaluate(data: string, options: EvaluateOptions = {}): Promise<Evaluated> {
  return withSource(data, options, {}, async (source) => (await judge(source, options)).evaluation);
}

export async function explore(data: string, options: FileTrainOptions = {}): Promise<Exploration> {
  const { training } = await resolved(options);
  return withSource(data, options, {}, (source) => exploreSource(source, training));
}
