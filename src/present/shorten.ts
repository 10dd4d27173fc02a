/** Showing a part of what is too much to show. */
import { range } from "../math/arrays.js";

/** The places of the largest few values, in their own order. A tie goes to the first. */
export function largest(values: readonly number[], most: number): number[] {
  return range(values.length)
    .sort((a, b) => values[b] - values[a] || a - b)
    .slice(0, most)
    .sort((a, b) => a - b);
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
