/** What an engine groups a column by: the fewest different values that leave the feature's counts unchanged. */
import type { Summary } from "../model/feature.js";
import { type Dialect, number } from "./dialect.js";

/** How many different values rounding may leave between two edges that are searched for. */
const MOST_CELLS = 8192;

/** Edges `from` to `to`, all multiples of `step`, which is a power of two. */
interface Run {
  from: number;
  to: number;
  step: number;
}

/** The largest power of two that divides x. For 0 it is 1, since a larger step could round a tiny value down to 0. */
function grainOf(x: number): number {
  if (x === 0) return 1;
  let grain = 2 ** Math.ceil(Math.log2(Math.abs(x)));
  while (x % grain !== 0) grain /= 2;
  return grain;
}

function runsOf(edges: readonly number[]): Run[] {
  const runs: Run[] = [];
  edges.slice(1).forEach((edge, i) => {
    const last = runs.at(-1);
    const step = Math.min(last?.step ?? 0, grainOf(edge));
    if (last && (edge - last.from) / step <= MOST_CELLS && 1 / step < Infinity) Object.assign(last, { to: edge, step });
    else runs.push({ from: edges[i], to: edge, step: Math.min(grainOf(edges[i]), grainOf(edge)) });
  });
  return runs;
}

/**
 * A value in the same bin as x. Rounding up to a power of two is exact and cheap, and stays within a bin
 * wherever the edges are multiples of it. Only the boundaries between such runs of edges need comparing.
 */
function sameBin(x: string, edges: readonly number[], dialect: Dialect): string {
  const literal = (value: number): string => number(value, dialect);
  if (edges.length === 0) return `${x} * 0`;
  const within = (runs: readonly Run[]): string => {
    const half = runs.length >> 1;
    if (half > 0)
      return `CASE WHEN ${x} <= ${literal(runs[half].from)} THEN ${within(runs.slice(0, half))} ELSE ${within(runs.slice(half))} END`;
    const [{ from, to, step }] = runs;
    return (to - from) / step > MOST_CELLS || 1 / step === Infinity
      ? literal(to)
      : `ceil(${x} * ${literal(1 / step)}) * ${literal(step)}`;
  };
  const last = edges[edges.length - 1];
  const inside = edges.length > 1 ? ` WHEN ${x} <= ${literal(last)} THEN ${within(runsOf(edges))}` : "";
  return `CASE WHEN ${x} <= ${literal(edges[0])} THEN ${literal(edges[0])}${inside} WHEN ${x} IS NOT NULL THEN ${literal(Number.MAX_VALUE)} END`;
}

export function keyOf(x: string, summary: Summary, dialect: Dialect): string {
  if (summary.by === "bin") return sameBin(x, summary.edges, dialect);
  if (summary.by !== "rounding") return x;
  const step = number(summary.step, dialect);
  return `floor(${x} / ${step} + 5e-1) * ${step}`;
}
