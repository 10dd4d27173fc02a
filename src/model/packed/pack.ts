/** Packing a table of terms. Equal tables give the same text, however they came about. */
import { STRETCH, withRoom } from "../../math/arrays.js";
import { Coder } from "../block.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { ALPHABET } from "./digits.js";
import { type Ordered, type Packed, SMALL } from "./terms.js";

/** Writes a term's number for each column into `row`, which is all zeros, and lists those columns. Returns how many. */
export type RowReader = (id: number, row: Float64Array, columns: Int32Array) => number;

/** With up to this many columns, a cell for each takes less room than saying which a term has. */
const FEW_COLUMNS = 3;

/** The `wanted` terms, and those that they are built from. */
export function pack(vocabulary: Vocabulary, wanted: Uint8Array, width: number, read: RowReader): Packed {
  return packInOrder(inOrder(vocabulary, vocabulary.withParts(wanted)), width, read);
}

export function packInOrder(
  { ids, words, wordEnds, gramEnds, lastWords }: Ordered,
  width: number,
  read: RowReader,
): Packed {
  const dense = width <= FEW_COLUMNS;
  const [row, own, large] = [new Float64Array(width), new Int32Array(width), new Coder<number>()];
  const rowEnds = new Int32Array(dense ? 0 : ids.length);
  let cells = new Int32Array(dense ? ids.length * width : ids.length);
  let columns = new Int32Array(rowEnds.length);
  let filled = 0;
  const writeRow = (position: number): void => {
    const length = read(ids[position], row, own);
    if (!dense) {
      if (length > 1) own.subarray(0, length).sort();
      cells = withRoom(cells, filled + length);
      columns = withRoom(columns, filled + length);
      rowEnds[position] = filled + length;
    }
    for (let k = 0; k < (dense ? width : length); k++, filled++) {
      const column = dense ? k : own[k];
      const value = row[column];
      row[column] = 0;
      cells[filled] = (value & (SMALL - 1)) === value ? value : SMALL + large.code(value);
      if (!dense) columns[filled] = column;
    }
  };
  for (let position = 0; position < ids.length; position++) writeRow(position);
  return {
    words,
    wordEnds: digitsOf(wordEnds),
    gramEnds: digitsOf(gramEnds),
    lastWords: digitsOf(lastWords),
    ...(!dense && { rowEnds: digitsOf(rowEnds), columns: digitsOf(columns.subarray(0, filled)) }),
    cells: digitsOf(cells.subarray(0, filled)),
    values: large.levels,
  };
}

const CODES = new TextEncoder().encode(ALPHABET);

/** Long loops are cut into stretches, since they mostly run once, and only a function that returns gets compiled well. */
function digitsOf(numbers: Int32Array): string {
  let bits = 1;
  for (let from = 0; from < numbers.length; from += STRETCH) bits |= bitsIn(numbers.subarray(from, from + STRETCH));
  const width = Math.ceil((32 - Math.clz32(bits)) / 6);
  const bytes = new Uint8Array(1 + width * numbers.length);
  bytes[0] = CODES[width];
  for (let from = 0; from < numbers.length; from += STRETCH)
    for (let place = 0; place < width; place++)
      writeDigit(numbers.subarray(from, from + STRETCH), 6 * place, bytes, (from + 1) * width - place, width);
  return new TextDecoder().decode(bytes);
}

function bitsIn(numbers: Int32Array): number {
  let bits = 0;
  for (let i = 0; i < numbers.length; i++) bits |= numbers[i];
  return bits;
}

function writeDigit(numbers: Int32Array, shift: number, bytes: Uint8Array, first: number, step: number): void {
  for (let i = 0, at = first; i < numbers.length; i++, at += step) bytes[at] = CODES[(numbers[i] >> shift) & 63];
}

/** The words, then each longer order of n-grams by its parts' positions, with the id of the term at each position. */
function inOrder(vocabulary: Vocabulary, kept: Uint8Array): Ordered {
  const { size, order, left, right } = vocabulary;
  const words: string[] = [];
  let total = 0;
  for (let id = 0; id < size; id++) {
    total += kept[id];
    if (kept[id] && order[id] === 1) words.push(vocabulary.spell(id));
  }
  words.sort();
  const [ids, position, wordEnds] = [total, size, words.length].map((length) => new Int32Array(length));
  for (let at = 0, end = 0; at < words.length; at++) {
    ids[at] = vocabulary.word(words[at], false);
    position[ids[at]] = at;
    wordEnds[at] = end += words[at].length;
  }

  const lastWords = new Int32Array(total - words.length);
  let gramEnds: Int32Array = new Int32Array(0);
  for (let n = 2, placed = words.length; placed < total; n++) {
    let length = 0;
    for (let id = 0; id < size; id++) if (kept[id] && order[id] === n) ids[placed + length++] = id;
    const grams = ids.subarray(placed, placed + length);
    const [byWord] = sortedBy(grams, right, position, new Int32Array(words.length), new Int32Array(length));
    const [, ends] = sortedBy(byWord, left, position, new Int32Array(placed), grams);
    gramEnds = ends.map((end, shorter) => gramEnds[shorter] ?? placed - words.length + end);
    for (const id of grams) {
      lastWords[placed - words.length] = position[right[id]];
      position[id] = placed++;
    }
  }
  return { ids, words: words.join(""), wordEnds, gramEnds, lastWords };
}

/** A stable counting sort of n-grams by the position of one of their parts. It also gives where each position's end. */
function sortedBy(grams: Int32Array, part: Int32Array, position: Int32Array, ends: Int32Array, sorted: Int32Array) {
  const keys = new Int32Array(grams.length);
  for (let i = 0; i < keys.length; i++) keys[i] = position[part[grams[i]]];
  for (let i = 0; i < keys.length; i++) ends[keys[i]]++;
  for (let key = 0, start = 0; key < ends.length; key++) {
    const count = ends[key];
    ends[key] = start;
    start += count;
  }
  for (let i = 0; i < keys.length; i++) sorted[ends[keys[i]]++] = grams[i];
  return [sorted, ends];
}
