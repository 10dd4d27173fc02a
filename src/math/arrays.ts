/** Long arrays are worked through this many items at a time: they stay in cache, and short loops compile better. */
export const STRETCH = 8192;

/** 0, 1, …, length − 1. */
export function range(length: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < length; i++) values.push(i);
  return values;
}

/** The same array if it has room for `length` items, else a copy with at least twice the room. */
export function withRoom<T extends Float64Array | Float32Array | Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

export function joined<T extends Float64Array | Int32Array>(Type: new (length: number) => T, parts: readonly T[]): T {
  const whole = new Type(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Fills `into` with the items at the first of the places. */
export function gather<T extends Float64Array | Float32Array | Int32Array>(into: T, from: T, places: Int32Array): T {
  for (let at = 0; at < into.length; at++) into[at] = from[places[at]];
  return into;
}

/** Orders strings by code point. `<` orders by UTF-16 unit, which puts emoji before U+E000…U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

/** The index of the first sorted value that is not below x, searching `low` up to `high`. */
export function firstNotBelow(sorted: ArrayLike<number>, x: number, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The items in the places that are marked, with `blank` in the others. */
export function spread<T>(items: readonly T[], marked: readonly boolean[], blank: T): T[] {
  let next = 0;
  return marked.map((own) => (own ? items[next++] : blank));
}
