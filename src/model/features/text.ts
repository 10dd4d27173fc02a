import { error } from "../../i18n/en/model.js";
import { range } from "../../math/arrays.js";
import type { Columns } from "../block.js";
import { type Feature, type Plugins, partOfRows, type Rows, type Saved, type Spec, type TextKind } from "../feature.js";
import { checkLimit } from "../limits.js";
import { type Document, dropRepeats } from "../terms/document.js";
import { TermCounts } from "../terms/term-counts.js";
import { TermFeature } from "../terms/term-feature.js";
import { inOrder } from "../text/order.js";
import { Tokeniser } from "../text/tokeniser.js";
import { Vocabulary } from "../text/vocabulary.js";

const DEFAULT_MAX_TERMS = 8_000_000;
/** The vocabulary's size is checked after this many documents. */
const CHECK_EVERY = 64;

export class Text extends TermFeature<string> implements Feature<Columns["text"]> {
  readonly spec: Spec & { kind: TextKind };
  readonly tokeniser: Tokeniser;
  /** How many rare terms have been dropped to keep the vocabulary under its cap. */
  pruned = 0;
  counts: TermCounts;
  private vocabulary = new Vocabulary();
  private readonly once: boolean;

  constructor(name: string, spec: Spec & { kind: TextKind }, plugins: Plugins) {
    super(name, spec);
    this.spec = spec;
    this.counts = this.countsOf(this.vocabulary);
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

  override count(column: Columns["text"], rows: Rows): void {
    for (let from = 0; from < rows.length; from += CHECK_EVERY) {
      super.count(column.slice(from, from + CHECK_EVERY), partOfRows(rows, from, CHECK_EVERY));
      this.prune();
    }
  }

  add(other: Text, classOf: readonly number[], sign: number): void {
    const ids = this.vocabulary.translate(other.vocabulary, other.counted(), sign > 0);
    this.counts.add(other.counts, classOf, sign, ids);
    if (sign > 0) this.pruned += other.pruned;
    this.prune();
  }

  /** Once terms have been dropped, a document that was learned may have some that the counts lack. */
  covers(other: Text, classOf: readonly number[]): boolean {
    if (this.pruned > 0) return this.counts.coversDocuments(other.counts, classOf);
    return this.counts.covers(
      other.counts,
      classOf,
      this.vocabulary.translate(other.vocabulary, other.counted(), false),
    );
  }

  save(): Saved {
    const { words, grams, ids } = inOrder(this.vocabulary, this.counted(), !this.spec.words);
    return { keys: words, numbers: [[this.pruned], grams, ...this.counts.save(ids)] };
  }

  load({ keys = [], numbers: [pruned, grams, ...counts] }: Saved): boolean {
    const { vocabulary } = this;
    if (!grams || pruned.length !== 1 || pruned[0] < 0) return false;
    checkLimit("vocabulary", keys.length + grams.length / 2, this.name);
    this.pruned = pruned[0];
    if (!keys.every((word, id) => vocabulary.word(word, !this.spec.words) === id)) return false;
    vocabulary.reserveGrams(Math.ceil(grams.length / 2));
    for (let at = 0, shorter = 0; at < grams.length; at += 2) {
      shorter += grams[at];
      const fits = vocabulary.order[shorter] < (this.spec.ngrams ?? 1) && vocabulary.order[shorter] > 0;
      const next = vocabulary.size;
      if (!fits || vocabulary.order[grams[at + 1]] !== 1 || vocabulary.gram(shorter, grams[at + 1], true) !== next)
        return false;
    }
    return this.counts.load(counts, this.once);
  }

  protected spell(id: number): string {
    return this.vocabulary.spell(id);
  }

  protected idOf(term: string): number {
    const whole = this.vocabulary.word(term, false);
    if (whole >= 0) return whole;
    const words = term.split(" ").map((word) => this.vocabulary.word(word, false));
    return words.reduce((gram, word) => this.vocabulary.gram(gram, word, false));
  }

  protected strangers(text: string): string[] {
    return [...new Set(this.tokeniser.words(text))].filter((word) => this.vocabulary.word(word, false) < 0);
  }

  /** Listed words give evidence even if nothing has them. */
  private countsOf(vocabulary: Vocabulary): TermCounts {
    const { ngrams = 1, words, minCount = 0 } = this.spec;
    return new TermCounts(vocabulary, ngrams, words ? 0 : Math.max(minCount, Number.MIN_VALUE));
  }

  private counted(): Uint8Array {
    return this.spec.words ? new Uint8Array(this.vocabulary.size).fill(1) : this.counts.counted();
  }

  /** Past the cap, keeps the more frequent half. Among equals the older terms stay, which are the shorter ones. */
  private prune(): void {
    const cap = this.spec.maxTerms ?? DEFAULT_MAX_TERMS;
    const { size } = this.vocabulary;
    if (size <= cap || this.spec.words) return;
    const totals = new Float64Array(size);
    for (let id = 0; id < size; id++) totals[id] = this.counts.grid.total(id);
    const vocabulary = new Vocabulary();
    const ids = vocabulary.translate(this.vocabulary, largest(totals, Math.ceil(cap / 2)), true);
    const counts = this.countsOf(vocabulary);
    const classes = range(this.counts.documents.length);
    counts.reclass(classes.map(() => -1));
    counts.add(this.counts, classes, 1, ids);
    for (let id = 0; id < size; id++) if (totals[id] > 0 && ids[id] < 0) this.pruned++;
    [this.vocabulary, this.counts] = [vocabulary, counts];
  }
}

/** Marks up to `room` of the largest totals above zero, the earlier among equals. */
function largest(totals: Float64Array, room: number): Uint8Array {
  const top = totals.slice().sort().subarray(-room);
  const least = top[0];
  let ties = least > 0 ? top.lastIndexOf(least) + 1 : 0;
  const kept = new Uint8Array(totals.length);
  for (let id = 0; id < totals.length; id++)
    if (totals[id] > least || (totals[id] === least && ties-- > 0)) kept[id] = 1;
  return kept;
}

function plugin<T>(available: Readonly<Record<string, T>> = {}, name: string | undefined, absent: () => Error) {
  if (name === undefined) return undefined;
  if (!Object.hasOwn(available, name)) throw absent();
  return available[name];
}
