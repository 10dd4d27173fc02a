/** Apache Arrow tables, read through their public shape so that the package does not depend on Arrow. */
import { Coder, type Codes } from "../../model/block.js";
import type { RawColumn } from "../../table/cells.js";

interface ArrowVector extends Iterable<unknown> {
  readonly length: number;
  readonly nullCount: number;
  readonly type: { readonly typeId: number; readonly scale?: number; readonly precision?: number };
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
const [DICTIONARY, INT, FLOAT, DECIMAL, DATE, TIMESTAMP, HALF] = [-1, 2, 3, 7, 8, 10, 0];

export function isArrow(data: object): data is ArrowTable {
  return typeof (data as ArrowTable).getChildAt === "function";
}

export function arrowColumn(table: ArrowTable, index: number): RawColumn {
  const vector = table.getChildAt(index) as ArrowVector;
  const { typeId, scale = 0, precision } = vector.type;
  if (typeId === DICTIONARY) return dictionaryColumn(vector);
  const plain = typeId === INT || (typeId === FLOAT && precision !== HALF);
  if (plain && vector.nullCount === 0) return vector.toArray() as ArrayLike<number>;
  return Array.from(vector, (cell) => {
    if (cell === null || cell === undefined) return null;
    if (typeId === DATE || typeId === TIMESTAMP) return new Date(cell as number);
    return typeId === DECIMAL
      ? Number(`${cell}e-${scale}`)
      : typeof cell === "object"
        ? (cell as ArrowVector).toArray?.()
        : cell;
  });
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
