/** Dealing a table's observations into a split's parts. Copies stay together, and a row that counts many is shared out. */
import { sum } from "../math/logs.js";
import { type Labelled, pickRows } from "../model/block.js";
import { Fingerprints } from "../train/copies/fingerprints.js";
import type { Observed } from "../train/copies/observations.js";
import type { Split } from "./splits.js";

/** Where rows went is remembered for this many, and for the first few of any class. Past that a row's hash decides. */
const REMEMBERED = { rows: 100_000, aClass: 100 };

const MARKS = 2 ** 22 - 1;

/** What a pass has dealt of one class: observations by part, and the observation that each row is in the middle of. */
interface Hand {
  held: number[];
  open: Map<number, { part: number; left: number }>;
}

export class Dealer {
  private readonly split: Split;
  private readonly spelling: (level: string) => string;
  private readonly counted: boolean;
  /** How many lines, or how much of a count, make one observation: for the sample's rows, and for any other. */
  private readonly runs: Map<number, number>;
  private readonly usualRun: number;
  /** A bit for the last bits of each key in a map. Most rows are in none, and looking there would take most of a pass. */
  private readonly marks = new Uint8Array((MARKS >> 3) + 1);

  constructor(split: Split, { rows, runs, sampling }: Observed, spelling: (level: string) => string) {
    const own = runs();
    this.split = split;
    this.spelling = spelling;
    this.counted = !sampling;
    this.runs = new Map(Array.from(new Fingerprints(spelling).of(rows), (key, row) => [key, own[row]]));
    this.usualRun = 2 * own.filter(Number.isFinite).length > own.length ? 1 : Infinity;
    for (const key of this.runs.keys()) this.mark(key);
  }

  private mark(key: number): void {
    this.marks[(key & MARKS) >> 3] |= 1 << (key & 7);
  }

  /** Visits each part of each block of one pass. Every pass is dealt alike. */
  dealing(visit: (part: number, block: Labelled) => void): (block: Labelled) => void {
    const { shares } = this.split;
    const [next, fingerprints, hands] = [this.split.deal(), new Fingerprints(this.spelling), new Map<string, Hand>()];
    let remembered = 0;
    const met = (key: number): boolean => ((this.marks[(key & MARKS) >> 3] >> (key & 7)) & 1) === 1;
    const fresh = ({ held }: Hand): number => {
      const part = next(held);
      held[part]++;
      return part;
    };
    const partOfCopy = (hand: Hand, key: number): number => {
      const known = met(key) ? hand.open.get(key) : undefined;
      if (known) return known.part;
      if (remembered >= REMEMBERED.rows && hand.open.size >= REMEMBERED.aClass) return partAt(key / 2 ** 52, shares);
      const part = fresh(hand);
      hand.open.set(key, { part, left: Infinity });
      this.mark(key);
      remembered++;
      return part;
    };
    const partOfLine = (hand: Hand, key: number, run: number): number => {
      if (run === 1) return fresh(hand);
      const open = hand.open.get(key) ?? { part: 0, left: 0 };
      if (open.left < 0.5) hand.open.set(key, Object.assign(open, { part: fresh(hand), left: run }));
      open.left--;
      return open.part;
    };
    const sharedOut = (hand: Hand, observations: number): number[] => {
      const given = shares.map((share) => Math.floor(share * observations));
      for (const [part, own] of given.entries()) hand.held[part] += own;
      for (let left = observations - sum(given); left > 0; left--) given[fresh(hand)]++;
      return given;
    };

    return (block) => {
      const own = block.labels.levels.map(this.spelling).map((label) => {
        if (!hands.has(label)) hands.set(label, { held: shares.map(() => 0), open: new Map() });
        return hands.get(label) as Hand;
      });
      const parts = shares.map(() => ({ rows: [] as number[], weights: [] as number[] }));
      const give = (part: number, row: number, weight: number): void => {
        parts[part].rows.push(row);
        if (block.weights) parts[part].weights.push(weight);
      };
      fingerprints.of(block).forEach((key, row) => {
        const hand = own[block.labels.codes[row]];
        const run = (met(key) ? this.runs.get(key) : undefined) ?? this.usualRun;
        const weight = block.weights?.[row] ?? 1;
        if (run === Infinity) give(partOfCopy(hand, key), row, weight);
        else if (!this.counted) give(partOfLine(hand, key, run), row, weight);
        else {
          const observations = Math.max(1, Math.round(weight / run));
          for (const [part, given] of sharedOut(hand, observations).entries())
            if (given > 0) give(part, row, (given * weight) / observations);
        }
      });
      for (const [part, { rows, weights }] of parts.entries())
        if (rows.length > 0)
          visit(part, { ...pickRows(block, rows), weights: block.weights && new Float64Array(weights) });
    };
  }
}

export function partAt(luck: number, shares: readonly number[]): number {
  let part = 0;
  for (let passed = shares[0]; passed <= luck && part < shares.length - 1;) passed += shares[++part];
  return part;
}
