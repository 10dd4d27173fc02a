/** Texts as counts of their words, and of runs of words. */
import * as v from "valibot";
import { error, note } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import type { Context } from "../context.js";
import type { Binding, KindDefinition, Saved } from "../feature.js";
import { checkLimit, LIMITS } from "../limits.js";
import { checkNumber } from "../options.js";
import { strings } from "../schemas.js";
import type { EventModel } from "../terms/formulas.js";
import type { TermEvidence } from "../terms/scorer.js";
import { TermCounts } from "../terms/term-counts.js";
import { TERM_FIT, TermFeature, type TermFit, termScorer } from "../terms/term-feature.js";
import { TextReader } from "../terms/text-reader.js";
import type { Plugins, TextOptions } from "../text/options.js";
import { inOrder } from "../text/order.js";
import { Vocabulary } from "../text/vocabulary.js";

const EVENT_MODELS = {
  text: "multinomial",
  "text-bernoulli": "bernoulli",
  "text-complement": "complement",
} as const satisfies Record<string, EventModel>;

export type TextKind = keyof typeof EVENT_MODELS;
export type TextSpec = { kind: TextKind } & TextOptions;

export interface TextEvidence extends TermEvidence {
  spec: TextSpec;
  vocabulary: Vocabulary;
}

const DEFAULT_MAX_TERMS = 8_000_000;
const TUNED: TextOptions = { ngrams: 2, once: true, punctuation: true, numberLengths: true };

const [amount, flag, name, list] = [v.number(), v.boolean(), v.string(), strings].map((schema) => v.optional(schema));

export const TEXT: KindDefinition<TextSpec, TextEvidence, TextSpec & { plugins?: Plugins }> = {
  input: "text",
  schema: {
    spec: {
      ngrams: amount,
      minCount: amount,
      maxTerms: amount,
      words: list,
      stopWords: list,
      stemmer: name,
      tokeniser: name,
      once: flag,
      foldAccents: flag,
      punctuation: flag,
      numberLengths: flag,
    },
    fitted: TERM_FIT,
  },
  check({ ngrams, minCount, maxTerms }) {
    checkNumber("ngrams", ngrams ?? 1, 1, 5, true);
    checkNumber("minCount", minCount ?? 0, 0, 1e15);
    checkNumber("maxTerms", maxTerms ?? 2, 2, LIMITS.vocabulary, true);
  },
  complete(request, { tuned, text }) {
    const own = { ...text, ...request };
    return tuned && own.kind === "text" && !own.words ? { ...TUNED, ...own } : own;
  },
  specOf: ({ plugins: _, ...spec }) => spec,
  create: (binding, spec, plugins) => new Text(binding, spec, plugins),
  scorer(evidence, { at: [at] }, plugins) {
    const { spec, vocabulary } = evidence;
    return termScorer(evidence, new TextReader(spec, plugins, Vocabulary.revived(vocabulary), countsOnce(spec)), at);
  },
};

function countsOnce({ kind, once }: TextSpec): boolean {
  return once === true || EVENT_MODELS[kind] === "bernoulli";
}

class Text extends TermFeature<TextSpec, TextEvidence, string> {
  readonly repeats: boolean;
  counts: TermCounts;
  protected reader: TextReader;
  /** How many rare terms have been dropped to keep the vocabulary under its cap. */
  private pruned = 0;

  constructor(binding: Binding, spec: TextSpec, plugins: Plugins) {
    super(binding, spec, EVENT_MODELS[spec.kind]);
    this.repeats = !countsOnce(spec);
    this.reader = new TextReader(spec, plugins, new Vocabulary(), !this.repeats);
    this.counts = this.countsOf(this.reader.vocabulary);
    for (const word of spec.words ?? []) if (this.reader.list(word) !== 1) throw error("not-one-word", { word });
  }

  compile(context: Context<TermFit>): TextEvidence {
    // This runs after every message that is learned, and a spread with keys after it is slow.
    return Object.assign(this.termEvidence(context), { spec: this.spec, vocabulary: this.reader.vocabulary });
  }

  override notes(): Note[] {
    return this.pruned > 0 ? [note("vocabulary-pruned", { column: this.name, terms: this.pruned })] : [];
  }

  override stretches(text: string): [text: string, term?: string][] {
    return this.reader.stretches(text);
  }

  protected override counted(): void {
    this.prune();
  }

  add(other: Text, classOf: readonly number[], sign: number): void {
    const ids = this.reader.vocabulary.translate(other.reader.vocabulary, other.inUse(), sign > 0);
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
      this.reader.vocabulary.translate(other.reader.vocabulary, other.inUse(), false),
    );
  }

  save(): Saved {
    const { words, grams, ids } = inOrder(this.reader.vocabulary, this.inUse(), !this.spec.words);
    return { keys: words, numbers: [[this.pruned], grams, ...this.counts.save(ids)] };
  }

  load({ keys = [], numbers: [pruned, grams, ...counts] }: Saved): boolean {
    const { vocabulary } = this.reader;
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
    return this.counts.load(counts, !this.repeats);
  }

  /** Listed words give evidence even if nothing has them. */
  private countsOf(vocabulary: Vocabulary): TermCounts {
    const { ngrams = 1, words, minCount = 0 } = this.spec;
    return new TermCounts(vocabulary, ngrams, words ? 0 : Math.max(minCount, Number.MIN_VALUE));
  }

  private inUse(): Uint8Array {
    return this.spec.words ? new Uint8Array(this.reader.vocabulary.size).fill(1) : this.counts.counted();
  }

  /** Past the cap, keeps the more frequent half. Among equals the older terms stay, which are the shorter ones. */
  private prune(): void {
    const cap = this.spec.maxTerms ?? DEFAULT_MAX_TERMS;
    const { size } = this.reader.vocabulary;
    if (size <= cap || this.spec.words) return;
    const totals = new Float64Array(size);
    for (let id = 0; id < size; id++) totals[id] = this.counts.grid.total(id);
    const vocabulary = new Vocabulary();
    const ids = vocabulary.translate(this.reader.vocabulary, largest(totals, Math.ceil(cap / 2)), true);
    const counts = this.countsOf(vocabulary);
    const classes = range(this.counts.documents.length);
    counts.reclass(classes.map(() => -1));
    counts.add(this.counts, classes, 1, ids);
    for (let id = 0; id < size; id++) if (totals[id] > 0 && ids[id] < 0) this.pruned++;
    [this.reader, this.counts] = [this.reader.over(vocabulary), counts];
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
