/** Finding columns that say much the same within a class, against the model's assumption that none do. */
import { range } from "../math/arrays.js";
import { entropy, sum } from "../math/logs.js";
import { type Labelled, pickRows } from "../model/block.js";
import type { Feature } from "../model/feature.js";

/** Two columns, and the share of the less varied one's entropy that they share within a class. */
export interface DependentPair {
  columns: [string, string];
  share: number;
}

/** Pairs are looked for among this many of the most informative columns, in this many rows. */
const PAIRED = { columns: 60, rows: 5000, levels: 50 };

export function dependentPairs(
  features: readonly Feature[],
  ranked: readonly number[],
  sample: Labelled,
): DependentPair[] {
  const rows = range(sample.length).filter((row) => row % Math.ceil(sample.length / PAIRED.rows) === 0);
  const { columns: cells, labels, length } = pickRows(sample, rows);
  const tabled = ranked.flatMap((j) => {
    const { name, table } = features[j];
    return table && table.grid.rows <= PAIRED.levels ? [{ name, levels: table.locate(cells, length) }] : [];
  });
  const columns = tabled.slice(0, PAIRED.columns);
  const pairs = columns.flatMap((a, i) =>
    columns.slice(i + 1).map((b) => ({
      columns: [a.name, b.name] as [string, string],
      share: sharedEntropy(a.levels, b.levels, labels.codes),
    })),
  );
  return pairs
    .filter(({ share }) => share >= 0.3)
    .sort((a, b) => b.share - a.share)
    .slice(0, 10);
}

/** I(a; b | class) ÷ the lesser of H(a | class) and H(b | class), less what independent columns would show by chance. */
function sharedEntropy(a: Int32Array, b: Int32Array, classes: ArrayLike<number>): number {
  const tallies = range(4).map(() => new Map<number, number>());
  const add = (which: number, key: number) => tallies[which].set(key, (tallies[which].get(key) ?? 0) + 1);
  for (let row = 0; row < a.length; row++) {
    if (a[row] < 0 || b[row] < 0) continue;
    const c = classes[row] * 4096;
    add(0, c);
    add(1, c + a[row]);
    add(2, c + b[row]);
    add(3, c + a[row] * 64 + b[row]);
  }
  const [none, first, second, both] = tallies.map((tally) => entropy([...tally.values()]));
  const [groups, firstLevels, secondLevels] = tallies.map(({ size }) => size);
  const chance =
    ((firstLevels - groups) * (secondLevels - groups)) / groups / (2 * Math.LN2 * sum([...tallies[0].values()]));
  const least = Math.min(first, second) - none;
  return least > 0.1 ? (first + second - both - none - chance) / least : 0;
}
