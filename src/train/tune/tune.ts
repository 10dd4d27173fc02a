/** Tuning: choosing joint terms before the rows are counted, and fitting every weight after. */
import { error } from "../../i18n/en/model.js";
import { indexOfLargest, spread } from "../../math/arrays.js";
import type { Settings } from "../../model/context.js";
import { type Counts, isJoint, type NamedSpec } from "../../model/counts.js";
import { independentOf, type Refined, type Tuning, type Weighting } from "../../model/tuning.js";
import type { Observations } from "../copies/observations.js";
import { refine } from "../text/term-weights.js";
import { Candidates } from "./candidates.js";
import { HeldOuts } from "./held-out.js";
import { CIRCUMSTANCES_HOLD, forLaterRows, type LaterRows } from "./later-rows.js";
import { checkedTrials, LUCKY_GAIN, sharesOf } from "./outer-check.js";
import { type Component, weighted } from "./scores.js";
import { SEARCHED_TERMS, searchJointTerms } from "./search.js";
import { mixed, Stages, type Weights } from "./stages.js";
import { thresholdsOf } from "./thresholds.js";
import { basisOf, type HeldOut, type Trial, trialOf } from "./trial.js";

type Progress = (share: number) => void;

function stagesOf(heldOuts: HeldOuts): Stages {
  const { features } = heldOuts.trial.basis.counts.withoutJoint();
  return new Stages(
    heldOuts.trial,
    features.map((feature) => heldOuts.of(feature)),
  );
}

/** The first stage and the last, with no joint terms. */
function fitsOf(stages: Stages): Weights[] {
  const { trial, singles } = stages;
  const { circumstantial, counts } = trial.basis;
  const fits = [stages.overall, stages.byClass()];
  if (!circumstantial) return fits;
  const trusted = singles.map((_, j) => !circumstantial.has(counts.features[j]));
  const without = new Stages(
    trial,
    singles.filter((_, j) => trusted[j]),
  );
  const kept = singles.flatMap(({ components }, j) => components.map(() => trusted[j]));
  return [without.overall, without.byClass()].map(({ bias, byClass, shared }, k) => {
    const padded = {
      bias,
      byClass: spread(
        byClass,
        kept,
        bias.map(() => 0),
      ),
      shared: spread(shared, kept, 0),
    };
    return mixed([padded, fits[k]], [1 - CIRCUMSTANCES_HOLD, CIRCUMSTANCES_HOLD]);
  });
}

/** All that tuning works on. */
export interface Material {
  /** The sample's own while joint terms are chosen, and then those of all the rows. */
  counts: Counts;
  settings: Settings;
  observed: Observations;
  /** The columns that may be read together as numbers. */
  numeric: readonly string[];
  termWeights: boolean;
  laterRows?: LaterRows;
}

export class Fitting {
  readonly material: Material;
  readonly trial: Trial;
  /** The outer check's trials. */
  readonly checks: Trial[];
  private readonly heldOuts: HeldOuts;
  private readonly candidates: Candidates;

  /** With `searching`, it leaves room for the terms that are to be tried. */
  constructor(material: Material, searching: boolean) {
    const { counts, settings, observed, numeric, laterRows } = material;
    if (settings.laplace === 0 && !searching) throw error("tuning-unsmoothed", {});
    const basis = forLaterRows(basisOf(counts, settings, observed), laterRows);
    this.material = material;
    this.trial = trialOf(basis, counts.features.length + (searching ? SEARCHED_TERMS : 0));
    this.checks = searching ? [] : checkedTrials(this.trial);
    this.heldOuts = new HeldOuts(this.trial);
    this.candidates = new Candidates(basis, numeric);
  }

  search(progress?: Progress): NamedSpec[] {
    const { terms } = searchJointTerms(stagesOf(this.heldOuts), this.heldOuts, this.candidates, progress);
    return terms.map(({ name, inputs, spec }) => ({ name, inputs, spec }));
  }

  /** Tunes afresh on one of the checks, with the search for joint terms if the model has any, and scores its members. */
  check(k: number): Component[] {
    const heldOuts = new HeldOuts(this.checks[k], this.heldOuts);
    const stages = stagesOf(heldOuts);
    const scores = fitsOf(stages).map((weights) => stages.scores([], weights));
    if (!this.material.counts.features.some(isJoint)) return scores;
    const found = searchJointTerms(stages, heldOuts, this.candidates);
    const joint = found.terms.map((term) => heldOuts.of(term));
    return [...scores, joint.length > 0 ? stages.scores(joint, stages.byClass(joint, found.fit)) : scores[1]];
  }

  /** `unseen` has what each check gave. */
  finish(unseen: readonly Component[][]): Tuning {
    return tuningOf(this, this.heldOuts, unseen);
  }
}

function tuningOf({ material, trial, checks }: Fitting, heldOuts: HeldOuts, unseen: readonly Component[][]): Tuning {
  const [{ counts, termWeights }, { basis }] = [material, trial];
  const terms = counts.features.filter(isJoint);
  const stages = stagesOf(heldOuts);
  const joint = terms.map((term) => heldOuts.of(term));
  const fits = fitsOf(stages);
  // The text that has the most words is the one by which a row is familiar or not.
  const longest = stages.singles[indexOfLargest(stages.singles.map(({ text }) => text?.entries[0].length ?? -1))];
  const weighting = (held: readonly HeldOut[], weights: Weights): Weighting => ({
    ...byFeature([...stages.singles, ...held], weights),
    ...thresholdsOf(trial, stages.scores(held, weights), longest.text),
  });
  const check = (count: number) => (checks.length > 0 ? sharesOf(trial, checks, unseen, count) : undefined);
  const alone = check(2);
  const single = mixed(fits, alone?.shares ?? [0, 1]);
  let weights = single;
  if (joint.length > 0) {
    // Joint terms that do nothing for unseen rows get no weight.
    const all = check(3);
    const shares =
      all && alone && all.gain <= Math.max(alone.gain, LUCKY_GAIN / 2) ? [...alone.shares, 0] : all?.shares;
    weights = mixed([...fits, stages.byClass(joint)], shares ?? [0, 0, 1]);
  }
  const best = weighting(joint, weights);
  const refined = termWeights ? refinedBy(stages, joint, weights, longest) : undefined;
  return {
    classes: counts.classes,
    units: basis.units,
    ...best,
    features: [...stages.singles, ...joint].map(({ fitted, text }, j) => ({
      ...(fitted !== undefined && { fitted: text && text === longest.text ? { ...fitted, measured: true } : fitted }),
      ...best.features[j],
    })),
    ...(joint.length > 0 && { independent: weighting([], single) }),
    ...(refined && { refined }),
  };
}

function refinedBy(stages: Stages, joint: readonly HeldOut[], weights: Weights, longest: HeldOut): Refined | undefined {
  const { trial, singles } = stages;
  const none = weights.bias.map(() => 0);
  let parts = 0;
  const texts = singles.flatMap(({ text, components }, j) => {
    const byClass = weights.byClass.slice(parts, parts + components.length);
    parts += components.length;
    if (!text) return [];
    const scores = weighted(trial, components, (part, c) => byClass[part][c], none);
    return { feature: trial.basis.counts.features[j], entries: text.entries, scores };
  });
  const found = texts.length > 0 && refine(trial, texts, stages.scores(joint, weights), weights.bias);
  if (!found) return undefined;
  const { judged, scores, ...refined } = found;
  return { ...refined, ...thresholdsOf(trial, scores, longest.text, judged) };
}

function byFeature(held: readonly HeldOut[], { bias, byClass, shared }: Weights): Omit<Weighting, "recall"> {
  let next = 0;
  const features = held.map(({ scales }) => {
    const parts = scales.map((scale) => ({ scale, j: next++ }));
    return {
      shared: parts.map(({ scale, j }) => scale * shared[j]),
      weights: parts.map(({ scale, j }) => byClass[j].map((weight) => scale * weight)),
    };
  });
  return { bias, features };
}

/** Drops the joint terms that were chosen on the sample and then given no weight. */
export function withoutIdleTerms(counts: Counts, tuning: Tuning): { counts: Counts; tuning: Tuning } {
  const working = counts.features.map(
    (feature, j) => !isJoint(feature) || tuning.features[j].weights[0].some((weight) => weight > 0),
  );
  const kept = counts.withJoint((_, j) => working[j]);
  const own = <T>(features: readonly T[]): T[] => features.filter((_, j) => working[j]);
  const { independent, refined, ...rest } = tuning;
  const left = kept.features.some(isJoint)
    ? { ...rest, independent, features: own(tuning.features) }
    : independentOf(tuning);
  return {
    counts: kept,
    tuning: { ...left, ...(refined && { refined: { ...refined, features: own(refined.features) } }) },
  };
}
