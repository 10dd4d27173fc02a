/** Judging data and models from files. */
import { resolve } from "node:path";
import {
  checkAlone,
  type Evaluated,
  evaluateSaved,
  type Judged,
  evaluate as judge,
  type Protocol,
  SPLITS,
} from "../../evaluate/evaluate.js";
import { type Exploration, explore as look, NO_TARGET } from "../../evaluate/explore.js";
import { error } from "../../i18n/en/analysis.js";
import { IngenuoError } from "../../i18n/problem.js";
import { inputAt } from "../../sources/input.js";
import { withSource } from "../../sources/open.js";
import { STANDARD_INPUT } from "../../sources/paths.js";
import { Scratch } from "../../sources/temporary.js";
import { runShared } from "../../sources/threads.js";
import type { Source } from "../../train/engine.js";
import { type AnyModel, modelOf } from "./files.js";
import { type FileTrainOptions, resolved, SHAPING } from "./train.js";

export interface EvaluateOptions extends FileTrainOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: string;
  /** Test on the rows for which this SQL condition holds, and train on the others. */
  testWhere?: string;
  /** Train nothing, and judge this model on all of the data. */
  model?: AnyModel | string;
}

/** What to do with a result while its training rows, or a saved model's test rows, are still open. */
type Use<T> = (judged: Judged, source: Source) => Promise<T>;

export async function withJudged<T>(
  data: string,
  options: EvaluateOptions & { thorough?: boolean },
  use: Use<T>,
): Promise<T> {
  const { test, testWhere, model, thorough } = options;
  if (model !== undefined) return withSaved(data, model, options, use);
  if (testWhere !== undefined) return withParts(data, testWhere, options, use);
  if (test !== undefined && resolve(test) === resolve(data)) throw error("test-is-training", { file: test });
  const { training, like } = await resolved(options);
  return withSource(data, options, {}, (source) => {
    const judged = async (against?: Source) =>
      use(await runShared(judge(source, training, { against, like, thorough })), source);
    return test === undefined ? judged() : withSource(test, options, { look: "glance" }, judged);
  });
}

async function withSaved<T>(data: string, model: AnyModel | string, options: EvaluateOptions, use: Use<T>): Promise<T> {
  checkAlone("model", [...SPLITS, "test", "testWhere", "compare", "like", ...SHAPING], options);
  checkAlone("model", Object.keys(options.text ?? {}), options.text ?? {});
  const { state } = await modelOf(model);
  return withSource(data, options, { model: state }, async (source) => {
    const judged = await runShared(evaluateSaved(state, source, options));
    if (judged.evaluation.notes.some(({ code }) => code === "tested-on-training"))
      throw error("test-is-training", { file: source.preview.name });
    return use(judged, source);
  });
}

/** The table is opened twice, once for each side of the condition, so that an engine can still count and sample. */
async function withParts<T>(
  data: string,
  condition: string,
  options: EvaluateOptions & { thorough?: boolean },
  use: Use<T>,
): Promise<T> {
  checkAlone("testWhere", ["test"], options);
  const { training, like } = await resolved(options);
  // The line ends keep a trailing comment from swallowing the bracket.
  const side = (sql: string) => ({
    ...options,
    where: options.where === undefined ? sql : `(${options.where}\n) AND (${sql}\n)`,
  });
  const scratch = new Scratch();
  try {
    const path = data === STANDARD_INPUT ? (await inputAt(data, scratch)).path : data;
    return await withSource(path, side(condition), { look: "glance" }, (against) =>
      withSource(path, side(`NOT coalesce((${condition}\n), false)`), {}, async (source) => {
        return use(
          await runShared(judge(source, training, { against, apart: true, like, thorough: options.thorough })),
          source,
        );
      }),
    );
  } catch (failure) {
    throw failure instanceof IngenuoError && failure.code === "no-rows"
      ? error("test-where-empty", { file: data })
      : failure;
  } finally {
    scratch.remove();
  }
}

export function evaluate(data: string, options: EvaluateOptions = {}): Promise<Evaluated> {
  return withJudged(data, options, async ({ evaluation }) => evaluation);
}

/** With no target, it describes the columns and their faults alone. */
export async function explore(data: string, options: FileTrainOptions = {}): Promise<Exploration> {
  const { training } = await resolved(options);
  // A cluster can count its rows only by some class.
  const constant = options.target === undefined && /^trino:/i.test(data);
  const define = constant ? { ...options.define, [NO_TARGET]: "'all'" } : options.define;
  return withSource(data, { ...options, define }, {}, (source) => runShared(look(source, training)));
}
