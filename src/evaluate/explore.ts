/** A first look at a table: what each column holds, what may be wrong with it, and what separates the classes. */

import type { Note } from "../i18n/problem.js";
import { sum } from "../math/logs.js";
import { joinRows, type Labelled } from "../model/block.js";
import { DEFAULT_SETTINGS } from "../model/context.js";
import type { Request } from "../model/kinds.js";
import type { ModelState } from "../model/state.js";
import { countRows } from "../train/count.js";
import type { Source } from "../train/engine.js";
import { withLabel } from "../train/one-label.js";
import { isTextbook, type TrainOptions } from "../train/options.js";
import { eachBlock, type Job } from "../train/passes.js";
import { type Plan, planFor, revised } from "../train/plan.js";
import { planLike } from "../train/plan-like.js";
import { drawSample } from "../train/sample.js";
import { observedIn } from "../train/train.js";
import { featuredOf } from "./classes.js";
import { type ColumnSummary, specsOf, summarise } from "./columns.js";
import type { DependentPair } from "./dependence.js";
import { NumericColumn } from "./numbers.js";
import { qualityOf } from "./quality/quality.js";
import { type RiskFactor, riskFactors } from "./risk.js";

export interface Exploration {
  /** With none, all rows are of one class. */
  target: string | null;
  rows: number;
  classes: readonly string[];
  totals: readonly number[];
  /** Text first, then the most informative. With no target, in the table's order. */
  columns: ColumnSummary[];
  /** The class that the risk factors are about. */
  featured: string;
  factors: RiskFactor[];
  /** The weight that is worth one observation in their intervals. It is 1 unless the rows have sampling weights. */
  unit: number;
  /** Pairs that say much the same within a class. */
  dependent: DependentPair[];
  /** Likely faults, each with the option that handles it. */
  quality: Note[];
  /** How many rows were searched for faults, if they were only a sample. */
  sampled?: number;
  notes: Note[];
}

/** The column that stands in for a target where there is none. */
export const NO_TARGET = "ingenuo_all";

/** The same rows, all of one class. */
function inOneClass(source: Source): Source {
  return source.preview.columns.some(({ name }) => name === NO_TARGET)
    ? source
    : withLabel(source, NO_TARGET, "all", true);
}

/** It counts levels, intervals and plain words, whatever kinds a model would use. A saved model says how to read them. */
function explorationPlan({ preview }: Source, options: TrainOptions, like?: ModelState): Plan {
  const plan = like
    ? {
        ...planLike(like, preview, options),
        requests: like.counts.withoutJoint().features.map(({ spec }) => spec as Request),
      }
    : planFor(
        preview,
        { ...options, textbook: true, independent: false, bins: options.bins ?? "mdl" },
        !isTextbook(options),
      );
  return { ...plan, settings: DEFAULT_SETTINGS };
}

/** The columns that a model's plan has. */
export function exploreAs(source: Source, { options, reading, like }: Plan): Job<Exploration> {
  return explore(source, { ...options, target: reading.target.name, positive: undefined }, like);
}

export function* explore(given: Source, asked: TrainOptions, like?: ModelState): Job<Exploration> {
  const aimless = !like && (asked.target ?? given.preview.target ?? NO_TARGET) === NO_TARGET;
  const [source, options] = aimless ? [inOneClass(given), { ...asked, target: NO_TARGET }] : [given, asked];
  const plan = explorationPlan(source, options, like);
  const sample = yield* drawSample(source, plan);
  const numeric = plan.reading.features.map(({ type }, j) => {
    const [column, { bins }] = [sample.rows.columns[j], plan.requests[j] as { bins?: unknown }];
    if (!(column instanceof Float64Array)) return undefined;
    return new NumericColumn(column, sample.rows.weights, type === "date", Array.isArray(bins) ? bins : undefined);
  });
  const { counts } = yield* countRows(source, plan, specsOf(plan, numeric, "edges"));
  const better = revised(plan, counts);
  if (better) return yield* explore(source, better.options);
  // One impossible value may be outside the sample, so a table that is in memory is searched whole.
  const searched: Labelled[] = [];
  if (sample.complete || !plan.preview.complete) searched.push(sample.rows);
  else yield* eachBlock(source, plan.reading, (block) => searched.push(block));

  const { notes, ...summary } = summarise(plan, counts, sample.rows, numeric);
  const [featured, unit] = [featuredOf(counts, options.positive), unitOf(sample.rows, plan)];
  return {
    target: aimless ? null : plan.reading.target.name,
    ...summary,
    featured: counts.classes[featured],
    factors: counts.classes.length > 1 ? riskFactors({ ...summary, unit }, featured) : [],
    unit,
    quality: qualityOf(plan, counts, joinRows(searched)),
    sampled: sample.complete || plan.preview.complete ? undefined : sample.rows.length,
    notes: [...source.notes, ...plan.notes, ...notes],
  };
}

/** Sampling weights add no certainty: n of them are worth (Σw)² / Σw² observations (Kish). */
function unitOf(sample: Labelled, plan: Plan): number {
  const { weights } = sample;
  return weights && observedIn(sample, plan).sampling ? sum(weights.map((weight) => weight ** 2)) / sum(weights) : 1;
}
