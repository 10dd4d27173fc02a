import { error } from "../../i18n/en/model.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { seededRandom, shuffle } from "../../math/random.js";
import { filterRows, type Labelled, pick, pickRows } from "../../model/block.js";
import { priorOf, type Tuning } from "../../model/classifier.js";
import type { Counts } from "../../model/counts.js";
import type { Settings } from "../../model/feature.js";
import { Binned } from "../../model/features/binned.js";
import { Categorical } from "../../model/features/categorical.js";
import { Text } from "../../model/features/text.js";
import { levelFinder } from "../../model/spelling.js";
import { TermFeature } from "../../model/terms/term-feature.js";
import { distributionOf } from "./edges.js";
import { type HeldOut, heldOutByFolds, type Trial } from "./held-out.js";
import { charactersOf, RARE_ROWS } from "./sample.js";
import { heldOutFromTable } from "./tables.js";
import { heldOutFromTerms } from "./texts.js";
import { fitWeights } from "./weights.js";

/** How firmly each stage holds its weights near those of the stage before. */
const PENALTIES = { temperature: 0.05, column: 1.5, columnAndClass: 2 };

/** Bounds on the work of tuning: rows × columns × classes, and characters of text. */
const MOST_EVIDENCE = 10_000_000;
const MOST_CHARACTERS = 5_000_000;

/**
 * Fits one weight for all evidence, then one for each column, then one for each column and class,
 * each stage held near the one before. The middle stage is close to WANBIA (Zaidi and others, JMLR 2013).
 */
export function tune(counts: Counts, settings: Settings, sample: Labelled): Tuning {
  if (settings.laplace === 0) throw error("tuning-unsmoothed", {});
  const trial = trialOf(counts, settings, sample);
  const classes = counts.classes.length;
  const held = counts.features.map((_, j) => heldOut(trial, j));
  const components = held.flatMap((feature) => feature.components);

  const total = new Float32Array(trial.rows * classes);
  for (const component of components) for (let at = 0; at < total.length; at++) total[at] += component[at];
  const overall = fitWeights(trial, [total], { parameterOf: () => 0, centres: [1], penalty: PENALTIES.temperature });
  const byColumn = fitWeights(trial, components, {
    parameterOf: (j) => j,
    centres: components.map(() => overall.weights[0]),
    penalty: PENALTIES.column,
    start: { bias: overall.bias },
  });
  // A density's evidence has no natural zero, so weighting it by class would depend on the column's unit.
  const free = held.flatMap(({ components, shape }) => components.map(() => shape !== undefined));
  const parameterOf = (j: number, c: number): number => j * classes + (free[j] ? c : 0);
  const byClass = fitWeights(trial, components, {
    parameterOf,
    centres: byColumn.weights.flatMap((weight) => counts.classes.map(() => weight)),
    penalty: PENALTIES.columnAndClass,
    start: { bias: byColumn.bias },
  });

  let first = 0;
  const features = held.map(({ shape, scales }) => {
    const parts = scales.map((scale) => ({ scale, j: first++ }));
    return {
      ...(shape && { shape }),
      shared: parts.map(({ scale, j }) => scale * byColumn.weights[j]),
      weights: parts.map(({ scale, j }) => range(classes).map((c) => scale * byClass.weights[parameterOf(j, c)])),
    };
  });
  return { classes: counts.classes, bias: byClass.bias, features, recall: recallOf(trial, byClass.ownProbabilities()) };
}

function recallOf({ classes, rowWeights, counts }: Trial, own: Float64Array): number[][] {
  const members = counts.classes.map((): number[] => []);
  for (let row = 0; row < own.length; row++) members[classes[row]].push(row);
  return members.map((rows) => {
    if (rows.length === 0) return [];
    const { values, weights } = distributionOf(pick(own, rows), pick(rowWeights, rows));
    const total = sum(weights);
    let [at, caught] = [values.length - 1, weights[values.length - 1]];
    return range(101).map((percent) => {
      while (at > 0 && caught < (total * percent) / 100) caught += weights[--at];
      return values[at];
    });
  });
}

function heldOut(trial: Trial, j: number): HeldOut {
  const feature = trial.counts.features[j];
  if (feature instanceof Categorical) return heldOutFromTable(trial, j, feature, false);
  if (feature instanceof Binned) return heldOutFromTable(trial, j, feature, true);
  if (feature instanceof TermFeature && feature.eventModel === "multinomial") {
    return heldOutFromTerms(trial, j, feature, !(feature instanceof Text && feature.spec.once));
  }
  return heldOutByFolds(trial, j);
}

/** Thins the sample to what tuning can afford, and weights its classes to the shares that they have in the counts. */
function trialOf(counts: Counts, settings: Settings, sample: Labelled): Trial {
  const classOf = sample.labels.levels.map(levelFinder(counts.classes));
  const known = filterRows(sample, (row) => classOf[sample.labels.codes[row]] >= 0);
  if (known.length === 0) throw error("nothing-to-tune", { classes: counts.classes });
  const block = thinned(known, counts);
  const classes = Int32Array.from(block.labels.codes, (code) => classOf[code]);
  const sampled = counts.totals.map(() => 0);
  for (let row = 0; row < block.length; row++) sampled[classes[row]] += block.weights?.[row] ?? 1;
  const represented = counts.totals.map((total, c) => (sampled[c] > 0 ? total : 0));
  const scale = sum(sampled) / sum(represented);
  const rowWeights = Float64Array.from(
    classes,
    (c, row) => ((block.weights?.[row] ?? 1) * scale * represented[c]) / sampled[c],
  );
  // A class that the sample lacks must not compete, or its bias would be driven down for never being right.
  const logPrior = priorOf(counts, { ...settings, prior: "empirical" }).map((share, c) =>
    sampled[c] > 0 ? Math.log(share) : -Infinity,
  );
  const labels = { codes: classes, levels: counts.classes };
  return { block: { ...block, labels }, counts, settings, rows: block.length, classes, rowWeights, logPrior };
}

/** How many rows tuning can use. Normalising a row's scores costs about as much as eight columns do. */
export function affordableRows({ features, classes }: Counts): number {
  return MOST_EVIDENCE / ((features.length + 8) * classes.length);
}

function thinned(sample: Labelled, counts: Counts): Labelled {
  const characters = sum(range(sample.length).map((row) => charactersOf(sample, row)));
  const share = Math.min(affordableRows(counts) / sample.length, MOST_CHARACTERS / characters);
  if (share >= 1) return sample;
  const members = sample.labels.levels.map((): number[] => []);
  for (let row = 0; row < sample.length; row++) members[sample.labels.codes[row]].push(row);
  const least = Math.min(RARE_ROWS, (share * sample.length) / counts.classes.length);
  const random = seededRandom(sample.length);
  const rows = members.flatMap((own) => shuffle(own, random).slice(0, Math.ceil(Math.max(least, share * own.length))));
  return pickRows(sample, rows);
}
