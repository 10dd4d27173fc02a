/** Whether the way a column's values are spelled says anything about the class of a value that has not been seen. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { seededRandom, shuffle } from "../../math/random.js";
import { Coder, isCoded } from "../../model/block.js";
import { runsOf } from "../../model/terms/runs.js";
import { Vocabulary } from "../../model/text/vocabulary.js";
import type { ColumnPreview } from "../../table/table.js";

const MOST_VALUES = 2000;
/** Chance passes this once in thirty thousand columns. */
const LEAST_Z = 4;

function cellAt({ cells }: ColumnPreview, row: number): string | undefined {
  return isCoded(cells) ? cells.levels[cells.codes[row]] : String(cells[row]);
}

/**
 * Each different value is scored by its runs of characters in the values before it: by how much more of them its own
 * class had than a class drawn by chance would. Were spelling no guide, those gains would add up to about nothing.
 */
export function spellingPredicts(column: ColumnPreview, target: ColumnPreview): boolean {
  const rows = isCoded(column.cells) ? column.cells.codes.length : 0;
  const [labels, classOf] = [new Coder(), new Map<string, number>()];
  for (const row of shuffle(range(rows), seededRandom(1))) {
    const [value, label] = [cellAt(column, row), cellAt(target, row)];
    if (value && label && classOf.size < MOST_VALUES) classOf.set(value.toLowerCase(), labels.code(label));
  }
  const prior = labels.levels.map(() => 0);
  for (const c of classOf.values()) prior[c] += 1 / classOf.size;
  const typical = sum(prior.map((share) => share * share));

  const vocabulary = new Vocabulary();
  const seen: { total: number; byChance: number; counts: number[] }[] = [];
  const gains = [...classOf].map(([value, c]) => {
    const { ids, length } = runsOf(value, vocabulary, true);
    let gain = 0;
    for (const id of new Set(ids.subarray(0, length))) {
      seen[id] ??= { total: 0, byChance: 0, counts: [] };
      const run = seen[id];
      gain += ((run.counts[c] ?? 0) - run.byChance - run.total * (prior[c] - typical)) / (run.total + 2);
      run.counts[c] = (run.counts[c] ?? 0) + 1;
      run.byChance += prior[c];
      run.total++;
    }
    return gain;
  });
  return sum(gains) > LEAST_Z * Math.sqrt(sum(gains.map((gain) => gain * gain)));
}
