/** Texts as counts of their words, and of runs of words. */
import * as v from "valibot";
import { error, note } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import type { Column, Rows } from "../block.js";
import type { Context } from "../context.js";
import type { WordsDescription } from "../description.js";
import type { Binding, KindDefinition, Saved, Tuner } from "../feature.js";
import { checkLimit, LIMITS } from "../limits.js";
import { checkNumber } from "../options.js";
import { pack, type RowReader } from "../packed/pack.js";
import { packedTerms } from "../packed/terms.js";
import { Unpacker } from "../packed/unpacker.js";
import { revived } from "../revive.js";
import { HUGE, strings } from "../schemas.js";
import type { Document } from "../terms/document.js";
import { type EventModel, FORMULAS, Gain, sizeInUnits } from "../terms/formulas.js";
import { type RefinedEvidence, Refinements } from "../terms/refinements.js";
import { Runs } from "../terms/runs.js";
import { type Spelled, TermCounts } from "../terms/term-counts.js";
import { TERM_FIT, TermFeature, type TermFit, termScorer } from "../terms/term-feature.js";
import { TextReader } from "../terms/text-reader.js";
import { addFormat1Terms } from "../text/format-1.js";
import type { Plugins, TextOptions } from "../text/options.js";
import { Vocabulary } from "../text/vocabulary.js";

const EVENT_MODELS = {
  text: "multinomial",
  "text-bernoulli": "bernoulli",
  "text-complement": "complement",
} as const satisfies Record<string, EventModel>;

export type TextKind = keyof typeof EVENT_MODELS;
export type TextSpec = { kind: TextKind } & TextOptions;

export interface TextEvidence extends RefinedEvidence {
  spec: TextSpec;
  vocabulary: Vocabulary;
  unpacker?: Unpacker;
}

const DEFAULT_MAX_TERMS = 8_000_000;
const TUNED: TextOptions = {
  ngrams: 2,
  once: true,
  punctuation: true,
  numberLengths: true,
  ideographs: true,
  unmask: true,
};
/** So few terms are unpacked as soon as they are loaded, and so are all checked then. */
const FEW_TERMS = 2000;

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
      ideographs: flag,
      unmask: flag,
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
    const { spec, vocabulary, unpacker, power } = evidence;
    const reader = new TextReader(spec, plugins, Vocabulary.revived(vocabulary), countsOnce(spec));
    reader.unpacker = unpacker && revived(Unpacker, unpacker);
    return termScorer(evidence, reader, at, power === undefined ? undefined : new Refinements(evidence, reader));
  },
};

function countsOnce({ kind, once }: TextSpec): boolean {
  return once === true || EVENT_MODELS[kind] === "bernoulli";
}

class Text extends TermFeature<TextSpec, TextEvidence, string> {
  readonly repeats: boolean;
  override readonly spelled?: Spelled;
  counts: TermCounts;
  protected reader: TextReader;
  /** How many rare terms have been dropped to keep the vocabulary under its cap. */
  private pruned = 0;
  /** Worked out when they are first needed, and then kept up with the words. */
  private runs: Runs | undefined;

  constructor(binding: Binding, spec: TextSpec, plugins: Plugins) {
    super(binding, spec, EVENT_MODELS[spec.kind]);
    this.repeats = !countsOnce(spec);
    this.reader = new TextReader(spec, plugins, new Vocabulary(), !this.repeats);
    this.counts = this.countsOf(this.reader.vocabulary);
    for (const word of spec.words ?? []) if (this.reader.list(word) !== 1) throw error("not-one-word", { word });
    if (!this.repeats && !spec.words) this.spelled = { reader: () => this.reader, runs: () => this.ownRuns() };
  }

  compile(context: Context<TermFit>): TextEvidence {
    const { fitted, weights, units, settings, termWeights } = context;
    const { vocabulary, unpacker } = this.reader;
    // A Bernoulli text's evidence has every term in it.
    if (this.eventModel === "bernoulli") unpacker?.unpack();
    // This runs after every message that is learned, and a spread with keys after it is slow.
    const own = { spec: this.spec, vocabulary, unpacker, termWeights, measured: fitted?.measured };
    const evidence: TextEvidence = Object.assign(this.termEvidence(context), own);
    if (fitted?.runs === undefined && !termWeights?.runs) return evidence;
    const { vocabulary: runs, counts } = this.ownRuns();
    const size = sizeInUnits(counts.sizes(true)[0], units);
    const alpha = fitted?.runs ?? 1;
    const formula = { alpha, ...FORMULAS.multinomial.sums(size, Gain.of(alpha), counts, settings) };
    evidence.runs = {
      vocabulary: runs,
      grid: counts.grid,
      formula,
      weights: weights[this.counts.parts] ?? units.map(() => 0),
    };
    return evidence;
  }

  override describe(context: Context): WordsDescription {
    this.reader.unpacker?.unpack();
    return super.describe(context);
  }

  override heldOut<HeldOut>(tuner: Tuner<HeldOut>): HeldOut {
    this.unpack();
    return super.heldOut(tuner);
  }

  override notes(): Note[] {
    return this.pruned > 0 ? [note("vocabulary-pruned", { column: this.name, terms: this.pruned })] : [];
  }

  override stretches(text: string): [text: string, term?: string][] {
    return this.reader.stretches(text);
  }

  override count(columns: readonly Column[], rows: Rows): void {
    this.unpack();
    super.count(columns, rows);
  }

  protected override counted(document: Document, c: number, weight: number): void {
    if (this.runs?.owe(document, c, weight) === false) this.runs = undefined;
    this.prune();
  }

  override reclass(order: readonly number[]): void {
    this.unpack();
    super.reclass(order);
    this.runs?.settled().counts.reclass(order);
  }

  add(other: Text, classOf: readonly number[], sign: number): void {
    const ids = this.idsOf(other, sign > 0);
    if (this.reader.unpacker) this.reader.unpacker.changed = true;
    this.counts.add(other.counts, classOf, sign, ids);
    // Once terms have been dropped, subtracting words does not take away all that they have.
    if (this.pruned > 0) this.runs = undefined;
    if (this.runs) {
      const { vocabulary, counts } = other.ownRuns();
      const own = this.runs.settled().vocabulary.translate(vocabulary, counts.counted(), true);
      this.runs.counts.add(counts, classOf, sign, own);
    }
    if (sign > 0) this.pruned += other.pruned;
    this.prune();
  }

  /** Once terms have been dropped, a document that was learned may have some that the counts lack. */
  covers(other: Text, classOf: readonly number[]): boolean {
    if (this.pruned > 0) return this.counts.coversDocuments(other.counts, classOf);
    return this.counts.covers(other.counts, classOf, this.idsOf(other, false));
  }

  save(): Saved {
    const { counts, reader } = this;
    const { grid, documents } = counts;
    const sizes = counts.sizes(true).map(({ terms, occurrences }) => [terms, ...occurrences]);
    counts.reserve();
    const numbers = [[this.pruned], [...documents], ...sizes];
    const terms = reader.unpacker?.repacked(this.inUse());
    if (terms) return { numbers, terms };
    this.unpack();
    const read: RowReader = (id, row, classes) => grid.readRow(id, row, classes);
    return { numbers, terms: pack(reader.vocabulary, this.inUse(), documents.length, read) };
  }

  load({ keys = [], terms, numbers: [pruned, ...numbers] }: Saved): boolean {
    if (pruned?.length !== 1 || pruned[0] < 0 || numbers.length === 0) return false;
    this.pruned = pruned[0];
    const { counts, reader, spec } = this;
    if (!terms) {
      const [grams, ...lists] = numbers;
      checkLimit("vocabulary", keys.length + grams.length / 2, this.name);
      return addFormat1Terms(reader.vocabulary, keys, grams, spec) && counts.load(lists, !this.repeats);
    }
    const [[documents, ...sizes], classes] = [numbers, counts.documents.length];
    const fits = (list: readonly number[], k: number): boolean =>
      list.length === classes + Math.sign(k) && list.every((count) => count >= 0 && count <= HUGE);
    if (sizes.length !== counts.parts || !numbers.every(fits)) return false;
    counts.assume(
      documents,
      sizes.map(([size, ...occurrences]) => ({ terms: size, occurrences })),
    );
    const [{ size }, listed] = [packedTerms(terms, classes), reader.vocabulary.size];
    checkLimit("vocabulary", size, this.name);
    reader.unpacker = new Unpacker(terms, reader.vocabulary, counts.grid, classes, counts.parts);
    if (size <= FEW_TERMS || spec.words) reader.unpacker.unpack();
    return !spec.words || reader.vocabulary.size === listed;
  }

  private unpack(): void {
    this.reader.unpacker?.unpack();
    this.reader.unpacker = undefined;
    this.counts.partial = false;
  }

  /** Counts that are still packed are fetched for these terms alone. */
  private idsOf(other: Text, grow: boolean): Int32Array {
    const { unpacker, vocabulary } = this.reader;
    other.reader.unpacker?.unpack();
    const ids = vocabulary.translate(other.reader.vocabulary, other.inUse(), grow || unpacker?.done === false);
    unpacker?.fetch();
    if (unpacker?.done) this.unpack();
    return ids;
  }

  private ownRuns(): Runs {
    const { reader, counts } = this;
    reader.unpacker?.unpack(1);
    this.runs ??= new Runs(reader.vocabulary, counts.grid, counts.documents.length, this.name);
    return this.runs.settled();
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
    if ((this.reader.unpacker?.size ?? 0) > cap) this.unpack();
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
    [this.reader, this.counts, this.runs] = [this.reader.over(vocabulary), counts, undefined];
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
