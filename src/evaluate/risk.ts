/** Risk factors, as an epidemiologist tabulates them. Each ratio is crude: it takes one attribute alone, adjusted for nothing. */
import { indexOfLargest } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import type { Interval } from "./intervals.js";

/** Some of a column's rows: those of a level, of an interval, or that are left over. */
export interface GroupName {
  level?: string;
  interval?: Interval;
  rest?: "others" | "missing";
}

export interface Group extends GroupName {
  /** For each class. */
  counts: number[];
}

export interface Ratio {
  value: number;
  /** Wald's 95% interval, on the log scale. Null where a count of zero leaves none. */
  interval: [number, number] | null;
}

export interface RiskGroup extends GroupName {
  rows: number;
  /** Its rows of the class, and their share. */
  cases: number;
  rate: number;
  /** The largest group, which the others are compared with. */
  reference: boolean;
  /** Null for the reference, and where the ratio would divide by zero. */
  riskRatio: Ratio | null;
  oddsRatio: Ratio | null;
}

export interface RiskFactor {
  column: string;
  groups: RiskGroup[];
}

/** The normal quantile at 0.975. */
const Z = 1.959963984540054;

function ratioOf(value: number, variance: number): Ratio | null {
  if (!Number.isFinite(value)) return null;
  const reach = Math.exp(Z * Math.sqrt(variance));
  return { value, interval: variance > 0 && variance < Infinity ? [value / reach, value * reach] : null };
}

/**
 * With a cases and b others in a group, and c and d in the reference:
 *   var log RR = 1/a − 1/(a + b) + 1/c − 1/(c + d)   (Katz)
 *   var log OR = 1/a + 1/b + 1/c + 1/d               (Woolf)
 * `unit` is the weight that is worth one observation.
 */
function riskGroups(groups: readonly Group[], featured: number, unit: number): RiskGroup[] {
  const cells = groups.map(({ counts }) => [counts[featured], sum(counts.toSpliced(featured, 1))]);
  const reference = indexOfLargest(groups.map(({ rest, counts }) => (rest ? 0 : sum(counts))));
  const [c, d] = cells[reference];
  return groups.map(({ counts: _, ...name }, i) => {
    const [a, b] = cells[i];
    const compared = (value: number, variance: number) => (i === reference ? null : ratioOf(value, unit * variance));
    return {
      ...name,
      rows: a + b,
      cases: a,
      rate: a / (a + b),
      reference: i === reference,
      riskRatio: compared(a / (a + b) / (c / (c + d)), 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d)),
      oddsRatio: compared((a * d) / (b * c), 1 / a + 1 / b + 1 / c + 1 / d),
    };
  });
}

/** Every column that has groups to compare. */
export function riskFactors(
  { columns, unit }: { columns: readonly { name: string; groups?: readonly Group[] }[]; unit: number },
  featured: number,
): RiskFactor[] {
  return columns.flatMap(({ name, groups = [] }) =>
    groups.length > 1 ? [{ column: name, groups: riskGroups(groups, featured, unit) }] : [],
  );
}
