/** The entry `ingenuo/evaluate`. It is apart from the main one because it brings statistical tables with it. */
import { crossValidate, type Pass, type RestWanted, splitOf } from "../../evaluate/cross-validate.js";
import { type Exploration, explorationPlan, summarise } from "../../evaluate/explore.js";
import {
  type Comparison,
  decisionOf,
  type Evaluated,
  evaluated,
  type Protocol,
  rivalPlans,
  test,
} from "../../evaluate/from-source.js";
import type { Scorecard } from "../../evaluate/scorecard.js";
import type { Labelled } from "../../model/block.js";
import type { Decision } from "../../model/decide.js";
import { stateOf } from "../../train/finish.js";
import { type Plan, planFor } from "../../train/plan.js";
import type { Sample } from "../../train/tune/sample.js";
import { type FitOptions, trainOptionsOf } from "./create.js";
import { Frame } from "./data.js";
import { countFrame, labelledRows } from "./frames.js";
import type { BatchOptions, Model } from "./model.js";
import type { Label } from "./results.js";

export type { ClassFigures, ConfusionFigures } from "../../evaluate/confusion.js";
export type { Curve } from "../../evaluate/curves.js";
export type { ColumnSummary, Exploration } from "../../evaluate/explore.js";
export type { Evaluated } from "../../evaluate/from-source.js";
export type { Evaluation } from "../../evaluate/scorecard.js";

export interface EvaluateOptions extends FitOptions, Protocol {
  /** Train on all of the data and test on this, instead of splitting. */
  test?: object;
}

function drive(job: Generator<Pass | RestWanted, Scorecard>, block: Labelled): Scorecard {
  for (let step = job.next(); ; step = job.next()) {
    if (step.done) return step.value;
    (step.value as Pass)(block);
  }
}

/** Measures how a model trained with these options does on rows that it has not seen. */
export function evaluate(data: object, options: EvaluateOptions): Evaluated {
  const frame = new Frame(data);
  const training = trainOptionsOf(options);
  const plan = planFor(frame.preview(), training);
  const run = (each: Plan): Scorecard => {
    const decision = decisionOf(options, each);
    if (!options.test) return drive(crossValidate(each, splitOf(options), decision), labelledRows(frame, each));
    const { counts, sample } = countFrame(frame, each);
    return drive(test(stateOf(each, counts, sample), decision), labelledRows(new Frame(options.test), each));
  };
  const card = run(plan);
  const rivals = options.compare ? Object.entries(rivalPlans(plan, training)) : undefined;
  const compared = rivals?.map(([name, rival]) => [name, (rival === plan ? card : run(rival)).evaluation()]);
  return evaluated(card, plan.notes, compared && (Object.fromEntries(compared) as Comparison));
}

/** Measures a trained model on labelled rows. */
export function evaluateModel<Row extends object, L extends Label>(
  model: Model<Row, L>,
  data: object,
  options: BatchOptions & Decision = {},
): Evaluated {
  return evaluated(drive(test(model.state, decisionOf(options)), model.batch(data, options)), []);
}

/** Class balance, each column's distribution by class, and what separates the classes. */
export function explore(data: object, options: FitOptions): Exploration {
  const frame = new Frame(data);
  const plan = explorationPlan(frame.preview(), trainOptionsOf(options));
  const { counts, sample } = countFrame(frame, plan, true);
  return summarise(plan, counts, sample as Sample);
}
