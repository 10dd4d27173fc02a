/** How like its likeliest class a text is. An off-topic text can be sure of a class, but its telling words are new to it. */
import { firstNotBelow } from "../../math/arrays.js";
import type { Document } from "./document.js";
import { Gain } from "./formulas.js";
import type { TermGrid } from "./term-grid.js";

/** The opening of a long text tells as much as all of it. */
const MOST_WORDS = 60;

/** A class and the counts that it is part of, in which one observation is `unit`. */
export interface Judge {
  grid: TermGrid;
  c: number;
  unit: number;
  documents: number;
}

/**
 * The mean of n / (n + 1) over a text's words, where n is the class's count. Each word weighs the square of its rarity,
 * so unknown ones weigh most. The text's own share of the class's counts and of the totals is taken out first.
 */
export function coverageOf(
  { ids, ends }: Document,
  { grid, c, unit, documents }: Judge,
  inClass = 0,
  inAll = 0,
): number {
  const logs = Gain.of(1);
  const most = Math.log(documents / unit + 2);
  let [covered, whole] = [0, 0];
  for (let i = 0; i < ends[0] && i < MOST_WORDS; i++) {
    const count = Math.max(0, grid.get(ids[i], c) - inClass) / unit;
    const rarity = most - (ids[i] < 0 ? 0 : logs.value(Math.max(0, grid.total(ids[i]) - inAll) / unit));
    covered += (rarity * rarity * count) / (count + 1);
    whole += rarity * rarity;
  }
  return whole && covered / whole;
}

/** The share of held-out texts whose coverage × probability was no higher, from the percentiles of theirs. */
export function familiarityOf(measure: number, percentiles: readonly number[]): number {
  const above = firstNotBelow(percentiles, measure + 1e-9);
  if (above === 0 || above === percentiles.length) return Math.min(1, above);
  const [low, high] = [percentiles[above - 1], percentiles[above]];
  return (above - 1 + Math.max(0, measure - low) / (high - low)) / (percentiles.length - 1);
}
