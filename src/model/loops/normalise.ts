/** From scores to probabilities. Each step is its own short loop down a buffer's rows, which is what compiles best. */
import { expOfGap } from "../../math/logs.js";
import type { Posteriors, ScoreBuffer } from "./buffer.js";

/** exp(score) ÷ Σ exp(score), with the best score taken out first so that nothing underflows. A tie goes to the first. */
export function normalise(buffer: ScoreBuffer, { probabilities, best, informed, length: rows }: Posteriors): void {
  const { from, length, classes, stride, scores, largest, totals } = buffer;
  for (let i = 0; i < length; i++) {
    const start = Math.imul(i, stride);
    const at = bestOf(scores, start, classes);
    largest[i] = scores[at];
    best[from + i] = scores[at] > -Infinity ? at - start : -1;
    informed[from + i] = buffer.informed[i];
  }
  for (let c = 0; c < classes; c += 2) exponentiate(buffer, c);
  for (let c = 0; c < classes; c++) divide(scores, c, stride, totals, probabilities, c * rows + from, length);
}

/** Which class is best cannot be foreseen, so it is found by arithmetic rather than by a branch. */
function bestOf(scores: Float64Array, start: number, classes: number): number {
  let best = start | 0;
  for (let at = best + 1, end = best + classes; at < end; at++) best += (at - best) & -(scores[at] > scores[best]);
  return best;
}

/** Takes classes c and c + 1 out of logs, and adds them to the totals. */
function exponentiate({ length, classes, stride, scores, largest, totals }: ScoreBuffer, c: number): void {
  const both = c + 1 < classes;
  for (let i = 0, at = c; i < length; i++, at = (at + stride) | 0) {
    const top = largest[i];
    const first = expOfGap(scores[at] - top);
    const second = both ? expOfGap(scores[at | 1] - top) : 0;
    totals[i] = (c > 0 ? totals[i] : 0) + first + second;
    scores[at] = first;
    scores[at | 1] = second;
  }
}

function divide(
  scores: Float64Array,
  c: number,
  stride: number,
  totals: Float64Array,
  into: Float64Array,
  to: number,
  length: number,
): void {
  for (let i = 0, at = c; i < length; i++, at = (at + stride) | 0) into[to + i] = scores[at] / totals[i];
}
