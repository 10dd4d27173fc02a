/** How near a point is to four classes at a time, so that four sums are under way at once. */
import { range } from "../../math/arrays.js";

/** The classes' arrays in groups of four, each with its items interleaved. */
export function byFours(arrays: readonly Float64Array[]): Float64Array[] {
  return range(Math.ceil(arrays.length / 4)).map((group) => {
    const four = new Float64Array(4 * arrays[0].length);
    for (const [c, own] of arrays.slice(4 * group, 4 * group + 4).entries())
      for (let i = 0; i < own.length; i++) four[4 * i + c] = own[i];
    return four;
  });
}

/** For the point x at `from`: each class's first item, plus the product of its others with x. */
export function heightsOfPlanes(
  x: Float64Array,
  from: number,
  size: number,
  planes: Float64Array,
  into: Float64Array,
  to: number,
): void {
  // biome-ignore format: a class a column
  let h0 = planes[0], h1 = planes[1], h2 = planes[2], h3 = planes[3];
  for (let k = from | 0, at = 4, end = from + size; k < end; k++, at = (at + 4) | 0) {
    h0 += planes[at] * x[k];
    h1 += planes[at | 1] * x[k];
    h2 += planes[at | 2] * x[k];
    h3 += planes[at | 3] * x[k];
  }
  into[to] = h0;
  into[to | 1] = h1;
  into[to | 2] = h2;
  into[to | 3] = h3;
}

/** The squared distance from each class's centre, after x has been multiplied by the class's lower triangular matrix. */
export function whitenedDistances(
  x: Float64Array,
  from: number,
  size: number,
  matrices: Float64Array,
  centres: Float64Array,
  into: Float64Array,
  to: number,
): void {
  // biome-ignore format: a class a column
  let q0 = 0, q1 = 0, q2 = 0, q3 = 0;
  for (let k = 0, at = 0; k < size; k++) {
    // biome-ignore format: a class a column
    let d0 = -centres[k << 2], d1 = -centres[(k << 2) | 1], d2 = -centres[(k << 2) | 2], d3 = -centres[(k << 2) | 3];
    for (let j = from | 0, last = from + k; j <= last; j++, at = (at + 4) | 0) {
      d0 += matrices[at] * x[j];
      d1 += matrices[at | 1] * x[j];
      d2 += matrices[at | 2] * x[j];
      d3 += matrices[at | 3] * x[j];
    }
    q0 += d0 * d0;
    q1 += d1 * d1;
    q2 += d2 * d2;
    q3 += d3 * d3;
  }
  into[to] = q0;
  into[to | 1] = q1;
  into[to | 2] = q2;
  into[to | 3] = q3;
}
