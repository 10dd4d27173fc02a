/** The texts that tuning works on, read once into lists of term ids. */
import { withRoom } from "../../math/arrays.js";
import { type Document, tally } from "../../model/terms/document.js";
import { MOST_RUNS, runsOf } from "../../model/terms/runs.js";
import type { Termed } from "../../model/terms/term-counts.js";
import type { Vocabulary } from "../../model/text/vocabulary.js";

/** One part of every text: its words, its pairs or its runs. A text has an id once, at `starts[text]` and on. */
export class Entries implements Document {
  ids = new Int32Array(1024);
  length = 0;
  readonly ends = [];
  readonly starts = [0];
  /** How often each counts. */
  times: Float64Array<ArrayBuffer> | undefined;

  constructor(repeats: boolean) {
    this.times = repeats ? new Float64Array(1024) : undefined;
  }

  reserve(more: number): void {
    this.ids = withRoom(this.ids, this.length + more);
    this.times &&= withRoom(this.times, this.length + more);
  }
}

/** The words of the cells, then their pairs, and so on. Terms that the model lacks join its vocabulary, with no count. */
export function entriesOf<Cell>(feature: Termed<Cell>, cells: readonly (Cell | null)[]): Entries[] {
  const { counts, repeats } = feature;
  const parts = Array.from({ length: counts.parts }, () => new Entries(repeats));
  for (const cell of cells) {
    const document = cell === null ? undefined : feature.read(cell, true);
    for (const [k, part] of parts.entries()) {
      if (document) {
        const [from, to] = [document.ends[k - 1] ?? 0, document.ends[k]];
        part.reserve(to - from);
        if (!part.times) for (let i = from; i < to; i++) part.ids[part.length++] = document.ids[i];
        else
          for (const [id, times] of tally(document, from, to)) {
            part.times[part.length] = times;
            part.ids[part.length++] = id;
          }
      }
      part.starts.push(part.length);
    }
  }
  counts.reserve();
  return parts;
}

/** The known runs of characters in texts, and in each of their words. */
export class RunEntries extends Entries {
  readonly words: Entries;
  readonly wordCount: number;
  /** Each word's, from `firstOf(word)` up to a −1. */
  runs = new Int32Array(1024);
  private filled = 1;
  private readonly firsts: Int32Array;
  private readonly spell: (word: number) => Document;

  /** With `only`, the other texts are left empty. */
  constructor(words: Entries, spelling: Vocabulary, runs: Vocabulary, only?: ReadonlySet<number>) {
    super(true);
    this.words = words;
    this.wordCount = spelling.size;
    this.firsts = new Int32Array(spelling.size);
    this.spell = (word) => runsOf(spelling.spell(word), runs, false);
    /** Where each run was last written. */
    const places = new Int32Array(runs.size).fill(-1);
    for (let text = 0; text + 1 < words.starts.length; text++) {
      if (!only || only.has(text)) this.tally(words.starts[text], words.starts[text + 1], places);
      this.starts.push(this.length);
    }
  }

  firstOf(word: number): number {
    this.firsts[word] ||= this.cutUp(word);
    return this.firsts[word];
  }

  private cutUp(word: number): number {
    const { ids, length } = this.spell(word);
    const first = this.filled;
    this.runs = withRoom(this.runs, first + length + 1);
    for (let k = 0; k < length; k++) if (ids[k] >= 0) this.runs[this.filled++] = ids[k];
    this.runs[this.filled++] = -1;
    return first;
  }

  private tally(from: number, to: number, places: Int32Array): void {
    for (let i = from; i < to; i++) this.firstOf(this.words.ids[i]);
    this.reserve(Math.min(places.length, (to - from) * MOST_RUNS));
    const { ids, runs, firsts, length: start } = this;
    const times = this.times as Float64Array;
    let length = start;
    for (let i = from; i < to; i++) {
      for (let k = firsts[this.words.ids[i]]; runs[k] >= 0; k++) {
        const run = runs[k];
        if (places[run] < start) {
          places[run] = length;
          ids[length++] = run;
        }
        times[places[run]]++;
      }
    }
    this.length = length;
  }
}
