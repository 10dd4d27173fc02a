/**
 * A sample as the independent observations that it holds. Counts keep every row, but the copies of a row are one
 * observation: they leave the counts together, stay in one fold, and add no certainty. Nor does a sampling weight.
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { median } from "../../math/moments.js";
import type { Labelled } from "../../model/block.js";
import { type Chance, chanceOf } from "./chance.js";
import { type Distinct, distinctRows } from "./distinct.js";
import { areCounts, LEAST_EXPECTED, repetitionOf } from "./repeats.js";
import type { CopyTally } from "./tally.js";

/** Arrays run over the rows. */
export interface Observations {
  /** The sample's different rows, each with the weight that it has there. */
  rows: Distinct["rows"];
  /** The same rows, each weighing its observations times their importance. */
  weighted: Distinct["rows"];
  /** How many observations the sample has of the row. It is a fraction if the sample has only some of its copies. */
  observations: number[];
  /** What one observation of the row adds to the counts. */
  amounts: number[];
  /** What one observation typically adds, for each of the labels. */
  units: number[];
  /** For each label, how much a few rows with very many copies swell its count, beyond what its ordinary rows do. */
  swelling: number[];
}

export interface Observed extends Observations {
  /** Whether the weights, if there are any, are sampling weights. */
  sampling: boolean;
  /** How many lines, or how much of a count, make one observation. It is Infinity if all are copies of one. */
  runs(): number[];
  /** The same sample, knowing how many copies each row has in the whole input. */
  tallied(tally: CopyTally): Observed;
}

/** Times the usual number. */
const MANY_COPIES = 3;

interface Rules {
  /** Of the columns. */
  names: readonly string[];
  spelling(level: string): string;
  weightsAre?: "counts" | "sampling";
  seed: number;
}

export function observe(sample: Labelled, rules: Rules): Observed {
  return observeDistinct(distinctRows(sample, rules.names, rules.spelling, rules.seed), !!sample.weights, rules);
}

function observeDistinct(distinct: Distinct, hasWeights: boolean, rules: Rules, tally?: CopyTally): Observed {
  const { weightsAre } = rules;
  const { rows } = distinct;
  const { codes, levels } = rows.labels;
  const all = range(rows.length);
  const found = tally?.of(rows);
  const lines = all.map((i) => found?.[i]?.lines || distinct.lines[i]);
  const weights = all.map((i) => found?.[i]?.weight || rows.weights[i]);
  // A sample that has every different row of the input can take their true weights.
  if (tally && sum(weights) >= tally.weight * (1 - 1e-9)) rows.weights.set(weights);
  const growth = tally ? tally.weight / sum(rows.weights) : 1;

  let known: Chance | undefined;
  const chance = (): Chance => (known ??= chanceOf(distinct));
  const counted = hasWeights && (weightsAre ? weightsAre === "counts" : areCounts(weights, lines, chance()));
  const repeats = counted ? weights : lines;
  const runs = (): number[] => {
    if (counted && weightsAre) return all.map(() => 1);
    const repetition = repetitionOf(repeats, codes, levels.length, chance());
    const classRows = levels.map(() => 0);
    for (const i of all)
      classRows[codes[i]] += (growth * repeats[i] * rows.weights[i]) / weights[i] / repetition[codes[i]];
    return all.map((i) =>
      classRows[codes[i]] * chance().likelihoods[i] < LEAST_EXPECTED ? Infinity : repetition[codes[i]],
    );
  };
  const copies = repeats.every((times) => times === 1) ? repeats : runs().map((run, i) => Math.min(run, repeats[i]));
  const lineWeights = all.map((i) => weights[i] / repeats[i]);
  const amounts = all.map((i) => copies[i] * lineWeights[i]);
  const observations = all.map((i) => rows.weights[i] / amounts[i]);

  const members = levels.map((): number[] => []);
  for (const i of all) members[codes[i]].push(i);
  const typical = (values: readonly number[]): number[] =>
    members.map((own) =>
      median(
        own.map((i) => values[i]),
        own.map((i) => observations[i]),
      ),
    );
  const [typicalWeight, typicalCopies] = [typical(lineWeights), typical(copies)];
  const swelling = members.map((own, c) => {
    const total = (most: number): number =>
      sum(own.map((i) => observations[i] * lineWeights[i] * Math.min(most, copies[i])));
    return total(Infinity) / total(MANY_COPIES * typicalCopies[c]);
  });
  return {
    swelling,
    rows,
    weighted: {
      ...rows,
      weights: rows.weights.map((_, i) => (observations[i] * lineWeights[i]) / typicalWeight[codes[i]]),
    },
    observations,
    amounts,
    units: typicalWeight.map((weight, c) => weight * typicalCopies[c]),
    sampling: !counted,
    runs,
    tallied: (seen) => observeDistinct(distinct, hasWeights, rules, seen),
  };
}
