import { exceeds, plus } from "../feature.js";
import { ClassTerms } from "./class-terms.js";
import type { Document } from "./document.js";

/** The counts arranged by term: term t has `counts[p]` in `classes[p]`, for p from `starts[t]` up to `starts[t + 1]`. */
export interface Postings {
  starts: Int32Array;
  classes: Uint16Array;
  counts: Float64Array;
  totals: Float64Array;
}

/** How often each class has each term. Only pairs that occur take memory, however many classes there are. */
export class TermCounts {
  private byClass: ClassTerms[] = [];
  private arranged: Postings | undefined;

  get documents(): number[] {
    return this.byClass.map(({ documents }) => documents);
  }

  get(id: number, c: number): number {
    return id < 0 ? 0 : this.byClass[c].get(id);
  }

  count(document: Document, c: number, weight: number): void {
    this.byClass[c].count(document, weight);
    this.arranged = undefined;
  }

  reclass(order: readonly number[]): void {
    this.byClass = order.map((old) => this.byClass[old] ?? new ClassTerms());
    this.arranged = undefined;
  }

  /** `idOf` gives −1 for a term to pass over. */
  add(other: TermCounts, idOf: (id: number) => number, classOf: readonly number[], sign: number): void {
    other.byClass.forEach((theirs, c) => {
      const ours = this.byClass[classOf[c]];
      ours.documents = plus(ours.documents, sign * theirs.documents);
      theirs.each((id, count) => {
        if (idOf(id) >= 0) ours.add(idOf(id), sign * count);
      });
    });
    this.arranged = undefined;
  }

  /** Without `idOf`, only the documents are compared. */
  covers(other: TermCounts, classOf: readonly number[], idOf?: (id: number) => number): boolean {
    return other.byClass.every((theirs, c) => {
      let covered = !exceeds(theirs.documents, this.byClass[classOf[c]].documents);
      if (idOf)
        theirs.each((id, count) => {
          if (exceeds(count, this.get(idOf(id), classOf[c]))) covered = false;
        });
      return covered;
    });
  }

  postings(size: number): Postings {
    if (this.arranged?.totals.length === size) return this.arranged;
    const starts = new Int32Array(size + 2);
    const totals = new Float64Array(size);
    for (const terms of this.byClass) terms.each((id) => starts[id + 2]++);
    for (let id = 0; id < size; id++) starts[id + 2] += starts[id + 1];
    const classes = new Uint16Array(starts[size + 1]);
    const counts = new Float64Array(classes.length);
    this.byClass.forEach((terms, c) => {
      terms.each((id, count) => {
        const at = starts[id + 1]++;
        classes[at] = c;
        counts[at] = count;
        totals[id] += count;
      });
    });
    this.arranged = { starts, classes, counts, totals };
    return this.arranged;
  }

  /** The documents of each class, then for each class a list of (gap since the last term's position, count). */
  save(ids: ArrayLike<number>, size: number): number[][] {
    const { starts, classes, counts } = this.postings(size);
    const lists = this.byClass.map((): number[] => []);
    const last = lists.map(() => -1);
    for (let position = 0; position < ids.length; position++) {
      for (let at = starts[ids[position]]; at < starts[ids[position] + 1]; at++) {
        lists[classes[at]].push(position - last[classes[at]], counts[at]);
        last[classes[at]] = position;
      }
    }
    return [this.documents, ...lists];
  }

  /** `once` means that no term can have been counted more often than its class's documents. */
  load([documents, ...lists]: readonly (readonly number[])[], size: number, once: boolean): boolean {
    if (documents?.length !== this.byClass.length || lists.length !== documents.length) return false;
    return lists.every((list, c) => {
      this.byClass[c].documents = documents[c];
      for (let at = 0, id = -1; at < list.length; at += 2) {
        id += list[at];
        const count = list[at + 1];
        if (!(Number.isInteger(id) && list[at] > 0 && id < size && count > 0)) return false;
        if (once && exceeds(count, documents[c])) return false;
        this.byClass[c].add(id, count);
      }
      return documents[c] >= 0;
    });
  }
}
