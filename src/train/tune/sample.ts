import { range } from "../../math/arrays.js";
import { GOLDEN, scramble } from "../../math/random.js";
import { isCoded, joinRows, type Labelled, pickRows } from "../../model/block.js";

/** Counts use every row. Edges and weights use a sample of at most this many, drawn from the whole input. */
const SAMPLE_ROWS = 16_000;
const SAMPLE_CELLS = 2_000_000;
/** A class with fewer rows than this in the sample is sampled again on its own. */
export const RARE_ROWS = 100;

export function sampleSize(columns: number): number {
  return Math.max(1000, Math.min(SAMPLE_ROWS, Math.floor(SAMPLE_CELLS / columns)));
}

/**
 * Row i has priority (i · GOLDEN + offset) mod 2³², and a sample is the rows of lowest priority.
 * They are spread evenly through the input whatever its order, and SQL can compute the same numbers.
 */
export function priorityOffset(seed: number): number {
  return scramble(seed + 1);
}

export interface Sample {
  /** Every row had the same chance of being here. */
  uniform: Labelled;
  /** More rows of the classes that are rare in `uniform`, including those that it has. */
  rare?: Labelled;
  /** Whether `uniform` is the whole input. */
  complete: boolean;
}

/** The rows for tuning: the uniform ones, with each rare class's rows replaced by its own sample. */
export function tuningRows({ uniform, rare }: Sample): Labelled {
  if (!rare || rare.length === 0) return uniform;
  const resampled = new Set(Array.from(rare.labels.codes, (code) => rare.labels.levels[code]));
  const common = range(uniform.length).filter(
    (row) => !resampled.has(uniform.labels.levels[uniform.labels.codes[row]]),
  );
  return joinRows([pickRows(uniform, common), rare]);
}

/** The rows of lowest priority seen so far. */
class Lowest {
  /** No row at or above this can be among them. */
  bar = Infinity;
  priorities: number[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  offer(priority: number): void {
    if (this.priorities.push(priority) >= 2 * this.size) this.settle();
  }

  settle(): void {
    if (this.priorities.length <= this.size) return;
    const sorted = Uint32Array.from(this.priorities).sort();
    this.bar = sorted[this.size];
    this.priorities = Array.from(sorted.subarray(0, this.size));
  }
}

/** Draws a sample from a stream of blocks, in bounded memory. */
export class Sampler {
  private readonly size: number;
  private next: number;
  private seen = 0;
  private readonly overall: Lowest;
  private readonly byClass = new Map<string, Lowest>();
  private held: { block: Labelled; priorities: number[] }[] = [];
  private heldRows = 0;
  private settledRows: number;

  constructor(size: number, seed: number) {
    this.size = size;
    this.next = priorityOffset(seed);
    this.overall = new Lowest(size);
    this.settledRows = size;
  }

  add(block: Labelled): void {
    const { overall } = this;
    const { codes } = block.labels;
    const own = this.lowestOf(block);
    const rows: number[] = [];
    const priorities: number[] = [];
    let next = this.next | 0;
    for (let row = 0; row < block.length; row++, next = (next + GOLDEN) | 0) {
      const priority = next >>> 0;
      const ofClass = own[codes[row]];
      if (priority >= overall.bar && priority >= ofClass.bar) continue;
      if (priority < overall.bar) overall.offer(priority);
      if (priority < ofClass.bar) ofClass.offer(priority);
      rows.push(row);
      priorities.push(priority);
    }
    this.next = next;
    this.seen += block.length;
    const kept = range(rows.length).filter((i) => priorities[i] < Math.max(overall.bar, own[codes[rows[i]]].bar));
    const picked =
      kept.length === block.length
        ? block
        : pickRows(
            block,
            kept.map((i) => rows[i]),
          );
    this.held.push({ block: picked, priorities: kept.map((i) => priorities[i]) });
    this.heldRows += kept.length;
    if (this.heldRows > 3 * this.settledRows) this.settle();
  }

  /** Undefined if there were no rows. */
  finish(): Sample | undefined {
    if (this.seen === 0) return undefined;
    const { block, priorities } = this.settle();
    if (this.seen <= this.size) return { uniform: block, complete: true };
    const own = this.lowestOf(block);
    const rows = range(block.length);
    const isRare = (row: number): boolean => own[block.labels.codes[row]].bar > this.overall.bar;
    const uniform = pickRows(
      block,
      rows.filter((row) => priorities[row] < this.overall.bar),
    );
    return { uniform, rare: pickRows(block, rows.filter(isRare)), complete: false };
  }

  private lowestOf({ labels }: Labelled): Lowest[] {
    return labels.levels.map((label) => {
      if (!this.byClass.has(label)) this.byClass.set(label, new Lowest(RARE_ROWS));
      return this.byClass.get(label) as Lowest;
    });
  }

  private settle(): { block: Labelled; priorities: number[] } {
    for (const lowest of [this.overall, ...this.byClass.values()]) lowest.settle();
    const parts = this.held.map(({ block, priorities }) => {
      const own = this.lowestOf(block);
      const rows = range(block.length).filter(
        (i) => priorities[i] < Math.max(this.overall.bar, own[block.labels.codes[i]].bar),
      );
      return {
        block: rows.length === block.length ? block : pickRows(block, rows),
        priorities: rows.map((i) => priorities[i]),
      };
    });
    this.held = [
      { block: joinRows(parts.map(({ block }) => block)), priorities: parts.flatMap(({ priorities }) => priorities) },
    ];
    this.heldRows = this.held[0].block.length;
    this.settledRows = Math.max(this.size, this.heldRows);
    return this.held[0];
  }
}

/** The length of all the texts in a row. */
export function charactersOf(block: Labelled, row: number): number {
  let characters = 0;
  for (const column of block.columns) {
    const cell = isCoded(column) ? null : column[row];
    if (typeof cell === "string") characters += cell.length;
  }
  return characters;
}
