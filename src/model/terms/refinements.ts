/**
 * What a tuned text adds to the counts of its words and pairs: its runs of characters, and a fitted weight for each term.
 * Runs depend only on their word, so all that they give is worked out once for each word.
 */
import { range, withRoom } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { TermWeights } from "../context.js";
import type { Item } from "../description.js";
import type { ScoreBuffer } from "../loops/buffer.js";
import { revived } from "../revive.js";
import { PairMap } from "../text/pairs.js";
import { Vocabulary } from "../text/vocabulary.js";
import type { Document } from "./document.js";
import { coverageOf } from "./familiarity.js";
import { Gain, inUnits, type TermFormula } from "./formulas.js";
import { runsOf } from "./runs.js";
import { centre, type TermEvidence } from "./scorer.js";
import type { Refiner } from "./term-feature.js";
import { TermGrid } from "./term-grid.js";
import { TermRows } from "./term-rows.js";
import { TermSums } from "./term-sums.js";
import type { TextReader } from "./text-reader.js";

export interface RefinedEvidence extends TermEvidence {
  runs?: { vocabulary: Vocabulary; grid: TermGrid; formula: TermFormula; weights: readonly number[] };
  termWeights?: TermWeights;
  /** Whether this is the text by which a row is familiar or not. */
  measured?: boolean;
}

/** The words' sums are forgotten when they fill this many cells. */
const MOST_CELLS = 2_000_000;

export class Refinements implements Refiner {
  private readonly documents: number;
  private readonly evidence: RefinedEvidence;
  private readonly reader: TextReader;
  private readonly classes: number;
  /** A sum has a number for each class, and then one that sizes it: known runs, or squared scales. */
  private readonly width: number;
  /**
   * The last text's sums, two for its runs, two for its words, and so on: one from counts, and one from term weights.
   * For words and n-grams, the counts are those of the terms that have weights, which give up a part of them.
   */
  private readonly sums: Float64Array;
  /** What each of them is multiplied by. */
  private readonly factors: Float64Array;
  private readonly termSums: TermSums[];
  private readonly rows: { terms?: TermRows; runs?: TermRows };
  private readonly selected: Document = { ids: new Int32Array(0), length: 0, ends: [] };
  /** The first two sums for each word that has been met, after the number of the last text that had it. */
  private byWord = new Float64Array(0);
  private filled = 0;
  private known = new PairMap();
  private readonly strangers = new Map<string, number>();
  private texts = 0;

  constructor(evidence: RefinedEvidence, reader: TextReader) {
    this.documents = sum(evidence.documents);
    this.evidence = evidence;
    this.reader = reader;
    this.classes = evidence.documents.length;
    this.width = this.classes + 1;
    this.factors = new Float64Array(2 + 2 * evidence.formulas.length);
    this.sums = new Float64Array(this.factors.length * this.width);
    this.termSums = evidence.formulas.map(
      ({ alpha }) => new TermSums(evidence.grid, this.classes, evidence.least, inUnits(Gain.of(alpha), evidence.units)),
    );
    const { runs, termWeights } = evidence;
    if (runs) revived(TermGrid, runs.grid);
    const vocabulary = runs && Vocabulary.revived(runs.vocabulary);
    this.rows = {
      terms: termWeights && TermRows.of(termWeights.terms, this.width, reader.vocabulary),
      runs: vocabulary && termWeights?.runs && TermRows.of(termWeights.runs, this.width, vocabulary),
    };
  }

  /** Adds to row i for the reader's last text, whose counts' evidence was damped by `scale`. Says if it gave any. */
  addTo(buffer: ScoreBuffer, i: number, document: Document, scale: number): boolean {
    const { evidence, classes, sums } = this;
    const start = i * buffer.stride;
    if (evidence.runs || evidence.termWeights) {
      this.measure(document, scale);
      this.combine(sums, buffer.scores, start);
    }
    if (evidence.measured && buffer.coverage) {
      let c = 0;
      for (let other = 1; other < classes; other++)
        if (buffer.scores[start + other] > buffer.scores[start + c]) c = other;
      const judge = { grid: evidence.grid, c, unit: evidence.units[c], documents: this.documents };
      buffer.coverage[buffer.from + i] = coverageOf(this.reader.sequence, judge);
    }
    return sums[classes] > 0;
  }

  /** Puts in each line of the reader's last text all that its term contributes, so that its weight is 1. */
  amend(items: readonly Item[], document: Document, scale: number): Item[] {
    const { evidence, reader, classes } = this;
    if (!evidence.runs && !evidence.termWeights) return [...items];
    this.measure(document, scale);
    return items.map((item) => {
      const id = reader.idOf(item.value);
      const part = id < 0 ? 0 : reader.orderOf(id) - 1;
      const own = new Float64Array(this.sums.length);
      if (evidence.runs && part === 0) this.sumRuns(item.value, own, 0);
      if (item.evidence) this.sumTerms([id], 0, 1, part, own);
      else if (own[classes] === 0) return item;
      const all = Float64Array.from(range(classes), (c) => (item.evidence?.[c] ?? 0) * evidence.weights[part][c]);
      this.combine(own, all, 0);
      return { ...item, part: -1, evidence: [...all] };
    });
  }

  private measure({ ids, ends }: Document, scale: number): void {
    const { evidence, sums, factors, width } = this;
    const { weight = 0, yielded = 0 } = evidence.termWeights ?? {};
    sums.fill(0);
    if (evidence.runs) this.sumWords();
    for (let part = 0, from = 0; part < ends.length; from = ends[part++])
      this.sumTerms(ids, from, ends[part], part, sums);
    for (let k = 0; k < factors.length; k += 2) {
      const squares = sums[(k + 2) * width - 1];
      factors[k] = scale * ((k === 0 ? 1 : 0) - yielded);
      factors[k + 1] = squares > 0 ? weight / Math.sqrt(squares) : 0;
    }
  }

  /** Adds some sums' weighted evidence to a row of scores. It centres them on the way. */
  private combine(sums: Float64Array, scores: Float64Array, start: number): void {
    const { evidence, classes, factors, width } = this;
    for (let k = evidence.runs ? 0 : 2; k < factors.length; k++) {
      if (factors[k] === 0) continue;
      const weights = k & 1 ? undefined : k === 0 ? evidence.runs?.weights : evidence.weights[k / 2 - 1];
      centre(sums, k * width, classes, factors[k]);
      for (let c = 0; c < classes; c++) scores[start + c] += sums[k * width + c] * (weights ? weights[c] : 1);
    }
  }

  /** Writes a part's two sums. */
  private sumTerms(ids: ArrayLike<number>, from: number, to: number, part: number, sums: Float64Array): void {
    const { grid, least, formulas } = this.evidence;
    const { selected, width, classes, rows } = this;
    if (!rows.terms) return;
    const first = (2 + 2 * part) * width;
    selected.ids = withRoom(selected.ids, to - from);
    const count = rows.terms.select(ids, from, to, selected.ids);
    const known = this.termSums[part].add(selected, 0, count, sums, first);
    for (let c = 0; c < classes; c++) sums[first + c] += known * formulas[part].base[c];
    rows.terms.add(
      selected.ids,
      known === count ? count : counted(selected.ids, count, grid, least),
      sums,
      first + width,
    );
  }

  /** Adds up the runs of the last text's different words. */
  private sumWords(): void {
    const { reader, sums, width } = this;
    const { ids, ends } = reader.sequence;
    if (this.filled > MOST_CELLS) {
      [this.byWord, this.filled, this.known] = [new Float64Array(0), 0, new PairMap()];
      this.strangers.clear();
    }
    this.texts++;
    this.known.reserve(ends[0]);
    for (let i = 0; i < ends[0]; i++) {
      const stranger = ids[i] < 0 ? reader.wordAt(i) : "";
      const at = stranger ? (this.strangers.get(stranger) ?? this.filled) : this.known.find(ids[i], 0, this.filled);
      if (at === this.filled) {
        if (stranger) this.strangers.set(stranger, at);
        this.filled += 1 + 2 * width;
        this.byWord = withRoom(this.byWord, this.filled);
        this.sumRuns(stranger || reader.spell(ids[i]), this.byWord, at + 1);
      }
      const { byWord } = this;
      if (byWord[at] === this.texts) continue;
      byWord[at] = this.texts;
      for (let k = 0; k < 2 * width; k++) sums[k] += byWord[at + 1 + k];
    }
  }

  /** Writes a word's first two sums. */
  private sumRuns(word: string, sums: Float64Array, first: number): void {
    const { classes, width, rows } = this;
    const { runs, units } = this.evidence;
    const { vocabulary, grid, formula } = runs as NonNullable<typeof runs>;
    const own = runsOf(word, vocabulary, false);
    const values = inUnits(Gain.of(formula.alpha), units);
    const known = grid.addValues(own, 0, own.length, Number.MIN_VALUE, values, sums, first);
    for (let c = 0; c < classes; c++) sums[first + c] += known * formula.base[c];
    sums[first + classes] = known;
    const count = rows.runs?.select(own.ids, 0, own.length, own.ids) ?? 0;
    rows.runs?.add(own.ids, counted(own.ids, count, grid, Number.MIN_VALUE), sums, first + width);
  }
}

/** A term that has no count, having been unlearned, has no weight either. Keeps the others, and returns how many. */
function counted(ids: Int32Array, count: number, grid: TermGrid, least: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) if (grid.total(ids[i]) >= least) ids[kept++] = ids[i];
  return kept;
}
