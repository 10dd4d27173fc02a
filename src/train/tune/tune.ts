/** Tuning: choosing joint terms before the rows are counted, and fitting every weight after. */
import { error } from "../../i18n/en/model.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { pick } from "../../model/block.js";
import { priorOf } from "../../model/classifier.js";
import type { Settings } from "../../model/context.js";
import { type Counts, isJoint, type NamedSpec } from "../../model/counts.js";
import { independentOf, type Tuning, type Weighting } from "../../model/tuning.js";
import type { Observed } from "../copies/observations.js";
import { distributionOf } from "../edges.js";
import { Candidates } from "./candidates.js";
import { HeldOuts } from "./held-out.js";
import { checkedTrials, LUCKY_GAIN, sharesOf } from "./outer-check.js";
import { SEARCHED_TERMS, searchJointTerms } from "./search.js";
import { mixed, Stages, type Weights } from "./stages.js";
import { basisOf, type HeldOut, type Trial, trialOf } from "./trial.js";
import { type Component, normalised } from "./weights.js";

type Progress = (share: number) => void;

function stagesOf(heldOuts: HeldOuts): Stages {
  const { features } = heldOuts.trial.basis.counts.withoutJoint();
  return new Stages(
    heldOuts.trial,
    features.map((feature) => heldOuts.of(feature)),
  );
}

/** `counts` are the sample's own. `numeric` names the columns that may be read together as numbers. */
export function chooseJointTerms(
  counts: Counts,
  settings: Settings,
  observed: Observed,
  numeric: readonly string[],
  progress: Progress,
): NamedSpec[] {
  const classes = counts.classes.length;
  if (classes < 2) return [];
  const basis = basisOf(counts, settings, observed);
  const [heldOuts, candidates] = [
    new HeldOuts(trialOf(basis, counts.features.length + SEARCHED_TERMS)),
    new Candidates(basis, numeric),
  ];
  progress(0);
  const stages = stagesOf(heldOuts);
  progress(0.1);
  return [...searchJointTerms(stages, heldOuts, candidates, (share) => progress(0.1 + 0.3 * share)).terms];
}

export function tune(
  counts: Counts,
  settings: Settings,
  observed: Observed,
  numeric: readonly string[],
  progress: Progress,
): Tuning {
  if (settings.laplace === 0) throw error("tuning-unsmoothed", {});
  const basis = basisOf(counts, settings, observed);
  const trial = trialOf(basis, counts.features.length);
  const [heldOuts, candidates, checks] = [new HeldOuts(trial), new Candidates(basis, numeric), checkedTrials(trial)];
  const terms = counts.features.filter(isJoint);
  const done = (steps: number): void => progress(0.4 + (0.6 * steps) / (checks.length + 1));

  const unseen = checks.map((check, k) => {
    done(k);
    return scoresOfStages(new HeldOuts(check, heldOuts), terms.length > 0 ? candidates : undefined);
  });
  done(checks.length);
  const stages = stagesOf(heldOuts);
  const joint = terms.map((term) => heldOuts.of(term));
  const fits = [stages.overall, stages.byClass()];
  const weighting = (held: readonly HeldOut[], weights: Weights): Weighting => ({
    ...byFeature([...stages.singles, ...held], weights),
    recall: recallOf(trial, stages.scores(held, weights)),
  });
  const check = (count: number) => (checks.length > 0 ? sharesOf(trial, checks, unseen, count) : undefined);
  const alone = check(2);
  const independent = weighting([], mixed(fits, alone?.shares ?? [0, 1]));
  let best = independent;
  if (joint.length > 0) {
    // Joint terms that do nothing for unseen rows get no weight.
    const all = check(3);
    const shares =
      all && alone && all.gain <= Math.max(alone.gain, LUCKY_GAIN / 2) ? [...alone.shares, 0] : all?.shares;
    best = weighting(joint, mixed([...fits, stages.byClass(joint)], shares ?? [0, 0, 1]));
  }
  progress(1);
  return {
    classes: counts.classes,
    units: basis.units,
    ...best,
    features: [...stages.singles, ...joint].map(({ fitted }, j) => ({
      ...(fitted !== undefined && { fitted }),
      ...best.features[j],
    })),
    ...(joint.length > 0 && { independent }),
  };
}

/** Tunes afresh, with the search for joint terms if there are candidates, and scores the trial's members. */
function scoresOfStages(heldOuts: HeldOuts, candidates?: Candidates): Component[] {
  const stages = stagesOf(heldOuts);
  const scores = [stages.overall, stages.byClass()].map((weights) => stages.scores([], weights));
  if (!candidates) return scores;
  const found = searchJointTerms(stages, heldOuts, candidates);
  const joint = found.terms.map((term) => heldOuts.of(term));
  return [...scores, joint.length > 0 ? stages.scores(joint, stages.byClass(joint, found.fit)) : scores[1]];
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

function recallOf({ basis, members, classes, stride }: Trial, scores: Component): number[][] {
  const { counts, settings, frequency } = basis;
  const probabilities = normalised(scores, priorOf(counts, { ...settings, prior: "empirical" }).map(Math.log));
  const byClass = counts.classes.map((): number[] => []);
  for (let i = 0; i < stride; i++) byClass[classes[i]].push(i);
  return byClass.map((own, c) => {
    if (own.length === 0) return [];
    const { values, weights } = distributionOf(
      // Rounded down, so that the row itself is caught when its probability is worked out in full.
      Float64Array.from(own, (i) => probabilities[c * stride + i] * (1 - 1e-5)),
      pick(
        frequency,
        own.map((i) => members[i]),
      ),
    );
    const total = sum(weights);
    let [at, caught] = [values.length - 1, weights[values.length - 1]];
    return range(101).map((percent) => {
      while (at > 0 && caught < (total * percent) / 100) caught += weights[--at];
      return values[at];
    });
  });
}

/** Drops the joint terms that were chosen on the sample and then given no weight. */
export function withoutIdleTerms(counts: Counts, tuning: Tuning): { counts: Counts; tuning: Tuning } {
  const working = counts.features.map(
    (feature, j) => !isJoint(feature) || tuning.features[j].weights[0].some((weight) => weight > 0),
  );
  const kept = counts.withJoint((_, j) => working[j]);
  if (!kept.features.some(isJoint)) return { counts: kept, tuning: independentOf(tuning) };
  return { counts: kept, tuning: { ...tuning, features: tuning.features.filter((_, j) => working[j]) } };
}
