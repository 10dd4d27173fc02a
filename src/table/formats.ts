/** Every format of table, how it is recognised, and its reader. The command line and the page both go by this list. */
import { error, type Foreign } from "../i18n/en/files.js";
import { levelFinder } from "../model/spelling.js";
import { decoder } from "./decode.js";
import { readLines } from "./lines.js";
import type { MemoryTable } from "./memory-table.js";
import { type ReadOptions, readDelimited } from "./read.js";

type Progress = (share: number) => void;

interface Reader {
  extensions: readonly string[];
  /** Tests the first bytes, as Latin-1. A `signature` outranks the extension, and a `look` only stands in for one. */
  signature?: RegExp;
  look?: RegExp;
  /** Reads a whole file. A format without this needs DuckDB. Heavy readers are loaded only when they are needed. */
  read?(bytes: Uint8Array, file: string, options: ReadOptions, progress?: Progress): Promise<MemoryTable>;
}

const textOf = (bytes: Uint8Array, file: string, { encoding }: ReadOptions): string =>
  decoder(file, encoding)(bytes, false);

export type Format = "delimited" | "lines" | "workbook" | "zip" | "arff" | "dbf" | "dbc" | "parquet" | "json";

const READERS: Record<Format, Reader> = {
  delimited: {
    extensions: ["csv", "tsv"],
    read: async (bytes, file, options, progress) =>
      readDelimited(textOf(bytes, file, options), file, options, progress),
  },
  lines: {
    extensions: [],
    read: async (bytes, file, options) => readLines(textOf(bytes, file, options), file, options),
  },
  workbook: {
    extensions: ["xlsx", "xlsm"],
    read: async (bytes, file, options) => (await import("./workbook/read.js")).readWorkbook(bytes, file, options),
  },
  zip: {
    extensions: ["zip"],
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are bytes
    signature: /^PK\x03\x04/,
    async read(bytes, file, options, progress) {
      const inner = await tableInZip(bytes, file, options);
      if (!inner) return readAs("workbook", bytes, file, options);
      const unpacked = await new Blob([...inner.pieces] as BlobPart[]).arrayBuffer();
      return readTable(new Uint8Array(unpacked), inner.name, inner.options, progress);
    },
  },
  arff: {
    extensions: ["arff"],
    look: /^(\s*%[^\n]*\n)*\s*@relation\b/i,
    read: async (bytes, file, options) =>
      (await import("./arff.js")).readArff(textOf(bytes, file, options), file, options),
  },
  dbf: {
    extensions: ["dbf"],
    read: async (bytes, file, options) => (await import("./dbf.js")).readDbf(bytes, file, options),
  },
  dbc: {
    extensions: ["dbc"],
    async read(bytes, file, options) {
      const [{ readDbf }, { dbcUnpacker }] = await Promise.all([import("./dbf.js"), import("./dbc.js")]);
      return readDbf(bytes, file, options, dbcUnpacker(file));
    },
  },
  parquet: { extensions: ["parquet", "pq"], signature: /^PAR1\W/ },
  json: { extensions: ["json", "jsonl", "ndjson"], look: /^\s*(\[\s*)?\{\s*"/ },
};

const FORMATS = Object.keys(READERS) as Format[];

/** The extensions of the files that can be read without DuckDB. */
export const PORTABLE_EXTENSIONS: readonly string[] = FORMATS.flatMap((format) =>
  READERS[format].read ? READERS[format].extensions : [],
);

/** Formats that are not read, by their first bytes, so that a message can name them and say what to do. */
const FOREIGN: Record<Foreign, string> = {
  xls: "\xD0\xCF\x11\xE0",
  ods: "PK\x03\x04[^]{26}mimetype[^]{0,40}application/vnd.oasis",
  spss: "\\$FL[23]@",
  stata: "<stata_dta>|[n-s][\x01\x02]\x01\0",
  sas: "\0{12}\xC2\xEA\x81\x60|HEADER RECORD\\*{7}",
  r: "(RD[XA][23]\n)?X\n\0\0\0[\x02\x03]",
  arrow: "ARROW1\0|FEA1\0",
  sqlite: "SQLite format 3\0",
  pickle: "\x80[\x02-\x05]|\x93NUMPY|\x89HDF",
  document: "%PDF-|\\s*<(!DOCTYPE html|html|table|\\?xml)[\\s>]",
  packed: "BZh\\d1AY|\xFD7zXZ|\\(\xB5/\xFD|7z\xBC\xAF|Rar!\x1A|[^]{257}ustar(\0|  \0)",
  libsvm: "(#[^\n]*\n)*[+-]?\\d+([.,]\\d+)* +(qid:\\d+ +)?\\d+:[-+\\d.eE]+( +\\d+:|\\s*\n)",
  fasttext: "__label__[^\\s,;]+ [^,]",
};

const extensionOf = (name: string): string => /\.([a-z]+)$/i.exec(name)?.[1].toLowerCase() ?? "";

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => READERS[format].extensions.includes(extensionOf(name)));
}

const latin1 = (start: Uint8Array): string =>
  String.fromCharCode(...start.subarray(0, 16_384)).replace(/^\xEF\xBB\xBF/, "");

/** Which dBase table this is, if it starts with a version, a date and the description of a field. */
function dbaseIn(start: Uint8Array): Format | undefined {
  const [version, , month, day] = start;
  const typed = /^[A-Z]$/.test(String.fromCharCode(start[43])) && start[42] === 0;
  if (![0x03, 0x04, 0x05, 0x30, 0x31, 0x32, 0x83, 0x8b, 0xf5].includes(version) || month > 12 || day > 31 || !typed)
    return undefined;
  // Packed records start with their settings, where plain ones have text.
  const at = start[8] + 256 * start[9] + 4;
  return start[at] === 0 && start[at + 1] >= 4 && start[at + 1] <= 6 && version < 0x30 ? "dbc" : "dbf";
}

/** By the first bytes where those are certain, or else by the extension. Undefined if nothing tells. */
export function formatOf(name: string, start: Uint8Array): Format | undefined {
  const [text, named] = [latin1(start), formatNamed(name)];
  const signed = FORMATS.find((format) => READERS[format].signature?.test(text)) ?? dbaseIn(start);
  if (signed === "zip" && named === "workbook") return named;
  return signed ?? named ?? FORMATS.find((format) => READERS[format].look?.test(text));
}

/** Throws if the file is in a format that is known but not read. Text with a stated delimiter is taken at its word. */
export function checkNotForeign(file: string, start: Uint8Array, { delimiter }: ReadOptions): void {
  const text = latin1(start.subarray(0, 2048));
  const format = (Object.keys(FOREIGN) as Foreign[]).find((key) => new RegExp(`^(?:${FOREIGN[key]})`).test(text));
  if (format && (delimiter === undefined || start.includes(0))) throw error("foreign-format", { file, format });
}

export function readAs(
  format: Format,
  bytes: Uint8Array,
  file: string,
  options: ReadOptions,
  progress?: Progress,
): Promise<MemoryTable> {
  const { read } = READERS[format];
  if (!read) throw error("command-line-format", { file });
  return read(bytes, file, options, progress);
}

/** Reads a whole file, in any format that needs no engine. */
export async function readTable(
  bytes: Uint8Array,
  file: string,
  options: ReadOptions,
  progress?: Progress,
): Promise<MemoryTable> {
  if (options.lines) return readAs("lines", bytes, file, options);
  checkNotForeign(file, bytes, options);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw error("command-line-format", { file });
  return readAs(formatOf(file, bytes) ?? "delimited", bytes, file, options, progress);
}

/** The one table in a zip, with the options that are left for reading it. Undefined if the zip is a workbook. */
export async function tableInZip<Options extends ReadOptions>(
  bytes: Uint8Array,
  file: string,
  options: Options,
): Promise<{ name: string; pieces: Iterable<Uint8Array>; options: Options } | undefined> {
  const archive = new (await import("./archive.js")).Archive(bytes, file);
  if (archive.sizes.has("xl/workbook.xml")) return undefined;
  if (archive.sizes.has("xl/workbook.bin")) throw error("foreign-format", { file, format: "xls" });
  const files = [...archive.sizes.keys()].filter((name) => !/\/$|(^|\/)(\.|__MACOSX)/.test(name));
  const named = files.filter((name) => (formatNamed(name) ?? "zip") !== "zip");
  const tables =
    named.length > 0 ? named : files.filter((name) => !/readme|licen[cs]e|\.(zip|gz|md|pdf|names)$/i.test(name));
  const wanted = options.sheet ?? "";
  const picked =
    files[levelFinder(files)(wanted)] ?? files[levelFinder(files.map((name) => name.replace(/.*\//, "")))(wanted)];
  const chosen = picked ?? (tables.length === 1 ? tables[0] : undefined);
  if (chosen === undefined)
    throw error(tables.length > 1 ? "several-tables" : "no-table", { file, files: tables.length > 1 ? tables : files });
  return {
    name: `${file}/${chosen}`,
    pieces: archive.unpacked(chosen),
    options: picked === undefined ? options : { ...options, sheet: undefined },
  };
}
