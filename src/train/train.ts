/** The one pipeline, behind every door: plan → sample → specs → choose joint terms → count → respell → revise → tune. */
import { note } from "../i18n/en/model.js";
import { distinctNotes, type Note } from "../i18n/problem.js";
import type { Labelled } from "../model/block.js";
import { checkCompiles, withDecision } from "../model/classifier.js";
import { Counts, type NamedSpec } from "../model/counts.js";
import { checkDecision } from "../model/decide.js";
import type { ColumnRule, ModelState } from "../model/state.js";
import type { Tuning } from "../model/tuning.js";
import { twinNotes } from "../table/spelling.js";
import { type Observed, observe } from "./copies/observations.js";
import { CopyTally } from "./copies/tally.js";
import { countingNotes, countRows } from "./count.js";
import type { Source } from "./engine.js";
import type { TrainOptions } from "./options.js";
import { eachBlock, type Job } from "./passes.js";
import { type Plan, planFor, revised } from "./plan.js";
import { planLike } from "./plan-like.js";
import { rangesOf } from "./ranges.js";
import { respell, spellingOf } from "./respell.js";
import { drawRareClasses, drawSample, type Sample, withRareClasses } from "./sample.js";
import { finelyBinned, needsSample, specsFor } from "./specs.js";
import { laterRowsOf } from "./tune/later-rows.js";
import { chooseJointTerms, tune } from "./tune/tasks.js";
import { type Material, withoutIdleTerms } from "./tune/tune.js";

export interface Trained {
  state: ModelState;
  notes: Note[];
}

const NEGLIGIBLE_WEIGHT = 0.01;

export function planOf({ preview }: Source, options: TrainOptions, like?: ModelState): Plan {
  return like ? planLike(like, preview, options) : planFor(preview, options);
}

export function* train(source: Source, options: TrainOptions, like?: ModelState): Job<Trained> {
  checkDecision(options);
  const { state, notes } = yield* trainBy(source, planOf(source, options, like));
  return { state: withDecision(state, options), notes };
}

export function* trainBy(source: Source, plan: Plan): Job<Trained> {
  let outcome: Trained | Plan = plan;
  while (!("state" in outcome)) outcome = yield* follow(source, outcome);
  return { state: outcome.state, notes: distinctNotes([...source.notes, ...outcome.notes]) };
}

/** Gives a model, or a better plan if the rows outside the preview call for one. */
export function* follow(source: Source, plan: Plan): Job<Trained | Plan> {
  const sample = plan.tuned || needsSample(plan) ? yield* drawSample(source, plan) : undefined;
  const observed = plan.tuned && sample ? observedIn(sample.rows, plan) : undefined;
  const specs = specsFor(plan, sample && { ...sample, rows: observed?.weighted ?? sample.rows });
  const joint = plan.joint && observed ? yield* jointTermsFor(plan, specs, observed) : [];
  const newTally = observed && !sample?.complete ? () => new CopyTally(observed.rows, spellingOf(plan)) : undefined;
  const { counts, unlabelled, tally } = yield* countRows(source, plan, [...specs, ...joint], newTally);
  const better = revised(plan, counts);
  if (better) return better;

  const notes = [...plan.notes, ...countingNotes(counts, unlabelled), ...twinNotes(counts, plan.reading.target.name)];
  if (plan.like) return { state: { ...plan.like, counts, messages: undefined }, notes };
  if (counts.classes.length === 1) notes.push(note("one-class", { label: counts.classes[0] }));
  // A normal curve shows its own range, which follows what is learned.
  const ranges =
    sample &&
    rangesOf(observed?.rows ?? sample.rows).map((ends, j) =>
      counts.features[j].aggregations?.[0].by === "moments" ? null : ends,
    );
  const state = { ...untuned(plan, counts), ranges };
  checkCompiles(state);
  if (!sample || !observed) return { state, notes };
  const rows = yield* observedInAll(source, plan, sample, counts, { observed, tally });
  const tuned = withoutIdleTerms(counts, yield* tune(materialOf(rows, plan, counts), progressOf(plan)));
  return { state: { ...state, ...tuned }, notes: [...notes, ...tuningNotes(rows, plan, tuned.tuning)] };
}

/** Fits the weights of counts that were made before, to rows that they hold or to fresh ones. */
export function* retune(source: Source, plan: Plan, counts: Counts): Job<{ tuning: Tuning; notes: Note[] }> {
  const rows = yield* observedInAll(source, plan, yield* drawSample(source, plan), counts);
  const tuning = yield* tune(materialOf(rows, plan, counts), progressOf(plan));
  return { tuning, notes: tuningNotes(rows, plan, tuning) };
}

export function observedIn(rows: Labelled, plan: Plan): Observed {
  const names = plan.reading.features.map(({ name }) => name);
  return observe(rows, {
    names,
    spelling: spellingOf(plan),
    weightsAre: plan.options.weightsAre,
    seed: plan.seed,
  });
}

/** Joint tables are chosen on the sample alone, so that the one pass over all the rows can count them. */
function* jointTermsFor(plan: Plan, specs: readonly NamedSpec[], observed: Observed): Job<NamedSpec[]> {
  if (specs.length < 2) return [];
  const counts = new Counts(specs, plan.plugins);
  if (counts.features.filter(({ table }) => table).length < 2) return [];
  counts.count(observed.rows);
  return yield* chooseJointTerms(materialOf(observed, plan, respell(counts, plan)), progressOf(plan));
}

/** The rows to tune on: the sample with its rare classes, each row knowing how many copies it has in the whole input. */
function* observedInAll(
  source: Source,
  plan: Plan,
  sample: Sample,
  counts: Counts,
  known: { observed?: Observed; tally?: CopyTally } = {},
): Job<Observed> {
  const rare = yield* drawRareClasses(source, plan, sample, counts);
  const observed = rare
    ? observedIn(withRareClasses(sample.rows, rare), plan)
    : (known.observed ?? observedIn(sample.rows, plan));
  const repeated = rare && observedIn(rare, plan).rows.length < rare.length;
  if (sample.complete || source.engine?.aggregate) return observed;
  if (known.tally && !repeated) return observed.tallied(known.tally);
  const tally = new CopyTally(observed.rows, spellingOf(plan));
  yield* eachBlock(source, plan.reading, (block) => tally.see(block));
  return observed.tallied(tally);
}

function materialOf(observed: Observed, plan: Plan, counts: Counts): Material {
  const { settings, like, options, preview } = plan;
  const termWeights = !(like?.independent ?? options.independent);
  return { counts, settings, observed, numeric: finelyBinned(plan), termWeights, laterRows: laterRowsOf(preview) };
}

function progressOf({ options }: Plan): (share: number) => void {
  return (share) => options.progress?.(share, "tuning");
}

function tuningNotes({ sampling, units }: Observed, { reading, options }: Plan, { classes, features }: Tuning): Note[] {
  const weightless = features.every(({ weights }) => weights.flat().every((weight) => weight < NEGLIGIBLE_WEIGHT));
  return [
    (sampling || units.some((unit) => unit !== 1)) && reading.weight && !options.weightsAre
      ? note("sampling-weights", { column: reading.weight.name })
      : [],
    weightless && classes.length > 1 ? note("nothing-predicts", {}) : [],
  ].flat();
}

function untuned({ reading, preview, settings, options }: Plan, counts: Counts): ModelState {
  // The next file may have another decimal mark, so one is remembered only if the user stated it.
  const lasting = (rule: ColumnRule): ColumnRule => ({ ...rule, decimal: rule.decimal && preview.options?.decimal });
  const { features, target, weight } = reading;
  return {
    reading: { features: features.map(lasting), target, weight: weight && lasting(weight) },
    labelType: "string",
    independent: options.independent || undefined,
    letterCase: preview.options?.case,
    counts,
    settings,
  };
}
