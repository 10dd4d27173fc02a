import type { BinFinder } from "./bin-finder.js";

/** Scores being added up for `length` rows of a block, starting at row `from`. */
export interface ScoreBuffer {
  from: number;
  length: number;
  readonly classes: number;
  /** The classes rounded up to a multiple of four, which is how many the hot loops take at a time. */
  readonly stride: number;
  /** Class c of row i is at `i * stride + c`. What lands beyond the classes is never read. */
  readonly scores: Float64Array;
  /** 1 for each row that has had some evidence. */
  readonly informed: Uint8Array;
  /** If it is wanted: a cell for each row of the whole block, for how well the row's class covers its text. */
  coverage?: Float64Array;
  /** For each column that a joint table reads: its own bins, which its own feature leaves here as it scores. */
  readonly binned: ({ finder?: BinFinder; bins: Int32Array } | undefined)[];
  /** Scratch space, a cell a row. */
  readonly slots: Int32Array;
  readonly largest: Float64Array;
  readonly totals: Float64Array;
}

/** The posteriors of a block's rows. */
export interface Posteriors {
  readonly length: number;
  readonly classes: readonly string[];
  /** Class c of row i is at `c * length + i`. */
  readonly probabilities: Float64Array;
  /** Each row's most probable class, or −1 if every class has probability zero. */
  readonly best: Int32Array;
  /** 0 for a row that had no evidence and got the prior. */
  readonly informed: Uint8Array;
  /** In a tuned model with text: the share of the learned texts that were no more familiar than the row's. */
  readonly familiarity?: Float64Array;
}

export function newBuffer(rows: number, classes: number): ScoreBuffer {
  const stride = 4 * Math.ceil(classes / 4);
  const scores = new Float64Array(rows * stride);
  return {
    from: 0,
    length: rows,
    classes,
    stride,
    scores,
    informed: new Uint8Array(rows),
    coverage: undefined,
    binned: [],
    slots: new Int32Array(rows),
    largest: new Float64Array(rows),
    totals: new Float64Array(rows),
  };
}

export function informAll({ informed, length }: ScoreBuffer): void {
  if (length === 1) informed[0] = 1;
  else informed.fill(1);
}

export function scoresAt({ scores, stride, classes }: ScoreBuffer, row: number): number[] {
  return Array.from(scores.subarray(row * stride, row * stride + classes));
}
