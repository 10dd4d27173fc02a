/**
 * The three event models for counts of terms. Each is written as
 *   evidence(class) = constant + Σ over the document's known terms of times · (base + value),
 * where `value` is zero unless the class has the term. Scoring then costs only the terms that are present.
 */
import { sum } from "../../math/logs.js";
import type { Context } from "../feature.js";
import type { PartSize, TermCounts } from "./term-counts.js";

export type EventModel = "multinomial" | "bernoulli" | "complement";

/** The formula for the words, or for the pairs, and so on. */
export interface TermFormula {
  constant: number[];
  base: number[];
  values: Values;
}

export interface Values {
  /** For a term that class c has `count` times, and all the classes `total` times. */
  value(count: number, c: number, total: number): number;
}

type Log = (x: number) => number;
type Formula = (size: PartSize, gain: Gain, counts: TermCounts, context: Context) => TermFormula;

const REMEMBERED_GAINS = 16_384;
const KEPT_ALPHAS = 16;
const gains = new Map<number, Gain>();

/** log (n + α) / α. A vocabulary has few different counts, so the logs are remembered. */
export class Gain implements Values {
  readonly alpha: number;
  readonly log: Log;
  /** Pairs of a count and its gain. Zeros are right to start with. */
  private readonly known = new Float64Array(2 * REMEMBERED_GAINS);

  /** It reads log 0 as 0. It is kept, since a model that is learning is compiled again and again. */
  static of(alpha: number): Gain {
    if (gains.size > KEPT_ALPHAS) gains.clear();
    if (!gains.has(alpha)) gains.set(alpha, new Gain(alpha, (x) => (x > 0 ? Math.log(x) : 0)));
    return gains.get(alpha) as Gain;
  }

  constructor(alpha: number, log: Log) {
    this.alpha = alpha;
    this.log = log;
  }

  value(count: number): number {
    const { known } = this;
    const at = (count & (REMEMBERED_GAINS - 1)) << 1;
    if (known[at] !== count) {
      known[at] = count;
      known[at | 1] = this.log(count + this.alpha) - this.log(this.alpha);
    }
    return known[at | 1];
  }
}

/** The multinomial's log P(term | class) for a term that the class lacks: log α / (N + α·V). */
export function unseenTerm(occurrences: number, terms: number, { alpha, log }: Gain): number {
  const denominator = occurrences + alpha * terms;
  return denominator > 0 ? log(alpha) - log(denominator) : -log(terms || 1);
}

/** P(term | class) = (n + α) / (N + α·V). Manning, Raghavan and Schütze, section 13.2. */
const multinomial: Formula = ({ terms, occurrences }, gain) => ({
  constant: occurrences.map(() => 0),
  base: occurrences.map((total) => unseenTerm(total, terms, gain)),
  values: gain,
});

/** P(present | class) = (n + α) / (documents + 2α). The constant has every term absent; a present one swaps its factor. */
const bernoulli: Formula = ({ terms }, gain, { documents, grid, least }, { settings }) => {
  const { log } = gain;
  // With α = 0, a class with no documents would give 0/0. Every α above zero gives it 1/2.
  const alphas = documents.map((n) => gain.alpha || (n > 0 ? 0 : 1));
  const added = settings.smoothing === "levels" ? 2 : terms;
  const lessAbsent = (count: number, c: number): number =>
    gain.value(Math.max(0, documents[c] - count)) - gain.value(documents[c]);
  const constant = documents.map((n, c) => terms && terms * (log(n + alphas[c]) - log(n + added * alphas[c])));
  const correct = (_: number, c: number, count: number): void => {
    constant[c] += lessAbsent(count, c);
  };
  for (let id = 0; id < grid.terms; id++) if (grid.total(id) >= least) grid.each(id, correct);
  return {
    constant,
    base: documents.map((n, c) => log(alphas[c]) - log(n + alphas[c])),
    values: { value: (count, c) => gain.value(count) - lessAbsent(count, c) },
  };
};

/** −log P(term | every other class), less a part that all classes share. Rennie, Shih, Teevan and Karger, 2003. */
const complement: Formula = ({ terms, occurrences }, gain) => {
  const all = sum(occurrences);
  return {
    constant: occurrences.map(() => 0),
    base: occurrences.map((own) => terms && Math.log(all - own + gain.alpha * terms)),
    values: { value: (count, _, total) => gain.value(total) - gain.value(total - count) },
  };
};

export const FORMULAS: Record<EventModel, Formula> = { multinomial, bernoulli, complement };

export function eventModelOf(kind: string): EventModel {
  return kind.endsWith("-bernoulli") ? "bernoulli" : kind.endsWith("-complement") ? "complement" : "multinomial";
}
