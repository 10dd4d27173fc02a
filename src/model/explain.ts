import { type Block, cellOf } from "./block.js";
import { type Classifier, checkPossible, probabilitiesOf } from "./classifier.js";
import { type Evidence, type Item, newBuffer, scoresAt } from "./feature.js";

/** One piece of evidence. Its arrays run over the classes. */
export interface Term {
  feature: string;
  /** The cell, or for text one word or pair of words. */
  value: string;
  /** How often the word counts. It is already in `evidence`. */
  times: number;
  /** Marks the line of a Bernoulli text that has every word absent; each word present then adds its log odds. */
  absent?: boolean;
  evidence: number[];
  weight: number[];
  /** weight × evidence */
  contribution: number[];
}

export interface Ignored {
  feature: string;
  value?: string;
  /** `constant` is a column that did not vary in training. */
  reason: "missing" | "unseen" | "constant";
}

/** Why a row gets its probabilities: scores = log prior + bias + the sum of the terms' contributions. */
export interface Reasons {
  classes: readonly string[];
  prior: readonly number[];
  bias: readonly number[];
  terms: Term[];
  ignored: Ignored[];
  scores: number[];
  posterior: number[];
  best: number;
  noEvidence: boolean;
}

const unweighted = new WeakMap<Classifier, Evidence[]>();

/** Each feature's evidence with every weight at 1. Kinds that itemise do so before weights, and serve as they are. */
function unweightedEvidence(classifier: Classifier): Evidence[] {
  const evidence =
    unweighted.get(classifier) ??
    classifier.evidence.map((weighted, j) => {
      const context = classifier.contexts[j];
      if (weighted.itemise || context.weights[0].every((weight) => weight === 1)) return weighted;
      return classifier.counts.features[j].compile({ ...context, weights: [classifier.classes.map(() => 1)] });
    });
  unweighted.set(classifier, evidence);
  return evidence;
}

/** Explains a block of one row. */
export function explain(classifier: Classifier, block: Block): Reasons {
  const { classes, prior, contexts, counts } = classifier;
  const posteriors = classifier.predict(block);
  checkPossible(posteriors);
  const terms: Term[] = [];
  const ignored: Ignored[] = [];
  const buffer = newBuffer(1, classes.length);
  unweightedEvidence(classifier).forEach((compiled, j) => {
    const feature = counts.features[j].name;
    const cell = cellOf(block.columns[j], 0);
    const whole = (): Item => {
      buffer.scores.fill(0);
      buffer.informed[0] = 0;
      compiled.score(block.columns[j], buffer);
      return { value: String(cell), part: 0, times: 1, evidence: buffer.informed[0] ? scoresAt(buffer, 0) : undefined };
    };
    if (cell === null) ignored.push({ feature, reason: "missing" });
    for (const { part, evidence, ...item } of cell === null
      ? []
      : (compiled.itemise?.(block.columns[j], 0) ?? [whole()])) {
      const weight = [...contexts[j].weights[part]];
      if (evidence)
        terms.push({ feature, ...item, evidence, weight, contribution: evidence.map((e, c) => e * weight[c]) });
      else ignored.push({ feature, value: item.value, reason: compiled.terms.form === "none" ? "constant" : "unseen" });
    }
  });
  const noEvidence = posteriors.informed[0] === 0;
  const bias = noEvidence ? classes.map(() => 0) : classifier.bias;
  const [scores, posterior] = [classifier.scoresOf(block, 0), probabilitiesOf(posteriors, 0)];
  return { classes, prior, bias, terms, ignored, scores, posterior, best: posteriors.best[0], noEvidence };
}

/** How far a term moves one class against another. */
export function strengthOf({ contribution }: Pick<Term, "contribution">): number {
  const spread = Math.max(...contribution) - Math.min(...contribution);
  return Number.isNaN(spread) ? Infinity : spread;
}
