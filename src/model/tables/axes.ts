/** The sides of a frequency table, and finding a row's place along them. */
import { range } from "../../math/arrays.js";
import type { Coded, Column } from "../block.js";
import { BinFinder } from "../loops/bin-finder.js";
import { Dictionary } from "../loops/dictionary.js";
import { levelFinder } from "../spelling.js";

/** Levels, or bins (a, b] with open outer ends, as by R's `cut`. */
export type Axis =
  | { readonly levels: readonly string[]; readonly edges?: undefined }
  | { readonly edges: readonly number[]; readonly levels?: undefined };

export function sizeOf(axis: Axis): number {
  return axis.edges ? axis.edges.length + 1 : axis.levels.length;
}

export function namesOf(axis: Axis): readonly string[] {
  return axis.edges ? range(sizeOf(axis)).map((bin) => binName(axis.edges, bin)) : axis.levels;
}

/** Writes the place of each of `length` cells along an axis, or −1 if it has none. */
export type Placer = (column: Column, from: number, length: number, places: Int32Array) => void;

export function placerOf(axis: Axis): Placer {
  if (axis.edges) {
    const finder = BinFinder.of(axis.edges);
    return (column, from, length, places) => finder.find(column as Float64Array, from, length, places);
  }
  const dictionary = new Dictionary(levelFinder(axis.levels), -1);
  return (column, from, length, places) => {
    const { codes, levels } = column as Coded;
    const placeOf = dictionary.of(levels);
    for (let i = 0; i < length; i++) places[i] = placeOf[codes[from + i] + 1];
  };
}

export function placesOf(axis: Axis, column: Column, length: number): Int32Array {
  const places = new Int32Array(length);
  placerOf(axis)(column, 0, length, places);
  return places;
}

/** The interval that bins `first` to `last` cover. */
export function binName(
  edges: readonly number[],
  first: number,
  last = first,
  show = (edge: number): unknown => Number(edge.toPrecision(12)),
  separator = ", ",
): string {
  return `(${first === 0 ? "-∞" : show(edges[first - 1])}${separator}${last === edges.length ? "∞)" : `${show(edges[last])}]`}`;
}
