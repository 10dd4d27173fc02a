import { range } from "../../math/arrays.js";
import { expOfGap } from "../../math/logs.js";
import type { Item } from "../description.js";
import { revived } from "../revive.js";
import type { Document } from "./document.js";
import { type EventModel, FORMULAS, Gain, inUnits, type TermFormula, zeroCounter } from "./formulas.js";
import { TermGrid } from "./term-grid.js";
import { TermSums } from "./term-sums.js";

/** It holds the counts themselves, and no copy, so compiling costs little however large the vocabulary. */
export interface TermEvidence {
  eventModel: EventModel;
  grid: TermGrid;
  documents: readonly number[];
  units: readonly number[];
  /** A term with a smaller total gives no evidence. */
  least: number;
  /** One for each part. */
  formulas: TermFormula[];
  /** With α = 0, the formula that counts zero factors. Any that remain make the class impossible. */
  zeros?: TermFormula;
  /** What each of those factors adds instead, in each class, where there is a floor. */
  floors?: readonly number[];
  power?: number;
  weights: readonly (readonly number[])[];
}

type Working = TermFormula & { sums: TermSums };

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

/** Sums an event model's formula over documents. */
export class TermScorer {
  /** What the last document's evidence was multiplied by. */
  scale = 1;
  /** The last document's evidence: `evidence[part * classes + c]`. */
  private readonly evidence: Float64Array;
  private readonly grid: TermGrid;
  private readonly least: number;
  private readonly classes: number;
  private readonly formulas: Working[];
  private readonly zeros: Working | undefined;
  private readonly floors: readonly number[] | undefined;
  private readonly power: number | undefined;
  private readonly absenceCounts: boolean;
  private readonly weights: TermEvidence["weights"];

  constructor({ eventModel, grid, documents, units, least, formulas, zeros, floors, power, weights }: TermEvidence) {
    const working = ({ alpha, constant, base }: TermFormula, gain = Gain.of(alpha)): Working => {
      const values = inUnits(FORMULAS[eventModel].values(gain, documents), units);
      return { alpha, constant, base, sums: new TermSums(this.grid, documents.length, least, values) };
    };
    this.grid = revived(TermGrid, grid);
    this.least = least;
    this.classes = documents.length;
    this.formulas = formulas.map((formula) => working(formula));
    this.zeros = zeros && working(zeros, zeroCounter());
    this.evidence = new Float64Array(formulas.length * this.classes);
    this.floors = floors;
    this.power = power;
    this.absenceCounts = eventModel === "bernoulli";
    this.weights = weights;
  }

  /** Adds a document's weighted evidence to a row of scores, and says whether it gives any. */
  addTo(scores: Float64Array, start: number, document: Document): boolean {
    const { classes, evidence, weights } = this;
    if (!this.score(document)) return false;
    for (let part = 0; part < this.formulas.length; part++) {
      for (let c = 0; c < classes; c++) scores[start + c] += weights[part][c] * evidence[part * classes + c];
    }
    return true;
  }

  /** Fills `evidence`, and says whether the document gives any. */
  score(document: Document): boolean {
    const { evidence, classes, formulas, zeros, power } = this;
    let informed = this.absenceCounts;
    for (let part = 0, from = 0; part < formulas.length; from = document.ends[part++]) {
      const to = formulas.length > 1 ? document.ends[part] : document.length;
      const known = this.total(formulas[part], document, from, to, evidence, part * classes);
      informed ||= known > 0;
      if (power === undefined) continue;
      if (part === 0) this.scale = lengthScale(known, power);
      centre(evidence, part * classes, classes, this.scale);
    }
    if (zeros) {
      const factors = new Float64Array(classes);
      this.total(zeros, document, 0, document.length, factors, 0);
      for (let c = 0; c < classes; c++)
        if (factors[c] > 1e-9) evidence[c] += factors[c] * (this.floors?.[c] ?? -Infinity);
    }
    return informed;
  }

  /** One term's share of the last document's evidence. For a Bernoulli model it is the log odds of the term's presence. */
  itemOf(id: number, times: number, order: number): Pick<Item, "part" | "evidence"> {
    const { grid, formulas, zeros } = this;
    const total = grid.total(id);
    if (total < this.least) return { part: 0 };
    const part = formulas.length > 1 ? order - 1 : 0;
    const own = ({ base, sums }: Working, c: number): number => base[c] + sums.values.value(grid.get(id, c), c, total);
    const ruledOut = (c: number): number =>
      !zeros ? 0 : this.floors ? own(zeros, c) * this.floors[c] : own(zeros, c) > 0 ? -Infinity : 0;
    const evidence = range(this.classes).map((c) => times * (own(formulas[part], c) + ruledOut(c)));
    if (this.power !== undefined) centre(evidence, 0, this.classes, this.scale);
    return { part, evidence };
  }

  /** What the last Bernoulli document's evidence has besides that of the terms present. */
  evidenceOfAbsent(): number[] {
    const { formulas, evidence, zeros, floors } = this;
    return formulas[0].constant.map((constant, c) =>
      evidence[c] === -Infinity ? -Infinity : constant + (zeros?.constant[c] ?? 0) * (floors?.[c] ?? 0),
    );
  }

  /** Writes each class's sum over some of a document's terms, from `sums[first]` on. Returns how many were known. */
  private total(
    formula: Working,
    document: Document,
    from: number,
    to: number,
    sums: Float64Array,
    first: number,
  ): number {
    const { classes } = this;
    for (let c = 0; c < classes; c++) sums[first + c] = formula.constant[c];
    const known = formula.sums.add(document, from, to, sums, first);
    for (let c = 0; c < classes; c++) sums[first + c] += known * formula.base[c];
    return known;
  }
}
