import { error } from "../../i18n/en/model.js";
import { range, sortedBy } from "../../math/arrays.js";
import { Tokeniser } from "../../text/tokeniser.js";
import { Vocabulary } from "../../text/vocabulary.js";
import type { Columns } from "../block.js";
import { type Feature, type Plugins, partOfRows, type Rows, type Saved, type Spec, type TextKind } from "../feature.js";
import { checkLimit } from "../limits.js";
import { type Document, dropRepeats } from "../terms/document.js";
import type { TermTable } from "../terms/formulas.js";
import { TermCounts } from "../terms/term-counts.js";
import { TermFeature } from "../terms/term-feature.js";

const DEFAULT_MAX_TERMS = 8_000_000;
/** The vocabulary's size is checked after this many documents. */
const CHECK_EVERY = 64;

export class Text extends TermFeature<string> implements Feature<Columns["text"]> {
  readonly spec: Spec & { kind: TextKind };
  readonly tokeniser: Tokeniser;
  /** How many rare terms have been dropped to keep the vocabulary under its cap. */
  pruned = 0;
  private vocabulary = new Vocabulary();
  private readonly once: boolean;

  constructor(name: string, spec: Spec & { kind: TextKind }, plugins: Plugins) {
    super(name, spec);
    this.spec = spec;
    this.once = spec.once === true || this.eventModel === "bernoulli";
    this.tokeniser = new Tokeniser(spec, {
      stem: plugin(plugins.stemmers, spec.stemmer, () => error("stemmer-needed", { name: spec.stemmer as string })),
      tokenise: plugin(plugins.tokenisers, spec.tokeniser, () =>
        error("tokeniser-needed", { name: spec.tokeniser as string }),
      ),
    });
    for (const word of spec.words ?? []) {
      this.tokeniser.read(word, this.vocabulary, true);
      if (this.tokeniser.length !== 1) throw error("not-one-word", { word });
    }
  }

  read(text: string, grow: boolean): Document {
    this.tokeniser.read(text, this.vocabulary, grow && !this.spec.words);
    if (this.once) dropRepeats(this.tokeniser);
    return this.tokeniser;
  }

  table(split: boolean): TermTable {
    const { size, order } = this.vocabulary;
    const postings = this.counts.postings(size);
    const least = this.spec.minCount ?? 0;
    const partOf = new Int8Array(size);
    for (let id = 0; id < size; id++) {
      const counted = this.spec.words || (postings.totals[id] > 0 && postings.totals[id] >= least);
      partOf[id] = counted ? (split ? order[id] - 1 : 0) : -1;
    }
    return { postings, documents: this.counts.documents, partOf, parts: split ? (this.spec.ngrams ?? 1) : 1 };
  }

  override count(column: Columns["text"], rows: Rows): void {
    for (let from = 0; from < rows.length; from += CHECK_EVERY) {
      super.count(column.slice(from, from + CHECK_EVERY), partOfRows(rows, from, CHECK_EVERY));
      this.prune();
    }
  }

  add(other: Text, classOf: readonly number[], sign: number): void {
    const ids = this.vocabulary.translate(other.vocabulary, other.counted(), sign > 0);
    this.counts.add(other.counts, (id) => ids[id], classOf, sign);
    if (sign > 0) this.pruned += other.pruned;
    this.prune();
  }

  /** Once terms have been dropped, a document that was learned may have some that the counts lack. */
  covers(other: Text, classOf: readonly number[]): boolean {
    const ids = this.vocabulary.translate(other.vocabulary, other.counted(), false);
    return this.counts.covers(other.counts, classOf, this.pruned > 0 ? undefined : (id) => ids[id]);
  }

  /** Words in sorted order, then each longer order of n-grams, so that equal counts make equal files. */
  save(): Saved {
    const { size, order, left, right } = this.vocabulary;
    const kept = this.vocabulary.withParts(this.counted());
    const ofOrder = (n: number): Int32Array => {
      const found = new Int32Array(size);
      let count = 0;
      for (let id = 0; id < size; id++) if (kept[id] && order[id] === n) found[count++] = id;
      return found.subarray(0, count);
    };
    const keys = Array.from(ofOrder(1), (id) => this.vocabulary.spell(id));
    if (!this.spec.words) keys.sort();
    const ids = keys.map((word) => this.vocabulary.word(word, false));
    const position = new Int32Array(size);
    for (const [at, id] of ids.entries()) position[id] = at;
    const grams: number[] = [];
    for (let n = 2, previous = 0; n <= (this.spec.ngrams ?? 1); n++) {
      const byLastWord = sortedBy(ofOrder(n), (id) => position[right[id]], keys.length);
      for (const id of sortedBy(byLastWord, (gram) => position[left[gram]], ids.length)) {
        position[id] = ids.push(id) - 1;
        grams.push(position[left[id]] - previous, position[right[id]]);
        previous = position[left[id]];
      }
    }
    return { keys, numbers: [[this.pruned], grams, ...this.counts.save(ids, size)] };
  }

  load({ keys = [], numbers: [pruned, grams, ...counts] }: Saved): boolean {
    const { vocabulary } = this;
    if (!grams || pruned.length !== 1 || pruned[0] < 0) return false;
    checkLimit("vocabulary", keys.length + grams.length / 2, this.name);
    this.pruned = pruned[0];
    if (!keys.every((word, id) => vocabulary.word(word, !this.spec.words) === id)) return false;
    for (let at = 0, shorter = 0; at < grams.length; at += 2) {
      shorter += grams[at];
      const fits = vocabulary.order[shorter] < (this.spec.ngrams ?? 1) && vocabulary.order[shorter] > 0;
      const next = vocabulary.size;
      if (!fits || vocabulary.order[grams[at + 1]] !== 1 || vocabulary.gram(shorter, grams[at + 1], true) !== next)
        return false;
    }
    return this.counts.load(counts, vocabulary.size, this.once);
  }

  protected spell(id: number): string {
    return this.vocabulary.spell(id);
  }

  protected idOf(term: string): number {
    const whole = this.vocabulary.word(term, false);
    if (whole >= 0) return whole;
    const words = term.split(" ").map((word) => this.vocabulary.word(word, false));
    return words.reduce((gram, word) => (gram < 0 || word < 0 ? -1 : this.vocabulary.gram(gram, word, false)));
  }

  protected strangers(text: string): string[] {
    return [...new Set(this.tokeniser.words(text))].filter((word) => this.vocabulary.word(word, false) < 0);
  }

  private counted(): Uint8Array {
    const { totals } = this.counts.postings(this.vocabulary.size);
    const counted = new Uint8Array(totals.length);
    for (let id = 0; id < totals.length; id++) if (totals[id] > 0 || this.spec.words) counted[id] = 1;
    return counted;
  }

  /** Past the cap, keeps the more frequent half. Among equals the older terms stay, which are the shorter ones. */
  private prune(): void {
    const cap = this.spec.maxTerms ?? DEFAULT_MAX_TERMS;
    const { size } = this.vocabulary;
    if (size <= cap || this.spec.words) return;
    const { totals } = this.counts.postings(size);
    const room = Math.ceil(cap / 2);
    const least = totals.slice().sort()[size - room];
    let ties = room - totals.filter((total) => total > least).length;
    const kept = Uint8Array.from(totals, (total) =>
      total > least || (total === least && total > 0 && ties-- > 0) ? 1 : 0,
    );
    const [vocabulary, counts] = [new Vocabulary(), new TermCounts()];
    const ids = vocabulary.translate(this.vocabulary, kept, true);
    const classes = range(this.counts.documents.length);
    counts.reclass(classes.map(() => -1));
    counts.add(this.counts, (id) => ids[id], classes, 1);
    this.pruned += totals.filter((total, id) => total > 0 && ids[id] < 0).length;
    [this.vocabulary, this.counts] = [vocabulary, counts];
  }
}

function plugin<T>(available: Readonly<Record<string, T>> = {}, name: string | undefined, absent: () => Error) {
  if (name === undefined) return undefined;
  if (!Object.hasOwn(available, name)) throw absent();
  return available[name];
}
