/** Training on a table, by whichever way is quickest: an engine's GROUP BY, or a pass over the rows. */
import { note } from "../i18n/en/table.js";
import type { Note } from "../i18n/problem.js";
import type { Labelled } from "../model/block.js";
import type { FeatureTuning } from "../model/classifier.js";
import { Counts } from "../model/counts.js";
import type { ModelState } from "../model/state.js";
import type { Engine, Source } from "./engine.js";
import { checkCompiles, countingNotes, finish, noRows, revised, type Trained } from "./finish.js";
import { Labeller, rulesOf } from "./labelled.js";
import type { TrainOptions } from "./options.js";
import { type Plan, planFor } from "./plan.js";
import { planLike } from "./plan-like.js";
import { respell } from "./respell.js";
import { needsSample, specsFor } from "./specs.js";
import { RARE_ROWS, type Sample, Sampler, sampleSize, tuningRows } from "./tune/sample.js";
import { affordableRows, tune } from "./tune/tune.js";

/** One pass over the rows that can be counted. Returns how many had no label. */
export async function eachBlock(source: Source, { reading }: Plan, visit: (block: Labelled) => void): Promise<number> {
  const labeller = new Labeller(reading);
  for await (const block of source.blocks(rulesOf(reading))) visit(labeller.label(block));
  return labeller.unlabelled;
}

function samplerFor(plan: Plan): Sampler {
  return new Sampler(sampleSize(plan.requests.length), plan.seed);
}

export async function drawSample(source: Source, plan: Plan): Promise<Sample> {
  let sample: Sample | undefined;
  if (source.engine) {
    const { block, complete } = await source.engine.sample(plan.reading, sampleSize(plan.requests.length), plan.seed);
    sample = { uniform: new Labeller(plan.reading).label(block), complete };
  } else {
    const sampler = samplerFor(plan);
    await eachBlock(source, plan, (block) => sampler.add(block));
    sample = sampler.finish();
  }
  if (!sample || sample.uniform.length === 0) throw noRows(plan);
  return sample;
}

/** An engine's sample is uniform. Once the counts show which classes it has too few of, those are drawn again. */
async function withRareClasses(engine: Engine, plan: Plan, sample: Sample, counts: Counts): Promise<Sample> {
  const { labels, weights, length } = sample.uniform;
  const sampled = counts.classes.map(() => ({ rows: 0, weight: 0 }));
  for (let row = 0; row < length; row++) {
    const tally = sampled[counts.indexOf(labels.levels[labels.codes[row]])] ?? { rows: 0, weight: 0 };
    tally.rows++;
    tally.weight += weights?.[row] ?? 1;
  }
  const enough = Math.min(RARE_ROWS, affordableRows(counts) / counts.classes.length);
  const rare = counts.classes.filter((_, c) => sampled[c].rows < enough && sampled[c].weight < counts.totals[c]);
  if (sample.complete || rare.length === 0) return sample;
  const block = await engine.sampleClasses(plan.reading, rare, RARE_ROWS, plan.seed);
  return { ...sample, rare: new Labeller(plan.reading).label(block) };
}

interface Counted {
  counts: Counts;
  sample?: Sample;
  unlabelled: number;
}

/** Adds every row to the counts. Spellings are still as the file has them. */
export async function countInto(source: Source, plan: Plan, counts: Counts, sampler?: Sampler): Promise<number> {
  const { engine } = source;
  const whole = counts.features.filter(({ aggregation }) => !aggregation).map(({ name }) => name);
  if (engine && whole.length === 0) return engine.count(plan.reading, counts);
  if (engine?.remote) source.notes.push(note("rows-streamed", { columns: whole }));
  return eachBlock(source, plan, (block) => {
    counts.count(block);
    sampler?.add(block);
  });
}

export async function countSource(source: Source, plan: Plan, sampled = plan.tuned): Promise<Counted> {
  const { engine } = source;
  let sample = needsSample(plan) ? await drawSample(source, plan) : undefined;
  const counts = new Counts(specsFor(plan, sample), plan.plugins);
  const sampler = sampled && !sample ? samplerFor(plan) : undefined;
  const unlabelled = await countInto(source, plan, counts, sampler);
  if (counts.classes.length === 0) throw noRows(plan);
  if (sampled) {
    sample ??= sampler?.finish() ?? (await drawSample(source, plan));
    if (engine && !sample.rare) sample = await withRareClasses(engine, plan, sample, counts);
  }
  return { counts: respell(plan, [counts])[0], sample, unlabelled };
}

export async function trainOn(source: Source, options: TrainOptions, like?: ModelState): Promise<Trained> {
  const plan = like ? planLike(like, source.preview, options) : planFor(source.preview, options);
  const { counts, sample, unlabelled } = await countSource(source, plan);
  const again = revised(plan, counts, options);
  if (again) return trainOn(source, again);
  const { state, notes } = finish(plan, counts, sample, unlabelled);
  return { state, notes: [...source.notes, ...notes] };
}

export type UpdateOptions = Pick<TrainOptions, "target" | "weight" | "weightsAre" | "seed">;

/** A change that has been worked out from a table, and can now be made to the model at once. */
export type Change = (state: ModelState) => Note[];

/** Learning a table's rows, or with sign −1 unlearning them. */
export async function learning(
  like: ModelState,
  source: Source,
  sign: 1 | -1,
  options: UpdateOptions,
): Promise<Change> {
  const { counts, unlabelled } = await countSource(source, planLike(like, source.preview, options));
  return (state) => {
    state.counts.checkLike(counts);
    if (sign > 0) state.counts.add(counts);
    else state.counts.subtract(counts);
    if (state.counts.classes.length > 0) checkCompiles(state);
    return [...source.notes, ...countingNotes(state.counts, unlabelled)];
  };
}

/** Refitting a model's weights to a table, which is best the one that it has learned. */
export async function retuning(like: ModelState, source: Source, options: UpdateOptions): Promise<Change> {
  const plan = planLike(like, source.preview, options);
  let sample = await drawSample(source, plan);
  if (source.engine) sample = await withRareClasses(source.engine, plan, sample, like.counts);
  const tuning = tune(like.counts, like.settings, tuningRows(sample));
  const byName = new Map(like.counts.features.map(({ name }, j) => [name, tuning.features[j]]));
  return (state) => {
    state.counts.checkLike(like.counts);
    state.tuning = { ...tuning, features: state.counts.features.map(({ name }) => byName.get(name) as FeatureTuning) };
    return source.notes;
  };
}
