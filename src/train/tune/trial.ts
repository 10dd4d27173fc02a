/** The rows that weights are fitted to, beside the counts that they are part of. */
import { error } from "../../i18n/en/model.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { median } from "../../math/moments.js";
import { scramble } from "../../math/random.js";
import { isCoded, type Labelled, pick, pickRows } from "../../model/block.js";
import type { Settings } from "../../model/context.js";
import type { Counts } from "../../model/counts.js";
import type { Feature } from "../../model/feature.js";
import { levelFinder } from "../../model/spelling.js";
import type { Observations } from "../copies/observations.js";
import type { Entries } from "../text/corpus.js";
import type { Component, Problem } from "./scores.js";

/** A class with fewer rows than this in the sample is drawn again on its own. */
export const RARE_ROWS = 100;
/** Bounds on the work of tuning: rows × columns × classes, and characters of text. */
const MOST_EVIDENCE = 10_000_000;
const MOST_CHARACTERS = 5_000_000;
const FIFTHS = 5;

/** The sample's rows of the classes that the counts have. Arrays run over those rows, except `units` and `shares`. */
export interface Basis {
  counts: Counts;
  settings: Settings;
  units: readonly number[];
  /**
   * The prior while tuning. An oversampled class is not larger in it, so that moves the model's prior and nothing else.
   * A class swollen by a few rows is, so its bias learns that its other rows are no likelier for them.
   */
  shares: readonly number[];
  block: Labelled;
  classes: Int32Array;
  /** A whole number, from 1 up. */
  observations: Float64Array;
  /** What one of them adds to the counts. */
  amounts: Float64Array;
  /** What all of them weigh in the loss. */
  importance: Float64Array;
  /** What they weigh in the input, with each class brought to its share of the counts. */
  frequency: Float64Array;
  /** Where rows come in groups that later rows will not belong to, a fold from 0 to 4 that keeps each group together. */
  folds?: Uint8Array;
  /** The features that may not hold for later rows, if there are others that will. */
  circumstantial?: ReadonlySet<Feature>;
}

/** Its first `rows` members are fitted to, each without itself. Any others are set aside, and only scored. */
export interface Trial extends Problem {
  basis: Basis;
  members: readonly number[];
  /** Rows that only the cost of scoring many classes keeps from being members. Term weights can still learn from them. */
  spare: readonly number[];
  /** How many observations of each row of the basis are set aside, and so out of the counts. */
  aside: Float64Array;
  /** What leaving each member out takes from its class, in observations. It is 0 for one that is set aside. */
  takes: Float64Array;
  /** The observations of each class that remain in the counts. */
  totals: readonly number[];
}

/** A feature's evidence about each member of a trial, had that observation not been counted. */
export interface HeldOut {
  /** Without it the evidence has no natural zero, so weighting it by class would depend on the column's unit. */
  fitted?: unknown;
  /** One for each part. */
  components: Component[];
  /** What the components have already been multiplied by, to bring them near a weight of 1. */
  scales: number[];
  /** For words: the terms of the members and the spare rows, and how well a class covers a member's text without it. */
  text?: { entries: readonly Entries[]; coverage(member: number, c: number): number };
}

export function basisOf(counts: Counts, settings: Settings, observed: Observations): Basis {
  const { rows, weighted } = observed;
  const classOf = rows.labels.levels.map(levelFinder(counts.classes));
  const known = range(rows.length).filter((row) => classOf[rows.labels.codes[row]] >= 0);
  if (known.length === 0) throw error("nothing-to-tune", { classes: counts.classes });
  const each = (valueAt: (row: number, i: number) => number): Float64Array => new Float64Array(known.map(valueAt));
  const classes = new Int32Array(each((row) => classOf[rows.labels.codes[row]]));
  const sampled = counts.totals.map(() => 0);
  for (const [i, row] of known.entries()) sampled[classes[i]] += rows.weights[row];
  const growth = (i: number): number => counts.totals[classes[i]] / sampled[classes[i]];
  const observations = each((row) => Math.max(1, Math.round(observed.observations[row])));
  // Unequal weights are worth fewer observations: (Σw)² / Σw² of them (Kish, 1965).
  const own = each((row) => weighted.weights[row]);
  const worth = sum(own) ** 2 / sum(own.map((weight, i) => (weight * weight) / observations[i]));
  const grown = own.map((weight, i) => weight * growth(i));
  const total = sum(grown);
  const sizes = counts.totals.map(() => 0);
  for (const [i, weight] of grown.entries())
    sizes[classes[i]] += weight * observed.swelling[rows.labels.codes[known[i]]];
  const whole = sum(sizes);
  return {
    counts,
    settings,
    shares: sizes.map((size) => size / whole),
    units: counts.classes.map((_, c) => observed.units[classOf.indexOf(c)] ?? median(observed.units)),
    block: {
      ...(known.length === rows.length ? rows : pickRows(rows, known)),
      labels: { codes: classes, levels: counts.classes },
    },
    classes,
    observations,
    amounts: each((row) => observed.amounts[row]),
    importance: grown.map((weight) => (weight * worth) / total),
    frequency: each((row, i) => rows.weights[row] * growth(i)),
  };
}

/** How many rows tuning can use. Normalising a row's scores costs about as much as eight columns do. */
export function affordableRows(components: number, classes: number): number {
  return MOST_EVIDENCE / ((components + 8) * classes);
}

/** Very roughly, how long one fit of all the weights takes. */
export function secondsOf({ members, logPrior, basis }: Trial): number {
  const evidence = members.length * (logPrior.length - 1) * (basis.counts.features.length + 8);
  return 2e-7 * (evidence + Math.min(MOST_CHARACTERS, charactersIn(basis.block)));
}

function charactersIn({ columns }: Labelled): number {
  const texts = columns.filter((column) => !isCoded(column) && Array.isArray(column)) as unknown[][];
  return sum(texts.map((column) => sum(column.map((cell) => (typeof cell === "string" ? cell.length : 0)))));
}

/** As many of the rows as tuning can afford, with enough of each class. They are in random order already. */
export function trialOf(basis: Basis, components: number): Trial {
  const { counts, block, classes, importance } = basis;
  const readable = MOST_CHARACTERS / charactersIn(block);
  const share = Math.min(affordableRows(components, counts.classes.length) / block.length, readable);
  const byClass = counts.classes.map((): number[] => []);
  for (let row = 0; row < block.length; row++) byClass[classes[row]].push(row);
  const least = Math.min(RARE_ROWS, (share * block.length) / counts.classes.length);
  const weightOf = (rows: number[]): number => sum(rows.map((row) => importance[row]));
  const kept = byClass.map((own) => own.slice(0, Math.ceil(Math.max(least, share * own.length))));
  const scale = weightOf(kept.flat()) / sum(importance);
  const growth = kept.map((own, c) => (scale * weightOf(byClass[c])) / weightOf(own));
  const members = kept.flat();
  const weights = members.map((row) => importance[row] * growth[classes[row]]);
  const spare =
    readable < Infinity ? byClass.flatMap((own, c) => own.slice(kept[c].length, readable * own.length)) : [];
  return { ...assembled(basis, members, weights, members.length, new Float64Array(block.length)), spare };
}

/** About `most` of the numbers below `length`, evenly spread. */
export function spreadThrough(length: number, most: number): number[] {
  return range(length).filter((i) => scramble(i + length) / 2 ** 32 < most / length);
}

/** The trial of some of the members alone, given by their places. */
export function someOf(trial: Trial, some: readonly number[]): Trial {
  return {
    ...trial,
    members: some.map((i) => trial.members[i]),
    rows: some.length,
    stride: some.length,
    classes: Int32Array.from(some, (i) => trial.classes[i]),
    rowWeights: pick(trial.rowWeights, some),
    takes: pick(trial.takes, some),
  };
}

/** A component's evidence about some of its `stride` rows. */
export function pickedRows(component: Component, stride: number, some: readonly number[]): Component {
  const picked = new Float32Array((component.length / stride) * some.length);
  for (let from = 0, at = 0; from < component.length; from += stride)
    for (let i = 0; i < some.length; i++) picked[at++] = component[from + some[i]];
  return picked;
}

/** The same trial with a stratified fifth of its observations set aside. Undefined if that leaves nothing to score. */
export function withoutFifth({ basis, members, rowWeights }: Trial, fifth: number): Trial | undefined {
  const { observations, classes } = basis;
  const aside = new Float64Array(observations.length);
  let dealt = 0;
  const before = (end: number): number => Math.floor((end + FIFTHS - 1 - fifth) / FIFTHS);
  for (const row of members) {
    aside[row] = before(dealt + observations[row]) - before(dealt);
    dealt += observations[row];
  }
  const all = range(members.length);
  const fitted = all.filter((i) => aside[members[i]] < observations[members[i]]);
  const present = new Set(fitted.map((i) => classes[members[i]]));
  const scored = all.filter((i) => aside[members[i]] > 0 && present.has(classes[members[i]]));
  if (scored.length === 0 || present.size < 2) return undefined;
  const weightAside = (i: number): number => (rowWeights[i] * aside[members[i]]) / observations[members[i]];
  const weights = [...fitted.map((i) => rowWeights[i] - weightAside(i)), ...scored.map(weightAside)];
  return assembled(
    basis,
    [...fitted, ...scored].map((i) => members[i]),
    weights,
    fitted.length,
    aside,
  );
}

function assembled(basis: Basis, members: number[], weights: number[], rows: number, aside: Float64Array): Trial {
  const { counts, units, amounts } = basis;
  const classes = new Int32Array(members.map((row) => basis.classes[row]));
  const left = [...counts.totals];
  for (const [row, c] of basis.classes.entries()) left[c] -= aside[row] * amounts[row];
  const totals = left.map((total, c) => Math.max(0, total) / units[c]);
  // A class that the rows lack must not compete, or its bias would be driven down for never being right.
  const present = new Set(classes.subarray(0, rows));
  const logPrior = basis.shares.map((share, c) => (present.has(c) ? Math.log(share) : -Infinity));
  return {
    basis,
    members,
    spare: [],
    aside,
    takes: new Float64Array(members.map((row, i) => (i < rows ? amounts[row] / units[classes[i]] : 0))),
    totals,
    rows,
    stride: members.length,
    classes,
    rowWeights: new Float64Array(weights),
    logPrior,
  };
}
