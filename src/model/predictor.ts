/** Scoring rows from compiled evidence alone: score(class) = log prior + bias + Σ weight × evidence. */
import { error } from "../i18n/en/model.js";
import type { Block } from "./block.js";
import type { Binding, Scorer } from "./feature.js";
import { definitionOf } from "./kinds.js";
import { newBuffer, type Posteriors, type ScoreBuffer, scoresAt } from "./loops/buffer.js";
import { normalise } from "./loops/normalise.js";
import { familiarityOf } from "./terms/familiarity.js";
import type { Plugins } from "./text/options.js";

export interface CompiledFeature extends Binding {
  readonly kind: string;
  /** The kind's own, or undefined if the feature gives none. */
  readonly evidence: unknown;
}

/** All that scoring needs, as plain data, which can be exported or sent to another thread. */
export interface Compiled {
  readonly classes: readonly string[];
  readonly prior: readonly number[];
  readonly bias: readonly number[];
  readonly features: readonly CompiledFeature[];
  readonly familiar?: readonly number[];
}

/** Rows are scored this many scores at a time, column by column, so that tables and scores stay in cache. */
const BUFFER_CELLS = 4096;

const SILENT: Scorer = { score() {} };

export function scorerOf(feature: CompiledFeature, plugins: Plugins): Scorer {
  return feature.evidence === undefined ? SILENT : definitionOf(feature).scorer(feature.evidence, feature, plugins);
}

export class Predictor {
  readonly compiled: Compiled;
  readonly classes: readonly string[];
  readonly prior: readonly number[];
  readonly bias: readonly number[];
  /** One for each feature. */
  readonly scorers: readonly Scorer[];
  private readonly logPrior: readonly number[];
  /** It has room for one row until more are asked for, since a model that is learning may be compiled for each row. */
  private buffer: ScoreBuffer;
  /** A whole buffer of log prior + bias. */
  private starts: Float64Array;
  private readonly single: Posteriors;

  constructor(compiled: Compiled, plugins: Plugins = {}) {
    this.compiled = compiled;
    this.classes = compiled.classes;
    this.prior = compiled.prior;
    this.logPrior = this.prior.map(Math.log);
    this.bias = compiled.bias;
    this.scorers = compiled.features.map((feature) => scorerOf(feature, plugins));
    [this.buffer, this.starts] = this.bufferFor(1);
    this.single = this.room(1);
  }

  /** The result for a block of one row is overwritten by the next such call, which saves allocating it. */
  predict(block: Block): Posteriors {
    if (block.length > 1 && this.buffer.slots.length === 1)
      [this.buffer, this.starts] = this.bufferFor(Math.max(64, Math.floor(BUFFER_CELLS / this.classes.length)));
    const { buffer } = this;
    const result = block.length === 1 ? this.single : this.room(block.length);
    buffer.coverage = result.familiarity?.fill(0);
    for (let from = 0; from < block.length; from += buffer.slots.length) {
      const length = Math.min(buffer.slots.length, block.length - from);
      this.score(block, from, length);
      normalise(buffer, result);
    }
    const [{ familiarity, probabilities, best, length }, { familiar }] = [result, this.compiled];
    for (let i = 0; familiarity && familiar && i < length; i++)
      familiarity[i] = familiarityOf(familiarity[i] * probabilities[best[i] * length + i], familiar);
    return result;
  }

  /** One row's log scores, before they are normalised. */
  scoresOf(block: Block, row: number): number[] {
    this.buffer.coverage = undefined;
    this.score(block, row, 1);
    return scoresAt(this.buffer, 0);
  }

  /** A row with no evidence gets no bias either, so that its posterior is the prior. */
  private score(block: Block, from: number, length: number): void {
    const { buffer, scorers, logPrior, starts } = this;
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
    for (let j = 0; j < scorers.length; j++) scorers[j].score(block.columns, buffer);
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
      familiarity: this.compiled.familiar && new Float64Array(length),
    };
  }
}

export function probabilitiesOf({ classes, length, probabilities }: Posteriors, row: number): number[] {
  return classes.map((_, c) => probabilities[c * length + row]);
}

/** `positionOf` says where a row of the block is in its table, from 0. */
export function checkPossible({ best }: Pick<Posteriors, "best">, positionOf?: (row: number) => number): void {
  const row = best.length === 1 && best[0] >= 0 ? -1 : best.indexOf(-1);
  if (row >= 0) throw error("impossible-row", { row: 1 + (positionOf?.(row) ?? row) });
}
