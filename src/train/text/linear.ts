/**
 * A weight for each term and class: one class against the rest, by squared hinge loss and dual coordinate descent
 * (Hsieh and others, ICML 2008). Terms are scaled by their rarity and by what their counts tell (Wang and Manning, ACL 2012).
 * Classes are fitted one after another, so memory never holds terms × classes.
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { seededRandom, shuffle } from "../../math/random.js";
import type { Entries } from "./corpus.js";

/** How dear a mistake is, against the size of the weights. */
const COST = 0.5;
const PASSES = 4;
/** After a pass, a text of another class whose margin is past this is not looked at again. */
const SAFE_MARGIN = 1.1;
/** Of the texts that could not be taken for a class, it is fitted to one in this many. */
const IMPLAUSIBLE = 8;
/** The square of the constant term whose weight is the bias. */
const BIAS_SQUARE = 0.1;

/** Texts as rows of the terms that at least two of them have, which are numbered afresh. */
export class Matrix {
  readonly parts: number;
  /** Part k of text i is from `starts[i * parts + k]` to the next start. */
  readonly starts: Int32Array;
  readonly terms: Int32Array;
  readonly times: Float32Array;
  /** Each term's part, and its id there. */
  readonly partOf: number[] = [];
  readonly idOf: number[] = [];

  constructor(parts: readonly Entries[], usable: (part: number, id: number) => boolean) {
    const texts = parts[0].starts.length - 1;
    let size = 0;
    const numbers = parts.map(({ ids, length }, part) => {
      let last = 0;
      for (let i = 0; i < length; i++) last = Math.max(last, ids[i]);
      const own = new Int32Array(last + 1);
      for (let i = 0; i < length; i++) own[ids[i]]++;
      for (let id = 0; id <= last; id++) {
        const kept = own[id] > 1 && usable(part, id);
        size += kept ? own[id] : 0;
        own[id] = kept ? this.idOf.push(id) - 1 : -1;
        if (kept) this.partOf.push(part);
      }
      return own;
    });
    this.parts = parts.length;
    this.starts = new Int32Array(texts * parts.length + 1);
    this.terms = new Int32Array(size);
    this.times = new Float32Array(size);
    for (let at = 0, filled = 0; at + 1 < this.starts.length; at++) {
      const [text, own, { ids, times, starts }] = [
        Math.floor(at / this.parts),
        numbers[at % this.parts],
        parts[at % this.parts],
      ];
      for (let i = starts[text]; i < starts[text + 1]; i++) {
        if (own[ids[i]] < 0) continue;
        this.times[filled] = times ? times[i] : 1;
        this.terms[filled++] = own[ids[i]];
      }
      this.starts[at + 1] = filled;
    }
  }
}

/** The fit to some of a matrix's texts. */
export class Linear {
  /** For each term. It is 0 for one that fewer than two of the texts have. */
  readonly scales: Float64Array;
  /** For each term, in the last class that was fitted. */
  readonly weights: Float32Array;
  bias = 0;
  private readonly matrix: Matrix;
  private readonly classes: Int32Array;
  private readonly importance: Float64Array;
  private readonly order: readonly number[];
  /** For each entry, and the sum of their squares for each text. */
  private readonly values: Float32Array;
  private readonly squares: Float64Array;

  constructor(matrix: Matrix, classes: Int32Array, importance: Float64Array, texts: readonly number[]) {
    const { starts, terms, times, parts } = matrix;
    this.matrix = matrix;
    this.classes = classes;
    this.importance = importance;
    this.order = shuffle([...texts], seededRandom(1));
    this.weights = new Float32Array(matrix.idOf.length);
    this.scales = this.scalesOf(texts);
    this.values = new Float32Array(terms.length);
    this.squares = new Float64Array(classes.length);
    const { scales, values } = this;
    for (let at = 0; at + 1 < starts.length; at++) {
      let [size, squares] = [0, 0];
      for (let i = starts[at]; i < starts[at + 1]; i++) size += times[i] * scales[terms[i]] ** 2;
      const factor = size && 1 / Math.sqrt(size * parts);
      for (let i = starts[at]; i < starts[at + 1]; i++) {
        values[i] = factor * times[i] * scales[terms[i]];
        squares += values[i] * values[i];
      }
      this.squares[Math.floor(at / parts)] += squares;
    }
  }

  /** `plausible` says which texts of other classes could be taken for this one. */
  fit(c: number, plausible: (text: number) => boolean): void {
    const { classes, importance, squares } = this;
    const duals = new Float64Array(classes.length);
    const random = seededRandom(c);
    this.weights.fill(0);
    this.bias = 0;
    let active = this.order.filter((text, i) => classes[text] === c || (i + c) % IMPLAUSIBLE === 0 || plausible(text));
    for (let pass = 0; pass < PASSES; pass++) {
      const kept: number[] = [];
      for (const text of active) {
        const [sign, slack] = [classes[text] === c ? 1 : -1, 1 / (2 * COST * importance[text])];
        const margin = sign * this.score(text);
        const step = Math.max(-duals[text], (1 - margin - slack * duals[text]) / (squares[text] + BIAS_SQUARE + slack));
        if (step !== 0) this.shift(text, sign * step);
        duals[text] += step;
        if (duals[text] > 0 || sign > 0 || margin < SAFE_MARGIN) kept.push(text);
      }
      active = shuffle(kept, random);
    }
  }

  score(text: number): number {
    const { values, weights } = this;
    const { starts, terms, parts } = this.matrix;
    let score = 0;
    for (let i = starts[text * parts], end = starts[(text + 1) * parts]; i < end; i++)
      score += values[i] * weights[terms[i]];
    return this.bias + score;
  }

  private shift(text: number, step: number): void {
    const { values, weights } = this;
    const { starts, terms, parts } = this.matrix;
    for (let i = starts[text * parts], end = starts[(text + 1) * parts]; i < end; i++)
      weights[terms[i]] += step * values[i];
    this.bias += BIAS_SQUARE * step;
  }

  /** (log(texts ÷ n) + 1) × (KL + 0.02)^¼, where KL is how far the classes' shares of a term's n texts are from the prior. */
  private scalesOf(texts: readonly number[]): Float64Array {
    const { starts, terms, parts, idOf } = this.matrix;
    const byClass: number[][] = [];
    for (const text of texts) {
      byClass[this.classes[text]] ??= [];
      byClass[this.classes[text]].push(text);
    }
    const totalOf = (own: readonly number[]): number => sum(own.map((text) => this.importance[text]));
    const total = totalOf(texts);
    const [have, counts, own, lifts] = range(4).map(() => new Float64Array(idOf.length));
    for (const members of byClass.filter(Boolean)) {
      const [met, prior] = [[] as number[], totalOf(members) / total];
      for (const text of members) {
        for (let i = starts[text * parts], end = starts[(text + 1) * parts]; i < end; i++) {
          if (own[terms[i]] === 0) met.push(terms[i]);
          own[terms[i]] += this.importance[text];
          have[terms[i]]++;
        }
      }
      // Two imaginary texts, split in the classes' shares, are added to each term's.
      for (const term of met) {
        lifts[term] += (own[term] + 2 * prior) * Math.log(1 + own[term] / (2 * prior));
        counts[term] += own[term];
        own[term] = 0;
      }
    }
    return counts.map((n, term) => {
      const divergence = Math.max(0, lifts[term] / (n + 2) - Math.log(1 + n / 2));
      return have[term] > 1 ? (Math.log(total / n) + 1) * Math.sqrt(Math.sqrt(divergence + 0.02)) : 0;
    });
  }
}
