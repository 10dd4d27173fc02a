/** Lower triangular matrices, and the lower halves of symmetric ones, stored row after row. */

/** Where a row starts, which is also how many cells the rows above it have. */
export function rowStart(row: number): number {
  return (row * (row + 1)) >> 1;
}

/** For a covariance Σ = L·Lᵀ (Cholesky), gives W = L⁻¹. The items of W·x are uncorrelated, with variance 1. */
export function whitener(covariance: ArrayLike<number>, size: number): Float64Array {
  const [factor, inverse] = [Float64Array.from(covariance), new Float64Array(covariance.length)];
  for (let i = 0; i < size; i++) {
    const row = rowStart(i);
    for (let j = 0; j <= i; j++) {
      let rest = factor[row + j];
      for (let k = 0, other = rowStart(j); k < j; k++) rest -= factor[row + k] * factor[other + k];
      factor[row + j] = j < i ? rest / factor[rowStart(j) + j] : Math.sqrt(rest);
    }
    inverse[row + i] = 1;
    for (let k = 0; k < i; k++)
      for (let j = 0, other = rowStart(k); j <= k; j++) inverse[row + j] -= factor[row + k] * inverse[other + j];
    for (let j = 0; j <= i; j++) inverse[row + j] /= factor[row + i];
  }
  return inverse;
}

/** Writes the first `size` items of the product, which need only the first `size` of x. */
export function multiply(
  matrix: Float64Array,
  x: ArrayLike<number>,
  size: number,
  product: Float64Array,
): Float64Array {
  for (let i = 0, at = 0; i < size; i++) {
    let total = 0;
    for (let j = 0; j <= i; j++) total += matrix[at++] * x[j];
    product[i] = total;
  }
  return product;
}
