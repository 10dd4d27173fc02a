/** Counting data that is already in memory. */
import type { Labelled } from "../../model/block.js";
import { Counts } from "../../model/counts.js";
import { finish, noRows, revised, type Trained } from "../../train/finish.js";
import { Labeller, rulesOf } from "../../train/labelled.js";
import type { TrainOptions } from "../../train/options.js";
import { type Plan, planFor } from "../../train/plan.js";
import { needsSample, specsFor } from "../../train/specs.js";
import { type Sample, Sampler, sampleSize } from "../../train/tune/sample.js";
import type { Frame } from "./data.js";

export function labelledRows(frame: Frame, plan: Plan, labeller = new Labeller(plan.reading)): Labelled {
  const block = labeller.label(frame.block(rulesOf(plan.reading)));
  if (block.length === 0) throw noRows(plan);
  return block;
}

export function countFrame(
  frame: Frame,
  plan: Plan,
  sampled = plan.tuned,
): { counts: Counts; sample?: Sample; unlabelled: number } {
  const labeller = new Labeller(plan.reading);
  const block = labelledRows(frame, plan, labeller);
  const sampler = new Sampler(sampleSize(plan.requests.length), plan.seed);
  if (sampled || needsSample(plan)) sampler.add(block);
  const sample = sampler.finish();
  const counts = new Counts(specsFor(plan, sample), plan.plugins);
  counts.count(block);
  return { counts, sample, unlabelled: labeller.unlabelled };
}

export function trainFrame(frame: Frame, options: TrainOptions): Trained {
  const plan = planFor(frame.preview(), options);
  const { counts, sample, unlabelled } = countFrame(frame, plan);
  const again = revised(plan, counts, options);
  if (again) return trainFrame(frame, again);
  const { state, notes } = finish(plan, counts, sample, unlabelled);
  return { state: { ...state, labelType: frame.labelType(plan.reading.target.name) }, notes };
}
