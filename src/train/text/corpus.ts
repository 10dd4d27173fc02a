/** The texts that tuning works on, read once into lists of term ids. */
import { withRoom } from "../../math/arrays.js";
import { type Document, tally } from "../../model/terms/document.js";
import { runsOf } from "../../model/terms/runs.js";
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
  private readonly byWord = new Map<number, Int32Array>();
  private readonly spell: (word: number) => Document;

  /** With `only`, the other texts are left empty. */
  constructor(words: Entries, spelling: Vocabulary, runs: Vocabulary, only?: ReadonlySet<number>) {
    super(true);
    this.words = words;
    this.spell = (word) => runsOf(spelling.spell(word), runs, false);
    /** Where each run was last written. */
    const places = new Int32Array(runs.size).fill(-1);
    for (let text = 0; text + 1 < words.starts.length; text++) {
      const end = words.starts[!only || only.has(text) ? text + 1 : text];
      for (let i = words.starts[text]; i < end; i++) this.tally(this.of(words.ids[i]), places, this.starts[text]);
      this.starts.push(this.length);
    }
  }

  of(word: number): Int32Array {
    let own = this.byWord.get(word);
    if (!own) {
      const { ids, length } = this.spell(word);
      own = ids.slice(0, length);
      this.byWord.set(word, own);
    }
    return own;
  }

  private tally(runs: Int32Array, places: Int32Array, start: number): void {
    this.reserve(runs.length);
    const [ids, times] = [this.ids, this.times as Float64Array];
    for (let k = 0; k < runs.length; k++) {
      const run = runs[k];
      if (run < 0) continue;
      if (places[run] < start) {
        places[run] = this.length;
        ids[this.length++] = run;
      }
      times[places[run]]++;
    }
  }
}
