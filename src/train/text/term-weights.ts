/** Term weights for a tuned model's texts, and the share that they and the counts each get on rows held out from them. */
import { range, spread } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { pick } from "../../model/block.js";
import type { TermWeights } from "../../model/context.js";
import type { Feature } from "../../model/feature.js";
import { pack } from "../../model/packed/pack.js";
import type { Spelled, Termed } from "../../model/terms/term-counts.js";
import type { Vocabulary } from "../../model/text/vocabulary.js";
import type { Refined } from "../../model/tuning.js";
import { CIRCUMSTANCES_HOLD } from "../tune/later-rows.js";
import { type Component, normalised, weighted } from "../tune/scores.js";
import { pickedRows, someOf, type Trial } from "../tune/trial.js";
import { fitWeights } from "../tune/weights.js";
import { type Entries, RunEntries } from "./corpus.js";
import { Linear, Matrix } from "./linear.js";

const FOLDS = 5;
/** A bound on the texts' terms × the classes, which is the work of one pass. Runs go first, and then term weights altogether. */
const MOST_WORK = 150_000_000;
/** Folds are held out until they have this many rows, and this many of the rarer of two classes. */
const ENOUGH = { rows: 750, rare: 300 };
/** Term weights are kept if they take this share, and this many nats, off the loss. */
const LEAST_GAIN = { share: 0.01, nats: 2 };
/** A class is plausible for a text if its probability is this share of an even one. */
const PLAUSIBLE = 0.1;
const PENALTIES = { weight: 0.1, bias: 10 };
/** A weight that is smaller than this is dropped, and the rest are saved in steps of the second. */
const [LEAST_WEIGHT, STEP] = [0.04, 0.02];
/** A squared scale is saved in steps of this. */
const SQUARE_STEP = 0.25;

/** A text feature, with the weighted evidence of its counts about the trial's members. */
export interface TunedText {
  feature: Feature;
  /** Of the members, and then the spare rows. */
  entries: readonly Entries[];
  scores: Component;
}

function withoutRuns(text: TunedText): TunedText {
  return { ...text, entries: text.entries.filter((part) => !(part instanceof RunEntries)) };
}

class TextFit {
  private readonly matrix: Matrix;
  private readonly classes: Int32Array;
  private readonly importance: Float64Array;
  /** Of the members, by the model without term weights. */
  private readonly probabilities: Component;
  private readonly width: number;
  /** Of two classes, one's score says it all. */
  private readonly fitted: number[];
  private readonly spelled: Spelled;
  /** The parts that are words and n-grams. Any other is runs. */
  private readonly grams: number;

  constructor({ basis, members, spare }: Trial, { feature, entries }: TunedText, probabilities: Component) {
    this.probabilities = probabilities;
    const { counts, spelled } = feature as unknown as Termed;
    const rows = [...members, ...spare];
    const importance = pick(basis.importance, rows);
    const mean = sum(importance) / rows.length;
    this.grams = counts.parts;
    this.matrix = new Matrix(entries, (part, id) => part === this.grams || counts.grid.total(id) >= counts.least);
    this.classes = Int32Array.from(rows, (row) => basis.classes[row]);
    this.importance = importance.map((own) => own / mean);
    this.width = basis.units.length;
    this.fitted = range(this.width).slice(this.width === 2 ? 1 : 0);
    this.spelled = spelled as Spelled;
  }

  /** Writes the scores of some members, from a fit to all the other rows. */
  score(held: readonly number[], component: Component): void {
    const aside = new Set(held);
    const linear = this.linear(range(this.classes.length).filter((text) => !aside.has(text)));
    const stride = component.length / this.width;
    for (const c of this.fitted) {
      linear.fit(c, this.plausibleFor(c));
      for (const text of held) component[c * stride + text] = linear.score(text);
    }
  }

  /** The fit to all the rows, for a score that is to be multiplied by `weight`. */
  finish(weight: number): { termWeights: TermWeights; bias: number[] } {
    const { matrix, width, spelled } = this;
    const linear = this.linear(range(this.classes.length));
    const { scales, weights } = linear;
    const cells = matrix.idOf.map((): number[] => []);
    const bias = range(width).fill(0);
    for (const c of this.fitted) {
      linear.fit(c, this.plausibleFor(c));
      bias[c] = weight * linear.bias;
      for (let term = 0; term < weights.length; term++)
        if (Math.abs(weights[term]) >= LEAST_WEIGHT)
          cells[term].push(c, Math.round((weights[term] * scales[term]) / STEP));
    }
    const table = (vocabulary: Vocabulary, runs: boolean) => {
      const [termOf, wanted] = [new Int32Array(vocabulary.size), new Uint8Array(vocabulary.size)];
      for (let term = 0; term < cells.length; term++) {
        if ((matrix.partOf[term] === this.grams) !== runs) continue;
        termOf[matrix.idOf[term]] = term;
        wanted[matrix.idOf[term]] = 1;
      }
      return pack(vocabulary, wanted, width + 1, (id, row, columns) => {
        if (!wanted[id]) return 0;
        const own = cells[termOf[id]];
        own.push(width, Math.ceil(scales[termOf[id]] ** 2 / SQUARE_STEP));
        for (let k = 0; k < own.length; k += 2) {
          columns[k >> 1] = own[k];
          row[own[k]] = own[k + 1];
        }
        return own.length / 2;
      });
    };
    const termWeights = {
      weight: (weight * STEP) / Math.sqrt(SQUARE_STEP * matrix.parts),
      terms: table(spelled.reader().vocabulary, false),
      ...(matrix.parts > this.grams && { runs: table(spelled.runs().vocabulary, true) }),
    };
    return { termWeights, bias };
  }

  private plausibleFor(c: number): (text: number) => boolean {
    const { probabilities, width } = this;
    const rows = probabilities.length / width;
    return (text) => width === 2 || text >= rows || probabilities[c * rows + text] > PLAUSIBLE / width;
  }

  private linear(texts: readonly number[]): Linear {
    return new Linear(this.matrix, this.classes, this.importance, texts);
  }
}

/**
 * `scores` and `bias` are those of the whole model without term weights. Undefined if they do not help.
 * It also gives the places of the members that were held out and their scores, from which thresholds are found.
 */
export function refine(
  trial: Trial,
  given: readonly TunedText[],
  scores: Component,
  bias: readonly number[],
): (Omit<Refined, "recall"> & { judged: number[]; scores: Component }) | undefined {
  const { basis, members, rows, classes, logPrior } = trial;
  const isAffordable = (own: readonly TunedText[]): boolean =>
    sum(own.flatMap(({ entries }) => entries.map(({ length }) => length))) * logPrior.length <= MOST_WORK;
  const texts = isAffordable(given) ? given : given.map(withoutRuns);
  if (!isAffordable(texts) || texts.length === 0 || logPrior.length < 2 || logPrior.includes(-Infinity))
    return undefined;
  const probabilities = normalised(scores.slice(), logPrior);
  const fits = texts.map((text) => new TextFit(trial, text, probabilities));
  const held = texts.map(() => new Float32Array(scores.length));
  const rest = scores.map((score, at) => texts.reduce((left, text) => left - text.scores[at], score));
  const counted = [rest, ...texts.map((text) => text.scores)];
  const seen: number[] = [];
  const rarest = (): number => Math.min(...logPrior.map((_, c) => seen.filter((text) => classes[text] === c).length));
  for (let fold = 0; fold < FOLDS; fold++) {
    if (seen.length >= ENOUGH.rows && !basis.folds && (logPrior.length > 2 || rarest() >= ENOUGH.rare)) break;
    const own = range(rows).filter((text) => (basis.folds?.[members[text]] ?? text % FOLDS) === fold);
    for (const [j, fit] of fits.entries()) fit.score(own, held[j]);
    seen.push(...own);
  }

  const judged = someOf(trial, seen);
  const components = [...counted, ...held].map((component) => pickedRows(component, rows, seen));
  const mix = (used: (j: number) => boolean) => {
    const marked = components.map((_, j) => used(j));
    const own = range(components.length).filter(used);
    const fit = fitWeights(
      judged,
      components.filter((_, j) => marked[j]),
      {
        parameterOf: (j) => j,
        centres: own.map((j) => +(j < counted.length)),
        penalty: PENALTIES.weight,
        biasPenalty: PENALTIES.bias,
      },
    );
    return { ...fit, weights: spread(fit.weights, marked, 0) };
  };
  const [without, whole] = [mix((j) => j < counted.length), mix(() => true)];
  if (whole.loss > without.loss - LEAST_GAIN.nats - LEAST_GAIN.share * without.loss) return undefined;
  const { circumstantial } = basis;
  const safe = circumstantial
    ? mix((j) => j === 0 || !circumstantial.has(texts[(j - 1) % texts.length].feature))
    : whole;
  const [weights, shift] = (["weights", "bias"] as const).map((key) =>
    safe[key].map((own, j) => own + CIRCUMSTANCES_HOLD * (whole[key][j] - own)),
  );

  // The other features' weights were fitted to these very rows, and must not grow by being fitted to them again.
  weights[0] = Math.min(1, weights[0]);
  const finished = fits.map((fit, j) =>
    weights[counted.length + j] > 0 ? fit.finish(weights[counted.length + j]) : undefined,
  );
  return {
    totals: [...basis.counts.totals],
    bias: bias.map((own, c) => weights[0] * own + shift[c] + sum(finished.map((each) => each?.bias[c] ?? 0))),
    features: basis.counts.features.map((feature) => {
      const j = texts.findIndex((text) => text.feature === feature);
      return { share: weights[1 + j], ...(finished[j] && { termWeights: finished[j].termWeights }) };
    }),
    judged: seen,
    scores: weighted(judged, components, (j) => weights[j], shift),
  };
}
