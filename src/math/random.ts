/** Scrambles 32 bits, so that neighbouring inputs give unrelated outputs. */
export function scramble(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

/** 2³² ÷ the golden ratio: its multiples spread over 32 bits more evenly than any other number's. */
export const GOLDEN = 0x9e3779b9;

/** Uniform numbers in [0, 1). */
export function seededRandom(seed: number): () => number {
  let state = scramble(seed);
  return () => {
    state = (state + GOLDEN) | 0;
    return scramble(state) / 2 ** 32;
  };
}

/** Fisher–Yates, in place. */
export function shuffle<T>(items: T[], random: () => number): T[] {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}
