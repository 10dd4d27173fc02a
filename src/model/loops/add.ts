/** Adding evidence to scores, unrolled to four classes at a time. What they add is derived in each kind's own file. */
import type { Codes } from "../block.js";
import { informAll, type ScoreBuffer } from "./buffer.js";

/** Adds to each row the evidence that starts at `table[slotOf[code + 1]]`. Slot 0 is the row of zeros. */
export function addFromTable(
  table: Float64Array,
  codes: Codes,
  from: number,
  slotOf: Int32Array,
  buffer: ScoreBuffer,
): void {
  const { length, stride, scores, informed } = buffer;
  let lowest = 0;
  for (let c = 0; c < stride; c += 4)
    lowest = addFourClasses(table, codes, from, from + length, slotOf, scores, c, stride);
  if (lowest > 0) informAll(buffer);
  else for (let i = 0; i < length; i++) if (slotOf[codes[from + i] + 1] > 0) informed[i] = 1;
}

/**
 * Returns the lowest slot that it read, which is the row of zeros if any row had no evidence.
 * Loads come before stores and sums are marked as whole numbers, which lets the processor overlap the four classes.
 */
function addFourClasses(
  table: Float64Array,
  codes: Codes,
  from: number,
  end: number,
  slotOf: Int32Array,
  scores: Float64Array,
  c: number,
  stride: number,
): number {
  let lowest = 0x3fffffff;
  for (let i = from | 0, to = c | 0; i < end; i++, to = (to + stride) | 0) {
    const slot = slotOf[(codes[i] + 1) | 0];
    if (slot < lowest) lowest = slot;
    const at = (slot + c) | 0;
    const first = scores[to] + table[at];
    const second = scores[(to + 1) | 0] + table[(at + 1) | 0];
    const third = scores[(to + 2) | 0] + table[(at + 2) | 0];
    const fourth = scores[(to + 3) | 0] + table[(at + 3) | 0];
    scores[to] = first;
    scores[(to + 1) | 0] = second;
    scores[(to + 2) | 0] = third;
    scores[(to + 3) | 0] = fourth;
  }
  return lowest;
}

/** offset − (scale · (x − centre))², four classes at a time, in the manner of `addFromTable`. */
export function addQuadratic(
  column: Float64Array,
  centres: Float64Array,
  scales: Float64Array,
  offsets: Float64Array,
  buffer: ScoreBuffer,
): void {
  const { from, length, stride, scores, informed } = buffer;
  let blanks = false;
  for (let c = 0; c < stride; c += 4) {
    // biome-ignore format: a class a column
    const m0 = centres[c], m1 = centres[c + 1], m2 = centres[c + 2], m3 = centres[c + 3],
      s0 = scales[c], s1 = scales[c + 1], s2 = scales[c + 2], s3 = scales[c + 3],
      o0 = offsets[c], o1 = offsets[c + 1], o2 = offsets[c + 2], o3 = offsets[c + 3];
    for (let i = 0, to = c; i < length; i++, to = (to + stride) | 0) {
      const x = column[(from + i) | 0];
      if (Number.isNaN(x)) {
        blanks = true;
        continue;
      }
      const first = scores[to] + (o0 - square((x - m0) * s0));
      const second = scores[(to + 1) | 0] + (o1 - square((x - m1) * s1));
      const third = scores[(to + 2) | 0] + (o2 - square((x - m2) * s2));
      const fourth = scores[(to + 3) | 0] + (o3 - square((x - m3) * s3));
      scores[to] = first;
      scores[(to + 1) | 0] = second;
      scores[(to + 2) | 0] = third;
      scores[(to + 3) | 0] = fourth;
    }
  }
  if (!blanks) informAll(buffer);
  else for (let i = 0; i < length; i++) if (!Number.isNaN(column[from + i])) informed[i] = 1;
}

const square = (x: number): number => x * x;

/** For formulas that cost far more than the loop around them. `evidenceOf` gives a number's evidence for each class. */
export function addEach(
  column: Float64Array,
  evidenceOf: (x: number) => ArrayLike<number>,
  { from, length, classes, stride, scores, informed }: ScoreBuffer,
): void {
  for (let i = 0; i < length; i++) {
    if (Number.isNaN(column[from + i])) continue;
    const evidence = evidenceOf(column[from + i]);
    informed[i] = 1;
    for (let c = 0; c < classes; c++) scores[i * stride + c] += evidence[c];
  }
}
