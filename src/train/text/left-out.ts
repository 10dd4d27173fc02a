/** A multinomial's evidence about texts, as it would be had they not been counted. */
import { range, withRoom } from "../../math/arrays.js";
import { exceeds } from "../../math/rounding.js";
import { Gain, sizeInUnits, unseenTerm } from "../../model/terms/formulas.js";
import { centre } from "../../model/terms/scorer.js";
import type { PartSize, TermCounts } from "../../model/terms/term-counts.js";
import type { TermGrid } from "../../model/terms/term-grid.js";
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

/** The counts of the terms that some texts share, in observations, with no empty cells and the first met first. */
class Rows {
  /** Row r is from `starts[r]` to the next start. Row 0 is empty. */
  starts = new Int32Array(1024);
  classes = new Uint16Array(1024);
  counts = new Float64Array(1024);
  /** Of each row's term, as the grid has it. */
  totals = new Float64Array(1024);
  private length = 1;

  add(grid: TermGrid, id: number, total: number, units: readonly number[]): number {
    let filled = this.starts[this.length];
    const start = grid.startOf(id);
    const end = grid.endOf(id);
    if (filled + end - start > this.counts.length || this.length + 2 > this.starts.length) this.grow(end - start);
    for (let at = start; at < end; at++) {
      if (grid.cells[at] === 0) continue;
      this.classes[filled] = grid.classAt(at, start);
      this.counts[filled] = grid.cells[at] / units[this.classes[filled]];
      filled++;
    }
    this.totals[this.length] = total;
    this.starts[++this.length] = filled;
    return this.length - 1;
  }

  /** What each count is worth. */
  values(gain: Gain): Float32Array {
    const values = new Float32Array(this.starts[this.length]);
    for (let at = 0; at < values.length; at++) values[at] = gain.value(this.counts[at]);
    return values;
  }

  /** Adds a row's values, so many times, to each class's sum from `first` on. */
  addTo(sums: Float64Array, first: number, row: number, times: number, values: Float32Array): void {
    const { classes, starts } = this;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++) sums[first + classes[at]] += times * values[at];
  }

  private grow(cells: number): void {
    this.starts = withRoom(this.starts, this.length + 2);
    this.totals = withRoom(this.totals, this.starts.length);
    this.classes = withRoom(this.classes, this.starts[this.length] + cells);
    this.counts = withRoom(this.counts, this.classes.length);
  }
}

/** What is remembered of one set of counts: its size, and the row of each term that has been met. */
interface Met {
  size: PartSize;
  rows: Int32Array;
}

/** One part of the texts. Leaving a text out changes only its own class's counts, and which terms are known. */
export class LeftOut {
  /** For each text, the occurrences of terms that other texts have too. */
  readonly known: Float64Array;
  /** What leaving it out takes from its class's occurrences, and from the number of terms. */
  private readonly occurrences: Float64Array;
  private readonly ownTerms: Int32Array;
  /** For each entry, its term's row and what is left of it in its text's class. Both are 0 if no other text has the term. */
  private readonly rowOf: Int32Array;
  private readonly left: Float32Array;
  private readonly rows = new Rows();
  private readonly entries: Entries;
  private readonly texts: Texts;
  private readonly met = new Map<TermCounts, Met>();

  constructor(entries: Entries, texts: Texts, part: number) {
    const { length } = texts.classes;
    this.entries = entries;
    this.texts = texts;
    this.known = new Float64Array(length);
    this.occurrences = new Float64Array(length);
    this.ownTerms = new Int32Array(length);
    this.rowOf = new Int32Array(entries.starts[length]);
    this.left = new Float32Array(entries.starts[length]);
    for (const counts of new Set(texts.counts)) {
      const { terms } = counts.grid;
      const size = sizeInUnits(counts.sizes(true)[part], texts.units);
      this.met.set(counts, { size, rows: new Int32Array(terms) });
    }
    for (let text = 0; text < length; text++) this.leaveOut(text, this.metFor(text));
  }

  /** About some of the texts, undamped. */
  evidence(some: readonly number[], alpha: number): Component {
    const { classes, units } = this.texts;
    const [width, gain] = [units.length, Gain.of(alpha)];
    const component = new Float32Array(some.length * width);
    const sums = new Float64Array(width);
    const addSeen = this.adder(this.rows.values(gain), sums);
    // What the other classes give a term that they lack depends only on how many terms go with the text.
    const unseen = new Map([...this.met.values()].map(({ size }) => [size, [] as number[][]]));
    const writeRow = (row: number, text: number): void => {
      const known = this.known[text];
      const own = classes[text];
      const { size } = this.metFor(text);
      const terms = size.terms - this.ownTerms[text];
      const byOwnTerms = unseen.get(size) as number[][];
      byOwnTerms[this.ownTerms[text]] ??= size.occurrences.map((total) => unseenTerm(total, terms, gain));
      const bases = byOwnTerms[this.ownTerms[text]];
      for (let c = 0; c < width; c++) sums[c] = known * bases[c];
      addSeen(text);
      const rest = Math.max(0, size.occurrences[own] - this.occurrences[text] / units[own]);
      sums[own] = known * unseenTerm(rest, terms, gain) + this.ownSum(text, gain);
      centre(sums, 0, width, 1);
      for (let c = 0; c < width; c++) component[c * some.length + row] = sums[c];
    };
    for (let row = 0; row < some.length; row++) if (this.known[some[row]] > 0) writeRow(row, some[row]);
    return component;
  }

  private metFor(text: number): Met {
    return this.met.get(this.texts.counts[text]) as Met;
  }

  private leaveOut(text: number, { rows }: Met): void {
    const { ids, times, starts } = this.entries;
    const { counts, classes, amounts, units } = this.texts;
    const { grid, least } = counts[text];
    const own = classes[text];
    const amount = amounts[text];
    for (let i = starts[text], end = starts[text + 1]; i < end; i++) {
      const id = ids[i];
      const count = times ? times[i] : 1;
      const total = rows[id] ? this.rows.totals[rows[id]] : grid.total(id);
      if (total < least) continue;
      this.occurrences[text] += amount * count;
      // A term that only this text has would be unknown without it.
      if (amount > 0 && !exceeds(total, amount * count)) this.ownTerms[text]++;
      else {
        this.known[text] += count;
        this.rowOf[i] = rows[id] ||= this.rows.add(grid, id, total, units);
        this.left[i] = Math.max(0, grid.get(id, own) - amount * count) / units[own];
      }
    }
  }

  private ownSum(text: number, gain: Gain): number {
    const { times, starts } = this.entries;
    let sum = 0;
    for (let i = starts[text], end = starts[text + 1]; i < end; i++)
      sum += (times ? times[i] : 1) * gain.value(this.left[i]);
    return sum;
  }

  /** Makes the function that adds the values of a text's terms to `sums`. Runs are summed once for each word. */
  private adder(values: Float32Array, sums: Float64Array): (text: number) => void {
    const { entries, rows, rowOf } = this;
    if (!(entries instanceof RunEntries) || sums.length === 2) {
      const { starts, times } = entries;
      return (text) => {
        for (let i = starts[text], end = starts[text + 1]; i < end; i++)
          rows.addTo(sums, 0, rowOf[i], times ? times[i] : 1, values);
      };
    }
    const { ids, starts } = entries.words;
    const [width, rowOfRun] = [sums.length, this.metFor(0).rows];
    const firsts = new Int32Array(entries.wordCount);
    let [byWord, filled] = [new Float64Array(0), width];
    const sumWord = (word: number): number => {
      if (filled > MOST_CELLS) {
        firsts.fill(0);
        byWord.fill(0);
        filled = width;
      }
      byWord = withRoom(byWord, filled + width);
      for (let k = entries.firstOf(word); entries.runs[k] >= 0; k++)
        rows.addTo(byWord, filled, rowOfRun[entries.runs[k]], 1, values);
      filled += width;
      return filled - width;
    };
    return (text) => {
      for (let i = starts[text], end = starts[text + 1]; i < end; i++) {
        const first = firsts[ids[i]] || sumWord(ids[i]);
        firsts[ids[i]] = first;
        for (let c = 0; c < width; c++) sums[c] += byWord[first + c];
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
