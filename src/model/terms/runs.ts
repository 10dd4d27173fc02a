/**
 * The runs of characters in words, as a multinomial of their own. A run's count is the sum of its words' counts,
 * so runs are never saved or counted from texts: they are worked out from the words.
 */
import { range, withRoom } from "../../math/arrays.js";
import { checkLimit } from "../limits.js";
import { Spellings } from "../text/spellings.js";
import { Vocabulary } from "../text/vocabulary.js";
import type { Document } from "./document.js";
import { TermCounts } from "./term-counts.js";
import type { TermGrid } from "./term-grid.js";

const SHORTEST = 2;
const LONGEST = 4;
/** The rest of a longer word is not cut up. */
const MOST_LETTERS = 30;
/** No word has more. */
export const MOST_RUNS: number = (LONGEST - SHORTEST + 1) * (MOST_LETTERS + 1);

const spellings = new Spellings();
const runs = { ids: new Int32Array(256), length: 0, ends: [0] };

/** The runs of a word that has a space at each end. The result is only valid until the next call. */
export function runsOf(word: string, vocabulary: Vocabulary, grow: boolean): Document {
  const padded = ` ${word.slice(0, MOST_LETTERS)} `;
  spellings.clear(vocabulary.seed);
  spellings.reserve(LONGEST * LONGEST * padded.length);
  for (let start = 0; start + SHORTEST <= padded.length; start++) {
    for (let length = SHORTEST; length <= LONGEST && start + length <= padded.length; length++) {
      for (let i = 0; i < length; i++) spellings.units[spellings.filled + i] = padded.charCodeAt(start + i);
      spellings.close(length);
    }
  }
  runs.ids = withRoom(runs.ids, spellings.count);
  runs.length = runs.ends[0] = spellings.count;
  vocabulary.findAll(spellings, runs.ids, grow);
  return runs;
}

export class Runs {
  readonly vocabulary = new Vocabulary();
  readonly counts = new TermCounts(this.vocabulary, 1, Number.MIN_VALUE);
  private readonly words: Vocabulary;
  /** What has been counted of words since their runs were: a word, a class and a weight, and so on. */
  private readonly owed: number[] = [];

  constructor(words: Vocabulary, grid: TermGrid, classes: number, name: string) {
    this.words = words;
    this.counts.reclass(range(classes).fill(-1));
    let [document, cells] = [runs as Document, 0];
    const count = (_: number, c: number, weight: number): void => {
      cells += document.length;
      this.counts.count(document, c, weight);
    };
    for (let id = 0; id < grid.terms; id++) {
      if (words.order[id] > 1 || grid.total(id) === 0) continue;
      document = runsOf(words.spell(id), this.vocabulary, true);
      grid.each(id, count);
      checkLimit("tableCells", cells, name);
    }
  }

  /** Notes a text's words for later. Returns false once working all the runs out afresh would be less work. */
  owe({ ids, ends }: Document, c: number, weight: number): boolean {
    for (let i = 0; i < ends[0]; i++) this.owed.push(ids[i], c, weight);
    return this.owed.length < this.vocabulary.size;
  }

  settled(): this {
    const { owed, words, vocabulary, counts } = this;
    for (let at = 0; at < owed.length; at += 3)
      counts.count(runsOf(words.spell(owed[at]), vocabulary, true), owed[at + 1], owed[at + 2]);
    owed.length = 0;
    return this;
  }
}
