import { expOfGap } from "../../math/logs.js";
import type { Context } from "../feature.js";
import type { Document } from "./document.js";
import { type EventModel, FORMULAS, type TermFormula, type TermTable } from "./formulas.js";

/** Only differences between classes matter, and per-class weights need them measured from a common middle. */
export function centre(values: Float64Array | number[], start: number, classes: number, scale: number): void {
  let mean = 0;
  for (let c = 0; c < classes; c++) mean += values[start + c] / classes;
  for (let c = 0; c < classes; c++) values[start + c] = (values[start + c] - mean) * scale;
}

/** Words in one text repeat each other's message, so a tuned model damps the evidence of long texts. */
export function lengthScale(knownWords: number, power: number): number {
  return expOfGap(-power * Math.log(1 + knownWords));
}

/** Up to this many, a full row of evidence for each term takes no more memory than its counts do. */
const FEW_CLASSES = 4;

/** Sums a formula over documents. */
export class Scorer {
  readonly table: TermTable;
  /** The last document's evidence: `evidence[part * classes + c]`. */
  private readonly evidence: Float64Array;
  private readonly classes: number;
  private readonly formula: TermFormula;
  /**
   * With α = 0 the formula would subtract −∞ from −∞. So `formula` reads log 0 as 0,
   * and this twin counts the zero factors instead: any that remain make the class impossible.
   */
  private readonly zeros: TermFormula | undefined;
  private readonly zeroCounts: Float64Array;
  private readonly known: Float64Array;
  private readonly power: number | undefined;
  private readonly absenceCounts: boolean;
  private readonly weights: Context["weights"];
  private readonly rows: Float64Array | undefined;

  constructor(table: TermTable, eventModel: EventModel, context: Context) {
    const build = FORMULAS[eventModel];
    const unsmoothed = context.settings.laplace === 0 && !context.shape?.alphas;
    this.table = table;
    this.classes = table.documents.length;
    this.formula = build(table, context, unsmoothed ? (x) => (x > 0 ? Math.log(x) : 0) : Math.log);
    this.zeros = unsmoothed ? build(table, context, (x) => (x > 0 ? 0 : 1)) : undefined;
    this.evidence = new Float64Array(table.parts * this.classes);
    this.zeroCounts = new Float64Array(this.classes);
    this.known = new Float64Array(table.parts);
    this.power = context.shape?.power;
    this.absenceCounts = eventModel === "bernoulli";
    this.weights = context.weights;
    this.rows = this.classes <= FEW_CLASSES && !unsmoothed ? this.tabulate() : undefined;
  }

  /** Adds a document's weighted evidence to a row of scores, and says whether it gives any. */
  addTo(scores: Float64Array, start: number, document: Document): boolean {
    const { classes, evidence, weights } = this;
    if (this.rows) return this.addRows(this.rows, scores, start, document);
    if (!this.score(document)) return false;
    for (let part = 0; part < weights.length; part++) {
      for (let c = 0; c < classes; c++) scores[start + c] += weights[part][c] * evidence[part * classes + c];
    }
    return true;
  }

  /** Each term's weighted evidence, two classes to a pair of cells. */
  private tabulate(): Float64Array {
    const { classes, weights, power } = this;
    const { partOf } = this.table;
    const width = classes + (classes & 1);
    const rows = new Float64Array(partOf.length * width);
    for (let id = 0, start = 0; id < partOf.length; id++, start += width) {
      if (partOf[id] < 0) continue;
      this.writeTerm(this.formula, id, rows, start);
      if (power !== undefined) centre(rows, start, classes, 1);
      for (let c = 0; c < classes; c++) rows[start + c] *= weights[partOf[id]][c];
    }
    return rows;
  }

  /** With few classes a term is one read from memory, and the sums stay in registers. */
  private addRows(rows: Float64Array, scores: Float64Array, start: number, { ids, length, times }: Document): boolean {
    const { classes, power, weights, formula } = this;
    const { partOf } = this.table;
    const width = classes + (classes & 1);
    let known = false;
    let words = 0;
    for (let i = 0; i < length && !(known && power === undefined); i++) {
      const part = ids[i] < 0 ? -1 : partOf[ids[i]];
      known ||= part >= 0;
      if (part === 0) words += times ? times[i] : 1;
      // Words come before n-grams.
      else if (part > 0) break;
    }
    const scale = power === undefined ? 1 : lengthScale(words, power);
    for (let c = 0; c < classes; c += 2) {
      let first = 0;
      let second = 0;
      for (let i = 0; i < length; i++) {
        if (ids[i] < 0) continue;
        const at = ids[i] * width + c;
        first += times ? times[i] * rows[at] : rows[at];
        second += times ? times[i] * rows[at + 1] : rows[at + 1];
      }
      scores[start + c] += scale * first;
      scores[start + c + 1] += scale * second;
    }
    if (this.absenceCounts) for (let c = 0; c < classes; c++) scores[start + c] += weights[0][c] * formula.constant[c];
    return known || this.absenceCounts;
  }

  /** Fills `evidence`, and says whether the document gives any. */
  score(document: Document): boolean {
    const { evidence, classes, zeros, zeroCounts, power } = this;
    const known = this.total(this.formula, document, evidence);
    if (zeros) {
      this.total(zeros, document, zeroCounts);
      for (let c = 0; c < classes; c++) if (zeroCounts[c] > 1e-9) evidence[c] = -Infinity;
    }
    if (power !== undefined) {
      const scale = lengthScale(this.known[0], power);
      for (let start = 0; start < evidence.length; start += classes) centre(evidence, start, classes, scale);
    }
    return known > 0 || this.absenceCounts;
  }

  /** One term's share of the last document's evidence. For a Bernoulli model it is the log odds of the term's presence. */
  evidenceOf(id: number, times: number): number[] {
    const evidence = this.termPart(this.formula, id).map((value) => value * times);
    if (this.zeros) return this.termPart(this.zeros, id).map((zeros, c) => (zeros > 0 ? -Infinity : evidence[c]));
    if (this.power === undefined) return evidence;
    centre(evidence, 0, this.classes, lengthScale(this.known[0], this.power));
    return evidence;
  }

  /** What the last Bernoulli document's evidence has besides that of the terms present. */
  evidenceOfAbsent(): number[] {
    return this.formula.constant.map((constant, c) => (this.evidence[c] === -Infinity ? -Infinity : constant));
  }

  private termPart(formula: TermFormula, id: number): number[] {
    const evidence = new Float64Array(this.classes);
    this.writeTerm(formula, id, evidence, 0);
    return Array.from(evidence);
  }

  private writeTerm({ base, values }: TermFormula, id: number, into: Float64Array, start: number): void {
    const { starts, classes } = this.table.postings;
    const own = base[this.table.partOf[id]];
    for (let c = 0; c < own.length; c++) into[start + c] = own[c];
    for (let at = starts[id]; at < starts[id + 1]; at++) into[start + classes[at]] += values[at];
  }

  /** It touches only the classes that have each term, however many classes there are. Returns how many terms were known. */
  private total({ constant, base, values }: TermFormula, { ids, length, times }: Document, sums: Float64Array): number {
    const { known, classes: width } = this;
    const { partOf, parts } = this.table;
    const { starts, classes } = this.table.postings;
    for (let i = 0; i < sums.length; i++) sums[i] = i < width ? constant[i] : 0;
    for (let part = 0; part < parts; part++) known[part] = 0;
    for (let i = 0; i < length; i++) {
      const id = ids[i];
      if (id < 0) continue;
      const part = partOf[id];
      if (part < 0) continue;
      const amount = times ? times[i] : 1;
      const row = part * width;
      known[part] += amount;
      for (let at = starts[id], end = starts[id + 1]; at < end; at++) sums[row + classes[at]] += amount * values[at];
    }
    let all = 0;
    for (let part = 0; part < parts; part++) {
      all += known[part];
      for (let c = 0; c < width; c++) sums[part * width + c] += known[part] * base[part][c];
    }
    return all;
  }
}
