/** Changing a model that exists: by a table, by one row, or by another model. */
import { closest } from "fastest-levenshtein";
import { note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import type { Coded, Labelled } from "../model/block.js";
import type { Counts } from "../model/counts.js";
import { classesIn, ledgerOf } from "../model/ledger.js";
import { levelFinder } from "../model/spelling.js";
import type { ModelState } from "../model/state.js";
import { independentOf, type Weighting } from "../model/tuning.js";
import { twinNotes } from "../table/spelling.js";
import { countingNotes, countRows } from "./count.js";
import { Drift } from "./drift.js";
import type { Source } from "./engine.js";
import type { UpdateOptions } from "./options.js";
import type { Job } from "./passes.js";
import { planLike } from "./plan-like.js";
import { respell } from "./respell.js";
import { drawSample } from "./sample.js";
import { retune } from "./train.js";

/** A change that has been worked out from a table, and can now be made to the model at once. */
export type Change = (state: ModelState) => Note[];

const NAMED_CLASSES = 10;

function shift(counts: Counts, by: Counts, sign: 1 | -1): void {
  if (sign > 0) counts.add(by);
  else counts.subtract(by);
}

/** Learning a table's rows, or with sign −1 unlearning them. */
export function* learning(like: ModelState, source: Source, sign: 1 | -1, options: UpdateOptions): Job<Change> {
  const plan = planLike(like, source.preview, options);
  const watch = sign > 0 && like.counts.classes.length > 0 ? () => new Drift(like) : undefined;
  const { counts, unlabelled, tally } = yield* countRows(source, plan, like.counts.features, watch);
  // Rows that never left their cluster are judged by a sample.
  const drift = tally ?? watch?.();
  if (drift && !tally) drift.see((yield* drawSample(source, plan)).rows);
  const shifts = drift?.notes(options.strict) ?? [];
  return (state) => {
    state.counts.checkLike(counts);
    const known = state.counts.classes;
    shift(state.counts, counts, sign);
    const fresh = known.length > 0 ? counts.classes.filter((label) => !known.includes(label)) : [];
    return [
      ...source.notes,
      ...fresh.slice(0, NAMED_CLASSES).map((label) => note("new-class", { label, nearest: closest(label, known) })),
      ...shifts,
      ...countingNotes(state.counts, unlabelled),
      ...twinNotes(state.counts, like.reading.target.name),
    ];
  };
}

/** The same for one row. If the model already spells all of it so, it is counted in place, which is far quicker. */
export function learnRow(state: ModelState, row: Labelled, sign: 1 | -1): void {
  const { counts, reading } = state;
  const spelledSo = (): boolean =>
    counts.indexOf(row.labels.levels[0]) >= 0 &&
    counts.features.every(({ levels, at }) => !levels || (row.columns[at[0]] as Coded).levels.every(levels.has));
  const own = sign > 0 && (!reading.target.missing || spelledSo()) ? counts : counts.blank();
  own.count(row);
  if (own !== counts) shift(counts, respell(own, { reading, like: state }), sign);
}

/** Refitting a model's weights to a table, which is best the one that it has learned. */
export function* retuning(like: ModelState, source: Source, options: UpdateOptions): Job<Change> {
  const { tuning, notes } = yield* retune(source, planLike(like, source.preview, options), like.counts);
  return (state) => {
    state.counts.checkLike(like.counts);
    // The file may by now be another with the same features, in another order.
    const order = state.counts.alignedWith(like.counts).map((feature) => like.counts.features.indexOf(feature));
    const ordered = <W extends Weighting<unknown>>(weighting: W): W => ({
      ...weighting,
      features: order.flatMap((j) => weighting.features[j] ?? []),
    });
    state.tuning = {
      ...ordered(tuning),
      independent: tuning.independent && ordered(tuning.independent),
      refined: tuning.refined && ordered(tuning.refined),
    };
    return [...source.notes, ...notes];
  };
}

export function withoutJointTerms(state: ModelState): ModelState {
  return { ...state, counts: state.counts.withoutJoint(), tuning: state.tuning && independentOf(state.tuning) };
}

/** Adds another model's counts. Joint tables that the other did not count would miss its rows, so then they all go. */
export function mergeInto(state: ModelState, other: ModelState): Note[] {
  state.counts.withoutJoint().checkLike(other.counts.withoutJoint());
  const unshared = state.counts.unmatchedIn(other.counts) !== undefined;
  const kept = unshared ? withoutJointTerms(state) : state;
  const theirs = kept.counts.blank();
  theirs.add(other.counts);
  const respelled = respell(theirs, { reading: state.reading, like: state });
  if (state.counts.classes.length === 0) kept.labelType = other.labelType;
  kept.counts.add(respelled);
  Object.assign(state, kept);
  const classOf = levelFinder(state.counts.classes);
  const learned = new Map([...classesIn(state.messages), ...classesIn(other.messages)]);
  state.messages = ledgerOf([...learned].map(([id, label]) => [id, state.counts.classes[classOf(label)] ?? label]));
  return unshared ? [note("joint-terms-dropped", {})] : [];
}
