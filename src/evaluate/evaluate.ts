/** Evaluating on a table: by folds, by holdout, or against a second table. */
import { error, note as modelNote } from "../i18n/en/model.js";
import { note } from "../i18n/en/table.js";
import { distinctNotes, type Note } from "../i18n/problem.js";
import { checkDecision, type Decision } from "../model/decide.js";
import type { ModelState } from "../model/state.js";
import type { Source } from "../train/engine.js";
import type { TrainOptions } from "../train/options.js";
import type { Job } from "../train/passes.js";
import { type Plan, planFor } from "../train/plan.js";
import { planOf, trainBy } from "../train/train.js";
import { crossValidate } from "./cross-validate.js";
import type { Evaluation, Scorecard } from "./scorecard.js";
import { type SplitOptions, splitOf } from "./splits.js";
import { type Tested, test } from "./test.js";

export interface Protocol extends SplitOptions, Decision {
  /** Also evaluate the default model, the independent one, textbook mode and always-the-majority, on the same rows. */
  compare?: boolean;
}

export const RIVALS = ["default", "independent", "textbook", "majority"] as const;

export type Comparison = Record<(typeof RIVALS)[number], Evaluation>;

export interface Evaluated extends Evaluation {
  comparison?: Comparison;
  notes: Note[];
}

export interface Judged {
  evaluation: Evaluated;
  card: Scorecard;
}

export function decisionOf({ balanced, threshold, sensitivity, costs, abstain, positive }: Decision): Decision {
  return { balanced, threshold, sensitivity, costs, abstain, positive };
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
  return planFor(preview, {
    ...options,
    target,
    laplace: undefined,
    smoothing: undefined,
    variance: undefined,
    ...mode,
  });
}

export function evaluated(
  { card, unlabelled, sampled, untrained = [] }: Tested,
  notes: readonly Note[],
  comparison?: Comparison,
): Evaluated {
  const evaluation = card.evaluation();
  const own = [
    sampled === undefined ? [] : note("tested-on-sample", { rows: sampled }),
    unlabelled > 0 ? modelNote("unlabelled-rows", { rows: unlabelled }) : [],
    untrained.length > 0 ? modelNote("classes-untrained", { labels: untrained }) : [],
    evaluation.balanced ? note("rare-class-missed", { label: evaluation.balanced.missed }) : [],
  ].flat();
  return { ...evaluation, comparison, notes: distinctNotes([...notes, ...own]) };
}

export function* evaluate(
  source: Source,
  options: TrainOptions & Protocol,
  { against, like }: { against?: Source; like?: ModelState } = {},
): Job<Judged> {
  if (against && (options.folds ?? options.holdout) !== undefined)
    throw error("option-conflict", { options: ["test", "folds", "holdout"] });
  const [plan, split] = [planOf(source, options, like), splitOf(options)];
  checkDecision(options);
  function* judge(each: Plan, decision: Decision): Job<Tested> {
    if (!against) return yield* crossValidate(source, each, split, decision);
    return yield* test((yield* trainBy(source, each)).state, against, options, decision);
  }

  const tested = yield* judge(plan, decisionOf(options));
  const comparison: Partial<Comparison> = {};
  for (const name of options.compare ? RIVALS : []) {
    const [rival, decision] = [
      rivalPlan(name, plan),
      name === "majority" ? { positive: options.positive } : decisionOf(options),
    ];
    comparison[name] = (rival === plan ? tested : yield* judge(rival, decision)).card.evaluation();
  }
  const notes = [...source.notes, ...(against?.notes ?? []), ...plan.notes];
  return {
    evaluation: evaluated(tested, notes, options.compare ? (comparison as Comparison) : undefined),
    card: tested.card,
  };
}
