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
import type { Basis, Trial } from "./trial.js";
import type { Component } from "./weights.js";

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

interface Residuals {
  members: readonly number[];
  rows: number;
  width: number;
  /** Row after row: for each class the residual, its variance, and p(1 − p). */
  residuals: Float64Array;
  /** The members' places along each column, once they have been needed. */
  placed: Int32Array[];
}

/** The model's mistakes on a trial's rows. */
export function residualsOf(
  { rows, stride, classes, rowWeights, logPrior, members, basis, aside }: Trial,
  probabilities: Component,
): Residuals {
  // Two classes' residuals differ only in sign.
  const width = logPrior.length === 2 ? 1 : logPrior.length;
  const residuals = new Float64Array(3 * rows * width);
  for (let i = 0; i < rows; i++) {
    const observations = basis.observations[members[i]] - aside[members[i]];
    for (let c = 0, at = 3 * i * width; c < width; c++, at += 3) {
      const p = probabilities[c * stride + i];
      residuals[at] = rowWeights[i] * (+(classes[i] === c) - p);
      residuals[at + 1] = residuals[at] ** 2 / observations;
      residuals[at + 2] = rowWeights[i] * p * (1 - p);
    }
  }
  return { members, rows, width, residuals, placed: [] };
}

/** A row's cell is a number whose digits are its places, or −1 if it lacks one. */
function addDigit(cells: Int32Array, rows: number, places: Int32Array, base: number): void {
  for (let i = 0; i < rows; i++) cells[i] = (Math.imul(cells[i], base) + places[i]) | ((cells[i] | places[i]) >> 31);
}

function addByCell(sums: Float64Array, cells: Int32Array, rows: number, values: Float64Array, width: number): void {
  for (let i = 0, at = 0; i < rows; i++, at = (at + width) | 0) {
    if (cells[i] < 0) continue;
    for (let k = 0, to = Math.imul(cells[i], width); k < width; k = (k + 3) | 0, to = (to + 3) | 0) {
      // biome-ignore format: loads before stores
      const a = sums[to] + values[at + k], b = sums[to + 1] + values[at + k + 1], c = sums[to + 2] + values[at + k + 2];
      sums[to] = a;
      sums[to + 1] = b;
      sums[to + 2] = c;
    }
  }
}

export class Candidates {
  private readonly basis: Basis;
  private readonly numeric: ReadonlySet<string>;
  private readonly axes = new Map<string, Axis>();
  private readonly places: Int32Array[] = [];
  private cells = new Int32Array(0);
  private sums = new Float64Array(0);
  private readonly tables = new Map<string, Feature>();

  /** `numeric` names the columns that may be read together as numbers. */
  constructor(basis: Basis, numeric: readonly string[]) {
    this.numeric = new Set(numeric);
    this.basis = basis;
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
  promise(group: Group, { members, rows, width, residuals, placed }: Residuals): number {
    const { block, counts } = this.basis;
    let size = 1;
    this.cells = withRoom(this.cells, rows).fill(0, 0, rows);
    for (const j of group) {
      this.places[j] ??= placesOf(this.axis(j), block.columns[counts.features[j].at[0]], block.length);
      placed[j] ??= Int32Array.from(members, (row) => this.places[j][row]);
      addDigit(this.cells, rows, placed[j], sizeOf(this.axis(j)));
      size *= sizeOf(this.axis(j));
    }
    const length = 3 * width * size;
    const sums = withRoom(this.sums, length).fill(0, 0, length);
    this.sums = sums;
    addByCell(sums, this.cells, rows, residuals, 3 * width);
    let [promise, variance] = [0, 0];
    for (let at = 0; at < length; at += 3) {
      if (sums[at + 1] === 0) continue;
      promise += (sums[at] ** 2 - sums[at + 1]) / (sums[at + 2] + CELL_PENALTY);
      variance += 2 * (sums[at + 1] / (sums[at + 2] + CELL_PENALTY)) ** 2;
    }
    return promise > Math.max(1, LEAST_DEVIATIONS * Math.sqrt(variance)) ? promise : 0;
  }

  /** The group's table, with the sample counted in it. */
  table(group: Group): Feature {
    const { counts, block, classes, observations, amounts } = this.basis;
    const binding = this.bindingOf(group);
    const known = this.tables.get(String(group));
    if (known) return known;
    const feature = JOINT.create(
      { ...binding, name: binding.inputs.join(" × ") },
      { kind: "joint", axes: this.axesOf(group) },
      {},
    );
    feature.reclass(counts.classes.map(() => -1));
    const weights = amounts.map((amount, row) => amount * observations[row]);
    feature.count(block.columns, { length: block.length, classes, classCount: counts.classes.length, weights });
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
