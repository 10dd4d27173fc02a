/** Splits that follow a column: by group, so that none is in two folds, or by time, so that each fold looks only back. */
import { error } from "../i18n/en/analysis.js";
import { firstNotBelow, indexOfLargest, range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { seededRandom } from "../math/random.js";
import { type Coded, type Column, type Labelled, pickRows } from "../model/block.js";
import { Dictionary } from "../model/loops/dictionary.js";
import { looseKey } from "../model/spelling.js";
import type { ColumnRule } from "../model/state.js";
import { formatDate } from "../table/dates.js";
import { RuleMaker } from "../table/rules.js";
import type { Preview } from "../table/table.js";
import { Fingerprints } from "../train/copies/fingerprints.js";
import { distributionOf } from "../train/edges.js";
import type { TrainOptions } from "../train/options.js";
import { partAt } from "./dealer.js";
import { DEFAULT_FOLDS, type Folding, type SplitOptions, splitOf } from "./splits.js";

/** How to read the column that the split follows, if it follows one. */
export function keyOf(preview: Preview, { group, byTime }: SplitOptions): ColumnRule | undefined {
  const name = group ?? byTime;
  if (name === undefined) return undefined;
  const maker = new RuleMaker(preview);
  const j = maker.indexOf(name);
  if (group !== undefined) return maker.rule(j, "level");
  const { holds } = maker.profile(j);
  if (holds !== "number" && holds !== "date")
    throw error("not-a-time", { file: preview.name, column: preview.columns[j].name });
  return maker.rule(j, holds);
}

/** That column is no feature, unless `use` names it. */
export function withoutKey<Options extends TrainOptions & SplitOptions>(options: Options): Options {
  const { group, byTime, use = [], ignore = [] } = options;
  const key = group ?? byTime;
  const named = key === undefined || use.some((name) => looseKey(name) === looseKey(key));
  return named ? options : { ...options, ignore: [...ignore, key] };
}

/** Blocks have the key as their last column, and are dealt without it. A row whose part is −1 is left out. */
function dealingBy(partsOf: (key: Column) => ArrayLike<number>): Folding["dealing"] {
  return (visit) => (block) => {
    const [parts, rows] = [partsOf(block.columns.at(-1) as Column), [] as number[][]];
    for (let row = 0; row < block.length; row++) {
      if (parts[row] < 0) continue;
      rows[parts[row]] ??= [];
      rows[parts[row]].push(row);
    }
    const rest = { ...block, columns: block.columns.slice(0, -1) };
    rows.forEach((own, part) => {
      visit(part, pickRows(rest, own));
    });
  };
}

/** Each group's rows of each class. Rows with no value are one group, named null. */
function groupsIn({ columns, labels, weights, length }: Labelled): Map<string | null, number[]> {
  const { codes, levels } = columns.at(-1) as Coded;
  const [names, groups] = [levels.map(looseKey), new Map<string | null, number[]>()];
  for (let row = 0; row < length; row++) {
    const name = names[codes[row]] ?? null;
    const counts = groups.get(name) ?? labels.levels.map(() => 0);
    counts[labels.codes[row]] += weights?.[row] ?? 1;
    groups.set(name, counts);
  }
  return groups;
}

/**
 * The sample's groups go, the largest first, to the part that is furthest behind its share of their classes.
 * Any other group goes where its hash says. With fewer groups than folds, each group is a fold.
 */
export function byGroup(sample: Labelled, options: SplitOptions, place: { file?: string; column: string }): Folding {
  const { holdout, folds = DEFAULT_FOLDS, seed = 1 } = options;
  const random = seededRandom(seed);
  const groups = Array.from(groupsIn(sample), ([name, counts]) => ({ name, counts, size: sum(counts), lot: random() }));
  if (groups.length < 2) throw error("one-group", place);
  groups.sort((a, b) => b.size - a.size || a.lot - b.lot);
  const { shares, tested } = splitOf({ holdout, folds: Math.min(folds, groups.length) });
  const totals = sample.labels.levels.map((_, c) => sum(groups.map(({ counts }) => counts[c])) || 1);
  const [held, chosen] = [shares.map(() => totals.map(() => 0)), new Map<string | null, number>()];
  for (const [i, { name, counts }] of groups.entries()) {
    // The rise in Σ held² ÷ share, a sum that is least when every part has its share of every class.
    const costs = held.map((own, part) =>
      sum(counts.map((rows, c) => (rows * (2 * own[c] + rows)) / totals[c] ** 2 / shares[part])),
    );
    const empty = range(shares.length).filter((part) => sum(held[part]) === 0);
    const part = groups.length - i <= empty.length ? empty[0] : indexOfLargest(costs.map((cost) => -cost));
    for (const [c, rows] of counts.entries()) held[part][c] += rows;
    chosen.set(name, part);
  }
  const partOf = (name: string | null): number => chosen.get(name) ?? partAt(luckOf(`${seed} ${name}`), shares);
  const parts = new Dictionary((level) => partOf(looseKey(level)), partOf(null));
  return {
    tested: range(tested),
    trains: (fold, part) => part !== fold,
    dealing: dealingBy((key) => {
      const byCode = parts.of((key as Coded).levels);
      return Int32Array.from((key as Coded).codes, (code) => byCode[code + 1]);
    }),
  };
}

/** From 0 to 1, and the same for the same name. */
function luckOf(name: string): number {
  const labels = { codes: Int32Array.of(0), levels: [name] };
  return new Fingerprints(String).of({ length: 1, columns: [], labels, positions: 0 })[0] / 2 ** 52;
}

/** Time is cut into periods of about equal size, never within one moment. Each but the first is tested, after all before it. */
export function byTime(sample: Labelled, options: SplitOptions, key: ColumnRule, file?: string): Folding {
  const { holdout, folds = DEFAULT_FOLDS } = options;
  const { values, weights } = distributionOf(sample.columns.at(-1) as Float64Array, sample.weights);
  if (values.length < 2) throw error("one-group", { file, column: key.name });
  const before = [0];
  for (const weight of weights) before.push(before[before.length - 1] + weight);
  const shares = holdout === undefined ? range(folds).map((fold) => (fold + 1) / (folds + 1)) : [1 - holdout];
  const firsts = shares.map((share) => {
    const wanted = share * before[values.length];
    const after = firstNotBelow(before, wanted);
    const nearest = wanted - before[after - 1] < before[after] - wanted ? after - 1 : after;
    return values[Math.max(1, Math.min(values.length - 1, nearest))];
  });
  const starts = [...new Set(firsts)];
  const periodOf = (time: number): number => (Number.isNaN(time) ? -1 : starts.findLastIndex((at) => at <= time) + 1);
  return {
    tested: starts.map((_, i) => i + 1),
    trains: (fold, part) => part < fold,
    dealing: dealingBy((times) => (times as Float64Array).map(periodOf)),
    from: key.type === "date" ? formatDate(starts[0]) : starts[0],
  };
}
