/** Evaluating on a table: by folds, by holdout, or against a second table. */

import { error as analysisError, note as analysisNote } from "../i18n/en/analysis.js";
import { error, note as modelNote } from "../i18n/en/model.js";
import { note } from "../i18n/en/table.js";
import { distinctNotes, type Note } from "../i18n/problem.js";
import { checkDecision, type Decision, decisionOf } from "../model/decide.js";
import type { ModelState } from "../model/state.js";
import type { Source } from "../train/engine.js";
import { inStep, sharingCounts } from "../train/in-step.js";
import type { TrainOptions, UpdateOptions } from "../train/options.js";
import type { Job } from "../train/passes.js";
import { type Plan, planFor } from "../train/plan.js";
import { planLike } from "../train/plan-like.js";
import { planOf, type Trained, trainBy } from "../train/train.js";
import { affirmative } from "./classes.js";
import { crossValidate } from "./cross-validate.js";
import { type Exploration, exploreAs } from "./explore.js";
import { keyOf, withoutKey } from "./keyed.js";
import { isTakenFrom } from "./overlap.js";
import type { Evaluation, Scorecard } from "./scorecard.js";
import { checkSplit, type SplitOptions } from "./splits.js";
import { decisionFor, type Tested, test } from "./test.js";

export interface Protocol extends SplitOptions, Decision {
  /** Also evaluate the default model, the independent one, textbook mode and always-the-majority, on the same rows. */
  compare?: boolean;
  /** Throw if the test rows have drifted from the training rows. */
  strict?: boolean;
}

export const RIVALS = ["default", "independent", "textbook", "majority"] as const;

export type Comparison = Record<(typeof RIVALS)[number], Evaluation>;

export interface Evaluated extends Evaluation {
  split?: Tested["split"];
  comparison?: Comparison;
  notes: Note[];
}

export interface Judged {
  evaluation: Evaluated;
  card: Scorecard;
  plan: Plan;
  /** The model that was judged if there was only one, or else that of all the rows if it was asked for. */
  trained?: Trained;
  explored?: Exploration;
  testedOn: Source;
  drawn?: Tested["drawn"];
}

/** The plan that was asked for, if it is this rival. With no features, a plan always predicts the largest class. */
function rivalPlan(rival: keyof Comparison, plan: Plan): Plan {
  const { like, tuned, joint, preview, options, settings } = plan;
  if (rival === "majority")
    return {
      ...plan,
      requests: [],
      tuned: false,
      joint: false,
      like: undefined,
      settings: { ...settings, prior: "empirical" },
    };
  if (!like && rival === (joint ? "default" : tuned ? "independent" : "textbook")) return plan;
  const mode = { textbook: rival === "textbook", independent: rival === "independent" };
  const target = plan.reading.target.name;
  return planFor(
    preview,
    {
      ...options,
      target,
      laplace: undefined,
      smoothing: undefined,
      variance: undefined,
      floor: undefined,
      ...mode,
    },
    tuned || !mode.textbook,
  );
}

function evaluated(tested: Tested, notes: readonly Note[], decision: Decision, comparison?: Comparison): Evaluated {
  const { card, unlabelled, sampled, untrained = [], split } = tested;
  const evaluation = card.evaluation();
  const { classes, positive, balanced } = evaluation;
  const other = classes[affirmative(classes)] ?? positive;
  const own = [
    tested.notes ?? [],
    sampled === undefined ? [] : note("tested-on-sample", { rows: sampled }),
    unlabelled > 0 ? modelNote("unlabelled-rows", { rows: unlabelled }) : [],
    untrained.length > 0 ? analysisNote("classes-untrained", { labels: untrained }) : [],
    decision.positive === undefined && other !== positive
      ? analysisNote("positive-is-negative", { label: positive as string, other })
      : [],
    balanced ? note("rare-class-missed", { label: balanced.missed }) : [],
  ].flat();
  return { ...evaluation, split, comparison, notes: distinctNotes([...notes, ...own]) };
}

/** Throws if any of these options is given beside the first. */
export function checkAlone(first: string, others: readonly string[], options: object): void {
  const clash = Object.entries(options).find(([name, value]) => others.includes(name) && (value ?? false) !== false);
  if (clash) throw error("option-conflict", { options: [first, clash[0]] });
}

export const SPLITS = ["folds", "holdout", "group", "byTime"] as const;

interface Sides {
  /** The test rows, if they are not to be split off. */
  against?: Source;
  /** They were chosen from the same table by a condition, and so are other rows, however alike. */
  apart?: boolean;
  like?: ModelState;
  /** Also train on all the rows and explore them, in the same pass that counts them for the test. */
  thorough?: boolean;
}

export function* evaluate(
  source: Source,
  given: TrainOptions & Protocol,
  { against, apart, like, thorough }: Sides = {},
): Job<Judged> {
  if (against) checkAlone(apart ? "testWhere" : "test", SPLITS, given);
  else if (given.strict) throw analysisError("option-strict-needs-test", {});
  checkSplit(given);
  checkDecision(given);
  const options = withoutKey(given);
  const plan = planOf(source, options, like);
  if (keyOf(source.preview, options)?.name === plan.reading.target.name)
    throw error("option-conflict", { options: [options.group === undefined ? "byTime" : "group", "target"] });
  let trained: Trained | undefined;
  function* judge(each: Plan, decision: Decision): Job<Tested> {
    if (!against) return yield* crossValidate(source, each, options, decision);
    const own = yield* trainBy(source, each);
    trained ??= own;
    return yield* test(own.state, against, { ...options, strict: options.strict && each === plan }, decision);
  }

  const decision = decisionOf(like?.decision, options);
  const beside = thorough ? [exploreAs(source, plan), ...(against ? [] : [trainBy(source, plan)])] : [];
  const results = yield* inStep<unknown>([judge(plan, decision), ...beside], sharingCounts);
  const [tested, explored, whole] = results as [Tested, Exploration?, Trained?];
  if (against && trained && !apart && (tested.learned || (yield* isTakenFrom(trained.state, against, source, options))))
    throw analysisError("test-is-training", { file: against.preview.name });
  const comparison: Partial<Comparison> = {};
  for (const name of options.compare ? RIVALS : []) {
    const rival = rivalPlan(name, plan);
    const own = name === "majority" ? { positive: options.positive } : decision;
    // Only a tuned model knows how familiar a text is.
    const result = rival === plan ? tested : yield* judge(rival, rival.tuned ? own : { ...own, familiar: undefined });
    comparison[name] = result.card.evaluation();
  }
  const notes = [...source.notes, ...(against?.notes ?? []), ...plan.notes];
  return {
    evaluation: evaluated(tested, notes, decision, options.compare ? (comparison as Comparison) : undefined),
    card: tested.card,
    plan,
    trained: trained ?? whole,
    explored,
    testedOn: against ?? source,
    drawn: tested.drawn,
  };
}

/** Judges a finished model, by its own decision unless another is given. Its own training rows get a note. */
export function* evaluateSaved(state: ModelState, source: Source, options: UpdateOptions & Decision): Job<Judged> {
  const decision = decisionFor(state, options);
  const tested = yield* test(state, source, options, decision);
  const notes = [...source.notes, ...(tested.learned ? [analysisNote("tested-on-training", {})] : [])];
  return {
    evaluation: evaluated(tested, notes, decision),
    card: tested.card,
    plan: planLike(state, source.preview, options),
    trained: { state, notes: [] },
    testedOn: source,
  };
}
