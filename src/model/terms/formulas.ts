/**
 * The three event models for counts of terms. Each is written as
 *   evidence(class) = constant + Σ over the document's known terms of times · (base + value),
 * where `value` is zero unless the class has the term. Scoring then costs only the terms that are present.
 */
import { sum } from "../../math/logs.js";
import type { Settings } from "../context.js";
import type { PartSize, TermCounts } from "./term-counts.js";
import type { Values } from "./term-grid.js";

export type EventModel = "multinomial" | "bernoulli" | "complement";

/** The formula for the words, or for the pairs, and so on. Arrays run over the classes. */
export interface TermFormula {
  alpha: number;
  constant: number[];
  base: number[];
}

type Log = (x: number) => number;

interface Formula {
  sums(size: PartSize, gain: Gain, counts: TermCounts, settings: Settings): Omit<TermFormula, "alpha">;
  values(gain: Gain, documents: readonly number[]): Values;
}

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
const multinomial: Formula = {
  sums: ({ terms, occurrences }, gain) => ({
    constant: occurrences.map(() => 0),
    base: occurrences.map((total) => unseenTerm(total, terms, gain)),
  }),
  values: (gain) => gain,
};

/** How much less likely a term is to be absent from a class that has it `count` times than from one that lacks it. */
function lessAbsent(count: number, documents: number, gain: Gain): number {
  return gain.value(Math.max(0, documents - count)) - gain.value(documents);
}

/** The k of the Laplace estimator for a term that is present or absent. */
export function presenceLevels({ smoothing }: Settings, terms: number): number {
  return smoothing === "levels" ? 2 : terms;
}

/** P(present | class) = (n + α) / (documents + 2α). The constant has every term absent; a present one swaps its factor. */
const bernoulli: Formula = {
  sums({ terms }, gain, { documents, grid, least }, settings) {
    const { log } = gain;
    // With α = 0, a class with no documents would give 0/0. Every α above zero gives it 1/2.
    const alphas = documents.map((n) => gain.alpha || (n > 0 ? 0 : 1));
    const added = presenceLevels(settings, terms);
    const constant = documents.map((n, c) => terms && terms * (log(n + alphas[c]) - log(n + added * alphas[c])));
    const correct = (_: number, c: number, count: number): void => {
      constant[c] += lessAbsent(count, documents[c], gain);
    };
    for (let id = 0; id < grid.terms; id++) if (grid.total(id) >= least) grid.each(id, correct);
    return { constant, base: documents.map((n, c) => log(alphas[c]) - log(n + alphas[c])) };
  },
  values: (gain, documents) => ({ value: (count, c) => gain.value(count) - lessAbsent(count, documents[c], gain) }),
};

/** −log P(term | every other class), less a part that all classes share. Rennie, Shih, Teevan and Karger, 2003. */
const complement: Formula = {
  sums({ terms, occurrences }, gain) {
    const all = sum(occurrences);
    return {
      constant: occurrences.map(() => 0),
      base: occurrences.map((own) => terms && Math.log(all - own + gain.alpha * terms)),
    };
  },
  values: (gain) => ({ value: (count, _, total) => gain.value(total) - gain.value(total - count) }),
};

export const FORMULAS: Record<EventModel, Formula> = { multinomial, bernoulli, complement };

/** With α = 0 the formulas would subtract −∞ from −∞. So they read log 0 as 0, and with this they count zero factors. */
export function zeroCounter(): Gain {
  return new Gain(0, (x) => (x > 0 ? 0 : 1));
}

/** The values of counts in which one observation of class c adds `units[c]`. */
export function inUnits(values: Values, units: readonly number[]): Values {
  if (units.every((unit) => unit === 1)) return values;
  return { value: (count, c, total) => values.value(count / units[c], c, total) };
}

export function sizeInUnits({ terms, occurrences }: PartSize, units: readonly number[]): PartSize {
  return { terms, occurrences: occurrences.map((total, c) => total / units[c]) };
}
