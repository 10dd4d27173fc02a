/** Joint terms that might be kept: their axes, their promise, and their counts in the sample. */
import { byCodePoint, range, withRoom } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Feature } from "../../model/feature.js";
import { JOINT, MOST_JOINT_ROWS } from "../../model/features/joint.js";
import { MOST_TOGETHER, TOGETHER } from "../../model/features/together.js";
import { type Axis, placesOf, sizeOf } from "../../model/tables/axes.js";
import { observationsIn, type Tabled, totalsAlong } from "../../model/tables/frequencies.js";
import { rowsAlong } from "../../model/tables/table-feature.js";
import { fineEdges } from "../edges.js";
import type { Rivals } from "./scores.js";
import type { Basis, Trial } from "./trial.js";

/** Bins a side: to rank a group, and in the table of a pair and of a triple. */
const BINS = { ranking: 6, pair: 32, triple: 16 };
const MOST_LEVELS = 32;
/** A bound on classes × columns², which is the work of scoring a row's numbers together. */
const MOST_PRODUCTS = 40_000;
/** Added to a cell's curvature, so that a cell of a few rows promises little. */
const CELL_PENALTY = 2;
/** A promise counts only if it is over 1, and this many standard deviations above what chance gives. */
const LEAST_DEVIATIONS = 2;

/** Columns, as their features' indices. */
export type Group = readonly number[];

/** The model's mistakes, for each row and class that is in doubt. */
interface Residuals {
  /** Of the basis. */
  rows: Int32Array;
  classes: Int32Array;
  width: number;
  /** Three numbers for each: the residual, its variance, and p(1 − p). */
  residuals: Float64Array;
  /** Their places along each column, from 1, once they have been needed. */
  placed: Uint8Array[];
}

export function residualsOf(trial: Trial, rivals: Rivals): Residuals {
  const { classes, rowWeights, logPrior, members, basis, aside } = trial;
  const count = rivals.rows.length;
  // Two classes' residuals differ only in sign.
  const width = logPrior.length === 2 ? 1 : logPrior.length;
  const wrong = new Float64Array(trial.rows);
  for (let at = 0; at < count; at++) wrong[rivals.rows[at]] += rivals.probabilities[at];
  const most = count + trial.rows;
  const [rows, own, residuals] = [new Int32Array(most), new Int32Array(most), new Float64Array(3 * most)];
  let length = 0;
  const add = (i: number, c: number, p: number): void => {
    if (c >= width) return;
    const residual = rowWeights[i] * (+(classes[i] === c) - p);
    residuals[3 * length] = residual;
    residuals[3 * length + 1] = (residual * residual) / (basis.observations[members[i]] - aside[members[i]]);
    residuals[3 * length + 2] = rowWeights[i] * p * (1 - p);
    rows[length] = members[i];
    own[length++] = c;
  };
  for (let c = 0; c < width; c++)
    for (let at = rivals.starts[c]; at < rivals.starts[c + 1]; at++) add(rivals.rows[at], c, rivals.probabilities[at]);
  for (let i = 0; i < trial.rows; i++) if (wrong[i] > 0) add(i, classes[i], Math.max(0, 1 - wrong[i]));
  return { rows: rows.subarray(0, length), classes: own.subarray(0, length), width, residuals, placed: [] };
}

/** A cell is a number whose digits are the class and the places. */
function addDigit(cells: Int32Array, higher: Int32Array, places: Uint8Array, base: number): Int32Array {
  for (let i = 0; i < places.length; i++) cells[i] = Math.imul(higher[i], base) + places[i];
  return cells;
}

/** The same for the last digit, and adds each residual's three numbers to its cell's. */
function addByCell(sums: Float64Array, higher: Int32Array, places: Uint8Array, base: number, values: Float64Array) {
  for (let i = 0, at = 0; i < places.length; i++, at = (at + 3) | 0) {
    const to = Math.imul((Math.imul(higher[i], base) + places[i]) | 0, 3);
    // biome-ignore format: loads before stores
    const a = sums[to] + values[at], b = sums[(to + 1) | 0] + values[(at + 1) | 0], c = sums[(to + 2) | 0] + values[(at + 2) | 0];
    sums[to] = a;
    sums[(to + 1) | 0] = b;
    sums[(to + 2) | 0] = c;
  }
}

function promiseOf(sums: Float64Array, length: number): number {
  let [promise, variance] = [0, 0];
  for (let at = 0; at < length; at += 3) {
    if (sums[at + 1] === 0) continue;
    const share = 1 / (sums[at + 2] + CELL_PENALTY);
    promise += (sums[at] * sums[at] - sums[at + 1]) * share;
    variance += 2 * (sums[at + 1] * share) ** 2;
  }
  return promise > Math.max(1, LEAST_DEVIATIONS * Math.sqrt(variance)) ? promise : 0;
}

export class Candidates {
  private readonly basis: Basis;
  private readonly numeric: ReadonlySet<string>;
  /** What each row adds to the counts, unless all add 1. */
  private readonly weights: Float64Array | undefined;
  private readonly axes = new Map<string, Axis>();
  private readonly places: Int32Array[] = [];
  private cells = new Int32Array(0);
  private sums = new Float64Array(0);
  private readonly tables = new Map<string, Feature>();

  /** `numeric` names the columns that may be read together as numbers. */
  constructor(basis: Basis, numeric: readonly string[]) {
    this.numeric = new Set(numeric);
    this.basis = basis;
    const weights = basis.amounts.map((amount, row) => amount * basis.observations[row]);
    this.weights = weights.some((weight) => weight !== 1) ? weights : undefined;
  }

  /** The commonest levels, or about `bins` bins of equal frequency that are unions of the column's own. */
  axis(j: number, bins = BINS.ranking): Axis {
    const key = `${j} ${bins}`;
    if (!this.axes.has(key))
      this.axes.set(key, coarsened(this.basis.counts.features[j].table as Tabled, bins, this.basis.units));
    return this.axes.get(key) as Axis;
  }

  /** A table that would be too large has fewer bins, if that helps. */
  axesOf(group: Group, bins = group.length === 2 ? BINS.pair : BINS.triple): Axis[] {
    const axes = group.map((j) => this.axis(j, bins));
    return rowsAlong(axes) > MOST_JOINT_ROWS && bins > BINS.ranking ? this.axesOf(group, bins - 2) : axes;
  }

  /** Σ (G² − V) / (H + 2) over cells and classes: how much of what is still wrong the group could explain, beyond chance. */
  promise(group: Group, { rows, classes, width, residuals, placed }: Residuals): number {
    const bases = group.map((j) => 1 + sizeOf(this.axis(j)));
    const length = bases.reduce((cells, base) => cells * base, 3 * width);
    const sums = withRoom(this.sums, length).fill(0, 0, length);
    this.sums = sums;
    this.cells = withRoom(this.cells, rows.length);
    let higher = classes;
    for (const [k, j] of group.entries()) {
      placed[j] ??= this.placesAlong(j, rows);
      if (k < group.length - 1) higher = addDigit(this.cells, higher, placed[j], bases[k]);
      else addByCell(sums, higher, placed[j], bases[k], residuals);
    }
    // A row that lacks a place promises nothing.
    let run = length / width;
    for (const base of bases) {
      for (let at = 0; at < length; at += run) for (let k = at + 1; k < at + run / base; k += 3) sums[k] = 0;
      run /= base;
    }
    return promiseOf(sums, length);
  }

  private placesAlong(j: number, rows: Int32Array): Uint8Array {
    const { block, counts } = this.basis;
    this.places[j] ??= placesOf(this.axis(j), block.columns[counts.features[j].at[0]], block.length);
    const [all, places] = [this.places[j], new Uint8Array(rows.length)];
    for (let i = 0; i < rows.length; i++) places[i] = all[rows[i]] + 1;
    return places;
  }

  /** The group's table, with the sample counted in it. */
  table(group: Group): Feature {
    const { counts, block, classes } = this.basis;
    const binding = this.bindingOf(group);
    const known = this.tables.get(String(group));
    if (known) return known;
    const feature = JOINT.create(
      { ...binding, name: binding.inputs.join(" × ") },
      { kind: "joint", axes: this.axesOf(group) },
      {},
    );
    feature.reclass(counts.classes.map(() => -1));
    const { length, columns } = block;
    feature.count(columns, { length, classes, classCount: counts.classes.length, weights: this.weights });
    this.tables.set(String(group), feature);
    return feature;
  }

  /** The two terms for the most useful numbers together: those that are least often missing, while most rows have them all. */
  together(useful: Group): Feature[] {
    const { counts, block, importance } = this.basis;
    const group = useful
      .filter((j) => this.numeric.has(counts.features[j].name) && sizeOf(this.axis(j, BINS.triple)) > 2)
      .slice(0, Math.min(MOST_TOGETHER, Math.sqrt(MOST_PRODUCTS / counts.classes.length)));
    const present = (j: number, weights: Float64Array): Float64Array => {
      const column = block.columns[counts.features[j].at[0]] as Float64Array;
      return weights.map((weight, row) => (Number.isNaN(column[row]) ? 0 : weight));
    };
    const twentieths = new Map(group.map((j) => [j, Math.round((20 * sum(present(j, importance))) / sum(importance))]));
    let complete = importance;
    const chosen = group
      .toSorted((a, b) => (twentieths.get(b) as number) - (twentieths.get(a) as number))
      .filter((j) => {
        complete = present(j, complete);
        return sum(complete) > sum(importance) / 2;
      });
    if (chosen.length < 2) return [];
    const binding = this.bindingOf(chosen);
    return (["pooled", "own"] as const).map((covariance) =>
      TOGETHER.create(
        { ...binding, name: `numbers together (${covariance} covariance)` },
        { kind: "together", covariance },
        {},
      ),
    );
  }

  private bindingOf(group: Group) {
    const features = group.map((j) => this.basis.counts.features[j]);
    return { inputs: features.map(({ inputs }) => inputs[0]), at: features.map(({ at }) => at[0]) };
  }
}

function coarsened({ grid, axes: [{ edges, levels }] }: Tabled, bins: number, units: readonly number[]): Axis {
  const totals = totalsAlong(observationsIn(grid, units), grid.rows, grid.classes);
  const filled = range(grid.rows).filter((row) => totals[row] > 0);
  if (edges) {
    const distribution = {
      values: Float64Array.from(filled),
      weights: Float64Array.from(filled, (row) => totals[row]),
    };
    return { edges: fineEdges(distribution, bins).map((between) => edges[Math.floor(between)]) };
  }
  filled.sort((a, b) => Math.fround(totals[b]) - Math.fround(totals[a]) || byCodePoint(levels[a], levels[b]));
  return {
    levels: filled
      .slice(0, MOST_LEVELS)
      .map((row) => levels[row])
      .sort(byCodePoint),
  };
}
