/** The entry `ingenuo/evaluate`. It is apart from the main one because it brings statistical tables with it. */
import { decisionOf, type Evaluated, evaluated, evaluate as judge, type Protocol } from "../../evaluate/evaluate.js";
import { type Exploration, explore as look } from "../../evaluate/explore.js";
import { test } from "../../evaluate/test.js";
import type { Decision } from "../../model/decide.js";
import { runNow } from "../../train/passes.js";
import { type FitOptions, trainOptionsOf } from "./create.js";
import { Frame } from "./data.js";
import type { BatchOptions, Model } from "./model.js";
import type { Label } from "./results.js";

export type { ClassFigures, ConfusionFigures } from "../../evaluate/confusion.js";
export type { Curve } from "../../evaluate/curves.js";
export type { Evaluated } from "../../evaluate/evaluate.js";
export type { ColumnSummary, Exploration } from "../../evaluate/explore.js";
export type { Evaluation } from "../../evaluate/scorecard.js";

export interface EvaluateOptions extends FitOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: object;
}

/** Measures how a model trained with these options does on rows that it has not seen. */
export function evaluate(data: object, options: EvaluateOptions): Evaluated {
  const frame = new Frame(data);
  const against =
    options.test &&
    new Frame(
      options.test,
      frame.names.filter((name) => name !== options.weight),
    );
  return runNow(judge(frame, trainOptionsOf(options), { against })).evaluation;
}

/** Measures a trained model on labelled rows. */
export function evaluateModel<Row extends object, L extends Label>(
  model: Model<Row, L>,
  data: object,
  options: BatchOptions & Decision = {},
): Evaluated {
  return evaluated(runNow(test(model.state, ...model.batch(data, options), decisionOf(options))), []);
}

/** Class balance, each column's distribution by class, and what separates the classes. */
export function explore(data: object, options: FitOptions): Exploration {
  return runNow(look(new Frame(data), trainOptionsOf(options)));
}
