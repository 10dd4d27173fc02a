/** Files too large for memory, or in formats of DuckDB's own, or with SQL to run on them. */
import { error as modelError } from "../../i18n/en/model.js";
import { note } from "../../i18n/en/table.js";
import { IngenuoError } from "../../i18n/problem.js";
import { type Block, coded, isCoded } from "../../model/block.js";
import type { ColumnRule, Reading } from "../../model/state.js";
import { columnFinder } from "../../table/names.js";
import { type ColumnPreview, type Preview, PreviewRevised } from "../../table/table.js";
import type { Drawn } from "../../train/engine.js";
import { rulesOf } from "../../train/labelled.js";
import type { Look, SourceOptions } from "../source.js";
import { internalFields, lengthOf, previewRows, SqlSource } from "../sql/sql-source.js";
import { type Cells, type CellType, makerBefore, type Typed, View } from "../sql/view.js";
import { type BlockReader, blockReader } from "./blocks.js";
import { countsRows, doubtfulColumns, surveyed, unmarkedColumns } from "./closer-look.js";
import type { Database } from "./database.js";
import { EXCERPT, Excerpt } from "./excerpt.js";
import type { Keys } from "./interner.js";
import { DuckParsers, Unsettled } from "./parsers.js";
import type { Part } from "./scans.js";

function isPlain({ cells, declared }: ColumnPreview): boolean {
  return isCoded(cells)
    ? cells.levels.every((cell) => /^-?[\d.,]+(e[+-]?\d+)?$/i.test(cell))
    : declared?.type !== "date";
}

const CELL_ERRORS = ["not-a-number", "not-a-date", "doubtful-decimal", "doubtful-date"] as const;

export class DuckSource extends SqlSource {
  protected readonly parsers: DuckParsers;
  protected view: View;
  private readonly database: Database;
  private readonly parts: readonly Part[];
  private readonly options: SourceOptions;
  private readonly excerpt: Excerpt;
  /** Columns whose preview has only plain numbers. They are read by a bare cast, which is quicker, until that fails. */
  private plain = new Set<string>();
  private repaired = false;
  /** The preview of the table's own columns, before `where` and `define`. */
  private own: Preview = this.preview;
  private firstLook: Look = "sample";
  private describing = false;

  constructor(database: Database, parts: readonly Part[], options: SourceOptions) {
    super();
    this.database = database;
    this.parts = parts;
    this.options = options;
    this.parsers = new DuckParsers(database);
    this.view = new View(internalFields(parts[0].fields), this.parsers);
    this.excerpt = new Excerpt({
      database,
      view: this.view,
      part: parts.length === 1 ? parts[0] : undefined,
      columns: this.view.fields.map(({ column }) => column),
      numbered: (scan) => this.numbered(scan),
      seed: options.seed ?? 1,
    });
  }

  async open(about: Omit<Preview, "columns" | "complete">, look: Look): Promise<this> {
    const { options, parts } = this;
    this.firstLook = look;
    await this.takeExcerpt(look);
    this.own = { ...about, ...(await this.shown()) };
    this.parsers.wary = !this.own.complete;
    if (!this.own.complete) {
      const { numbers, dates } = doubtfulColumns(makerBefore(options.define ?? {}, this.own));
      await this.survey(dates, numbers || dates.length > 0);
      if (look !== "glance") await this.findCounters();
    }
    await this.describe();
    for (const part of look === "glance" ? [] : parts) {
      const { name: file, unnamed = [] } = part;
      if (unnamed.length === 0) continue;
      const filled = unnamed.map((column) => `count(NULLIF(trim(${column}), ''))`).join(" + ");
      const cells = await this.attempt(() => this.database.number(`SELECT ${filled} FROM ${part.scan}`));
      if (cells > 0) this.notes.push(note("unnamed-columns", { file, columns: unnamed.length, cells }));
    }
    return this;
  }

  async draw(reading: Reading, size: number): Promise<Drawn & { complete: boolean }> {
    const { excerpt } = this;
    if (!excerpt.willDo(size)) await this.takeExcerpt("sample", size);
    return this.attempt(async () => {
      const drawn = await this.fetch(rulesOf(reading), () => excerpt.lowest("ingenuo_row", size));
      return { ...drawn, complete: excerpt.isAll && (excerpt.rows <= size || drawn.length < size) };
    });
  }

  drawClasses(reading: Reading, classes: readonly string[], size: number): Promise<Drawn> {
    return this.attempt(async () => {
      const wanted = await this.ofClasses(reading, classes);
      const rank = `row_number() OVER (PARTITION BY ${this.cells(reading.target).sql} ORDER BY ${this.excerpt.priority("ingenuo_row")})`;
      const rows = (): string => `FROM ${this.view.over(this.numbered())} WHERE ${wanted} QUALIFY ${rank} <= ${size}`;
      return this.fetch(rulesOf(reading), () => `${rows()} ORDER BY ingenuo_row`);
    });
  }

  scan(reading: Reading, begin: () => (block: Block) => void): Promise<void> {
    return this.attempt(async () => {
      const labels = new Set<string | null>();
      const { selected, read } = this.blockReader(rulesOf(reading), "hash", new Map([[reading.target, labels]]));
      const show = begin();
      await this.database.visit(selected, this.view.over(this.base()), (chunk) => show(read(chunk)));
      if (labels.size > 0) this.labelsSeen = coded([...labels]);
    });
  }

  async *blocks(rules: readonly ColumnRule[]): AsyncGenerator<Block> {
    for (let done = 0; ;) {
      try {
        const { selected, read } = this.blockReader(rules, "bytes");
        const sql = `SELECT ${selected.join(", ")} FROM ${this.view.over(this.base(true))}${done > 0 ? ` OFFSET ${done}` : ""}`;
        for await (const chunk of this.database.stream(sql)) {
          const block = read(chunk);
          done += block.length;
          yield block;
        }
        return;
      } catch (failure) {
        await this.recover(failure);
      }
    }
  }

  async located(failure: unknown): Promise<Error | undefined> {
    const code = CELL_ERRORS.find((each) => failure instanceof IngenuoError && failure.code === each);
    if (!code) return undefined;
    const {
      file = this.own.name,
      line,
      row,
      column,
      value,
    } = (failure as IngenuoError).details as Record<string, string>;
    for (const part of file === this.own.name && !line && !row ? this.parts : []) {
      const place = await part.locate(column, value);
      if (place) return modelError(code, { ...place, column, value });
    }
    return undefined;
  }

  close(): void {
    this.database.close();
  }

  protected query(sql: string, types: readonly CellType[]): Promise<Cells[]> {
    return this.database.columns(sql, types);
  }

  protected override cells(rule: ColumnRule): Typed {
    return rule.type === "number" && this.plain.has(rule.name)
      ? { sql: this.parsers.parsePlain(this.view.field(rule.name), rule), type: "number" }
      : super.cells(rule);
  }

  /** Blank rows have no label, so counting need not pay for leaving them out. */
  protected base(filledOnly = false, row = "0", scan?: string): string {
    const selects = this.parts.map((part) => {
      const find = columnFinder(
        part.fields.map(({ name }) => name),
        part.name,
      );
      const columns = internalFields(this.parts[0].fields).map(
        ({ name, column }) => `${part.fields[find(name)].column} AS ${column}`,
      );
      return `SELECT ${columns.join(", ")}, ${row} AS ingenuo_row FROM ${scan ?? part.scan}${filledOnly && part.filled ? ` WHERE ${part.filled}` : ""}`;
    });
    return `(${selects.join(" UNION ALL ")}) AS base`;
  }

  /** The rows with their indices. Numbering them makes the scan serial, unless the format has them already. */
  private numbered(scan?: string): string {
    const [{ numbered }] = this.parts;
    if (numbered && this.parts.length === 1) return this.base(true, "file_row_number", numbered.scan);
    return `(SELECT * REPLACE (row_number() OVER () - 1 AS ingenuo_row) FROM ${this.base(true, "0", scan)}) AS numbered`;
  }

  /** The rules' columns from a query of the form `SELECT … ${rest()}`, where the rest may depend on what is selected. */
  private async fetch(rules: readonly ColumnRule[], rest: () => string): Promise<Drawn> {
    const cells = [
      ...rules.map((rule) => this.cells(rule)),
      { sql: "CAST(ingenuo_row AS DOUBLE)", type: "number" as const },
    ];
    const columns = await this.query(
      `SELECT ${cells.map(({ sql }) => sql).join(", ")} ${rest()}`,
      cells.map(({ type }) => type),
    );
    return { ...this.cleaned(rules, columns), positions: columns[rules.length] as Float64Array };
  }

  private async shown(): Promise<Pick<Preview, "columns" | "complete">> {
    const rows = previewRows(this.view.fields.length);
    const columns = await this.attempt(() => this.look(this.excerpt.lowest("ingenuo_row // 2", rows)));
    return { columns, complete: this.excerpt.isAll && lengthOf(columns[0].cells) < rows };
  }

  /** Makes the view and its preview from what is known of the table's own columns. */
  private async describe(): Promise<void> {
    const { options, view, own } = this;
    this.preview = own;
    if (options.where !== undefined || Object.keys(options.define ?? {}).length > 0) {
      try {
        this.describing = true;
        await view.extend(options, own, EXCERPT);
        if (view.filtered && !this.excerpt.isAll) await this.takeExcerpt(this.firstLook);
        const { columns, complete } = await this.shown();
        const known = new Map(own.columns.map(({ name, census, counter }) => [name, { census, counter }]));
        const judged = columns.map((column) =>
          column.define || complete ? column : { ...column, ...known.get(column.name) },
        );
        this.preview = { ...own, columns: judged, complete };
      } catch (failure) {
        if (!(failure instanceof PreviewRevised)) throw failure;
        return await this.describe();
      } finally {
        this.describing = false;
      }
    }
    this.plain = new Set(this.preview.columns.filter(isPlain).map(({ name }) => name));
  }

  /** Takes a census of some of the table's own columns, and with `marks` of all that could show a decimal mark. */
  private async survey(columns: readonly number[], marks: boolean): Promise<void> {
    const { own, options, parsers } = this;
    const others = marks && parsers.wary ? unmarkedColumns(makerBefore(options.define ?? {}, own)) : [];
    const wanted = [...new Set([...columns, ...others])];
    parsers.wary &&= !marks;
    if (wanted.length === 0) return;
    const fields = internalFields(this.parts[0].fields);
    const cells = wanted.map((j) => `CAST(${fields[j].column} AS VARCHAR)`);
    const surveys = await this.attempt(() => surveyed(this.database, cells, this.base()));
    const known = own.columns.map((column, j) =>
      wanted.includes(j) ? { ...column, census: surveys[wanted.indexOf(j)] } : column,
    );
    this.own = { ...own, columns: known };
  }

  private async findCounters(): Promise<void> {
    const maker = makerBefore(this.options.define ?? {}, this.own);
    const columns = [...this.own.columns];
    for (const [j, { column }] of internalFields(this.parts[0].fields).entries()) {
      const { unique, identifier } = maker.profile(j);
      if (unique && !identifier && (await this.attempt(() => countsRows(this.database, column, EXCERPT, this.base()))))
        columns[j] = { ...columns[j], counter: true };
    }
    this.own = { ...this.own, columns };
  }

  private async takeExcerpt(look: Look, size?: number): Promise<void> {
    await this.attempt(() => this.excerpt.take(look, size));
    this.gatherNotes();
  }

  /** In a scan all of DuckDB's threads wait for JavaScript, and in a stream JavaScript waits for one of them. */
  private blockReader(
    rules: readonly ColumnRule[],
    short: Keys,
    spellings?: Map<ColumnRule, Set<string | null>>,
  ): BlockReader {
    const shown = new Map(this.preview.columns.map(({ name, cells }) => [name, cells]));
    return blockReader(
      rules.map((rule) => ({
        rule,
        ...this.cells(rule),
        shown: shown.get(rule.name),
        bare: this.plain.has(rule.name) && this.view.field(rule.name).kind === "string",
        spellings: spellings?.get(rule),
      })),
      short,
    );
  }

  private async attempt<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (failure) {
      await this.recover(failure);
      return this.attempt(work);
    }
  }

  /** Returns if the work is worth trying again, and otherwise throws. */
  private async recover(failure: unknown): Promise<void> {
    if (failure instanceof Unsettled) return this.revise([]);
    if (!(failure instanceof IngenuoError)) throw failure;
    const { column, whole } = failure.details as Record<string, string>;
    if (this.plain.size > 0 && (failure.code === "not-a-number" || /conver/i.test(whole ?? "")))
      return this.plain.clear();
    if (failure.code === "not-a-number" || failure.code === "not-a-date") {
      const j = this.own.columns.findIndex(({ name, cells, census }) => name === column && isCoded(cells) && !census);
      if (j >= 0 && !this.own.complete) return this.revise([j]);
    }
    if (this.repaired || !/CSV|unicode|gzip/i.test(whole ?? "") || !this.parts.some((part) => part.repair))
      throw failure;
    this.repaired = true;
    for (const part of this.parts) await part.repair?.();
    this.gatherNotes();
  }

  /** A cell has belied the preview. With whole columns to judge by, the table is read as a small one would be. */
  private async revise(columns: readonly number[]): Promise<never> {
    await this.survey(columns, true);
    if (!this.describing) await this.describe();
    throw new PreviewRevised(this);
  }

  private gatherNotes(): void {
    const fresh = this.parts
      .flatMap(({ notes }) => notes)
      .filter(({ message }) => !this.notes.some((known) => known.message === message));
    this.notes.push(...fresh);
  }
}
