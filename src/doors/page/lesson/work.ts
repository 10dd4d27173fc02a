/** From an exercise as it is set to its solution, by the library's own pipeline. */

import { IngenuoError } from "../../../i18n/problem.js";
import { range } from "../../../math/arrays.js";
import { type Coded, cellOf } from "../../../model/block.js";
import { Classifier } from "../../../model/classifier.js";
import { levelFinder, looseKey } from "../../../model/spelling.js";
import type { ModelState } from "../../../model/state.js";
import { typedNumber } from "../../../present/steps/figure.js";
import { binText } from "../../../present/steps/notation.js";
import { type Solution, solve } from "../../../present/steps/solution.js";
import type { MemoryTable } from "../../../table/memory-table.js";
import { readDelimited } from "../../../table/read.js";
import { RuleMaker } from "../../../table/rules.js";
import { fromFrequencies } from "../../../train/from-frequencies.js";
import type { SettingsOptions } from "../../../train/options.js";
import { runNow } from "../../../train/passes.js";
import { train } from "../../../train/train.js";
import { RowReader } from "../../library/row.js";
import type { PageLocale } from "../locale.js";
import { type ColumnChoice, type Counted, type Exercise, type Listed, MOST, restOf } from "./exercise.js";

/** A column of pasted rows, with what was chosen for it or else inferred. */
export interface Column extends Required<ColumnChoice> {
  numeric: boolean;
  levels: readonly string[];
}

export interface Rows {
  names: string[];
  cells: string[][];
  target: string;
  /** All but the target. */
  columns: Column[];
}

export interface Worked {
  /** Present if the exercise has rows, and they could be read. */
  rows?: Rows;
  solution?: Solution;
  /** The same exercise as a frequency table, if it can be one. */
  counted?: Counted;
  /** Why there is no solution. */
  problem?: string;
}

const MOST_COUNT = 1e12;

export const isCount = (count: number | null): boolean => count !== null && count >= 0 && count <= MOST_COUNT;
export const isTotal = (total: number | null): boolean => isCount(total) && total !== 0;

/** Whether a name is there, and differs from those before it. */
export function isName(names: readonly string[], i: number): boolean {
  return names[i].trim() !== "" && names.findIndex((name) => looseKey(name) === looseKey(names[i])) === i;
}

function problemOf({ classes, totals, attributes }: Counted, { lesson }: PageLocale): string | undefined {
  for (const names of [classes, attributes.map(({ name }) => name), ...attributes.map(({ values }) => values)]) {
    const bad = names.find((_, i) => !isName(names, i));
    if (bad !== undefined) return bad.trim() === "" ? lesson.emptyName : lesson.repeatedName(bad);
  }
  const empty = totals.findIndex((total) => !isTotal(total));
  if (empty >= 0) return lesson.badTotal(classes[empty]);
  for (const attribute of attributes) {
    const rows = [...attribute.counts, restOf(attribute, totals)];
    const bad = classes.find((_, c) => !rows.every((row) => isCount(row[c])));
    if (bad !== undefined) return lesson.badCount(attribute.name, bad);
  }
  return undefined;
}

function solved(state: ModelState, answers: [name: string, value: unknown][]): Solution {
  const block = new RowReader(state.reading.features).read(Object.fromEntries(answers));
  return solve(new Classifier(state.counts, state.settings), block);
}

function workCounts(data: Counted, settings: SettingsOptions, locale: PageLocale): Worked {
  const problem = problemOf(data, locale);
  if (problem) return { problem };
  const { classes, totals, attributes } = data;
  const byClass = (counts: (number | null)[]) => Object.fromEntries(classes.map((label, c) => [label, counts[c] ?? 0]));
  const table = attributes.map((attribute) => {
    const rows = [...attribute.counts, restOf(attribute, totals)];
    return [attribute.name, Object.fromEntries(attribute.values.map((value, i) => [value, byClass(rows[i])]))];
  });
  const { state } = fromFrequencies(Object.fromEntries(table), settings);
  return {
    solution: solved(
      state,
      attributes.map(({ name, values, answer }) => [name, values[answer ?? -1]]),
    ),
  };
}

function columnOf(table: MemoryTable, maker: RuleMaker, j: number, chosen: ColumnChoice | undefined): Column {
  const { name } = table.preview.columns[j];
  const { holds, binary, decimal } = maker.profile(j);
  const numeric = holds === "number";
  const inferred = holds === "text" ? "text" : numeric && !binary ? "gaussian" : "categorical";
  const fits = numeric || !["binned", "gaussian"].includes(chosen?.kind ?? "");
  const kind = (fits && chosen?.kind) || inferred;
  const { levels } = table.blocks([maker.rule(j, "level")])[0].columns[0] as Coded;
  // A cell that is no number fails only in training, so that the column can still be taken as categories.
  const values = levels.map((level) => typedNumber(level, table.preview.options?.decimal ?? decimal ?? "."));
  const sorted = values.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  // An answer is kept through changes of kind, but counts only while its control can show it.
  const given = chosen?.answer ?? null;
  const level = typeof given === "string" ? (levels[levelFinder(levels)(given)] ?? null) : null;
  const shown = typeof given === (kind === "text" ? "string" : "number") ? given : null;
  const cuts = chosen?.cuts ?? [sorted[(sorted.length - 1) >> 1] ?? null];
  return { name, kind, numeric, levels, cuts, answer: kind === "categorical" ? level : shown };
}

function rowsOf(table: MemoryTable, data: Listed): Rows {
  const { columns } = table.preview;
  const names = columns.map(({ name }) => name);
  const target = names.find((name) => name === data.target) ?? names[names.length - 1];
  const maker = new RuleMaker(table.preview);
  return {
    names,
    target,
    cells: range(table.length).map((row) => columns.map(({ cells }) => String(cellOf(cells, row) ?? ""))),
    columns: names.flatMap((name, j) =>
      name === target
        ? []
        : [
            columnOf(
              table,
              maker,
              j,
              data.columns.find((chosen) => chosen.name === name),
            ),
          ],
    ),
  };
}

/** Only tables with no missing value can be edited as counts. */
function countedOf(state: ModelState, { product }: Solution, locale: PageLocale): Counted | undefined {
  const { classes, totals, features } = state.counts;
  const { contexts } = new Classifier(state.counts, state.settings);
  const attributes = features.flatMap((feature, j) => {
    const described = feature.describe(contexts[j]);
    if (described.form !== "table" || described.totals.some((total, c) => total !== totals[c])) return [];
    const { levels, edges, counts } = described;
    const answer = levels.indexOf(product?.factors.find((factor) => factor.feature === feature.name)?.value as string);
    const values = levels.map((level, i) => (edges ? binText(edges, i, locale) : level));
    return [{ name: feature.name, values, counts: counts.slice(0, -1), answer: answer < 0 ? null : answer }];
  });
  if (attributes.length < features.length) return undefined;
  return { form: "counts", classes: [...classes], totals: [...totals], attributes };
}

/** The first row names the columns. What the cells leave in doubt is settled by the page's language. */
function tableOf(text: string, { lesson, decimal }: PageLocale): MemoryTable {
  const options = { header: true, case: "merge" } as const;
  const table = readDelimited(text, lesson.theRows, options);
  const maker = new RuleMaker(table.preview);
  const doubtful = table.preview.columns.some((_, j) => maker.profile(j).doubtful) && !maker.sharedDecimal();
  return doubtful ? readDelimited(text, lesson.theRows, { ...options, decimal }) : table;
}

/** It fills in `worked` as it goes, so that the rows' controls stay when a later step fails. */
function workRows(data: Listed, settings: SettingsOptions, locale: PageLocale, worked: Worked): Worked {
  const { lesson } = locale;
  if (data.text.trim() === "") return { problem: lesson.noRows };
  if (data.text.length > MOST.rows) return { problem: lesson.longRows(MOST.rows) };
  const table = tableOf(data.text, locale);
  const { length } = table.preview.columns;
  if (length < 2 || length > MOST.attributes + 1) return { problem: lesson.badColumns(MOST.attributes) };
  const rows = rowsOf(table, data);
  worked.rows = rows;
  const used = rows.columns.filter(({ kind }) => kind !== "ignore");
  const uncut = used.find(({ kind, cuts }) => kind === "binned" && cuts.includes(null));
  if (uncut) return { rows, problem: lesson.badCut(uncut.name) };
  const features = used.map(({ name, kind, cuts }) => [
    name,
    kind === "binned" ? { kind, bins: [...new Set(cuts as number[])].sort((a, b) => a - b) } : kind,
  ]);
  const use = used.map(({ name }) => name);
  const { state } = runNow(
    train(table, { ...settings, target: rows.target, use, features: Object.fromEntries(features) }),
  );
  const classes = state.counts.classes.length;
  if (classes < 2 || classes > MOST.classes)
    return { rows, problem: lesson.badClasses(rows.target, classes, MOST.classes) };
  const solution = solved(
    state,
    used.map(({ name, answer }) => [name, answer]),
  );
  return { rows, solution, counted: countedOf(state, solution, locale) };
}

export function work({ data, laplace, smoothing }: Exercise, locale: PageLocale): Worked {
  const worked: Worked = {};
  try {
    const settings = { laplace, smoothing };
    return data.form === "counts" ? workCounts(data, settings, locale) : workRows(data, settings, locale, worked);
  } catch (failure) {
    if (failure instanceof IngenuoError) return { ...worked, problem: locale.cause(failure) };
    throw failure;
  }
}
