/** Held-out evidence for multinomial text: the choice of its smoothing, its length damping, and whether runs help. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { pick } from "../../model/block.js";
import { coverageOf } from "../../model/terms/familiarity.js";
import { lengthScale } from "../../model/terms/scorer.js";
import type { Spelled, Termed } from "../../model/terms/term-counts.js";
import type { TermFit } from "../../model/terms/term-feature.js";
import type { Component } from "../tune/scores.js";
import { type HeldOut, someOf, spreadThrough, type Trial } from "../tune/trial.js";
import { type Fit, fitWeights } from "../tune/weights.js";
import { type Entries, entriesOf, RunEntries } from "./corpus.js";
import { countsByFold, holds, LeftOut, type Texts } from "./left-out.js";

const ALPHAS = [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3];
const POWERS = [0, 0.2, 0.35, 0.5, 0.65, 0.8, 1];
const START = { alpha: 3, power: 4 };
/** Text evidence needs weights anywhere from 0.01 to 10, so they are only loosely held. */
const LOOSE_PENALTY = 2;
/** A step of the search must gain this many nats, so that a few texts do not choose an extreme. */
const LEAST_GAIN = 1.5;
/** Rows × classes on which the α and the power are searched for. Three numbers need few rows. */
const SEARCHED_SCORES = 20_000;
/** Runs are tried on this many words of the sample, if the vocabulary has at most this many. */
const RUNS_TRIED = { words: 50_000, vocabulary: 300_000 };
/** Their cost grows with a text's length. So they must take this share off the loss for each word, unless too few can tell. */
const RUNS_KEPT = { gain: 0.0002, fewWords: 5000 };
/** In texts of up to this many words runs are cheap, and term weights get them even where their counts do not help. */
const SHORT_TEXT = 40;

/** A choice is an index into POWERS, then each part's index into ALPHAS. */
type Attempt = Fit & { choice: number[] };

/** The parts' evidence about some of a trial's members. */
class Parts {
  readonly lefts: LeftOut[];
  private readonly trial: Trial;
  private readonly some: readonly number[];
  private readonly computed = new Map<string, Component>();

  constructor(trial: Trial, lefts: LeftOut[], some: readonly number[]) {
    this.trial = someOf(trial, some);
    this.lefts = lefts;
    this.some = some;
  }

  /** What brings a part's evidence near a weight of 1. A word has about ten runs, which say much the same. */
  unit(part: number, power: number): number {
    const [words, own] = [0, part].map((k) => sum(pick(this.lefts[k].known, this.some)) / this.some.length);
    return (1 + words) ** (power - 0.5) / 2 / Math.min(10, Math.max(1, own / (words || 1)));
  }

  /** One part's evidence, damped by each text's length and multiplied by `scale`. */
  evidence(part: number, alpha: number, power: number, scale: number): Component {
    const { some, lefts, computed } = this;
    const key = `${part} ${alpha}`;
    if (!computed.has(key)) computed.set(key, lefts[part].evidence(some, alpha));
    const scales = some.map((text) => scale * lengthScale(lefts[0].known[text], power));
    const component = (computed.get(key) as Component).slice();
    for (let start = 0; start < component.length; start += some.length)
      for (let row = 0; row < some.length; row++) component[start + row] *= scales[row];
    return component;
  }

  attempt(choice: number[], start?: Partial<Fit>): Attempt {
    const [power, alphas] = [POWERS[choice[0]], choice.slice(1).map((at) => ALPHAS[at])];
    const components = alphas.map((alpha, part) => this.evidence(part, alpha, power, this.unit(part, power)));
    const layout = { parameterOf: (part: number) => part, centres: alphas.map(() => 1), penalty: LOOSE_PENALTY, start };
    return { ...fitWeights(this.trial, components, layout), choice };
  }

  /** Walks downhill along each axis in turn. */
  descend(start: Attempt, axes: readonly number[]): Attempt {
    let best = start;
    for (const axis of axes) {
      for (const direction of [1, -1]) {
        const from = best;
        for (;;) {
          const choice = best.choice.with(axis, best.choice[axis] + direction);
          const next = choice[axis] in (axis > 0 ? ALPHAS : POWERS) ? this.attempt(choice, best) : undefined;
          if (!next || next.loss > best.loss - LEAST_GAIN) break;
          best = next;
        }
        if (best !== from) break;
      }
    }
    return best;
  }
}

export function heldOutFromTerms<Cell>(trial: Trial, feature: Termed<Cell>, column: readonly (Cell | null)[]): HeldOut {
  const { basis, members, spare, classes, rows } = trial;
  const { counts, spelled } = feature;
  const entries = entriesOf(
    feature,
    [...members, ...spare].map((row) => column[row]),
  );
  const amounts = pick(basis.amounts, members);
  const folds = basis.folds && members.map((row) => basis.folds?.[row] as number);
  const byFold = folds && countsByFold(counts, entries, { classes, amounts }, folds);
  const texts: Texts = {
    classes,
    units: basis.units,
    counts: members.map((_, text) => byFold?.[folds?.[text] as number] ?? counts),
    amounts: amounts.map((amount, text) =>
      !folds && entries.every((part) => holds(counts, part, text, classes[text], amount)) ? amount : 0,
    ),
  };
  const lefts = entries.map((part, k) => new LeftOut(part, texts, k));
  const some = spreadThrough(rows, Math.max(500, SEARCHED_SCORES / trial.logPrior.length));
  const searched = new Parts(trial, lefts, some);
  const axes = range(lefts.length).map((part) => 1 + part);
  let best = searched.descend(searched.attempt([START.power, ...axes.map(() => START.alpha)]), [...axes, 0]);

  const runs = spelled && !folds ? runsIfHelpful(trial, spelled, entries[0], texts, lefts, best, some) : undefined;
  if (runs) entries.push(runs.entries);
  if (runs?.counted) {
    lefts.push(runs.counted.left);
    best = searched.descend(searched.attempt(runs.counted.choice, best), [0]);
  }

  const [power, alphas] = [POWERS[best.choice[0]], best.choice.slice(1).map((at) => ALPHAS[at])];
  const scales = best.weights.map((weight, part) => weight * searched.unit(part, power));
  const all = some.length === rows ? searched : new Parts(trial, lefts, range(rows));
  const components = alphas.map((alpha, part) => all.evidence(part, alpha, power, scales[part]));
  const fitted: TermFit = { alphas: alphas.slice(0, counts.parts), power };
  if (alphas.length > counts.parts) fitted.runs = alphas[counts.parts];
  if (!spelled) return { fitted, scales, components };
  const coverage = (text: number, c: number): number => {
    const [cell, amount] = [column[members[text]], texts.amounts[text]];
    if (cell === null) return 0;
    feature.read(cell, false);
    const judge = {
      grid: texts.counts[text].grid,
      c,
      unit: basis.units[c],
      documents: sum(texts.counts[text].documents) - amount,
    };
    return coverageOf(spelled.reader().sequence, judge, c === classes[text] ? amount : 0, amount);
  };
  return { fitted, scales, components, text: { entries, coverage } };
}

/** Tries runs of characters beside the other parts, on some of the `searched` texts. */
function runsIfHelpful(
  trial: Trial,
  spelled: Spelled,
  words: Entries,
  texts: Texts,
  lefts: readonly LeftOut[],
  best: Attempt,
  searched: readonly number[],
): { entries: Entries; counted?: { left: LeftOut; choice: number[] } } | undefined {
  if (texts.counts[0].sizes(true)[0].terms > RUNS_TRIED.vocabulary) return undefined;
  const { vocabulary, counts } = spelled.runs();
  const entriesIn = (only?: ReadonlySet<number>) =>
    new RunEntries(words, spelled.reader().vocabulary, vocabulary, only);
  const leftOf = (entries: Entries) => new LeftOut(entries, { ...texts, counts: texts.counts.map(() => counts) }, 0);
  const length = words.starts[trial.rows] / trial.rows;
  const some = spreadThrough(searched.length, RUNS_TRIED.words / length).map((i) => searched[i]);
  const whole = some.length === words.starts.length - 1;
  const probe = entriesIn(whole ? undefined : new Set(some));
  const left = leftOf(probe);
  const parts = new Parts(trial, [...lefts, left], some);
  const without = parts.attempt(best.choice, { weights: best.weights, bias: best.bias });
  const { loss, choice } = parts.descend(parts.attempt([...best.choice, START.alpha], without), [lefts.length + 1]);
  const helps = words.length < RUNS_KEPT.fewWords || loss < (1 - RUNS_KEPT.gain * length) * without.loss;
  if (!helps && length > SHORT_TEXT) return undefined;
  const entries = whole ? probe : entriesIn();
  return { entries, counted: helps ? { left: whole ? left : leftOf(entries), choice } : undefined };
}
