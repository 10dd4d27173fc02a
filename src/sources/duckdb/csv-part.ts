/** A large delimited file. Its head is read by the portable reader, and DuckDB is then told the dialect. */
import { createWriteStream, readSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Note, Place } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { seededRandom } from "../../math/random.js";
import { type CsvDialect, DelimitedReader } from "../../table/delimited.js";
import { Body, type Records } from "../../table/records.js";
import { type DataFile, textOf } from "../input.js";
import type { SourceOptions } from "../source.js";
import type { Field } from "../sql/view.js";
import type { Scratch } from "../temporary.js";
import { csvOf, type Part, readCleanCsv, readCsv, textFields } from "./scans.js";

/** Below this size every row is numbered and sampled, exactly as in memory. */
const EXCERPT_FROM_BYTES = 50_000_000;
const MOST_WINDOWS = 1500;

export class CsvPart implements Part {
  readonly name: string;
  readonly notes: Note[] = [];
  fields: Field[] = [];
  filled = "";
  semicolons = false;
  scan = "";
  private readonly input: DataFile;
  private readonly options: SourceOptions;
  private readonly scratch: Scratch;
  private width = 0;
  /** Where the plain UTF-8 text is, if it has one row a line and can be read from any point. */
  private seekable: { path: string; dialect: CsvDialect; start: number; rowBytes: number; crlf: boolean } | undefined;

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
      const serial = records.rows.some((cells) => cells.some((cell) => cell.includes(dialect.newline)));
      const path = new TextDecoder(options.encoding).encoding === "utf-8" ? input.path : await this.transcoded();
      const crlf = text[text.lastIndexOf("\n") - 1] === "\r";
      const gzip = input.gzip && path === input.path;
      const above = text.split(dialect.newline, body.firstLine - 1);
      this.width = names.length;
      this.fields = textFields(names);
      this.filled = range(this.width)
        .map((j) => `coalesce(trim(c${j}), '') <> ''`)
        .join(" OR ");
      this.semicolons = dialect.delimiter === ";";
      this.scan = readCsv(path, this.width, dialect, { skip: above.length, gzip, serial, crlf });
      this.notes.push(...body.notes().filter(({ code }) => code === "titles-skipped"));
      const rowBytes = Buffer.byteLength(text) / Math.max(1, records.rows.length);
      if (!gzip && !serial && dialect.newline === "\n")
        this.seekable = { path, dialect, start: Buffer.byteLength(above.join("\n")) + 3, rowBytes, crlf };
      // DuckDB cannot pad short rows, nor skip a header that has line breaks in it or ends otherwise than the rows do.
      irregular =
        above.some((line) => line.endsWith("\r") !== crlf) ||
        above.some((line) => line.split('"').length % 2 === 0) ||
        body.notes().some(({ code }) => code === "short-rows");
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

  /** Reads a short window at a random point of each equal stretch of the file, so that sorted rows are all represented. */
  async excerpt(rows: number, seed: number): Promise<string | undefined> {
    if (!this.seekable || this.input.size < EXCERPT_FROM_BYTES) return undefined;
    const { path, dialect, start, rowBytes, crlf } = this.seekable;
    const handle = await open(path);
    try {
      const windows = Math.min(MOST_WINDOWS, Math.ceil(rows / 4));
      const stretch = ((await handle.stat()).size - start) / windows;
      const [own, overhang] = [Math.ceil((rows / windows) * rowBytes), Math.ceil(8 * rowBytes)];
      if (4 * own > stretch) return undefined;
      const random = seededRandom(seed);
      const pieces = range(windows).map((i) => {
        const buffer = Buffer.allocUnsafe(own + overhang);
        const window = buffer.subarray(
          0,
          readSync(handle.fd, buffer, 0, buffer.length, Math.floor(start + i * stretch + random() * (stretch - own))),
        );
        // The rows that start within the window's own bytes, whatever their length.
        const end = window.indexOf(10, own);
        return window.subarray(window.indexOf(10) + 1, (end < 0 ? window.lastIndexOf(10) : end) + 1);
      });
      const excerpt = this.scratch.file(".csv");
      await writeFile(excerpt, Buffer.concat(pieces));
      return readCsv(excerpt, this.width, dialect, { serial: true, crlf });
    } finally {
      await handle.close();
    }
  }

  async repair(): Promise<void> {
    const path = this.scratch.file(".csv");
    let last: Body | undefined;
    async function* text(batches: ReturnType<CsvPart["batches"]>): AsyncGenerator<string> {
      for await (const { body, records } of batches) {
        last = body;
        yield csvOf(records.rows);
      }
    }
    await pipeline(text(this.batches()), createWriteStream(path));
    this.notes.splice(0, this.notes.length, ...(last?.notes().filter(({ code }) => code !== "unnamed-columns") ?? []));
    this.scan = readCleanCsv(path, this.width);
    this.seekable = undefined;
  }

  async locate(column: string, value: string): Promise<Place | undefined> {
    for await (const { body, records } of this.batches()) {
      const j = body.header?.names.indexOf(column) ?? -1;
      const row = records.rows.findIndex((cells) => cells[j]?.trim() === value);
      if (row >= 0) return { file: this.name, line: records.lines[row] };
    }
    return undefined;
  }

  private async *batches(): AsyncGenerator<{ body: Body; reader: DelimitedReader; records: Records; text: string }> {
    const { input, options } = this;
    const [reader, body] = [new DelimitedReader(input.name, options), new Body(input.name, options)];
    let text = "";
    for await (const [piece, more] of textOf(input, options.encoding)) {
      const found = reader.read(piece, more);
      text = body.header ? piece : text + piece;
      if (body.header || found.rows.length > 0 || !more) yield { body, reader, records: body.accept(found), text };
    }
  }

  private async transcoded(): Promise<string> {
    const path = this.scratch.file(".csv");
    async function* pieces(texts: ReturnType<typeof textOf>): AsyncGenerator<string> {
      for await (const [piece] of texts) yield piece;
    }
    await pipeline(pieces(textOf(this.input, this.options.encoding)), createWriteStream(path));
    return path;
  }
}
