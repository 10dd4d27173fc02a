/** Every source of data, from one typed-in row to a cluster, reaches the model as blocks of clean columns. */
import { joined, range } from "../math/arrays.js";

export type Codes = Int32Array | Int16Array | Int8Array | Uint32Array | Uint16Array | Uint8Array;

/** Row i has the level `levels[codes[i]]`. A negative code is a missing value. */
export interface Coded {
  readonly codes: Codes;
  readonly levels: readonly string[];
}

/** A vector of counts, in full or as its non-zero entries. */
export type CountVector = ArrayLike<number> | { indices: ArrayLike<number>; values: ArrayLike<number> };

/** Numbers use NaN for a missing value; texts and vectors use null. */
export interface Columns {
  level: Coded;
  number: Float64Array;
  text: readonly (string | null)[];
  vector: readonly (CountVector | null)[];
}

export type Column = Columns[keyof Columns];

export interface Block {
  readonly length: number;
  /** One for each column that the model reads, in its order. */
  readonly columns: readonly Column[];
}

export interface Labelled extends Block {
  readonly labels: Coded;
  /** How many rows each row stands for. Absent means 1. */
  readonly weights?: Float64Array;
  /** Where the rows are in their table, from 0: each one's place, or the first's if they follow on. */
  readonly positions: Float64Array | number;
}

export function positionOf({ positions }: Labelled, row: number): number {
  return typeof positions === "number" ? positions + row : positions[row];
}

function positionsOf(block: Labelled, rows: readonly number[]): Float64Array {
  const positions = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) positions[i] = positionOf(block, rows[i]);
  return positions;
}

/** The class of each row of a block, as an index into the model's classes. */
export interface Rows {
  readonly length: number;
  readonly classes: Int32Array;
  readonly classCount: number;
  readonly weights?: Float64Array;
}

export function partOfRows(rows: Rows, from: number, most: number): Rows {
  if (rows.length <= most) return rows;
  const length = Math.min(most, rows.length - from);
  return {
    length,
    classes: rows.classes.subarray(from),
    classCount: rows.classCount,
    weights: rows.weights?.subarray(from),
  };
}

export function isCoded(column: object): column is Coded {
  return "codes" in column;
}

/** Codes values in order of first appearance. */
export class Coder<Level = string> {
  readonly levels: Level[] = [];
  private readonly known = new Map<Level, number>();

  code(level: Level | null): number {
    if (level === null) return -1;
    let code = this.known.get(level);
    if (code === undefined) {
      code = this.levels.push(level) - 1;
      this.known.set(level, code);
    }
    return code;
  }
}

export function coded<Level = string>(values: ArrayLike<Level | null>): { codes: Codes; levels: Level[] } {
  const coder = new Coder<Level>();
  const codes = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) codes[i] = coder.code(values[i]);
  return { codes, levels: coder.levels };
}

/** Replaces each code by `replacements[code]`, keeping missing values missing. */
export function recode(codes: Codes, replacements: ArrayLike<number>): Int32Array {
  const result = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) result[i] = codes[i] < 0 ? -1 : replacements[codes[i]];
  return result;
}

export function cellOf(column: Column, row: number): string | number | CountVector | null {
  if (isCoded(column)) return column.codes[row] < 0 ? null : column.levels[column.codes[row]];
  return Number.isNaN(column[row]) ? null : column[row];
}

export function pick<C extends Column>(column: C, rows: readonly number[]): C;
export function pick(column: Column, rows: readonly number[]): Column {
  if (isCoded(column)) {
    const codes = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) codes[i] = column.codes[rows[i]];
    return { codes, levels: column.levels };
  }
  if (!(column instanceof Float64Array)) return rows.map((row) => column[row]) as Column;
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]];
  return values;
}

export function pickRows(block: Labelled, rows: readonly number[]): Labelled {
  return {
    length: rows.length,
    columns: block.columns.map((column) => pick(column, rows)),
    labels: pick(block.labels, rows),
    weights: block.weights && pick(block.weights, rows),
    positions: positionsOf(block, rows),
  };
}

export function filterRows(block: Labelled, keep: (row: number) => boolean): Labelled {
  const rows: number[] = [];
  for (let row = 0; row < block.length; row++) if (keep(row)) rows.push(row);
  return rows.length === block.length ? block : pickRows(block, rows);
}

function join<C extends Column>(parts: readonly C[]): C;
function join(parts: readonly Column[]): Column {
  if (parts[0] instanceof Float64Array) return joined(Float64Array, parts as Float64Array[]);
  if (!isCoded(parts[0])) return (parts as Columns["text"][]).flat();
  const coder = new Coder();
  const recoded = ({ codes, levels }: Coded): Int32Array => {
    const known = new Int32Array(levels.length).fill(-1);
    for (let i = 0; i < codes.length; i++) if (known[codes[i]] < 0) known[codes[i]] = coder.code(levels[codes[i]]);
    return recode(codes, known);
  };
  return { codes: joined(Int32Array, (parts as Coded[]).map(recoded)), levels: coder.levels };
}

/** One block with the rows of all of them. There must be at least one. */
export function joinRows(blocks: readonly Labelled[]): Labelled {
  if (blocks.length === 1) return blocks[0];
  return {
    length: blocks.reduce((length, block) => length + block.length, 0),
    columns: blocks[0].columns.map((_, j) => join(blocks.map((block) => block.columns[j]))),
    labels: join(blocks.map((block) => block.labels)),
    weights: blocks[0].weights && join(blocks.map((block) => block.weights as Float64Array)),
    positions: join(blocks.map((block) => positionsOf(block, range(block.length)))),
  };
}
