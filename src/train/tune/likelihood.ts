/** The log loss of score = log prior + bias + Σ weight × evidence, with each row set against its rivals alone. */
import { gather, joined, range } from "../../math/arrays.js";
import { expOfGap, sum } from "../../math/logs.js";
import { addWeighted, type Component, type Problem, type Rivals } from "./scores.js";

/** Cells that are all of one class. */
interface Span {
  from: number;
  to: number;
  c: number;
}

/**
 * There is a cell for each rival, and after those one for the own class of each row that has any.
 * Where weights are the same for every class only differences matter, so a rival holds its evidence less the own
 * class's, and the own cells hold none.
 */
export class Likelihood {
  private readonly logPrior: readonly number[];
  /** The place in x of the weight for class c of component j is at `j * classes + c`. */
  private readonly parameters: Int32Array;
  private readonly firstBias: number;
  private readonly spans: Span[];
  /** The cells that hold evidence, and each component's evidence in them. */
  private readonly weighed: Span[];
  private readonly columns: Float32Array[];
  /** For each rival, its row's place among the own cells. The last three arrays run over those. */
  private readonly owners: Int32Array;
  private readonly cells: Float64Array;
  private readonly rowWeights: Float64Array;
  private readonly largest: Float64Array;
  private readonly totals: Float64Array;

  constructor(
    problem: Problem,
    components: readonly Component[],
    rivals: Rivals,
    parameters: Int32Array,
    firstBias: number,
  ) {
    const { logPrior } = problem;
    const count = rivals.rows.length;
    const { starts, rows, owners } = contested(problem, rivals);
    const tied = parameters.every((parameter, at) => parameter === parameters[at - (at % logPrior.length)]);
    this.logPrior = logPrior;
    this.parameters = parameters;
    this.firstBias = firstBias;
    this.spans = [...spansOf(rivals.starts, 0), ...spansOf(starts, count)];
    this.weighed = tied ? [{ from: 0, to: count, c: 0 }] : this.spans;
    this.owners = owners;
    this.cells = new Float64Array(count + rows.length);
    this.rowWeights = gather(new Float64Array(rows.length), problem.rowWeights, rows);
    this.largest = new Float64Array(rows.length);
    this.totals = new Float64Array(rows.length);
    const places = joined(Int32Array, [rivals.rows, rows]);
    for (const { from, to, c } of this.spans) shift(places, from, to, c * problem.stride);
    this.columns = columnsOf(problem, components, places, tied ? owners : undefined);
  }

  /** The biases follow the weights in x. */
  loss(x: Float64Array, gradient: Float64Array): number {
    const loss = this.posteriors(x);
    // The derivative by a score is the row's weight times (probability − 1 if it is the true class).
    const { cells, rowWeights, owners } = this;
    for (let k = 0; k < rowWeights.length; k++) cells[owners.length + k] -= rowWeights[k];
    this.addUp(gradient, addProducts);
    return loss;
  }

  /** About the diagonal of the Hessian: Σ p(1 − p)e². */
  curvature(x: Float64Array): Float64Array {
    this.posteriors(x);
    const { cells, rowWeights, owners } = this;
    for (let at = 0; at < cells.length; at++)
      cells[at] *= 1 - cells[at] / rowWeights[at < owners.length ? owners[at] : at - owners.length] || 0;
    const curvature = new Float64Array(x.length);
    this.addUp(curvature, addProductsWithSquares);
    return curvature;
  }

  /** Adds the cells to their biases, and the cells times their evidence to their weights. */
  private addUp(totals: Float64Array, multiply: typeof addProducts): void {
    const { cells, columns, parameters, logPrior } = this;
    for (const { from, to, c } of this.spans) totals[this.firstBias + c] += sum(cells.subarray(from, to));
    const products = new Float64Array(columns.length + 3);
    for (const { from, to, c } of this.weighed) {
      for (let j = 0; j < columns.length; j += 4) multiply(products, columns, j, cells, from, to);
      for (let j = 0; j < columns.length; j++) totals[parameters[j * logPrior.length + c]] += products[j];
    }
  }

  /** Leaves each cell's probability, times its row's weight. Returns the loss. */
  private posteriors(x: Float64Array): number {
    const { cells, columns, parameters, logPrior, owners, largest, totals, rowWeights } = this;
    for (const { from, to, c } of this.spans) cells.fill(logPrior[c] + x[this.firstBias + c], from, to);
    for (const { from, to, c } of this.weighed)
      addWeighted(cells, from, to, columns, 0, (j) => x[parameters[j * logPrior.length + c]]);
    const own = cells.subarray(owners.length);
    largest.set(own);
    raise(largest, cells, owners);
    exponentiate(cells, owners, largest, totals.fill(0));
    const loss = settle(own, largest, totals, rowWeights);
    scale(cells, owners, totals);
    return loss;
  }
}

function spansOf(starts: readonly number[], offset: number): Span[] {
  return range(starts.length - 1)
    .map((c) => ({ from: offset + starts[c], to: offset + starts[c + 1], c }))
    .filter(({ from, to }) => from < to);
}

/** The rows that have rivals, in order of class, and each rival's place among them. */
function contested({ rows, classes, logPrior }: Problem, rivals: Rivals) {
  const places = new Int32Array(rows);
  for (let at = 0; at < rivals.rows.length; at++) places[rivals.rows[at]] = 1;
  const starts = range(logPrior.length + 1).fill(0);
  for (let i = 0; i < rows; i++) starts[classes[i] + 1] += places[i];
  for (let c = 0; c < logPrior.length; c++) starts[c + 1] += starts[c];
  const [found, next] = [new Int32Array(starts[logPrior.length]), [...starts]];
  for (let i = 0; i < rows; i++) {
    if (places[i] === 0) continue;
    places[i] = next[classes[i]]++;
    found[places[i]] = i;
  }
  return { starts, rows: found, owners: gather(new Int32Array(rivals.rows.length), places, rivals.rows) };
}

/** Fresh memory is slow to come by, so a problem's likelihoods share theirs, and only the last can be used. */
const stores = new WeakMap<Problem, Float32Array>();

/** Each component's evidence at the cells' places. With `owners`, that of the rivals less that of their own cells. */
function columnsOf(
  problem: Problem,
  components: readonly Component[],
  places: Int32Array,
  owners?: Int32Array,
): Float32Array[] {
  const { length } = owners ?? places;
  const own = owners && gather(new Int32Array(length), places.subarray(length), owners);
  const wanted = length * components.length;
  if (!((stores.get(problem)?.length ?? -1) >= wanted)) stores.set(problem, new Float32Array(Math.ceil(1.5 * wanted)));
  const store = stores.get(problem) as Float32Array;
  return components.map((component, j) => {
    const column = store.subarray(j * length, (j + 1) * length);
    if (own) gatherDifferences(column, component, places, own);
    else gather(column, component, places);
    return column;
  });
}

function shift(places: Int32Array, from: number, to: number, by: number): void {
  for (let at = from; at < to; at++) places[at] += by;
}

function gatherDifferences(column: Float32Array, component: Component, places: Int32Array, own: Int32Array): void {
  for (let at = 0; at < column.length; at++) column[at] = component[places[at]] - component[own[at]];
}

function raise(largest: Float64Array, cells: Float64Array, owners: Int32Array): void {
  for (let at = 0; at < owners.length; at++) if (cells[at] > largest[owners[at]]) largest[owners[at]] = cells[at];
}

/** Nothing falls far below its row's best, so that no product underflows, which is slow. */
function oddsOf(gap: number): number {
  return expOfGap(Math.max(gap, -30));
}

function exponentiate(cells: Float64Array, owners: Int32Array, largest: Float64Array, totals: Float64Array): void {
  for (let at = 0; at < owners.length; at++) totals[owners[at]] += cells[at] = oddsOf(cells[at] - largest[owners[at]]);
}

/** Finishes the own cells, and turns each total into what its rivals are to be multiplied by. Returns the loss. */
function settle(own: Float64Array, largest: Float64Array, totals: Float64Array, rowWeights: Float64Array): number {
  let loss = 0;
  for (let k = 0; k < own.length; k++) {
    const gap = own[k] - largest[k];
    const odds = gap < 0 ? oddsOf(gap) : 1;
    loss += rowWeights[k] * (Math.log(totals[k] + odds) - gap);
    totals[k] = rowWeights[k] / (totals[k] + odds);
    own[k] = odds * totals[k];
  }
  return loss;
}

function scale(cells: Float64Array, owners: Int32Array, factors: Float64Array): void {
  for (let at = 0; at < owners.length; at++) cells[at] *= factors[owners[at]];
}

/** Columns j to j + 3, so that four sums are under way at once. */
function addProducts(
  products: Float64Array,
  columns: readonly Float32Array[],
  j: number,
  cells: Float64Array,
  from: number,
  to: number,
): void {
  // biome-ignore format: a column a column
  const last = columns.length - 1, e0 = columns[j], e1 = columns[Math.min(j + 1, last)],
    e2 = columns[Math.min(j + 2, last)], e3 = columns[Math.min(j + 3, last)];
  // biome-ignore format: a column a column
  let t0 = 0, t1 = 0, t2 = 0, t3 = 0;
  for (let at = from | 0; at < to; at++) {
    const cell = cells[at];
    t0 += cell * e0[at];
    t1 += cell * e1[at];
    t2 += cell * e2[at];
    t3 += cell * e3[at];
  }
  products[j] = t0;
  products[j + 1] = t1;
  products[j + 2] = t2;
  products[j + 3] = t3;
}

const addProductsWithSquares: typeof addProducts = (products, columns, j, cells, from, to) => {
  for (let k = j; k < Math.min(j + 4, columns.length); k++) {
    const column = columns[k];
    let total = 0;
    for (let at = from | 0; at < to; at++) total += cells[at] * column[at] * column[at];
    products[k] = total;
  }
};
