/** What each column holds and says about the class, from the counts of all the rows and from a sample. */
import { note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import { indexOfLargest, range } from "../math/arrays.js";
import { entropy, sum } from "../math/logs.js";
import { plus } from "../math/rounding.js";
import { type Labelled, recode } from "../model/block.js";
import { DEFAULT_SETTINGS, textbookContext } from "../model/context.js";
import { Counts, type NamedSpec } from "../model/counts.js";
import type { RankedTerm, TableDescription } from "../model/description.js";
import { levelFinder } from "../model/spelling.js";
import { placesOf } from "../model/tables/axes.js";
import { mdlEdges } from "../train/edges.js";
import type { Plan } from "../train/plan.js";
import { specOf } from "../train/specs.js";
import { dependentPairs } from "./dependence.js";
import { addedUp, type Histogram, type NumericColumn, quartilesOf } from "./numbers.js";
import type { Group } from "./risk.js";

/** Inner arrays run over the classes. */
export interface ColumnSummary {
  name: string;
  kind: "categorical" | "number" | "date" | "text";
  /** The share of rows with no value, and how many they are. */
  missing: number;
  absent: number[];
  /** Mutual information with the class, in bits, with numbers cut at their twentieths. Null for text. */
  information: number | null;
  /** The most frequent levels, and how many there are in all. */
  levels?: { level: string; counts: number[] }[];
  distinct?: number;
  /** Each class's least value, quartiles and greatest value. */
  quartiles?: (number[] | null)[];
  histogram?: Histogram;
  /** Suggested cut points. */
  cuts?: number[];
  /** A few readable levels or intervals, which between them have every row. */
  groups?: Group[];
  /** Each class's most telling words. */
  words?: RankedTerm[][];
}

const SHOWN_LEVELS = 20;
const GROUPED_LEVELS = 8;

type Numeric = readonly (NumericColumn | undefined)[];

export function specsOf({ reading, requests }: Plan, numeric: Numeric, cuts: "edges" | "twentieths"): NamedSpec[] {
  return reading.features.map(({ name }, j) => ({
    name,
    spec: specOf(numeric[j] ? { kind: "binned", bins: numeric[j][cuts] } : requests[j]),
  }));
}

export function summarise(plan: Plan, counts: Counts, drawn: Labelled, numeric: Numeric) {
  const { classes, totals, features } = counts;
  const rows = sum(totals);
  const labels = {
    codes: recode(drawn.labels.codes, drawn.labels.levels.map(levelFinder(classes))),
    levels: classes,
  };
  const sample = { ...drawn, labels };
  const notes: Note[] = [];
  const columns = features.map((feature, j): ColumnSummary => {
    const { name } = feature;
    const described = feature.describe(textbookContext(DEFAULT_SETTINGS, totals, 1));
    const absent = totals.map((total, c) => Math.max(0, plus(total, -described.totals[c])));
    const missing = sum(absent) / rows;
    if (described.form !== "table") {
      const ranked = described.form === "words" ? described.top(10) : undefined;
      const words = ranked?.map(({ telling, frequent }) => (classes.length > 1 ? telling : frequent));
      return { name, kind: "text", missing, absent, information: null, words };
    }
    const numbers = numeric[j];
    const own = numbers ? describeNumbers(numbers, described, sample, j) : describeLevels(described);
    const separated = "cuts" in own ? countsBetween(own.cuts, sample, j) : described.counts;
    if (missing < 0.5 && givesAway(separated))
      notes.push(note("gives-target-away", { column: name, target: plan.reading.target.name }));
    const groups: Group[] = [...own.groups, { rest: "missing", counts: absent }];
    const table = numbers?.between(numbers.twentieths, described.counts) ?? described.counts;
    return {
      name,
      kind: numbers ? (plan.reading.features[j].type as "number" | "date") : "categorical",
      missing,
      absent,
      information: classes.length > 1 ? (1 - missing) * mutualInformation(table) : null,
      ...own,
      groups: groups.filter((group) => sum(group.counts) > 0),
    };
  });
  const ranked = range(columns.length).sort(
    (a, b) => (columns[b].information ?? 1e9) - (columns[a].information ?? 1e9),
  );
  const coarse = new Counts(specsOf(plan, numeric, "twentieths"), plan.plugins).features;
  const paired = features.map((feature, j) => (numeric[j] ? coarse[j] : feature));
  const dependent = dependentPairs(paired, ranked, sample);
  return { rows, classes, totals, columns: ranked.map((j) => columns[j]), dependent, notes };
}

function describeNumbers(numbers: NumericColumn, { counts }: TableDescription, sample: Labelled, j: number) {
  const column = sample.columns[j] as Float64Array;
  return {
    quartiles: quartilesOf(sample, column),
    cuts: mdlEdges(column, sample.labels, sample.weights).map((cut) => Number(cut.toPrecision(12))),
    histogram: numbers.histogram(counts),
    groups: numbers.groups(counts),
  };
}

function describeLevels({ levels: names, counts, totals }: TableDescription) {
  const levels = names.map((level, i) => ({ level, counts: counts[i] }));
  const commonest = levels.toSorted((a, b) => sum(b.counts) - sum(a.counts));
  // One level alone is not worth calling "others".
  const grouped = levels.length > GROUPED_LEVELS + 1 ? GROUPED_LEVELS : levels.length;
  const rest = commonest.slice(grouped).map((level) => level.counts);
  const groups: Group[] = [
    ...commonest.slice(0, grouped).sort((a, b) => a.level.localeCompare(b.level, "en", { numeric: true })),
    { rest: "others", counts: addedUp(rest, totals.length) },
  ];
  return {
    levels: levels.length > SHOWN_LEVELS ? commonest.slice(0, SHOWN_LEVELS) : levels,
    distinct: levels.length,
    groups,
  };
}

function columnTotals(table: readonly number[][]): number[] {
  return addedUp(table, table[0]?.length ?? 0);
}

/** H(class) − H(class | level) */
function mutualInformation(table: readonly number[][]): number {
  const total = sum(table.map(sum));
  return total > 0
    ? Math.max(0, entropy(columnTotals(table)) - sum(table.map((row) => sum(row) * entropy(row))) / total)
    : 0;
}

/** Whether guessing each row from the other rows of its level removes nearly all of the majority's mistakes. */
function givesAway(table: readonly number[][]): boolean {
  const byClass = columnTotals(table);
  const total = sum(byClass);
  const right = sum(table.map((row) => (Math.max(...row) > 1 ? row[indexOfLargest(row)] : 0)));
  return total >= 20 && total - right < 0.02 * (total - Math.max(...byClass));
}

function countsBetween(edges: number[], { columns, labels, weights, length }: Labelled, j: number): number[][] {
  const counts = range(edges.length + 1).map(() => labels.levels.map(() => 0));
  for (const [row, bin] of placesOf({ edges }, columns[j], length).entries())
    if (bin >= 0) counts[bin][labels.codes[row]] += weights?.[row] ?? 1;
  return counts;
}
