import { byCodePoint, withRoom } from "../../math/arrays.js";
import { type Coded, recode } from "../block.js";
import type { Context, Description, Evidence, Feature, Rows, Saved, ScoreBuffer, Spec } from "../feature.js";
import { addFromTable, describeTable, evidenceTable } from "../frequencies.js";
import { KeyedGrid } from "../grid.js";
import { levelFinder } from "../spelling.js";

/** Remembers what each code of a column stands for, since block after block shares one growing list of levels. */
class Dictionary {
  private readonly meaningOf: (level: string) => number;
  private levels: readonly string[] = [];
  private known = 0;
  private meanings = new Int32Array(8);

  constructor(meaningOf: (level: string) => number, missing: number) {
    this.meaningOf = meaningOf;
    this.meanings[0] = missing;
  }

  /** The meaning of code k is at k + 1, so that a missing value reads cell 0 and needs no test. */
  of(levels: readonly string[]): Int32Array {
    if (levels !== this.levels) this.known = 0;
    this.levels = levels;
    this.meanings = withRoom(this.meanings, levels.length + 1);
    for (; this.known < levels.length; this.known++) this.meanings[this.known + 1] = this.meaningOf(levels[this.known]);
    return this.meanings;
  }
}

export class Categorical implements Feature<Coded> {
  readonly aggregation = { by: "value" } as const;
  readonly name: string;
  readonly spec: Spec;
  grid: KeyedGrid<string>;
  /** Declared levels take the first rows, and count as levels even when no row has them, as in an R factor. */
  private readonly declared: readonly string[];
  private dictionary = this.newDictionary();

  constructor(name: string, spec: Spec & { kind: "categorical" }) {
    this.name = name;
    this.spec = spec;
    this.declared = [...new Set(spec.levels)];
    this.grid = this.emptyGrid(0);
  }

  count({ codes, levels }: Coded, rows: Rows): void {
    this.grid.count(codes, this.dictionary.of(levels), rows);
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
    this.dictionary = this.newDictionary();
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
    const { classes } = this.grid;
    const slotOf = (level: number): number => (level < 0 ? known.length : level) * classes;
    const dictionary = new Dictionary((level) => slotOf(find(level)), slotOf(-1));
    const score = ({ codes, levels }: Coded, buffer: ScoreBuffer): void =>
      addFromTable(table, codes, buffer.from, dictionary.of(levels), buffer);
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

  private newDictionary(): Dictionary {
    return new Dictionary((level) => this.grid.findOrAdd(level), -1);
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
