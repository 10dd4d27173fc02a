import { type Block, cellOf } from "./block.js";
import { type Classifier, compileFeature, type WriteCell } from "./classifier.js";
import { isJoint } from "./counts.js";
import { type Decision, deciderFor } from "./decide.js";
import type { Item } from "./description.js";
import type { Scorer } from "./feature.js";
import { newBuffer, type ScoreBuffer, scoresAt } from "./loops/buffer.js";
import { checkPossible, probabilitiesOf, scorerOf } from "./predictor.js";

/** One piece of evidence. Its arrays run over the classes. */
export interface Term extends Omit<Item, "part"> {
  feature: string;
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
  /** The most probable class. */
  best: number;
  /** The class that the decision takes, or −1 if it abstains. */
  chosen: number;
  noEvidence: boolean;
  familiarity?: number;
}

const unweighted = new WeakMap<Classifier, Scorer[]>();

/** Each feature's scorer with every weight at 1. Kinds that itemise do so before weights, and serve as they are. */
function unweightedScorers(classifier: Classifier): Scorer[] {
  const { contexts, counts, classes } = classifier;
  const scorers =
    unweighted.get(classifier) ??
    classifier.scorers.map((weighted, j) => {
      if (weighted.itemise || contexts[j].weights[0].every((weight) => weight === 1)) return weighted;
      const context = { ...contexts[j], weights: [classes.map(() => 1)] };
      return scorerOf(compileFeature(counts.features[j], context), counts.plugins);
    });
  unweighted.set(classifier, scorers);
  return scorers;
}

/** All of a feature's evidence as one line. */
function wholeItem(scorer: Scorer, { columns }: Block, cell: string, buffer: ScoreBuffer, write: WriteCell): Item {
  buffer.scores.fill(0);
  buffer.informed[0] = 0;
  scorer.score(columns, buffer);
  const read = scorer.cellsRead?.(columns);
  for (const input of read?.inputs ?? []) input.value = write(input.column, input.value);
  const value = read?.inputs?.map((input) => input.value).join(" × ") ?? cell;
  return { value, part: 0, times: 1, evidence: buffer.informed[0] ? scoresAt(buffer, 0) : undefined, ...read };
}

/** Explains a block of one row. */
export function explain(classifier: Classifier, block: Block, decision: Decision = {}): Reasons {
  const reasons = reasonsFor(classifier, block, decision);
  checkPossible({ best: Int32Array.of(reasons.best) });
  return reasons;
}

/** The same, even for a row that every class rules out. Its `best` and `chosen` are then −1. */
export function reasonsFor(classifier: Classifier, block: Block, decision: Decision = {}): Reasons {
  const { classes, prior, contexts, compiled } = classifier;
  const posteriors = classifier.predict(block);
  const [chosen] = posteriors.best[0] < 0 ? [-1] : deciderFor(classifier, decision)(posteriors);
  const terms: Term[] = [];
  const ignored: Ignored[] = [];
  const buffer = newBuffer(1, classes.length);
  unweightedScorers(classifier).forEach((scorer, j) => {
    const { name: feature, at, evidence: any } = compiled.features[j];
    // A joint term is silent only for want of cells, which their own columns report.
    const joint = isJoint(classifier.counts.features[j]);
    const cell = cellOf(block.columns[at[0]], 0);
    if (cell === null && !joint) {
      ignored.push({ feature, reason: "missing" });
      return;
    }
    for (const { part, evidence, ...item } of scorer.itemise?.(block.columns) ?? [
      wholeItem(scorer, block, classifier.write(feature, String(cell)), buffer, classifier.write),
    ]) {
      const weight = classes.map((_, c) => contexts[j].weights[part]?.[c] ?? 1);
      if (evidence)
        terms.push({ feature, ...item, evidence, weight, contribution: evidence.map((e, c) => e * weight[c]) });
      else if (!joint) ignored.push({ feature, value: item.value, reason: any ? "unseen" : "constant" });
    }
  });
  const noEvidence = posteriors.informed[0] === 0;
  const bias = noEvidence ? classes.map(() => 0) : classifier.bias;
  const [scores, posterior] = [classifier.scoresOf(block, 0), probabilitiesOf(posteriors, 0)];
  const [best, familiarity] = [posteriors.best[0], posteriors.familiarity?.[0]];
  return { classes, prior, bias, terms, ignored, scores, posterior, best, chosen, noEvidence, familiarity };
}

/** How far a term moves one class against another. */
export function strengthOf({ contribution }: Pick<Term, "contribution">): number {
  const spread = Math.max(...contribution) - Math.min(...contribution);
  return Number.isNaN(spread) ? Infinity : spread;
}
