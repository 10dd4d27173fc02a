/** Recognising a row again by a hash of its cells and its label. */
import { GOLDEN, scramble } from "../../math/random.js";
import { type Column, type CountVector, isCoded, type Labelled } from "../../model/block.js";
import { Dictionary } from "../../model/loops/dictionary.js";

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);
/** How many of a text's characters a glance takes in. */
const GLANCED = 16;

const mixed = (hash: number, cell: number): number => scramble((hash + cell + 1) | 0);

function hashOfNumber(x: number): number {
  number[0] = x + 0;
  return Number.isNaN(x) ? 1 : Math.imul(halves[0], GOLDEN) ^ halves[1];
}

function hashOfText(text: string, step = 1): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i += step) hash = Math.imul(hash ^ text.charCodeAt(i), 0x2c1b3c6d) ^ (hash >>> 15);
  return hash;
}

/** Equal for equal cells of a column of texts or vectors. */
export function keyOfCell(cell: string | CountVector): string {
  if (typeof cell === "string") return cell;
  return ("indices" in cell ? [cell.indices, cell.values] : [cell]).map((part) => Array.from(part ?? [])).join(";");
}

export class Fingerprints {
  private readonly spelling: (level: string) => string;
  private readonly dictionaries: Dictionary[] = [];

  constructor(spelling: (level: string) => string) {
    this.spelling = spelling;
  }

  /** A whole number of 52 bits for each row. */
  of(block: Labelled): Float64Array {
    const { length } = block;
    const [low, high] = [new Int32Array(length), new Int32Array(length)];
    for (const [j, column] of [...block.columns, block.labels].entries()) {
      this.hashCells(column, j, 0, low, false);
      for (let i = 0; i < length; i++) high[i] = Math.imul(high[i] ^ (high[i] >>> 13) ^ low[i], 0x2c1b3c6d);
    }
    const keys = new Float64Array(length);
    for (let i = 0; i < length; i++) keys[i] = (high[i] >>> 12) * 2 ** 32 + (low[i] >>> 0);
    return keys;
  }

  /** A quicker and rougher hash, of only some columns, for as many rows from `from` on as `glances` has room for. */
  glance({ columns }: Labelled, some: readonly number[], from: number, glances: Int32Array): void {
    glances.fill(0);
    for (const j of some) this.hashCells(columns[j], j, from, glances, true);
  }

  /** Mixes a column's cells into the hashes. */
  private hashCells(column: Column, j: number, from: number, hashes: Int32Array, quickly: boolean): void {
    if (isCoded(column)) {
      this.dictionaries[j] ??= new Dictionary((level) => hashOfText(this.spelling(level)), 1);
      const byCode = this.dictionaries[j].of(column.levels);
      for (let i = 0; i < hashes.length; i++) hashes[i] = mixed(hashes[i], byCode[column.codes[from + i] + 1]);
    } else if (column instanceof Float64Array) {
      for (let i = 0; i < hashes.length; i++) hashes[i] = mixed(hashes[i], hashOfNumber(column[from + i]));
    } else {
      for (let i = 0; i < hashes.length; i++) {
        const cell = column[from + i];
        const text = cell === null ? "\0" : keyOfCell(cell);
        hashes[i] = mixed(hashes[i], hashOfText(text, quickly ? Math.ceil(text.length / GLANCED) : 1));
      }
    }
  }
}
