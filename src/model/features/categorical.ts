import { byCodePoint } from "../../math/arrays.js";
import { type Coded, recode } from "../block.js";
import type { Context, Description, Evidence, Feature, Rows, Saved, Sheet, Spec } from "../feature.js";
import { addFromTable, describeTable, evidenceTable } from "../frequencies.js";
import { KeyedGrid } from "../grid.js";
import { levelFinder } from "../spelling.js";

const UNRESOLVED = -2;

/** Remembers what each code of a column's dictionary stands for, since block after block shares one dictionary. */
class Dictionary {
  private levels: readonly string[] = [];
  private meanings = new Int32Array(8);

  /** The meaning of code k is at k + 1, so that a missing value reads cell 0 and needs no test. */
  of(levels: readonly string[], missing: number): Int32Array {
    if (levels !== this.levels || levels.length >= this.meanings.length) {
      if (levels.length >= this.meanings.length) this.meanings = new Int32Array(2 * levels.length);
      this.meanings.fill(UNRESOLVED)[0] = missing;
      this.levels = levels;
    }
    return this.meanings;
  }
}

export class Categorical implements Feature<Coded> {
  readonly summary = { by: "value" } as const;
  readonly name: string;
  readonly spec: Spec;
  grid: KeyedGrid<string>;
  /** Declared levels take the first rows, and count as levels even when no row has them, as in an R factor. */
  private readonly declared: readonly string[];
  private dictionary = new Dictionary();

  constructor(name: string, spec: Spec & { kind: "categorical" }) {
    this.name = name;
    this.spec = spec;
    this.declared = [...new Set(spec.levels)];
    this.grid = this.emptyGrid(0);
  }

  count({ codes, levels }: Coded, { length, classes, weights }: Rows): void {
    const { grid } = this;
    const rowOf = this.dictionary.of(levels, -1);
    const width = grid.classes;
    let { cells } = grid;
    for (let i = 0; i < length; i++) {
      let row = rowOf[codes[i] + 1];
      if (row < 0) {
        if (row === -1) continue;
        row = rowOf[codes[i] + 1] = grid.findOrAdd(levels[codes[i]]);
        cells = grid.cells;
      }
      cells[row * width + classes[i]] += weights ? weights[i] : 1;
    }
  }

  /** The row of the table that each cell falls in, or −1. */
  rowsOf({ codes, levels }: Coded): Int32Array {
    return recode(codes, levels.map(levelFinder(this.grid.keys)));
  }

  /** Each level that has counts, with how many. */
  levelTotals(): [level: string, total: number][] {
    return this.usedRows().map((row) => [this.grid.keys[row], this.grid.rowTotal(row)]);
  }

  /** Renames levels, adding together those that get the same name. */
  respell(spelling: ReadonlyMap<string, string>): void {
    const old = this.grid;
    this.grid = this.emptyGrid(old.classes);
    this.dictionary = new Dictionary();
    const rowOf = (row: number): number => this.grid.findOrAdd(spelling.get(old.keys[row]) ?? old.keys[row]);
    this.grid.add(old, rowOf, [...Array(old.classes).keys()], 1);
  }

  reclass(order: readonly number[]): void {
    this.grid.reclass(order);
  }

  add(other: Categorical, classOf: readonly number[], sign: number): void {
    this.grid.add(other.grid, (row) => this.grid.findOrAdd(other.grid.keys[row]), classOf, sign);
  }

  covers(other: Categorical, classOf: readonly number[]): boolean {
    return this.grid.covers(other.grid, (row) => this.grid.find(other.grid.keys[row]), classOf);
  }

  compile(context: Context): Evidence<Coded> {
    const rows = this.usedRows();
    const known = rows.map((row) => this.grid.keys[row]);
    const table = evidenceTable(this.grid, rows, context);
    const find = levelFinder(known);
    const dictionary = new Dictionary();
    const score = ({ codes, levels }: Coded, sheet: Sheet): void => {
      const { from, length, classes, slots, informed } = sheet;
      const nothing = known.length * classes;
      const slotOf = dictionary.of(levels, nothing);
      for (let i = 0; i < length; i++) {
        const code = codes[from + i];
        let slot = slotOf[code + 1];
        if (slot === UNRESOLVED) {
          const level = find(levels[code]);
          slot = slotOf[code + 1] = level < 0 ? nothing : level * classes;
        }
        slots[i] = slot;
        if (slot !== nothing) informed[i] = 1;
      }
      addFromTable(table, sheet);
    };
    return { terms: { form: "levels", levels: known, table }, score };
  }

  describe(context: Context): Description {
    const rows = this.usedRows();
    const levels = rows.map((row) => this.grid.keys[row]);
    return describeTable(this.grid, rows, levels, context);
  }

  save(): Saved {
    const rows = this.usedRows();
    return { keys: rows.map((row) => this.grid.keys[row]), numbers: rows.map((row) => this.grid.row(row)) };
  }

  load({ keys = [], numbers }: Saved): boolean {
    const byRow: number[][] = [];
    for (const [i, key] of keys.entries()) byRow[this.grid.findOrAdd(key)] = numbers[i];
    return (
      keys.length === numbers.length && keys.length === this.grid.rows && this.grid.load(Array.from(byRow, orNone))
    );
  }

  private usedRows(): number[] {
    return this.grid.usedRows(byCodePoint, this.declared.length);
  }

  private emptyGrid(classes: number): KeyedGrid<string> {
    const grid = new KeyedGrid<string>(this.name);
    grid.reclass(Array(classes).fill(-1));
    for (const level of this.declared) grid.findOrAdd(level);
    return grid;
  }
}

function orNone(row: number[] | undefined): number[] {
  return row ?? [-1];
}
