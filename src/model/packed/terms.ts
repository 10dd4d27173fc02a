/** A table of terms and their numbers as a model file has it: sorted, so that a term is found with no index to build. */
import * as v from "valibot";
import { withRoom } from "../../math/arrays.js";
import { need, numbers } from "../schemas.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { Digits } from "./digits.js";

/** A term's position is its place among the words, which the n-grams follow. All strings but `words` are `Digits`. */
export interface Packed {
  /** In order, run together, and where each ends. */
  words: string;
  wordEnds: string;
  /** The n-grams, by their shorter terms and then their last words: where each shorter term's end, and the words. */
  gramEnds: string;
  lastWords: string;
  /** Where each term's cells end, and each cell's column. Without them, every term has a cell in every column. */
  rowEnds?: string;
  columns?: string;
  /** A cell below SMALL is its own value. Any other is `values[cell − SMALL]`. */
  cells: string;
  values: readonly number[];
}

/** Terms as a table has them, with the id that each position's row is read by. */
export interface Ordered {
  ids: Int32Array;
  words: string;
  wordEnds: Int32Array;
  gramEnds: Int32Array;
  lastWords: Int32Array;
}

export const PACKED: v.GenericSchema = v.strictObject({
  words: v.string(),
  wordEnds: v.string(),
  gramEnds: v.string(),
  lastWords: v.string(),
  rowEnds: v.optional(v.string()),
  columns: v.optional(v.string()),
  cells: v.string(),
  values: numbers(-1e30, 1e30),
});

export const SMALL = 64;
/** Finding a term costs about as much as unpacking this many in order. */
export const SEARCH_COST = 16;

/** Only what is read is checked, and no read can take longer than one term's row. */
export class PackedTerms {
  readonly size: number;
  readonly words: number;
  /** The last row that was read. */
  readonly columns: Int32Array;
  readonly values: Float64Array;
  private readonly packed: Packed;
  private readonly wordEnds: Digits;
  private readonly gramEnds: Digits;
  private readonly lastWords: Digits;
  private readonly rowEnds: Digits | undefined;
  private readonly cellColumns: Digits;
  private readonly cells: Digits;
  /** For each vocabulary that has asked: its terms' positions plus 2, or 0 where they have not been looked for. */
  private readonly found = new WeakMap<Vocabulary, Int32Array>();

  constructor(packed: Packed, width: number) {
    this.packed = packed;
    this.wordEnds = new Digits(packed.wordEnds);
    this.gramEnds = new Digits(packed.gramEnds);
    this.lastWords = new Digits(packed.lastWords);
    this.rowEnds = packed.rowEnds === undefined ? undefined : new Digits(packed.rowEnds);
    this.cellColumns = new Digits(packed.columns);
    this.cells = new Digits(packed.cells);
    this.words = this.wordEnds.length;
    this.size = this.words + this.lastWords.length;
    this.columns = new Int32Array(width);
    this.values = new Float64Array(width);
    need(this.rowEnds ? this.rowEnds.length === this.size : this.cells.length === this.size * width, "terms");
  }

  /** Where the table has a vocabulary's terms: `positions[id] − 2`, once `locate` has been asked about that id. */
  positionsIn(vocabulary: Vocabulary): Int32Array {
    const positions = withRoom(this.found.get(vocabulary) ?? new Int32Array(0), vocabulary.size);
    this.found.set(vocabulary, positions);
    return positions;
  }

  /** A term's position, or −1. */
  locate(vocabulary: Vocabulary, id: number, positions: Int32Array): number {
    if (positions[id] === 0) {
      const part = (own: number): number => this.locate(vocabulary, own, positions);
      const { order, left, right } = vocabulary;
      positions[id] =
        2 + (order[id] > 1 ? this.findGram(part(left[id]), part(right[id])) : this.find(vocabulary.spell(id)));
    }
    return positions[id] - 2;
  }

  /** The ids of every word and of the n-grams of up to `order` words, by position. With `grow`, unknown ones are added. */
  idsIn(vocabulary: Vocabulary, order: number, grow: boolean): Int32Array {
    const ids = new Int32Array(order > 1 ? this.size : this.words);
    const wordEnds = this.wordEnds.all();
    for (let at = 0; at < this.words; at++) {
      need(wordEnds[at] > (wordEnds[at - 1] ?? 0) && wordEnds[at] <= this.packed.words.length, "terms");
      ids[at] = vocabulary.word(this.spell(at), grow);
    }
    if (order === 1) return ids;
    const [gramEnds, lastWords] = [this.gramEnds.all(), this.lastWords.all()];
    if (grow) vocabulary.reserveGrams(lastWords.length);
    for (let gram = 0, shorter = 0; gram < lastWords.length; gram++) {
      while (gramEnds[shorter] <= gram) shorter++;
      const at = this.words + gram;
      need(shorter < at && (!grow || vocabulary.order[ids[shorter]] < order) && lastWords[gram] < this.words, "terms");
      ids[at] = vocabulary.gram(ids[shorter], ids[lastWords[gram]], grow);
    }
    return ids;
  }

  /** Reads a term's cells into `columns` and `values`, and returns how many it has. */
  read(position: number): number {
    const { rowEnds, cells, columns, values } = this;
    const width = columns.length;
    const start = rowEnds ? rowEnds.at(position - 1) : position * width;
    const length = rowEnds ? rowEnds.at(position) - start : width;
    need(length >= 0 && length <= width && start + length <= cells.length, "terms");
    for (let k = 0; k < length; k++) {
      const cell = cells.at(start + k);
      columns[k] = rowEnds ? this.cellColumns.at(start + k) : k;
      need(columns[k] < width && cell < SMALL + this.packed.values.length, "terms");
      values[k] = cell < SMALL ? cell : this.packed.values[cell - SMALL];
    }
    return length;
  }

  /** The terms, with no ids. */
  ordered(): Omit<Ordered, "ids"> {
    const [wordEnds, gramEnds, lastWords] = [this.wordEnds, this.gramEnds, this.lastWords].map((own) => own.all());
    // Every row is about to be read.
    for (const digits of [this.rowEnds, this.cellColumns, this.cells]) digits?.all();
    return { words: this.packed.words, wordEnds, gramEnds, lastWords };
  }

  /** Where a word is, or would go. */
  placeOf(word: string): number {
    return search(0, this.words, word, (at) => this.spell(at));
  }

  private spell(position: number): string {
    return this.packed.words.slice(this.wordEnds.at(position - 1), this.wordEnds.at(position));
  }

  private find(word: string): number {
    const at = this.placeOf(word);
    return at < this.words && this.spell(at) === word ? at : -1;
  }

  private findGram(shorter: number, word: number): number {
    if (shorter < 0 || word < 0) return -1;
    const { gramEnds, lastWords } = this;
    const end = Math.min(gramEnds.at(shorter), lastWords.length);
    const gram = search(gramEnds.at(shorter - 1), end, word, (at) => lastWords.at(at));
    return gram < end && lastWords.at(gram) === word ? this.words + gram : -1;
  }
}

const opened = new WeakMap<Packed, PackedTerms>();

/** A table is opened once, however often its model is compiled. */
export function packedTerms(packed: Packed, width: number): PackedTerms {
  if (opened.get(packed)?.columns.length !== width) opened.set(packed, new PackedTerms(packed, width));
  return opened.get(packed) as PackedTerms;
}

/** The first place from `low` up to `high` at which a sorted list's item is not below the wanted one. */
function search<T>(low: number, high: number, wanted: T, itemAt: (at: number) => T): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (itemAt(middle) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
