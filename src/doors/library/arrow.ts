/** Apache Arrow tables, read through their public shape so that the package does not depend on Arrow. */
import { Coder, type Codes, coded } from "../../model/block.js";
import type { RawColumn } from "../../table/cells.js";

interface ArrowType {
  readonly typeId: number;
  readonly scale?: number;
  readonly precision?: number;
  readonly bitWidth?: number;
  /** The type of a dictionary's values. */
  readonly dictionary?: ArrowType;
}

interface ArrowVector extends Iterable<unknown> {
  readonly length: number;
  readonly nullCount: number;
  readonly type: ArrowType;
  readonly data: readonly {
    length: number;
    values: unknown;
    dictionary?: Iterable<unknown>;
    getValid(row: number): boolean;
  }[];
  toArray(): unknown;
}

export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  getChildAt(index: number): unknown;
}

// From Arrow's `Type` and `Precision` enums.
const [DICTIONARY, INT, FLOAT, UTF8, DECIMAL, DATE, TIMESTAMP, LARGE_UTF8] = [-1, 2, 3, 5, 7, 8, 10, 20];
const [SINGLE, DOUBLE] = [1, 2];

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export function isArrow(data: object): data is ArrowTable {
  return typeof (data as ArrowTable).getChildAt === "function";
}

export function arrowColumn(table: ArrowTable, index: number): RawColumn {
  const vector = table.getChildAt(index) as ArrowVector;
  const { typeId, precision, dictionary } = vector.type;
  if (typeId === DICTIONARY && [UTF8, LARGE_UTF8].includes(dictionary?.typeId ?? UTF8)) return dictionaryColumn(vector);
  if (typeId === FLOAT && precision === SINGLE && vector.nullCount === 0)
    return new Float64Array(vector.toArray() as Float32Array).map(asPrinted);
  const plain = typeId === INT || (typeId === FLOAT && precision === DOUBLE);
  const cells =
    plain && vector.nullCount === 0
      ? (vector.toArray() as ArrayLike<unknown>)
      : Array.from(vector, reader(dictionary ?? vector.type));
  // Whole numbers that a double cannot hold are names, whose digits all matter.
  const wide = (dictionary ?? vector.type).bitWidth === 64 && (dictionary ?? vector.type).typeId === INT;
  const long = wide && Array.prototype.some.call(cells, (cell) => !Number.isSafeInteger(Number(cell)));
  return long ? coded(Array.from(cells, (cell) => (cell === null ? null : String(cell)))) : cells;
}

function reader({ typeId, scale = 0, precision }: ArrowType): (cell: unknown) => unknown {
  return (cell) => {
    if (cell === null || cell === undefined) return null;
    if (typeId === DATE || typeId === TIMESTAMP) return new Date(cell as number);
    if (typeId === DECIMAL) return Number(`${cell}e-${scale}`);
    if (typeId === FLOAT && precision === SINGLE) return asPrinted(cell as number);
    return typeof cell === "object" ? (cell as ArrowVector).toArray?.() : cell;
  };
}

/** A float as the shortest decimal that gives it, which is what a CSV of the same table has: 0.1, not 0.10000000149. */
function asPrinted(x: number): number {
  const places = 6 - Math.ceil(Math.log10(Math.abs(x)));
  for (let more = 0; more < 4 && Number.isFinite(places); more++) {
    const scale = POWERS_OF_TEN[places + more];
    const rounded = scale ? Math.round(x * scale) / scale : Number(x.toPrecision(6 + more));
    if (Math.fround(rounded) === x) return rounded;
  }
  return x;
}

function dictionaryColumn({ length, data, nullCount }: ArrowVector): RawColumn {
  const coder = new Coder();
  const codes = new Int32Array(length);
  const dictionaries = new Map<unknown, Int32Array>();
  let at = 0;
  for (const chunk of data) {
    const own =
      dictionaries.get(chunk.dictionary) ??
      Int32Array.from(chunk.dictionary ?? [], (level) => coder.code(level === null ? null : String(level)));
    dictionaries.set(chunk.dictionary, own);
    const keys = chunk.values as Codes;
    for (let i = 0; i < chunk.length; i++) codes[at++] = nullCount > 0 && !chunk.getValid(i) ? -1 : own[keys[i]];
  }
  return { codes, levels: coder.levels };
}
