import { range } from "../../math/arrays.js";
import { exceeds, plus } from "../../math/rounding.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { type Document, tally } from "./document.js";
import { TermGrid } from "./term-grid.js";

/** The terms that are counted. */
interface TermSet {
  readonly size: number;
  /** How many words each term has. Absent if all have one. */
  readonly order?: Uint8Array;
}

/** A part is the words, or the pairs, and so on. This is how many give evidence, and their occurrences in each class. */
export interface PartSize {
  terms: number;
  occurrences: number[];
}

/** A feature whose cells are documents. */
export interface Termed<Cell = never> {
  readonly counts: TermCounts;
  /** Whether a term can count more than once in a document. */
  readonly repeats: boolean;
  /** The result is only valid until the next call. With `grow`, unknown terms join the vocabulary. */
  read(cell: Cell, grow: boolean): Document;
  /** Present if its terms are words, each counted once in a text. */
  readonly spelled?: Spelled;
}

export interface Spelled {
  /** `sequence` has the last text's terms in order, with repeats and unknown ones. */
  reader(): { vocabulary: Vocabulary; sequence: Document };
  runs(): { vocabulary: Vocabulary; counts: TermCounts };
}

/** How many documents each class has, and how often it has each term. */
export class TermCounts {
  grid = new TermGrid(0);
  documents: number[] = [];
  /** A term with a smaller total gives no evidence. */
  readonly least: number;
  readonly parts: number;
  /** Whether some counts are not in the grid yet, so that sizes can only be corrected, and not measured. */
  partial = false;
  private readonly set: TermSet;
  private sized: PartSize[] | undefined;
  private corrections = 0;

  constructor(set: TermSet, parts: number, least: number) {
    this.set = set;
    this.parts = parts;
    this.least = least;
  }

  /** Makes a row for every term. */
  reserve(): void {
    this.grid.reserve(this.set.size);
  }

  /** The same terms and classes, with nothing counted. */
  blank(): TermCounts {
    const blank = new TermCounts(this.set, this.parts, this.least);
    blank.reclass(this.documents.map(() => -1));
    return blank;
  }

  /** With `split`, one for each part. Otherwise one for all the terms. */
  sizes(split: boolean): PartSize[] {
    if (!this.sized) {
      this.reserve();
      this.sized = range(this.parts).map(() => ({ terms: 0, occurrences: this.documents.map(() => 0) }));
      for (let id = 0; id < this.set.size; id++) this.measure(this.sized, id, 1);
    }
    this.corrections = 0;
    const sizes = range(split ? this.parts : 1).map(() => ({ terms: 0, occurrences: this.documents.map(() => 0) }));
    for (const [part, { terms, occurrences }] of this.sized.entries()) {
      const size = sizes[split ? part : 0];
      size.terms += terms;
      for (const [c, count] of occurrences.entries()) size.occurrences[c] += Math.max(0, count);
    }
    return sizes;
  }

  /** Takes the sizes of counts that are not in the grid yet. */
  assume(documents: readonly number[], sizes: PartSize[]): void {
    [this.documents, this.sized, this.partial] = [[...documents], sizes, true];
  }

  partOf(id: number): number {
    return this.set.order ? this.set.order[id] - 1 : 0;
  }

  /** 1 for each term that has a count. */
  counted(): Uint8Array {
    const counted = new Uint8Array(this.set.size);
    for (let id = 0; id < this.grid.terms; id++) if (this.grid.total(id) > 0) counted[id] = 1;
    return counted;
  }

  count(document: Document, c: number, weight: number): void {
    this.reserve();
    this.documents[c] += weight;
    const ids = this.keepsSizes(document.length) ? [...tally(document).keys()] : undefined;
    if (ids) this.correct(ids, -1);
    this.grid.count(document, c, weight);
    if (ids) this.correct(ids, 1);
  }

  reclass(order: readonly number[]): void {
    this.grid = this.grid.reclassed(order);
    this.documents = order.map((old) => this.documents[old] ?? 0);
    this.sized = undefined;
  }

  /** `ids` has each of the other's terms' id here, or −1 to pass over it. Without it, the ids are the same. */
  add(other: TermCounts, classOf: readonly number[], sign: number, ids?: Int32Array): void {
    const { grid, documents } = this;
    this.reserve();
    for (const [c, count] of other.documents.entries())
      documents[classOf[c]] = plus(documents[classOf[c]], sign * count);
    const changed = this.keepsSizes(other.grid.terms)
      ? [...(ids ?? range(other.grid.terms))].filter((id) => id >= 0)
      : [];
    const add = (id: number, c: number, count: number): void => {
      const at = grid.cellOf(ids ? ids[id] : id, classOf[c]);
      grid.cells[at] = plus(grid.cells[at], sign * count);
    };
    this.correct(changed, -1);
    for (let id = 0; id < other.grid.terms; id++) if (!ids || ids[id] >= 0) other.grid.each(id, add);
    this.correct(changed, 1);
  }

  coversDocuments(other: TermCounts, classOf: readonly number[]): boolean {
    return other.documents.every((count, c) => !exceeds(count, this.documents[classOf[c]]));
  }

  covers(other: TermCounts, classOf: readonly number[], ids?: Int32Array): boolean {
    let covered = this.coversDocuments(other, classOf);
    const check = (id: number, c: number, count: number): void => {
      if (exceeds(count, this.grid.get(ids ? ids[id] : id, classOf[c]))) covered = false;
    };
    for (let id = 0; id < other.grid.terms && covered; id++) other.grid.each(id, check);
    return covered;
  }

  /** The documents of each class, then for each class a list of (gap since the last term's position, count). */
  save(ids: ArrayLike<number>): number[][] {
    const { grid, documents } = this;
    this.reserve();
    const lists = documents.map((): number[] => []);
    const last = documents.map(() => -1);
    let position = 0;
    const write = (_: number, c: number, count: number): void => {
      lists[c].push(position - last[c], count);
      last[c] = position;
    };
    for (; position < ids.length; position++) grid.each(ids[position], write);
    return [[...documents], ...lists];
  }

  /** `once` means that no term can have been counted more often than its class's documents. */
  load([documents, ...lists]: readonly (readonly number[])[], once: boolean): boolean {
    const { grid } = this;
    if (documents?.length !== this.documents.length || lists.length !== documents.length) return false;
    this.reserve();
    this.documents = [...documents];
    return lists.every((list, c) => {
      for (let at = 0, id = -1; at < list.length; at += 2) {
        id += list[at];
        const count = list[at + 1];
        if (!(Number.isInteger(id) && list[at] > 0 && id < grid.terms && count > 0)) return false;
        if (once && exceeds(count, documents[c])) return false;
        const cell = grid.cellOf(id, c);
        grid.cells[cell] = count;
      }
      return documents[c] >= 0;
    });
  }

  /**
   * Sizes are corrected through small changes, so that learning and predicting can take turns however large the model.
   * Once that has cost about as much as measuring again would, they are dropped.
   */
  private keepsSizes(changed: number): boolean {
    this.corrections += changed;
    if (8 * this.corrections > this.set.size && !this.partial) this.sized = undefined;
    return this.sized !== undefined;
  }

  private correct(ids: readonly number[], sign: number): void {
    for (const id of ids) this.measure(this.sized as PartSize[], id, sign);
  }

  private measure(sizes: PartSize[], id: number, sign: number): void {
    const { grid } = this;
    if (grid.total(id) < this.least) return;
    const size = sizes[this.partOf(id)];
    size.terms += sign;
    for (let start = grid.startOf(id), at = start, end = grid.endOf(id); at < end; at++)
      size.occurrences[grid.classAt(at, start)] += sign * grid.cells[at];
  }
}
