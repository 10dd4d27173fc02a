/** From DuckDB's chunks to blocks of clean columns. */
import { type Block, Coder, type Column, isCoded } from "../../model/block.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import type { Cells, Typed } from "../sql/view.js";
import type { Chunk } from "./chunk.js";
import { hashOf, Interner, type Keys, SHORT_BYTES } from "./interner.js";

interface Wanted extends Typed {
  rule: ColumnRule;
  /** The column's cells in the preview. */
  shown?: Cells;
  /** It is text under a bare cast, which takes `NAN` for a number. */
  bare?: boolean;
  /** Gathers a column of levels as the table spells them. */
  spellings?: Set<string | null>;
}

export interface BlockReader {
  /** The columns that a chunk must have, as SQL. */
  selected: string[];
  read(chunk: Chunk): Block;
}

/** `short` is what short levels are recognised by. */
export function blockReader(columns: readonly Wanted[], short: Keys): BlockReader {
  const selected = columns.length === 0 ? ["1"] : [];
  const readers = columns.map((column) => columnReader(column, selected, short));
  return { selected, read: (chunk) => ({ length: chunk.length, columns: readers.map((read) => read(chunk)) }) };
}

/** Adds what it needs to `selected`. */
function columnReader(
  { rule, sql, type, shown, bare, spellings }: Wanted,
  selected: string[],
  short: Keys,
): (chunk: Chunk) => Column {
  const [column, reader] = [selected.push(sql) - 1, new CellReader(rule)];
  if (rule.type === "date") return (chunk) => chunk.numbers(column);
  const refuse = (): never => {
    throw reader.refusal(NaN, {});
  };
  if (type === "number") return (chunk) => reader.column(chunk.numbers(column, bare ? refuse : undefined), () => ({}));
  if (rule.type === "text") return (chunk) => reader.column(chunk.strings(column), () => ({}));
  const long = !!shown && isCoded(shown) && shown.levels.some((level) => Buffer.byteLength(level) > SHORT_BYTES);
  const keys = long ? "long" : short;
  if (keys !== "bytes") selected.push(hashOf(sql, keys));
  let coder = new Coder();
  const codeOf = (text: string | null): number => {
    spellings?.add(text);
    return coder.code(reader.string(text));
  };
  const fresh = (): Interner => new Interner(codeOf, keys);
  let interner = fresh();
  return (chunk) => {
    if (Math.max(interner.size, coder.levels.length) > Interner.MOST) [coder, interner] = [new Coder(), fresh()];
    return { codes: chunk.interned(column, interner), levels: coder.levels };
  };
}
