/** log Σ exp(x), with the largest term taken out so that nothing underflows. */
export function logSumExp(values: readonly number[]): number {
  const largest = values.reduce((a, b) => Math.max(a, b), -Infinity);
  if (largest === -Infinity) return largest;
  return largest + Math.log(sum(values.map((value) => Math.exp(value - largest))));
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** log n!, by multiplying while that is exact enough and by Stirling's series after. */
export function logFactorial(n: number): number {
  if (n < 30) {
    let product = 1;
    for (let i = 2; i <= n; i++) product *= i;
    return Math.log(product);
  }
  const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + 0.5 * Math.log(2 * Math.PI * n) + series;
}

/** Shannon entropy, in bits, of the distribution that these counts describe. */
export function entropy(counts: ArrayLike<number>): number {
  const total = sum(counts);
  let bits = 0;
  for (let i = 0; i < counts.length; i++) if (counts[i] > 0) bits -= (counts[i] / total) * Math.log2(counts[i] / total);
  return bits;
}

/**
 * Turns log scores into probabilities in place. Class c of row i is at `scores[c * rows + i]`.
 * `best` gets each row's first most probable class, or −1 where every score is −∞.
 */
export function softmax(scores: Float64Array, rows: number, classes: number, best: Int32Array): void {
  const end = rows * classes;
  for (let i = 0; i < rows; i++) {
    let largest = -Infinity;
    let winner = -1;
    for (let at = i, c = 0; at < end; at += rows, c++) {
      if (scores[at] > largest) {
        largest = scores[at];
        winner = c;
      }
    }
    let total = 0;
    for (let at = i; at < end; at += rows) {
      const ratio = scores[at] === largest ? 1 : Math.exp(scores[at] - largest);
      scores[at] = ratio;
      total += ratio;
    }
    for (let at = i; at < end; at += rows) scores[at] /= total;
    best[i] = winner;
  }
}
