/** a + b, where a difference that is only rounding error becomes exactly zero. */
export function plus(a: number, b: number): number {
  const total = a + b;
  return b < 0 && total < 1e-12 * a ? 0 : total;
}

export function exceeds(taken: number, held: number): boolean {
  return taken > held * (1 + 1e-9);
}
