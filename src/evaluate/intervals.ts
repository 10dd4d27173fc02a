/** A few intervals of a numeric column that a person can read: round ends, narrow in the tails, where risks tend to be. */
import { firstNotBelow, range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import type { Distribution } from "../math/moments.js";
import { valueAt } from "../math/ranks.js";
import { MILLISECONDS_A_DAY } from "../table/dates.js";

/** `from` and `to` are in the interval, and `above` and `below` are not. An open end has neither. */
export interface Interval {
  from?: number;
  above?: number;
  to?: number;
  below?: number;
}

/** One more interval than edges. The edges are those of bins (a, b]. A stretch in which the sample has no value has none. */
export interface Cutting {
  edges: number[];
  intervals: (Interval | undefined)[];
}

/** A cut's own value belongs to the interval above it if it `opens` that. */
interface Cut {
  at: number;
  opens: boolean;
}

/** A column with no more values than this has each on its own. */
export const FEW_VALUES = 10;
/** One round cut is sought in each of these stretches of the rows. */
const WINDOWS = [
  [0.008, 0.06],
  [0.1, 0.33],
  [0.38, 0.62],
  [0.67, 0.9],
  [0.94, 0.992],
];
/** No round cut leaves fewer rows than this in an interval. */
const LEAST_ROWS = 15;
/** A least or greatest value that has this share of the rows stands alone. */
const HEAVY = 0.1;

export function justBelow(x: number): number {
  return x - Math.max(Math.abs(x) * Number.EPSILON, 1e-300);
}

/** The number in (low, high] with the fewest digits; of several, the nearest to the middle. */
function roundest(low: number, high: number): number {
  const largest = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (const step of range(14).flatMap((k) => [10 ** (largest - k), 10 ** (largest - k) / 2])) {
    const nearest = [Math.round, Math.ceil].map(
      (round) => +(round((low / 2 + high / 2) / step) * step).toPrecision(14),
    );
    const found = nearest.find((x) => x > low && x <= high);
    if (found !== undefined) return found;
  }
  return high;
}

/** The same for days: the first of a year, or of a month, or any day. */
function roundestDay(low: number, high: number): number {
  const date = new Date(high * MILLISECONDS_A_DAY);
  const firsts = [0, date.getUTCMonth()].map((month) => Date.UTC(date.getUTCFullYear(), month) / MILLISECONDS_A_DAY);
  return [...firsts, Math.floor(high)].find((day) => day > low) ?? high;
}

function roundCuts(distribution: Distribution, rows: number, dated: boolean): Cut[] {
  const { values, weights } = distribution;
  const [least, last, total] = [LEAST_ROWS / rows, values.length - 1, sum(weights)];
  const cuts = [
    { at: values[0], opens: false },
    { at: values[last], opens: true },
  ].filter(({ opens }) => weights[opens ? last : 0] >= HEAVY * total);
  const shareBelow = ({ at, opens }: Cut): number =>
    sum(weights.subarray(0, firstNotBelow(values, at) + (opens ? 0 : 1))) / total;
  for (const [from, to] of WINDOWS) {
    const [low, high] = [Math.max(from, least), Math.min(to, 1 - least)].map((share) => valueAt(distribution, share));
    if (low >= high) continue;
    const cut = { at: (dated ? roundestDay : roundest)(low, high), opens: true };
    if (cuts.every((other) => Math.abs(shareBelow(other) - shareBelow(cut)) >= least)) cuts.push(cut);
  }
  if (cuts.length === 0) cuts.push({ at: valueAt(distribution, 0.5), opens: false });
  return cuts.sort((a, b) => a.at - b.at);
}

/** `rows` is how many rows the distribution is of. `stated` are the user's own cut points, as a model has them. */
export function cuttingOf(
  distribution: Distribution,
  rows: number,
  dated: boolean,
  stated?: readonly number[],
): Cutting {
  const { values } = distribution;
  if (!stated && values.length <= FEW_VALUES) {
    return {
      edges: [...values].flatMap((value) => [justBelow(value), value]),
      intervals: [...[...values].flatMap((value) => [undefined, { from: value, to: value }]), undefined],
    };
  }
  const cuts = stated?.map((at) => ({ at, opens: false })) ?? roundCuts(distribution, rows, dated);
  const whole = values.every(Number.isInteger);
  const firstAfter = ({ at, opens }: Cut): number => (opens ? Math.ceil(at) : Math.floor(at) + 1);
  const lower = (cut?: Cut): Interval =>
    !cut ? {} : whole ? { from: firstAfter(cut) } : cut.opens ? { from: cut.at } : { above: cut.at };
  const upper = (cut?: Cut): Interval =>
    !cut ? {} : whole ? { to: firstAfter(cut) - 1 } : cut.opens ? { below: cut.at } : { to: cut.at };
  const edges = cuts.map(({ at, opens }) => (opens ? justBelow(at) : at));
  const intervals: Cutting["intervals"] = range(cuts.length + 1).map((i) => ({
    ...lower(cuts[i - 1]),
    ...upper(cuts[i]),
  }));
  const [least, greatest] = [values[0], values[values.length - 1]];
  // An end that holds one value is named by it: 0, and not ≤ 0.
  const alone = stated ? [] : [edges[0] < values[1], edges[edges.length - 1] >= values[values.length - 2]];
  if (alone[0]) {
    edges.unshift(justBelow(least));
    intervals.splice(0, 1, undefined, { from: least, to: least });
  }
  if (alone[1]) {
    edges.push(greatest);
    intervals.splice(-1, 1, { from: greatest, to: greatest }, undefined);
  }
  return { edges, intervals };
}
