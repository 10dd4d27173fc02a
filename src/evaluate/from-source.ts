/** Evaluating on a table: by folds, by holdout, or against a second table. */
import { error, note as modelNote } from "../i18n/en/model.js";
import { note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import { Classifier } from "../model/classifier.js";
import type { Decision } from "../model/decide.js";
import { levelFinder } from "../model/spelling.js";
import type { ModelState } from "../model/state.js";
import type { Source } from "../train/engine.js";
import { stateOf } from "../train/finish.js";
import { countInto, countSource, drawSample, eachBlock } from "../train/from-source.js";
import type { TrainOptions } from "../train/options.js";
import { type Plan, planFor } from "../train/plan.js";
import { planLike } from "../train/plan-like.js";
import { crossValidate, majorityPlan, type Pass, type SplitOptions, score, splitOf } from "./cross-validate.js";
import type { Evaluation, Scorecard } from "./scorecard.js";

export interface Protocol extends SplitOptions, Decision {
  /** Also evaluate the default model, textbook mode and always-the-majority, on the same folds. */
  compare?: boolean;
}

export type Comparison = Record<"default" | "textbook" | "majority", Evaluation>;

export interface Evaluated extends Evaluation {
  comparison?: Comparison;
  notes: Note[];
}

/** The plan with no features stands for always naming the majority, whatever rule the others decide by. */
export function decisionOf(
  { balanced, threshold, sensitivity, costs, abstain, positive }: Decision,
  plan?: Plan,
): Decision {
  return plan?.requests.length === 0 ? { positive } : { balanced, threshold, sensitivity, costs, abstain, positive };
}

/** The plans to set beside the one that was asked for, which is among them. */
export function rivalPlans(plan: Plan, options: TrainOptions): Record<keyof Comparison, Plan> {
  const tuned = { ...options, textbook: false, laplace: undefined, smoothing: undefined, variance: undefined };
  return {
    default: plan.tuned ? plan : planFor(plan.preview, tuned),
    textbook: plan.tuned ? planFor(plan.preview, { ...options, textbook: true }) : plan,
    majority: majorityPlan(plan),
  };
}

export function evaluated(card: Scorecard, notes: readonly Note[], comparison?: Comparison): Evaluated {
  const evaluation = card.evaluation();
  const missed = evaluation.balanced ? [note("rare-class-missed", { label: evaluation.balanced.missed })] : [];
  return { ...evaluation, comparison, notes: [...notes, ...missed] };
}

/** Scores a finished model. Classes that only the test rows have are found in a first pass. */
export function* test(state: ModelState, decision: Decision): Generator<Pass, Scorecard> {
  const classifier = new Classifier(state.counts, state.settings, state.tuning);
  const find = levelFinder(classifier.classes);
  const known = state.counts.classesOnly();
  let rows = 0;
  yield ({ labels, length }) => {
    known.include(Array.from(new Set(labels.codes), (code) => labels.levels[code]).filter((label) => find(label) < 0));
    rows += length;
  };
  if (rows === 0) throw error("no-rows", { column: state.reading.target.name });
  return yield* score(known, decision, (card) => (block) => card.add(classifier, block));
}

export async function evaluateSource(
  source: Source,
  options: TrainOptions & Protocol,
  { against, like }: { against?: Source; like?: ModelState } = {},
): Promise<{ evaluation: Evaluated; card: Scorecard }> {
  if (against && (options.folds ?? options.holdout) !== undefined)
    throw error("option-conflict", { options: ["test", "folds", "holdout"] });
  const plan = like ? planLike(like, source.preview, options) : planFor(source.preview, options);
  const split = splitOf(options);
  const notes: Note[] = [];

  const run = async (each: Plan): Promise<Scorecard> => {
    let [rows, reading] = [source, each];
    let state: ModelState | undefined;
    if (against) {
      const { counts, sample } = await countSource(source, each);
      state = stateOf(each, counts, sample);
      [rows, reading] = [against, planLike(state, against.preview, options)];
    }
    // Only counts and a sample leave a cluster.
    const sample = rows.engine?.remote ? await drawSample(rows, reading) : undefined;
    if (sample && !sample.complete && each === plan)
      notes.push(note("tested-on-sample", { rows: sample.uniform.length }));
    const decision = decisionOf(options, each);
    const job = state ? test(state, decision) : crossValidate(each, split, decision, sample?.complete === false);
    let unlabelled = 0;
    for (let step = job.next(); ; step = job.next()) {
      if (step.done) {
        if (each === plan && unlabelled > 0) notes.push(modelNote("unlabelled-rows", { rows: unlabelled }));
        return step.value;
      }
      if (typeof step.value !== "function") unlabelled = await countInto(source, each, step.value.into);
      else if (sample) step.value(sample.uniform);
      else unlabelled = await eachBlock(rows, reading, step.value);
    }
  };

  const card = await run(plan);
  const compared: [string, Evaluation][] = [];
  for (const [name, rival] of options.compare ? Object.entries(rivalPlans(plan, options)) : []) {
    compared.push([name, (rival === plan ? card : await run(rival)).evaluation()]);
  }
  const comparison = options.compare ? (Object.fromEntries(compared) as Comparison) : undefined;
  const all = [...source.notes, ...(against?.notes ?? []), ...plan.notes, ...notes];
  return { evaluation: evaluated(card, all, comparison), card };
}
