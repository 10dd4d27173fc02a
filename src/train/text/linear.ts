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
const PASSES = 3;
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
      const own = holdersOf(ids, length);
      for (let id = 0; id < own.length; id++) {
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
    for (let at = 0; at + 1 < this.starts.length; at++)
      this.copy(at, parts[at % this.parts], Math.floor(at / this.parts), numbers[at % this.parts]);
  }

  private copy(at: number, { ids, times, starts }: Entries, text: number, numbers: Int32Array): void {
    let filled = this.starts[at];
    for (let i = starts[text], end = starts[text + 1]; i < end; i++) {
      if (numbers[ids[i]] < 0) continue;
      this.times[filled] = times ? times[i] : 1;
      this.terms[filled++] = numbers[ids[i]];
    }
    this.starts[at + 1] = filled;
  }
}

/** How many texts have each id. */
function holdersOf(ids: Int32Array, length: number): Int32Array {
  let last = 0;
  for (let i = 0; i < length; i++) last = Math.max(last, ids[i]);
  const holders = new Int32Array(last + 1);
  for (let i = 0; i < length; i++) holders[ids[i]]++;
  return holders;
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
    const { starts, terms, parts } = matrix;
    this.matrix = matrix;
    this.classes = classes;
    this.importance = importance;
    this.order = shuffle([...texts], seededRandom(1));
    this.weights = new Float32Array(matrix.idOf.length);
    this.scales = this.scalesOf(texts);
    this.values = new Float32Array(terms.length);
    this.squares = new Float64Array(classes.length);
    for (let at = 0; at + 1 < starts.length; at++) this.squares[Math.floor(at / parts)] += this.normalise(at);
  }

  /** Gives one part of one text its values, and returns the sum of their squares. */
  private normalise(at: number): number {
    const { scales, values } = this;
    const { starts, terms, times, parts } = this.matrix;
    const end = starts[at + 1];
    let size = 0;
    let squares = 0;
    for (let i = starts[at]; i < end; i++) {
      const scale = scales[terms[i]];
      const value = times[i] * scale;
      values[i] = value;
      size += value * scale;
      squares += value * value;
    }
    const factor = size && 1 / Math.sqrt(size * parts);
    for (let i = starts[at]; i < end; i++) values[i] *= factor;
    return squares * factor * factor;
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
    const { starts, terms, parts } = this.matrix;
    return this.bias + dot(this.values, terms, this.weights, starts[text * parts], starts[(text + 1) * parts]);
  }

  private shift(text: number, step: number): void {
    const { starts, terms, parts } = this.matrix;
    addTimes(this.values, terms, this.weights, starts[text * parts], starts[(text + 1) * parts], step);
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
    const met = new Int32Array(idOf.length + 1);
    for (const members of byClass.filter(Boolean)) {
      let length = 0;
      for (const text of members) {
        const [from, to] = [starts[text * parts], starts[(text + 1) * parts]];
        length = tally(terms, from, to, this.importance[text], own, have, met, length);
      }
      addLifts(met.subarray(0, length), totalOf(members) / total, own, counts, lifts);
    }
    return counts.map((n, term) => {
      const divergence = Math.max(0, lifts[term] / (n + 2) - Math.log(1 + n / 2));
      return have[term] > 1 ? (Math.log(total / n) + 1) * Math.sqrt(Math.sqrt(divergence + 0.02)) : 0;
    });
  }
}

/** Two sums are under way at once, since each addition has to wait for the last. */
function dot(values: Float32Array, terms: Int32Array, weights: Float32Array, from: number, to: number): number {
  // biome-ignore format: a sum a column
  let even = 0, odd = 0;
  let i = from | 0;
  for (; i + 1 < to; i = (i + 2) | 0) {
    even += values[i] * weights[terms[i]];
    odd += values[(i + 1) | 0] * weights[terms[(i + 1) | 0]];
  }
  return even + odd + (i < to ? values[i] * weights[terms[i]] : 0);
}

function addTimes(
  values: Float32Array,
  terms: Int32Array,
  weights: Float32Array,
  from: number,
  to: number,
  step: number,
) {
  for (let i = from | 0; i < to; i++) weights[terms[i]] += step * values[i];
}

/** Counts one text in its class's `own`, and lists in `met` the terms that the class had not had. Returns that list's length. */
function tally(
  terms: Int32Array,
  from: number,
  to: number,
  weight: number,
  own: Float64Array,
  have: Float64Array,
  met: Int32Array,
  length: number,
): number {
  for (let i = from | 0; i < to; i++) {
    const term = terms[i];
    met[length] = term;
    length += +(own[term] === 0);
    own[term] += weight;
    have[term]++;
  }
  return length;
}

/** Two imaginary texts, split in the classes' shares, are added to each term's. It leaves `own` empty. */
function addLifts(met: Int32Array, prior: number, own: Float64Array, counts: Float64Array, lifts: Float64Array): void {
  for (let k = 0; k < met.length; k++) {
    const term = met[k];
    lifts[term] += (own[term] + 2 * prior) * Math.log(1 + own[term] / (2 * prior));
    counts[term] += own[term];
    own[term] = 0;
  }
}
