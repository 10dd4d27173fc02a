/** Noticing that rows are unlike those that a model has learned. It is shown the blocks of a pass that happens anyway. */
import { error, note } from "../i18n/en/drift.js";
import type { Note } from "../i18n/problem.js";
import { sum } from "../math/logs.js";
import { type Block, type Coded, type Column, cellOf, isCoded } from "../model/block.js";
import type { Description } from "../model/description.js";
import type { Levels } from "../model/feature.js";
import { Dictionary } from "../model/loops/dictionary.js";
import { levelFinder } from "../model/spelling.js";
import type { ModelState } from "../model/state.js";
import { contextsOf } from "../model/tuning.js";
import { formatDate } from "../table/dates.js";
import { TRIMMED } from "./ranges.js";

/** An alarm needs this many rows, and a share that has risen by this much and by three standard errors more. */
const LEAST_ROWS = 20;
const LEAST_RISE = 0.1;
/** A column matters if some term that reads it has this much weight. */
const LEAST_WEIGHT = 0.01;
/** A normal curve's range, in standard deviations. Whatever the true distribution, at most 1/k² lies beyond (Chebyshev). */
const DEVIATIONS = 5;
const EXAMPLES = 3;

/** What has been seen of one column. Values are strange if they are unseen levels, or beyond the range. */
class Watch {
  missing = 0;
  strange = 0;
  readonly examples = new Set<string | number>();
  readonly low: number;
  readonly high: number;
  private readonly isUnseen: (level: string) => boolean;
  private readonly unseen: Dictionary;
  private mostInBlock = 0;

  constructor(low: number, high: number, levels?: Levels) {
    let find: ((level: string) => number) | undefined;
    this.low = low;
    this.high = high;
    this.isUnseen = (level) => {
      if (!levels || levels.has(level)) return false;
      find ??= levelFinder(levels.totals().map(([known]) => known));
      return find(level) < 0;
    };
    this.unseen = new Dictionary((level) => +this.isUnseen(level), 0);
  }

  see(column: Column, length: number, weights?: Float64Array): void {
    const before = this.strange;
    if (isCoded(column)) this.seeLevels(column, length, weights);
    else if (column instanceof Float64Array) this.seeNumbers(column, length, weights);
    else for (let i = 0; i < length; i++) if (column[i] === null) this.missing += weights?.[i] ?? 1;
    // Examples come from the block that has most, so that they are of the shift and not of an ordinary tail.
    if (this.strange - before <= this.mostInBlock) return;
    this.mostInBlock = this.strange - before;
    this.examples.clear();
    for (let i = 0; i < length && this.examples.size < EXAMPLES; i++) {
      const value = cellOf(column, i) as string | number | null;
      const odd =
        typeof value === "string" ? this.isUnseen(value) : value !== null && (value < this.low || value > this.high);
      if (odd) this.examples.add(value as string | number);
    }
  }

  /** Which cells are odd cannot be foreseen, so these two loops add them up by arithmetic rather than by branches. */
  private seeLevels({ codes, levels }: Coded, length: number, weights?: Float64Array): void {
    const unseen = this.unseen.of(levels);
    let [missing, strange] = [0, 0];
    for (let i = 0; i < length; i++) {
      const weight = weights ? weights[i] : 1;
      missing += weight * +(codes[i] < 0);
      strange += weight * unseen[codes[i] + 1];
    }
    this.missing += missing;
    this.strange += strange;
  }

  private seeNumbers(column: Float64Array, length: number, weights?: Float64Array): void {
    const { low, high } = this;
    let [missing, below, above] = [0, 0, 0];
    for (let i = 0; i < length; i++) {
      const weight = weights ? weights[i] : 1;
      missing += weight * +Number.isNaN(column[i]);
      below += weight * +(column[i] < low);
      above += weight * +(column[i] > high);
    }
    this.missing += missing;
    this.strange += below + above;
  }
}

function hasRisen(share: number, rows: number, usual: number, trained: number): boolean {
  const pooled = (share * rows + usual * trained) / (rows + trained);
  const standardError = Math.sqrt(pooled * (1 - pooled) * (1 / rows + 1 / trained));
  return rows >= LEAST_ROWS && share - usual > LEAST_RISE + 3 * standardError;
}

const percent = (share: number): number => Math.round(100 * share);

export class Drift {
  private readonly state: ModelState;
  private readonly watches: Watch[];
  private readonly describe: (j: number) => Description;
  private rows = 0;
  private weight = 0;

  constructor(state: ModelState) {
    const { counts, settings, tuning, reading, ranges } = state;
    const contexts = contextsOf(counts, settings, tuning);
    this.state = state;
    this.describe = (j) => counts.features[j].describe(contexts[j]);
    this.watches = reading.features.map(({ type }, j) => {
      const { levels, aggregations } = counts.features[j];
      const curves = !ranges?.[j] && aggregations?.[0].by === "moments" ? this.describe(j) : undefined;
      const [low, high] = ranges?.[j] ?? (curves && rangeOfCurves(curves)) ?? [-Infinity, Infinity];
      // New rows are expected to have later dates.
      return new Watch(low, type === "date" ? Infinity : high, levels);
    });
  }

  /** A block whose first columns are the model's. */
  see({ columns, length, weights }: Block & { weights?: Float64Array }): void {
    this.rows += length;
    this.weight += weights ? sum(weights) : length;
    for (const [j, watch] of this.watches.entries()) watch.see(columns[j], length, weights);
  }

  /** One for each large shift in a column that matters. With `strict`, any is an error. */
  notes(strict = false): Note[] {
    const shifts = this.watches.flatMap((watch, j) =>
      watch.missing + watch.strange > 0 && this.matters(j) ? this.shiftsOf(watch, j) : [],
    );
    if (strict && shifts.length > 0) throw error("drifted", { shifts });
    return shifts;
  }

  private matters(j: number): boolean {
    const { counts, tuning } = this.state;
    const weighs = (k: number) => tuning?.features[k].weights.flat().some((weight) => weight >= LEAST_WEIGHT) ?? true;
    return counts.features.some(({ at }, k) => at.includes(j) && weighs(k));
  }

  private shiftsOf({ missing, strange, examples, low, high }: Watch, j: number): Note[] {
    const { counts, reading, tuning } = this.state;
    const { name: column, type } = reading.features[j];
    const [absent, share] = [missing / this.weight, strange / (this.weight - missing)];
    if (absent <= LEAST_RISE && !(share > LEAST_RISE)) return [];
    const unit = Math.max(...(tuning?.units ?? [1]));
    const [all, filled] = [sum(counts.totals) / unit, sum(this.describe(j).totals) / unit];
    const risen = (usual: number): boolean => hasRisen(share, this.rows * (1 - absent), Math.min(1, usual), filled);
    const shifts: Note[] = [];
    const usual = Math.max(0, 1 - filled / all);
    if (hasRisen(absent, this.rows, usual, all))
      shifts.push(note("drift-missing", { column, share: percent(absent), usual: percent(usual) }));
    const details = { column, share: percent(share) };
    const levels = counts.features[j].levels?.totals().sort((a, b) => b[1] - a[1]);
    if (levels) {
      // New rows have unseen levels about as often as training had levels only once (Good and Turing).
      if (risen(levels.filter(([, total]) => total <= unit).length / filled)) {
        const known = levels.slice(0, 5).map(([level]) => level);
        shifts.push(note("drift-unseen", { ...details, examples: [...examples] as string[], known }));
      }
    } else if (risen(2 * TRIMMED + 2 / (filled + 1) + DEVIATIONS ** -2)) {
      const write = (x: unknown) => (type === "date" ? formatDate(x as number) : `${+(x as number).toPrecision(9)}`);
      const ends = { low: write(low), high: type === "date" ? "…" : write(high) };
      shifts.push(note("drift-range", { ...details, examples: [...examples].map(write), ...ends }));
    }
    return shifts;
  }
}

function rangeOfCurves(described: Description): [number, number] | undefined {
  if (described.form !== "gaussian") return undefined;
  const ends = (sign: number): number[] =>
    described.means.map((mean, c) => mean + sign * DEVIATIONS * described.deviations[c]);
  const [low, high] = [Math.min(...ends(-1)), Math.max(...ends(1))];
  // A note shows them, so they are rounded outwards.
  const step = 10 ** Math.floor(Math.log10((high - low) / 10));
  return step > 0 ? [Math.floor(low / step) * step, Math.ceil(high / step) * step] : [low, high];
}
