/** The entry `ingenuo/evaluate`. It is apart from the main one because it brings statistical tables with it. */
import {
  checkAlone,
  type Evaluated,
  evaluateSaved,
  evaluate as judge,
  type Protocol,
} from "../../evaluate/evaluate.js";
import { type Exploration, explore as look } from "../../evaluate/explore.js";
import { error } from "../../i18n/en/analysis.js";
import { range } from "../../math/arrays.js";
import { cellOf, isCoded, pick } from "../../model/block.js";
import type { Decision } from "../../model/decide.js";
import type { RawColumn } from "../../table/cells.js";
import type { Source } from "../../train/engine.js";
import { runNow } from "../../train/passes.js";
import { type FitOptions, trainOptionsOf } from "./create.js";
import { Frame } from "./data.js";
import type { BatchOptions, Model } from "./model.js";
import type { Label } from "./results.js";

export type { ColumnSummary } from "../../evaluate/columns.js";
export type { ClassFigures, ConfusionFigures } from "../../evaluate/confusion.js";
export type { Curve } from "../../evaluate/curves.js";
export type { Evaluated } from "../../evaluate/evaluate.js";
export type { Exploration } from "../../evaluate/explore.js";
export type { RiskFactor, RiskGroup } from "../../evaluate/risk.js";
export type { Evaluation } from "../../evaluate/scorecard.js";

export interface EvaluateOptions extends FitOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: object;
  /** Test on the rows for which this holds, and train on the others. */
  testWhere?(row: Readonly<Record<string, unknown>>, index: number): boolean;
}

function partOf(frame: Frame, rows: readonly number[]): Source {
  if (rows.length === 0) throw error("test-where-empty", {});
  const blocks: Source["blocks"] = (rules) =>
    frame.blocks(rules).map(({ columns }) => ({
      length: rows.length,
      columns: columns.map((column) => pick(column, rows)),
      positions: Float64Array.from(rows),
    }));
  return { preview: frame.preview, notes: frame.notes, blocks };
}

function rowOf(frame: Frame, row: number): Record<string, unknown> {
  const cell = (column: RawColumn): unknown => (isCoded(column) ? cellOf(column, row) : column[row]);
  return Object.fromEntries(frame.names.map((name) => [name, cell(frame.column(name))]));
}

/** Measures how a model trained with these options does on rows that it has not seen. */
export function evaluate(data: object, options: EvaluateOptions): Evaluated {
  const { test, testWhere, weight } = options;
  const frame = new Frame(data);
  if (!testWhere) {
    const expected = frame.names.filter((name) => name !== weight);
    return runNow(judge(frame, trainOptionsOf(options), { against: test && new Frame(test, expected) })).evaluation;
  }
  checkAlone("testWhere", ["test"], options);
  if (typeof testWhere !== "function") throw error("option-test-where-function", {});
  const rows = range(frame.length);
  const tested = rows.map((row) => Boolean(testWhere(rowOf(frame, row), row)));
  const [source, against] = [false, true].map((side) =>
    partOf(
      frame,
      rows.filter((row) => tested[row] === side),
    ),
  );
  return runNow(judge(source, trainOptionsOf(options), { against, apart: true })).evaluation;
}

/** Measures a trained model on labelled rows, by its own decision unless another is given. */
export function evaluateModel<Row extends object, L extends Label>(
  model: Model<Row, L>,
  data: object,
  options: BatchOptions & Decision = {},
): Evaluated {
  const [frame, own] = model.batch(data, options);
  return runNow(evaluateSaved(model.state, frame, own)).evaluation;
}

/** Each column's distribution and likely faults; with a target, also class balance, risk factors and what separates the classes. */
export function explore(data: object, options: Partial<FitOptions> = {}): Exploration {
  return runNow(look(new Frame(data), trainOptionsOf(options as FitOptions)));
}
