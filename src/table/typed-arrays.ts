/** Taking a program's typed arrays as columns where they are, without a look at each cell's type. */
import { STRETCH } from "../math/arrays.js";
import type { Coded, Codes } from "../model/block.js";

export function asDoubles(values: ArrayLike<number | bigint>): Float64Array {
  return typeof values[0] === "bigint"
    ? Float64Array.from(values, Number)
    : new Float64Array(values as ArrayLike<number>);
}

/** NaN counts as finite here: it is a missing value. A finite sum clears a stretch without a test for each value. */
export function allFinite(values: Float64Array): boolean {
  for (let from = 0; from < values.length; from += STRETCH) {
    const part = values.subarray(from, from + STRETCH);
    if (!Number.isFinite(quickSum(part)) && (part.includes(Infinity) || part.includes(-Infinity))) return false;
  }
  return true;
}

function quickSum(values: Float64Array): number {
  let total = 0;
  let i = values.length;
  for (; i >= 4; i -= 4) total += values[i - 1] + values[i - 2] + (values[i - 3] + values[i - 4]);
  for (; i > 0; i--) total += values[i - 1];
  return total;
}

/** Every bit that is set in any of some codes. */
function bitsOf(codes: Codes, from: number, to: number): number {
  let bits = 0;
  let i = from | 0;
  for (; (i | 3) < to; i = (i + 4) | 0) bits |= codes[i] | codes[i | 1] | codes[i | 2] | codes[i | 3];
  for (; i < to; i++) bits |= codes[i];
  return bits;
}

/** An array of small whole numbers already is a coded column, whose levels are 0, 1, 2, … */
export function asCodes(raw: ArrayLike<unknown>): Coded | undefined {
  if (!ArrayBuffer.isView(raw) || !/^(Int|Uint)/.test(raw.constructor.name)) return undefined;
  const codes = raw as Codes;
  let bits = 0;
  for (let from = 0; from < codes.length; from += STRETCH)
    bits |= bitsOf(codes, from, Math.min(codes.length, from + STRETCH));
  if (bits < 0 || bits > Math.min(65535, codes.length)) return undefined;
  return { codes, levels: Array.from({ length: bits + 1 }, (_, code) => String(code)) };
}
