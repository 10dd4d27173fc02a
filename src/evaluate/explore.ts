/** A first look at a table: what each column holds, and what separates the classes. */
import { note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import { indexOfLargest, range } from "../math/arrays.js";
import { entropy, sum } from "../math/logs.js";
import { quantiles } from "../math/moments.js";
import { type Labelled, pick, recode } from "../model/block.js";
import { DEFAULT_SETTINGS, textbookContext } from "../model/context.js";
import type { Counts } from "../model/counts.js";
import type { RankedTerm } from "../model/description.js";
import { levelFinder } from "../model/spelling.js";
import { placesOf } from "../model/tables/axes.js";
import type { Preview } from "../table/table.js";
import { countRows } from "../train/count.js";
import { distributionOf, mdlEdges } from "../train/edges.js";
import type { Source } from "../train/engine.js";
import type { TrainOptions } from "../train/options.js";
import type { Job } from "../train/passes.js";
import { type Plan, planFor, revised } from "../train/plan.js";
import { drawSample } from "../train/sample.js";
import { specsFor } from "../train/specs.js";
import { type DependentPair, dependentPairs } from "./dependence.js";

/** Inner arrays run over the classes. */
export interface ColumnSummary {
  name: string;
  kind: "categorical" | "number" | "date" | "text";
  /** The share of rows with no value. */
  missing: number;
  /** Mutual information with the class, in bits, with numbers cut at their twentieths. Null for text. */
  information: number | null;
  /** The most frequent levels, and how many there are in all. */
  levels?: { level: string; counts: number[] }[];
  distinct?: number;
  /** Each class's least value, quartiles and greatest value. */
  quartiles?: (number[] | null)[];
  /** Equal-width bins from `from` to `to`; values beyond those are in the end bins. */
  histogram?: { from: number; to: number; counts: number[][] };
  /** Suggested cut points. */
  cuts?: number[];
  /** Each class's most telling words. */
  words?: RankedTerm[][];
}

export interface Exploration {
  target: string;
  rows: number;
  classes: readonly string[];
  totals: readonly number[];
  /** Text first, then the most informative. */
  columns: ColumnSummary[];
  /** Pairs that say much the same within a class. */
  dependent: DependentPair[];
  notes: Note[];
}

const SHOWN_LEVELS = 20;
const HISTOGRAM_BINS = 30;

/** Counts levels, twentieths and plain words, whatever kinds a model would use. */
function explorationPlan(preview: Preview, options: TrainOptions): Plan {
  const plan = planFor(preview, { ...options, textbook: true, independent: false, bins: "quantile:20" });
  const requests = plan.requests.map((request, j) =>
    ["number", "date"].includes(plan.reading.features[j].type)
      ? ({ kind: "binned", bins: "quantile:20" } as const)
      : request,
  );
  return { ...plan, requests, settings: DEFAULT_SETTINGS };
}

export function* explore(source: Source, options: TrainOptions): Job<Exploration> {
  const plan = explorationPlan(source.preview, options);
  const sample = yield* drawSample(source, plan);
  const { counts } = yield* countRows(source, plan, specsFor(plan, sample));
  const better = revised(plan, counts);
  if (better) return yield* explore(source, better.options);
  const exploration = summarise(plan, counts, sample.rows);
  return { ...exploration, notes: [...source.notes, ...exploration.notes] };
}

function summarise(plan: Plan, counts: Counts, drawn: Labelled): Exploration {
  const { classes, totals, features } = counts;
  const target = plan.reading.target.name;
  const rows = sum(totals);
  const labels = {
    codes: recode(drawn.labels.codes, drawn.labels.levels.map(levelFinder(classes))),
    levels: classes,
  };
  const sample = { ...drawn, labels };
  const notes = [...plan.notes];
  const columns = features.map((feature): ColumnSummary => {
    const { name } = feature;
    const described = feature.describe(textbookContext(DEFAULT_SETTINGS, totals, 1));
    const missing = Math.max(0, 1 - sum(described.totals) / rows);
    if (described.form !== "table") {
      const words = described.form === "words" ? described.top(10).map(({ telling }) => telling) : undefined;
      return { name, kind: "text", missing, information: null, words };
    }
    const shared = { name, missing, information: (1 - missing) * mutualInformation(described.counts) };
    const numbers = described.edges ? describeNumbers(sample, feature.at[0]) : undefined;
    const separated = numbers ? countsBetween(numbers.cuts, sample, feature.at[0]) : described.counts;
    if (missing < 0.5 && givesAway(separated)) notes.push(note("gives-target-away", { column: name, target }));
    if (numbers) return { ...shared, kind: plan.reading.features[feature.at[0]].type as "number" | "date", ...numbers };
    const levels = described.levels.map((level, i) => ({ level, counts: described.counts[i] }));
    const commonest = levels.length > SHOWN_LEVELS ? levels.sort((a, b) => sum(b.counts) - sum(a.counts)) : levels;
    return { ...shared, kind: "categorical", levels: commonest.slice(0, SHOWN_LEVELS), distinct: levels.length };
  });
  const ranked = range(columns.length).sort(
    (a, b) => (columns[b].information ?? 1e9) - (columns[a].information ?? 1e9),
  );
  return {
    target,
    rows,
    classes,
    totals,
    columns: ranked.map((j) => columns[j]),
    dependent: dependentPairs(features, ranked, sample),
    notes,
  };
}

function columnTotals(table: readonly number[][]): number[] {
  return (table[0] ?? []).map((_, c) => sum(table.map((row) => row[c])));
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

function describeNumbers(
  sample: Labelled,
  j: number,
): Required<Pick<ColumnSummary, "quartiles" | "cuts">> & Pick<ColumnSummary, "histogram"> {
  const { labels, weights } = sample;
  const column = sample.columns[j] as Float64Array;
  const members = labels.levels.map((): number[] => []);
  column.forEach((x, row) => {
    if (!Number.isNaN(x)) members[labels.codes[row]].push(row);
  });
  const quartiles = members.map((rows) =>
    rows.length > 0
      ? quantiles(distributionOf(pick(column, rows), weights && pick(weights, rows)), [0, 0.25, 0.5, 0.75, 1])
      : null,
  );
  const all = distributionOf(column, weights);
  const cuts = mdlEdges(column, labels, weights).map((cut) => Number(cut.toPrecision(12)));
  if (all.values.length < 2) return { quartiles, cuts };
  let [from, to] = quantiles(all, [0.005, 0.995]);
  if (from === to) [from, to] = quantiles(all, [0, 1]);
  // Whole numbers get whole bins, or the bars would alternate between full and empty.
  const whole = all.values.every(Number.isInteger);
  if (whole) [from, to] = [Math.floor(from) - 0.5, Math.ceil(to) + 0.5];
  const width = whole ? Math.ceil((to - from) / HISTOGRAM_BINS) : (to - from) / HISTOGRAM_BINS;
  const bins = Math.ceil((to - from) / width - 1e-9);
  const edges = range(bins - 1).map((i) => from + (i + 1) * width);
  return { quartiles, cuts, histogram: { from, to: from + bins * width, counts: countsBetween(edges, sample, j) } };
}
