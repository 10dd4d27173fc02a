/** Judging data and models from files. */

import type { Evaluated, Judged, Protocol } from "../../evaluate/evaluate.js";
import { type Exploration, explore as look } from "../../evaluate/explore.js";
import { withSource } from "../../sources/open.js";
import type { Source } from "../../train/engine.js";
import { run } from "../../train/passes.js";
import { type FileTrainOptions, resolved } from "./train.js";

export interface EvaluateOptions extends FileTrainOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: string;
}

export async function judge(source: Source, options: EvaluateOptions): Promise<Judged> {
  const { evaluate: job } = await import("../../evaluate/evaluate.js");
  const { training, like } = await resolved(options);
  const judged = (against?: Source) => run(job(source, training, { against, like }));
  return options.test === undefined ? judged() : withSource(options.test, options, { look: "glance" }, judged);
}

export function evaluate(data: string, options: EvaluateOptions = {}): Promise<Evaluated> {
  return withSource(data, options, {}, async (source) => (await judge(source, options)).evaluation);
}

export async function explore(data: string, options: FileTrainOptions = {}): Promise<Exploration> {
  const { training } = await resolved(options);
  return withSource(data, options, {}, (source) => run(look(source, training)));
}
