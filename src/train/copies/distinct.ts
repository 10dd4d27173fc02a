/** A sample's different rows, in an order that depends neither on the order of rows and columns, nor on units or spellings. */
import { range } from "../../math/arrays.js";
import { seededRandom, shuffle } from "../../math/random.js";
import { type Column, isCoded, type Labelled, pick, pickRows } from "../../model/block.js";
import { keyOfCell } from "./fingerprints.js";

export interface Distinct {
  /** Each has the weight of all the lines that it stands for. Each class has one spelling. */
  rows: Labelled & { weights: Float64Array };
  lines: Float64Array;
  /** For each cell of a column, its number, or the rank from 0 of its level or text, or Infinity if it is missing. */
  keys(column: number): Float64Array;
  /** How many classes have a row with these cells. */
  labelled: Int32Array;
}

function ranksOf(names: readonly string[]): number[] {
  const ranks = new Map([...new Set(names)].sort().map((name, rank) => [name, rank]));
  return names.map((name) => ranks.get(name) as number);
}

function keysOf(column: Column, spelling: (level: string) => string): Float64Array {
  const keys = new Float64Array(isCoded(column) ? column.codes.length : column.length).fill(Infinity);
  if (isCoded(column)) {
    const { codes, levels } = column;
    const byCode = new Float64Array(levels.length);
    for (let i = 0; i < keys.length; i++) if (codes[i] >= 0) byCode[codes[i]] = 1;
    const used = range(levels.length).filter((code) => byCode[code]);
    for (const [i, rank] of ranksOf(used.map((code) => spelling(levels[code]))).entries()) byCode[used[i]] = rank;
    for (let i = 0; i < keys.length; i++) if (codes[i] >= 0) keys[i] = byCode[codes[i]];
  } else if (column instanceof Float64Array) {
    for (let i = 0; i < keys.length; i++) if (!Number.isNaN(column[i])) keys[i] = column[i];
  } else {
    const present = range(keys.length).filter((i) => column[i] !== null);
    for (const [k, rank] of ranksOf(present.map((i) => keyOfCell(column[i] ?? ""))).entries()) keys[present[k]] = rank;
  }
  return keys;
}

export function distinctRows(
  sample: Labelled,
  names: readonly string[],
  spelling: (level: string) => string,
  seed: number,
): Distinct {
  const keys = sample.columns.map((column) => keysOf(column, spelling));
  const classes = keysOf(sample.labels, spelling);
  const ranks = ranksOf(names.map((name) => name.toLowerCase()));
  const byName = range(keys.length)
    .sort((a, b) => ranks[a] - ranks[b])
    .map((j) => keys[j]);
  const byCells = (a: number, b: number): number => {
    for (let j = 0; j < byName.length; j++)
      if (byName[j][a] !== byName[j][b]) return byName[j][a] < byName[j][b] ? -1 : 1;
    return 0;
  };
  const groups: { row: number; lines: number; weight: number; alike: { count: number } }[] = [];
  for (const row of range(sample.length).sort((a, b) => byCells(a, b) || classes[a] - classes[b])) {
    const last = groups.at(-1);
    const first = !last || byCells(last.row, row) !== 0;
    if (first || classes[last.row] !== classes[row]) {
      const alike = first ? { count: 0 } : last.alike;
      alike.count++;
      groups.push({ row, lines: 0, weight: 0, alike });
    }
    groups[groups.length - 1].lines++;
    groups[groups.length - 1].weight += sample.weights?.[row] ?? 1;
  }
  const chosen = shuffle(groups, seededRandom(seed)).map(({ row }) => row);
  const levels: string[] = [];
  for (const row of chosen) levels[classes[row]] ??= sample.labels.levels[sample.labels.codes[row]];
  return {
    rows: {
      ...pickRows(sample, chosen),
      labels: { codes: new Int32Array(pick(classes, chosen)), levels },
      weights: new Float64Array(groups.map(({ weight }) => weight)),
    },
    lines: new Float64Array(groups.map(({ lines }) => lines)),
    keys: (j) => pick(keys[j], chosen),
    labelled: new Int32Array(groups.map(({ alike }) => alike.count)),
  };
}
