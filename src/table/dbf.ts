/** dBase tables, a piece at a time: a header, then records of fixed width. */
import { error, note } from "../i18n/en/files.js";
import type { Note } from "../i18n/problem.js";
import { checkLimit } from "../model/limits.js";
import { plainNumber } from "../model/spelling.js";
import { type Cell, clean } from "./cells.js";
import { CODE_PAGES, DOS_PAGES } from "./code-pages.js";
import { formatDate, MILLISECONDS_A_DAY } from "./dates.js";
import { decoder } from "./decode.js";
import type { MemoryTable } from "./memory-table.js";
import { type ReadOptions, tableOfRecords } from "./read.js";
import { Body, type Records } from "./records.js";
import type { Declared } from "./table.js";

const MULTIBYTE = /utf|jis|gb|euc|big5/i;

const NUMBER: Declared = { type: "number", decimal: "." };
const DATE: Declared = { type: "date" };
const JULIAN_1970 = 2_440_588;
const DELETED = 0x2a;
const DESCRIPTOR_BYTES = 32;

/** How a type of field is read: from its text, or from FoxPro's bytes. Dates become ISO 8601. */
type FieldType = { declared?: Declared } & (
  | { text(text: string): Cell }
  | { width: number; binary(view: DataView, at: number): Cell }
);

/** Numbers stay text, since they may have more digits than a double. Stars mean that there is none. */
const WRITTEN_NUMBER: FieldType = {
  declared: NUMBER,
  text(text) {
    if (text[0] === "*") return "";
    return /[.,]/.test(text) ? (plainNumber(text.replace(",", ".")) ?? text) : text;
  },
};

const TYPES: Record<string, FieldType> = {
  C: { text: (text) => text },
  N: WRITTEN_NUMBER,
  F: WRITTEN_NUMBER,
  L: { text: (text) => (/^[ty]/i.test(text) ? "TRUE" : /^[fn]/i.test(text) ? "FALSE" : "") },
  D: { declared: DATE, text: (text) => (/^0*$/.test(text) ? "" : text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")) },
  I: { declared: NUMBER, width: 4, binary: (view, at) => view.getInt32(at, true) },
  B: { declared: NUMBER, width: 8, binary: (view, at) => view.getFloat64(at, true) },
  Y: { declared: NUMBER, width: 8, binary: (view, at) => Number(view.getBigInt64(at, true)) / 10_000 },
  T: {
    declared: DATE,
    width: 8,
    binary(view, at) {
      const [day, time] = [view.getInt32(at, true), view.getInt32(at + 4, true)];
      return day === 0 || day === 0x20202020 ? "" : formatDate(day - JULIAN_1970 + time / MILLISECONDS_A_DAY);
    },
  },
};

interface Field {
  name: string;
  type: FieldType;
  offset: number;
  width: number;
  /** Its bit among FoxPro's flags for NULL, if it has one. */
  nullBit?: number;
}

/** The sizes in the header's first 12 bytes. */
export function dbfSizes(start: Uint8Array, file: string): { records: number; header: number; record: number } {
  if (start.length <= DESCRIPTOR_BYTES) throw error("bad-dbf", { file });
  const view = new DataView(start.buffer, start.byteOffset);
  return { records: view.getUint32(4, true), header: view.getUint16(8, true), record: view.getUint16(10, true) };
}

export class DbfReader {
  readonly body: Body;
  readonly declared = new Map<string, Declared>();
  readonly sizes: ReturnType<typeof dbfSizes>;
  readonly notes: Note[] = [];
  private readonly file: string;
  private readonly fields: Field[] = [];
  private readonly decode: (bytes: Uint8Array) => string;
  private readonly multibyte: boolean;
  private nullFlags = -1;
  private pending = new Uint8Array(0);
  private done = 0;

  /** `start` has at least the header. */
  constructor(start: Uint8Array, file: string, options: ReadOptions) {
    this.file = file;
    this.sizes = dbfSizes(start, file);
    const declared = Object.keys(CODE_PAGES).find((name) => CODE_PAGES[name].includes(start[29]));
    const encoding = options.encoding ?? declared ?? "windows-1252";
    const dos = DOS_PAGES.get(encoding.toLowerCase());
    const decode = dos ? (bytes: Uint8Array) => dos.decode(bytes) : decoder(file, encoding);
    this.decode = (bytes) => decode(bytes, false);
    this.multibyte = MULTIBYTE.test(encoding);
    this.readFields(start);
    this.body = new Body(
      file,
      options,
      this.fields.map(({ name }) => name),
    );
  }

  /** The records that these bytes, which follow the header, complete. */
  read(piece: Uint8Array): Records {
    const { records, record } = this.sizes;
    const bytes = new Uint8Array(this.pending.length + piece.length);
    bytes.set(this.pending);
    bytes.set(piece, this.pending.length);
    const count = Math.min(records - this.done, Math.floor(bytes.length / record));
    const view = new DataView(bytes.buffer);
    // With one byte to a character, one call decodes every field.
    const text = this.multibyte ? undefined : this.decode(bytes);
    const found: Records = { rows: [], lines: [] };
    for (let at = 0; at < count * record; at += record) {
      this.done++;
      if (bytes[at] === DELETED) continue;
      const cellOf = ({ type, offset, width, nullBit }: Field): Cell => {
        if (nullBit !== undefined && (bytes[at + this.nullFlags + (nullBit >> 3)] >> (nullBit & 7)) & 1) return "";
        if ("binary" in type) return type.binary(view, at + offset);
        let [from, to] = [at + offset, at + offset + width];
        while (to > from && bytes[to - 1] <= 32) to--;
        while (from < to && bytes[from] <= 32) from++;
        return type.text(text?.slice(from, to) ?? this.decode(bytes.subarray(from, to)));
      };
      found.rows.push(this.fields.map(cellOf));
      found.lines.push(this.done);
    }
    this.pending = bytes.slice(this.done < records ? count * record : bytes.length);
    return found;
  }

  /** A download that was cut short must not pass for the whole table. */
  end(): void {
    const { file, done: found, sizes } = this;
    if (found < sizes.records) throw error("records-missing", { file, found, declared: sizes.records });
  }

  private readFields(start: Uint8Array): void {
    const { file, sizes } = this;
    const unread: string[] = [];
    let [offset, nullBits] = [1, 0];
    const end = Math.min(sizes.header, start.length) - DESCRIPTOR_BYTES;
    for (let at = DESCRIPTOR_BYTES; at <= end && start[at] !== 0x0d; at += DESCRIPTOR_BYTES) {
      const padded = start.subarray(at, at + 11);
      const name = clean(this.decode(padded.subarray(0, padded.includes(0) ? padded.indexOf(0) : 11)));
      const [letter, width] = [String.fromCharCode(start[at + 11]), start[at + 16]];
      const type = TYPES[letter];
      if (letter === "V" || letter === "Q") nullBits++;
      const nullBit = start[at + 18] & 2 ? nullBits++ : undefined;
      if (letter === "0") this.nullFlags = offset;
      else if (!type || ("binary" in type && type.width !== width)) unread.push(name);
      else {
        if (this.fields.some((field) => field.name === name)) throw error("duplicate-field", { file, column: name });
        this.fields.push({ name, type, offset, width, nullBit });
        if (type.declared) this.declared.set(name, type.declared);
      }
      offset += width;
    }
    if (offset !== sizes.record || !this.fields.some(({ name }) => name)) throw error("bad-dbf", { file });
    if (this.nullFlags < 0) for (const field of this.fields) field.nullBit = undefined;
    if (unread.length > 0) this.notes.push(note("fields-left-out", { file, columns: unread }));
  }
}

/** Turns the bytes that follow the header into records' bytes, a piece at a time. */
export type Unpack = (piece: Uint8Array, more: boolean) => Iterable<Uint8Array>;

const PIECE = 1 << 20;

export const asTheyAre: Unpack = (piece) => [piece];

export function readDbf(
  bytes: Uint8Array,
  file: string,
  options: ReadOptions,
  unpack: Unpack = asTheyAre,
): MemoryTable {
  const reader = new DbfReader(bytes, file, options);
  const { header, records } = reader.sizes;
  function* batches(): Generator<Records> {
    for (let at = header; at < bytes.length; at += PIECE)
      for (const piece of unpack(bytes.subarray(at, at + PIECE), at + PIECE < bytes.length)) yield reader.read(piece);
    reader.end();
  }
  checkLimit("tableCells", records * (reader.body.header?.names.length ?? 0), file);
  const table = tableOfRecords(batches(), reader.body, file, options, () => ({
    declared: reader.declared,
    unit: "row",
  }));
  table.notes.push(...reader.notes);
  return table;
}
