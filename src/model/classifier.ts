import { error } from "../i18n/en/model.js";
import { sum } from "../math/logs.js";
import type { Block } from "./block.js";
import type { Counts } from "./counts.js";
import {
  type Context,
  type Evidence,
  newBuffer,
  type ScoreBuffer,
  type Settings,
  type Shape,
  scoresAt,
} from "./feature.js";
import { normalise } from "./normalise.js";
import { eventModelOf } from "./terms/formulas.js";

export const DEFAULT_SETTINGS: Settings = { laplace: 1, smoothing: "levels", variance: "sample", prior: "empirical" };

/** What `tune` fits. It names its classes, so it stays valid as classes come and go. */
export interface Tuning {
  classes: readonly string[];
  bias: readonly number[];
  features: readonly FeatureTuning[];
  /** `recall[c][k]` is the threshold on P(c) that caught k% of that class's held-out rows. */
  recall: readonly (readonly number[])[];
}

export interface FeatureTuning {
  /** Absent for kinds that keep their textbook evidence. */
  shape?: Shape;
  /** One weight for each part, used for a class that was learned after tuning. */
  shared: readonly number[];
  /** `weights[part][class]` */
  weights: readonly (readonly number[])[];
}

/** The posteriors of a block's rows. */
export interface Posteriors {
  readonly length: number;
  readonly classes: readonly string[];
  /** Class c of row i is at `c * length + i`. */
  readonly probabilities: Float64Array;
  /** Each row's most probable class, or −1 if every class has probability zero. */
  readonly best: Int32Array;
  /** 0 for a row that had no evidence and got the prior. */
  readonly informed: Uint8Array;
}

/** Rows are scored this many scores at a time, column by column, so that tables and scores stay in cache. */
const BUFFER_CELLS = 4096;

/** Counts compiled for prediction: score(class) = log prior + bias + Σ weight × evidence. */
export class Classifier {
  readonly counts: Counts;
  readonly classes: readonly string[];
  readonly totals: readonly number[];
  readonly settings: Settings;
  readonly tuning: Tuning | undefined;
  readonly prior: readonly number[];
  readonly bias: readonly number[];
  readonly contexts: readonly Context[];
  readonly evidence: readonly Evidence[];
  private readonly logPrior: readonly number[];
  /** It has room for one row until more are asked for, since a model that is learning may be compiled for each row. */
  private buffer: ScoreBuffer;
  /** A whole buffer of log prior + bias. */
  private starts: Float64Array;
  private readonly single: Posteriors;

  constructor(counts: Counts, settings: Settings, tuning?: Tuning) {
    const { classes } = counts;
    if (classes.length === 0) throw error("nothing-learned", {});
    const tunedIndex = classes.map((label) => tuning?.classes.indexOf(label) ?? -1);
    this.counts = counts;
    this.classes = classes;
    this.totals = counts.totals;
    this.settings = settings;
    this.tuning = tuning;
    this.prior = priorOf(counts, settings);
    this.logPrior = this.prior.map(Math.log);
    this.bias = tunedIndex.map((c) => tuning?.bias[c] ?? 0);
    this.contexts = counts.features.map((_, j) => {
      const { shape, shared = [1], weights = [[]] } = tuning?.features[j] ?? {};
      const byPart = shared.map((weight, part) => tunedIndex.map((c) => weights[part][c] ?? weight));
      return { settings, classTotals: counts.totals, attributes: counts.features.length, shape, weights: byPart };
    });
    this.evidence = counts.features.map((feature, j) => feature.compile(this.contexts[j]));
    [this.buffer, this.starts] = this.bufferFor(1);
    this.single = this.room(1);
  }

  /** The result for a block of one row is overwritten by the next such call, which saves allocating it. */
  predict(block: Block): Posteriors {
    if (block.length > 1 && this.buffer.slots.length === 1)
      [this.buffer, this.starts] = this.bufferFor(Math.max(64, Math.floor(BUFFER_CELLS / this.classes.length)));
    const { buffer } = this;
    const result = block.length === 1 ? this.single : this.room(block.length);
    for (let from = 0; from < block.length; from += buffer.slots.length) {
      const length = Math.min(buffer.slots.length, block.length - from);
      this.score(block, from, length);
      normalise(buffer, result);
    }
    return result;
  }

  /** One row's log scores, before they are normalised. */
  scoresOf(block: Block, row: number): number[] {
    this.score(block, row, 1);
    return scoresAt(this.buffer, 0);
  }

  /** A row with no evidence gets no bias either, so that its posterior is the prior. */
  private score(block: Block, from: number, length: number): void {
    const { buffer, evidence, logPrior, starts } = this;
    const { scores, informed, stride } = buffer;
    buffer.from = from;
    buffer.length = length;
    if (length === 1) {
      informed[0] = 0;
      for (let c = 0; c < stride; c++) scores[c] = starts[c];
    } else {
      informed.fill(0);
      scores.set(starts);
    }
    for (let j = 0; j < evidence.length; j++) evidence[j].score(block.columns[j], buffer);
    for (let i = 0; i < length; i++) {
      if (informed[i] === 0) for (let c = 0; c < buffer.classes; c++) scores[i * stride + c] = logPrior[c];
    }
  }

  private bufferFor(rows: number): [ScoreBuffer, Float64Array] {
    const buffer = newBuffer(rows, this.classes.length);
    return [
      buffer,
      buffer.scores.map((_, at) => this.logPrior[at % buffer.stride] + this.bias[at % buffer.stride] || 0),
    ];
  }

  private room(length: number): Posteriors {
    const probabilities = new Float64Array(length * this.classes.length);
    return {
      length,
      classes: this.classes,
      probabilities,
      best: new Int32Array(length),
      informed: new Uint8Array(length),
    };
  }
}

export function probabilitiesOf({ classes, length, probabilities }: Posteriors, row: number): number[] {
  return classes.map((_, c) => probabilities[c * length + row]);
}

/** `before` is the number of rows that came before this block. */
export function checkPossible({ best }: Posteriors, before = 0): void {
  const row = best.length === 1 && best[0] >= 0 ? -1 : best.indexOf(-1);
  if (row >= 0) throw error("impossible-row", { row: before + row + 1 });
}

/** Complement scores are not likelihoods, so they are not mixed with any. Says whether the model has them. */
export function checkComplement({ features }: Counts, { laplace }: Settings): boolean {
  const complement = features.filter(({ spec }) => eventModelOf(spec.kind) === "complement");
  if (complement.length === 0) return false;
  if (complement.length < features.length) throw error("complement-mixed", { column: complement[0].name });
  if (laplace === 0) throw error("complement-unsmoothed", {});
  return true;
}

/** A complement model has no use for the classes' sizes, as in scikit-learn, but does take a stated prior. */
export function priorOf(counts: Counts, settings: Settings): number[] {
  const { classes, totals } = counts;
  const prior = checkComplement(counts, settings) && settings.prior === "empirical" ? "uniform" : settings.prior;
  const total = sum(totals);
  if (prior === "empirical") return totals.map((classTotal) => classTotal / total);
  if (prior === "uniform") return classes.map(() => 1 / classes.length);
  const shares = new Map(prior);
  const unknown = [...shares.keys()].find((label) => !classes.includes(label));
  if (unknown !== undefined) throw error("unknown-class", { label: unknown, classes });
  const lacking = classes.find((label) => !shares.has(label));
  if (lacking !== undefined) throw error("prior-lacks-class", { label: lacking });
  return classes.map((label) => shares.get(label) as number);
}
