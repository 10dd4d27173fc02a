/** Numbers that are probably not what they seem: codes for "unknown", impossible values, and names written in digits. */
import { note } from "../../i18n/en/analysis.js";
import type { Note } from "../../i18n/problem.js";
import { sum } from "../../math/logs.js";
import { type Distribution, median } from "../../math/moments.js";
import { valueAt } from "../../math/ranks.js";
import { identifier } from "../../table/sql-words.js";
import { FEW_VALUES } from "../intervals.js";

/** More stray values than this are left out by a condition, and not one by one. */
const MOST_LISTED = 5;
/** Past these shares of the rows, far values are a second peak, and negative ones are ordinary. */
const MOST_FAR = 0.05;
const MOST_NEGATIVE = 0.1;

function part({ values, weights }: Distribution, from: number, to?: number): Distribution {
  return { values: values.subarray(from, to), weights: weights.subarray(from, to) };
}

/** 9, 99, 999 at the top, after a gap or as a spike. */
function endsInNines({ values, weights }: Distribution): boolean {
  const last = values.length - 1;
  if (last < 2 || !/^9+(\.9+)?$/.test(String(values[last]))) return false;
  const gap = values[last] - values[last - 1];
  return (gap >= 3 && gap >= (values[last - 1] - values[0]) / 4) || weights[last] >= 5 * Math.max(2, weights[last - 1]);
}

/** −1, −9 or −99 below numbers that are never negative, or a 0 far below where the measurements start. */
function startsWithCode(distribution: Distribution): boolean {
  const { values } = distribution;
  if (values.length < 4) return false;
  if (/^-(1|9+)$/.test(String(values[0]))) return values[1] >= 0;
  if (values[0] !== 0 || values.length <= FEW_VALUES) return false;
  const rest = part(distribution, 1);
  const [low, high] = [0.25, 0.75].map((share) => valueAt(rest, share));
  const steps = Array.from(rest.values.subarray(1), (value, i) => value - rest.values[i]);
  return low > 1.5 * (high - low) && values[1] > 10 * median(steps);
}

/**
 * How many values at the top are past Tukey's far fence, and across a gap wider than the way from the median to it.
 * A long tail, such as that of incomes, is judged in logs. The quartiles are of the different values, since most
 * rows may have the same one.
 */
function farAtTop(sorted: readonly number[]): number {
  const at = (values: readonly number[], share: number): number => values[Math.round(share * (values.length - 1))];
  const skewed = at(sorted, 0.25) > 0 && at(sorted, 0.9) - at(sorted, 0.5) > 2 * (at(sorted, 0.5) - at(sorted, 0.1));
  const values = skewed ? sorted.map((x) => Math.log(Math.max(0, x))) : sorted;
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => at(values, share));
  const first = values.findIndex((x, i) => x > high + 3 * (high - low) && x - values[i - 1] > values[i - 1] - middle);
  return first < 0 ? 0 : values.length - first;
}

function strays(column: string, parts: readonly Distribution[], condition: string) {
  const values = parts.flatMap(({ values }) => Array.from(values, String));
  const many = values.length > MOST_LISTED;
  return {
    column,
    rows: sum(parts.map(({ weights }) => sum(weights))),
    values: many ? values.slice(0, 3).map((value) => String(+Number(value).toPrecision(7))) : values,
    where: many ? `${identifier(column)} IS NULL OR ${identifier(column)} ${condition}` : undefined,
  };
}

/** The notes on likely codes for "unknown", and the values without them. */
export function unknownCodes(column: string, all: Distribution): { notes: Note[]; rest: Distribution } {
  const [from, to] = [startsWithCode(all) ? 1 : 0, all.values.length];
  let end = to;
  while (endsInNines(part(all, from, end))) end--;
  const found = strays(column, [part(all, 0, from), part(all, end)], "");
  const notes = found.rows > 0 ? [note("likely-unknown", { ...found, where: undefined, marks: [] })] : [];
  return { notes, rest: part(all, from, end) };
}

export function outliers(column: string, all: Distribution): Note[] {
  const values = [...all.values];
  if (values.length <= FEW_VALUES) return [];
  const rows = sum(all.weights);
  const [from, to] = [farAtTop(values.map((x) => -x).reverse()), values.length - farAtTop(values)];
  const [low, high] = [values[from], values[to - 1]].map(String);
  const far = strays(column, [part(all, 0, from), part(all, to)], `BETWEEN ${low} AND ${high}`);
  const negative = strays(column, [part(all, from, from + values.slice(from).filter((x) => x < 0).length)], ">= 0");
  return [
    far.rows > 0 && far.rows <= Math.max(1, MOST_FAR * rows) ? note("far-outliers", { ...far, low, high }) : [],
    negative.rows > 0 && negative.rows <= MOST_NEGATIVE * rows ? note("few-negatives", negative) : [],
  ].flat();
}

/** A few small whole numbers that do not count up from 0, or long ones of one width that recur and are not round. */
export function areCodes({ values, weights }: Distribution): boolean {
  if (values.length < 3 || !values.every((x) => Number.isInteger(x) && x >= 0)) return false;
  if (sum(weights) < 2 * values.length) return false;
  const [least, greatest] = [values[0], values[values.length - 1]];
  if (greatest < 100) return values.length <= FEW_VALUES && (least > 0 || values.length === 3);
  const oneWidth = least >= 10_000 && String(least).length === String(greatest).length;
  return oneWidth && values.filter((x) => x % 100 === 0).length <= values.length / 2;
}
