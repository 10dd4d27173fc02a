/** A large delimited file. Its head is read by the portable reader, and DuckDB is then told the dialect. */
import type { Note, Place } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { type CsvDialect, DelimitedReader } from "../../table/delimited.js";
import { Body, type Records } from "../../table/records.js";
import { type DataFile, textOf } from "../input.js";
import type { SourceOptions } from "../source.js";
import type { Field } from "../sql/view.js";
import type { Scratch } from "../temporary.js";
import { cleanCopy } from "./clean-copy.js";
import { anyFilled, type Part, readCsv, textFields } from "./scans.js";
import { suspectRows } from "./suspects.js";
import { windowsOf } from "./windows.js";

export class CsvPart implements Part {
  readonly name: string;
  readonly notes: Note[] = [];
  fields: Field[] = [];
  filled: string | undefined;
  semicolons = false;
  scan = "";
  excerpt: Part["excerpt"];
  private readonly input: DataFile;
  private readonly options: SourceOptions;
  private readonly scratch: Scratch;
  private width = 0;
  /** SQL that is true for a row which may not be data. */
  private suspect = "FALSE";

  constructor(input: DataFile, options: SourceOptions, scratch: Scratch) {
    this.name = input.name;
    this.input = input;
    this.options = options;
    this.scratch = scratch;
  }

  /** Finds the dialect and the header in the file's first megabyte. */
  async open(): Promise<this> {
    const { input, options } = this;
    let irregular = false;
    for await (const { body, reader, records, text } of this.batches()) {
      const names = body.header?.names ?? [];
      const dialect = reader.dialect as CsvDialect;
      const serial = records.rows.some((cells) => cells.some((cell) => String(cell).includes(dialect.newline)));
      const path = new TextDecoder(options.encoding).encoding === "utf-8" ? input.path : await this.transcoded();
      const crlf = text[text.lastIndexOf("\n") - 1] === "\r";
      const gzip = input.gzip && path === input.path;
      const above = text.split(dialect.newline, body.firstLine - 1);
      this.width = names.length;
      this.fields = textFields(names);
      this.filled = anyFilled(range(this.width).map((j) => `c${j}`));
      this.suspect = suspectRows(body);
      this.semicolons = dialect.delimiter === ";";
      this.scan = this.scanOf(path, dialect, { skip: above.length, gzip, serial, crlf });
      this.notes.push(...body.notes().filter(({ code }) => code === "titles-skipped"));
      const rowBytes = Buffer.byteLength(text) / Math.max(1, records.rows.length);
      const seekable = { path, start: Buffer.byteLength(above.join("\n")) + 3, rowBytes };
      if (!gzip && !serial && dialect.newline === "\n")
        this.excerpt = async (rows, seed) => {
          const windows = await windowsOf(seekable, rows, seed, this.scratch);
          return windows && this.scanOf(windows, dialect, { serial: true, crlf });
        };
      // DuckDB cannot pad short rows, nor skip a header that has line breaks in it or ends otherwise than the rows do.
      irregular =
        above.some((line) => line.endsWith("\r") !== crlf) ||
        above.some((line) => line.split('"').length % 2 === 0) ||
        body.aligned ||
        options.zero !== undefined ||
        body.notes().some(({ code }) => ["short-rows", "headers-repeated", "foot-skipped"].includes(code));
      break;
    }
    if (irregular) await this.repair();
    return this;
  }

  get unnamed(): string[] {
    return range(this.width)
      .map((j) => `c${j}`)
      .filter((column) => !this.fields.some((field) => field.column === column));
  }

  async repair(): Promise<void> {
    let last: Body | undefined;
    async function* rows(batches: ReturnType<CsvPart["batches"]>): AsyncGenerator<Records["rows"]> {
      for await (const { body, records } of batches) {
        last = body;
        yield records.rows;
      }
    }
    Object.assign(this, await cleanCopy(rows(this.batches()), this.width, this.scratch));
    this.notes.splice(0, this.notes.length, ...(last?.notes().filter(({ code }) => code !== "unnamed-columns") ?? []));
  }

  async locate(column: string, value: string): Promise<Place | undefined> {
    for await (const { body, records } of this.batches()) {
      const j = body.header?.names.indexOf(column) ?? -1;
      const row = records.rows.findIndex((cells) => String(cells[j]).trim() === value);
      if (row >= 0) return { file: this.name, line: records.lines[row] };
    }
    return undefined;
  }

  /** It fails at a suspect row, so that the portable reader gets to judge it. */
  private scanOf(path: string, dialect: CsvDialect, settings: Parameters<typeof readCsv>[3]): string {
    // With one column, DuckDB gives a line with nothing on it as NULL.
    const single = this.width === 1;
    const rows = readCsv(path, this.width, dialect, { ...settings, quotedEmpty: single });
    const wanted = single ? "c0 IS NOT NULL" : "TRUE";
    return `(FROM ${rows} WHERE CASE WHEN ${this.suspect} THEN error('This CSV row may not be data') ELSE ${wanted} END)`;
  }

  private async *batches(): AsyncGenerator<{ body: Body; reader: DelimitedReader; records: Records; text: string }> {
    const { input, options } = this;
    const [reader, body] = [new DelimitedReader(input.name, options), new Body(input.name, options)];
    let text = "";
    for await (const [piece, more] of textOf(input, options.encoding)) {
      const found = reader.read(piece, more);
      body.aligned = reader.dialect?.aligned ?? false;
      text = body.header ? piece : text + piece;
      if (body.header || found.rows.length > 0 || !more) yield { body, reader, records: body.accept(found), text };
    }
  }

  private transcoded(): Promise<string> {
    async function* pieces(texts: ReturnType<typeof textOf>): AsyncGenerator<string> {
      for await (const [piece] of texts) yield piece;
    }
    return this.scratch.write(pieces(textOf(this.input, this.options.encoding)), ".csv");
  }
}
