/** A multinomial's evidence about texts, as it would be had they not been counted. */
import { range } from "../../math/arrays.js";
import { exceeds } from "../../math/rounding.js";
import { Gain, inUnits, sizeInUnits, unseenTerm } from "../../model/terms/formulas.js";
import { centre } from "../../model/terms/scorer.js";
import type { PartSize, TermCounts } from "../../model/terms/term-counts.js";
import type { TermGrid, Values } from "../../model/terms/term-grid.js";
import type { Component } from "../tune/scores.js";
import { type Entries, RunEntries } from "./corpus.js";

/** Arrays run over the texts. */
export interface Texts {
  classes: Int32Array;
  /** The counts that a text is scored against. */
  counts: readonly TermCounts[];
  /** How much of the text they hold, which is 0 if they never learned it. */
  amounts: Float64Array;
  units: readonly number[];
}

/** The sums of words' runs are remembered until they fill this many cells. */
const MOST_CELLS = 4_000_000;

/** Whether counts have all that learning a text `amount` times would have given them. */
export function holds(counts: TermCounts, { ids, times, starts }: Entries, text: number, own: number, amount: number) {
  const { grid, least } = counts;
  grid.touch(ids, starts[text], starts[text + 1]);
  for (let i = starts[text]; i < starts[text + 1]; i++)
    if (exceeds(amount * (times ? times[i] : 1), grid.get(ids[i], own)) && grid.total(ids[i]) >= least) return false;
  return true;
}

/** One part of the texts. Leaving a text out changes only its own class's counts, and which terms are known. */
export class LeftOut {
  /** For each text, the occurrences of terms that other texts have too. */
  readonly known: Float64Array;
  /** What leaving it out takes from its class's occurrences, and from the number of terms. */
  private readonly occurrences: Float64Array;
  private readonly ownTerms: Int32Array;
  /** For each entry, the count that is left in its text's class. */
  private readonly left: Float64Array;
  private readonly entries: Entries;
  private readonly texts: Texts;
  private readonly sizes = new Map<TermCounts, PartSize>();

  constructor(entries: Entries, texts: Texts, part: number) {
    const { length } = texts.classes;
    this.entries = entries;
    this.texts = texts;
    this.known = new Float64Array(length);
    this.occurrences = new Float64Array(length);
    this.ownTerms = new Int32Array(length);
    this.left = new Float64Array(entries.starts[length]);
    for (const counts of new Set(texts.counts))
      this.sizes.set(counts, sizeInUnits(counts.sizes(true)[part], texts.units));
    const totals = new Map([...this.sizes.keys()].map((counts) => [counts, new Float64Array(counts.grid.terms)]));
    for (let text = 0; text < length; text++) this.leaveOut(text, totals.get(texts.counts[text]) as Float64Array);
  }

  /** About some of the texts, undamped. */
  evidence(some: readonly number[], alpha: number): Component {
    const { classes, counts, units } = this.texts;
    const [width, gain] = [units.length, Gain.of(alpha)];
    const values = inUnits(gain, units);
    const component = new Float32Array(some.length * width);
    const sums = new Float64Array(width);
    const addSeen = this.adder(values, sums);
    // What the other classes give a term that they lack depends only on how many terms go with the text.
    const unseen = new Map([...this.sizes.values()].map((size) => [size, [] as number[][]]));
    for (const [row, text] of some.entries()) {
      const [known, ownTerms, own] = [this.known[text], this.ownTerms[text], classes[text]];
      if (known === 0) continue;
      const size = this.sizes.get(counts[text]) as PartSize;
      const unseenWith = (occurrences: number): number => unseenTerm(occurrences, size.terms - ownTerms, gain);
      const bases = unseen.get(size) as number[][];
      bases[ownTerms] ??= size.occurrences.map(unseenWith);
      for (let c = 0; c < width; c++) sums[c] = known * bases[ownTerms][c];
      addSeen(text, counts[text]);
      const rest = Math.max(0, size.occurrences[own] - this.occurrences[text] / units[own]);
      sums[own] = known * unseenWith(rest) + this.ownSum(text, own, values);
      centre(sums, 0, width, 1);
      for (let c = 0; c < width; c++) component[c * some.length + row] = sums[c];
    }
    return component;
  }

  /** `totals` remembers each term's count in all the classes. */
  private leaveOut(text: number, totals: Float64Array): void {
    const { ids, times, starts } = this.entries;
    const [{ grid, least }, own, amount] = [
      this.texts.counts[text],
      this.texts.classes[text],
      this.texts.amounts[text],
    ];
    for (let i = starts[text]; i < starts[text + 1]; i++) {
      const count = times ? times[i] : 1;
      totals[ids[i]] ||= grid.total(ids[i]);
      if (totals[ids[i]] < least) continue;
      this.occurrences[text] += amount * count;
      // A term that only this text has would be unknown without it.
      if (amount > 0 && !exceeds(totals[ids[i]], amount * count)) this.ownTerms[text]++;
      else {
        this.known[text] += count;
        this.left[i] = Math.max(0, grid.get(ids[i], own) - amount * count);
      }
    }
  }

  private ownSum(text: number, own: number, values: Values): number {
    const { times, starts } = this.entries;
    let sum = 0;
    for (let i = starts[text]; i < starts[text + 1]; i++)
      sum += (times ? times[i] : 1) * values.value(this.left[i], own, 0);
    return sum;
  }

  /** Makes the function that adds the values of a text's terms to `sums`. Runs are summed once for each word. */
  private adder(values: Values, sums: Float64Array): (text: number, counts: TermCounts) => void {
    const { entries } = this;
    if (!(entries instanceof RunEntries) || sums.length === 2)
      return (text, { grid, least }) =>
        grid.addValues(entries, entries.starts[text], entries.starts[text + 1], least, values, sums, 0);
    const { ids, starts } = entries.words;
    const byWord = new Map<number, Float64Array>();
    const sumOf = (word: number, grid: TermGrid): Float64Array => {
      const own = new Float64Array(sums.length);
      for (const run of entries.of(word)) if (run >= 0) grid.addRow(run, 1, 0, values, own, 0);
      if (byWord.size * sums.length < MOST_CELLS) byWord.set(word, own);
      return own;
    };
    return (text, { grid }) => {
      for (let i = starts[text]; i < starts[text + 1]; i++) {
        const own = byWord.get(ids[i]) ?? sumOf(ids[i], grid);
        for (let c = 0; c < sums.length; c++) sums[c] += own[c];
      }
    };
  }
}

/** For each fold, the counts of the texts in the others. */
export function countsByFold(
  like: TermCounts,
  parts: readonly Entries[],
  { classes, amounts }: Pick<Texts, "classes" | "amounts">,
  folds: ArrayLike<number>,
): TermCounts[] {
  const byFold: TermCounts[] = [];
  for (const fold of new Set(Array.from(folds))) {
    byFold[fold] = like.blank();
    for (const text of range(classes.length).filter((own) => folds[own] !== fold)) {
      for (const { ids, times, starts } of parts) {
        const [from, to] = [starts[text], starts[text + 1]];
        const document = { ids: ids.subarray(from), times: times?.subarray(from), length: to - from, ends: [] };
        byFold[fold].count(document, classes[text], amounts[text]);
      }
    }
  }
  return byFold;
}
