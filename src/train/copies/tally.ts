/** How often each row of a sample is in the whole input, where most of its copies will be. */
import { range, STRETCH } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { cellOf, type Labelled, pickRows } from "../../model/block.js";
import { Fingerprints } from "./fingerprints.js";

/** A glance at a row passes over it unless both the bits that it names, of this many, were set by the sample's rows. */
const BITS = 2 ** 21;

const wordOf = (glance: number): number => (glance & (BITS - 1)) >> 5;
const bitsOf = (glance: number): number => (1 << glance) | (1 << (glance >>> 21));

/** The fewest columns whose values together tell nearly all rows apart. */
function tellingColumns(sample: Labelled): number[] {
  const some = range(Math.min(sample.length, 400));
  const variety = sample.columns.map((column) => new Set(some.map((row) => cellOf(column, row))).size);
  let combinations = 1;
  return range(variety.length)
    .sort((a, b) => variety[b] - variety[a])
    .filter((j) => {
      const needed = combinations < 200 * sample.length;
      // A few rows that all differ show about their number squared of values.
      combinations *= variety[j] > 0.9 * some.length ? variety[j] ** 2 : variety[j];
      return needed;
    });
}

export class CopyTally {
  /** The weight of all the rows that it has seen. */
  weight = 0;
  private readonly fingerprints: Fingerprints;
  private readonly columns: number[];
  private readonly marks = new Int32Array(BITS / 32);
  private readonly glances = new Int32Array(STRETCH);
  private readonly found = new Map<number, { lines: number; weight: number }>();

  constructor(sample: Labelled, spelling: (level: string) => string) {
    this.fingerprints = new Fingerprints(spelling);
    this.columns = tellingColumns(sample);
    const glances = new Int32Array(sample.length);
    this.fingerprints.glance(sample, this.columns, 0, glances);
    for (const glance of glances) this.marks[wordOf(glance)] |= bitsOf(glance);
    for (const key of this.fingerprints.of(sample)) this.found.set(key, { lines: 0, weight: 0 });
  }

  see(block: Labelled): void {
    const { marks } = this;
    const likely: number[] = [];
    for (let from = 0; from < block.length; from += STRETCH) {
      const glances = this.glances.subarray(0, Math.min(STRETCH, block.length - from));
      this.fingerprints.glance(block, this.columns, from, glances);
      for (let i = 0; i < glances.length; i++)
        if ((bitsOf(glances[i]) & ~marks[wordOf(glances[i])]) === 0) likely.push(from + i);
    }
    this.weight += block.weights ? sum(block.weights) : block.length;
    if (likely.length === 0) return;
    const rows = likely.length === block.length ? block : pickRows(block, likely);
    this.fingerprints.of(rows).forEach((key, row) => {
      const tally = this.found.get(key);
      if (!tally) return;
      tally.lines++;
      tally.weight += rows.weights?.[row] ?? 1;
    });
  }

  /** Undefined for a row that it was not looking for. */
  of(rows: Labelled): ({ lines: number; weight: number } | undefined)[] {
    return Array.from(this.fingerprints.of(rows), (key) => this.found.get(key));
  }
}
