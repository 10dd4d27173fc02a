import { range, STRETCH, withRoom } from "../../math/arrays.js";
import { exceeds, plus } from "../../math/rounding.js";
import type { Codes, Rows } from "../block.js";
import { checkLimit } from "../limits.js";

/** For `Grid.count`, where the codes already are rows of the table. */
export function sameRows(rows: number): Int32Array {
  const same = new Int32Array(rows + 1);
  for (let at = 0; at <= rows; at++) same[at] = at - 1;
  return same;
}

/** Four rows are looked up before any is stored, so that no look-up has to wait for a store. */
function countFours(
  cells: Float64Array,
  width: number,
  codes: Codes,
  rowOf: Int32Array,
  classes: Int32Array,
  from: number,
  to: number,
): void {
  for (let i = from | 0; i < to; i = (i + 4) | 0) {
    const a = (Math.imul(rowOf[(codes[i] + 1) | 0], width) + classes[i]) | 0;
    const b = (Math.imul(rowOf[(codes[i | 1] + 1) | 0], width) + classes[i | 1]) | 0;
    const c = (Math.imul(rowOf[(codes[i | 2] + 1) | 0], width) + classes[i | 2]) | 0;
    const d = (Math.imul(rowOf[(codes[i | 3] + 1) | 0], width) + classes[i | 3]) | 0;
    if (a >= 0) cells[a]++;
    if (b >= 0) cells[b]++;
    if (c >= 0) cells[c]++;
    if (d >= 0) cells[d]++;
  }
}

/** A frequency table: a row for each level or bin, a column for each class. */
export class Grid {
  rows = 0;
  classes = 0;
  /** `cells[row * classes + c]` */
  cells = new Float64Array(0);
  private readonly name: string;

  constructor(name: string, rows = 0) {
    this.name = name;
    this.rows = rows;
  }

  addRow(): number {
    checkLimit("levels", this.rows + 1, this.name);
    checkLimit("tableCells", (this.rows + 1) * this.classes, this.name);
    this.cells = withRoom(this.cells, (this.rows + 1) * this.classes);
    return this.rows++;
  }

  row(row: number): number[] {
    return range(this.classes).map((c) => this.cells[row * this.classes + c]);
  }

  rowTotal(row: number): number {
    let total = 0;
    for (let c = 0; c < this.classes; c++) total += this.cells[row * this.classes + c];
    return total;
  }

  classTotals(): number[] {
    const totals = range(this.classes).fill(0);
    for (let at = 0; at < this.rows * this.classes; at++) totals[at % this.classes] += this.cells[at];
    return totals;
  }

  /** Counts row i of a block in table row `rowOf[codes[i] + 1]`, unless that is negative. */
  count(codes: Codes, rowOf: Int32Array, { length, classes, weights }: Rows): void {
    const { cells, classes: width } = this;
    const fours = weights ? 0 : length & ~3;
    for (let from = 0; from < fours; from += STRETCH)
      countFours(cells, width, codes, rowOf, classes, from, Math.min(fours, from + STRETCH));
    for (let i = fours; i < length; i++) {
      const row = rowOf[codes[i] + 1];
      if (row >= 0) cells[row * width + classes[i]] += weights ? weights[i] : 1;
    }
  }

  reclass(order: readonly number[]): void {
    checkLimit("tableCells", this.rows * order.length, this.name);
    const cells = new Float64Array(this.rows * order.length);
    for (let row = 0; row < this.rows; row++) {
      for (let c = 0; c < order.length; c++) {
        if (order[c] >= 0) cells[row * order.length + c] = this.cells[row * this.classes + order[c]];
      }
    }
    this.cells = cells;
    this.classes = order.length;
  }

  /** Adds the other's row r to row `rowOf(r)` here. Empty rows are not asked about. */
  add(other: Grid, rowOf: (row: number) => number, classOf: readonly number[], sign: number): void {
    for (let row = 0; row < other.rows; row++) {
      if (other.rowTotal(row) === 0) continue;
      const start = rowOf(row) * this.classes;
      for (let c = 0; c < other.classes; c++) {
        const at = start + classOf[c];
        this.cells[at] = plus(this.cells[at], sign * other.cells[row * other.classes + c]);
      }
    }
  }

  /** `rowOf` gives −1 for a row that this table lacks. */
  covers(other: Grid, rowOf: (row: number) => number, classOf: readonly number[]): boolean {
    for (let at = 0; at < other.rows * other.classes; at++) {
      if (other.cells[at] === 0) continue;
      const here = rowOf(Math.floor(at / other.classes));
      const held = here < 0 ? 0 : this.cells[here * this.classes + classOf[at % other.classes]];
      if (exceeds(other.cells[at], held)) return false;
    }
    return true;
  }

  save(): number[][] {
    return range(this.rows).map((row) => this.row(row));
  }

  load(numbers: readonly (readonly number[])[]): boolean {
    if (numbers.length !== this.rows) return false;
    if (numbers.some((row) => row.length !== this.classes || row.some((count) => count < 0))) return false;
    this.cells.set(numbers.flat());
    return true;
  }
}

/** A grid whose rows are found by a key, and appear as keys do. */
export class KeyedGrid<Key> extends Grid {
  readonly keys: Key[] = [];
  private readonly rowOfKey = new Map<Key, number>();

  find(key: Key): number {
    return this.rowOfKey.get(key) ?? -1;
  }

  findOrAdd(key: Key): number {
    let row = this.rowOfKey.get(key);
    if (row === undefined) {
      row = this.addRow();
      this.rowOfKey.set(key, row);
      this.keys.push(key);
    }
    return row;
  }
}
