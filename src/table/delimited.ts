/** Delimited text, a piece at a time. Papa Parse does the parsing; this finds the dialect and keeps line numbers. */
import Papa from "papaparse";
import { error } from "../i18n/en/table.js";
import { checkLimit, LIMITS } from "../model/limits.js";
import { HEAD_ROWS, isBlank, isQuantity } from "./header.js";
import type { Records } from "./records.js";
import type { LayoutOptions } from "./table.js";

export interface CsvDialect {
  delimiter: string;
  newline: "\n" | "\r";
  quotes: boolean;
  /** Cells are parted by runs of spaces. */
  aligned?: boolean;
}

const DELIMITERS = ["\t", ";", "|", ","];
const SEPARATOR_LINE = /^"?sep=(.)"?[\t;|,]*(?=[\r\n])/i;
const HEAD_CHARACTERS = 200_000;

function parse(text: string, { delimiter, newline, quotes }: CsvDialect, more: boolean, preview?: number) {
  const parser = new Papa.Parser({ delimiter, newline, preview, fastMode: quotes ? undefined : true });
  return parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
}

/** Makes each run of spaces outside quotes one space, and takes away those that start or end a line. */
function squeezed(text: string, quotes: boolean): string {
  const pieces = quotes ? /"[^"]*"?|[ \t]+/g : /[ \t]+/g;
  const isEnd = (character: string | undefined): boolean => character === "\n" || character === "\r";
  return text.replace(pieces, (piece, at: number) => {
    if (piece[0] === '"') return piece;
    return at === 0 || isEnd(text[at - 1]) || isEnd(text[at + piece.length]) ? "" : " ";
  });
}

/** The delimiter is the one that gives the most rows the same number of cells. */
function findDialect(head: string, newline: CsvDialect["newline"], options: LayoutOptions): CsvDialect {
  const quotes = options.quotes ?? true;
  const trial = (delimiter: string, text = head) => {
    const { data, errors } = parse(text, { delimiter, newline, quotes }, false, HEAD_ROWS);
    const rows = data.filter((cells) => !isBlank(cells));
    const widths = new Map<number, number>();
    for (const { length } of rows) widths.set(length, (widths.get(length) ?? 0) + 1);
    const [width, count] = [...widths].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
    const misquoted = errors.some(({ code }) => code === "InvalidQuotes");
    return { rows, width, agreement: width > 1 ? count / rows.length / (misquoted ? 2 : 1) : 0 };
  };
  const stated = options.delimiter ?? SEPARATOR_LINE.exec(head)?.[1];
  if (stated && stated !== " ") return { delimiter: stated, newline, quotes };
  const scores = DELIMITERS.map((delimiter) => (!stated && head.includes(delimiter) ? trial(delimiter).agreement : 0));
  const best = Math.max(...scores);
  if (best > 0) return { delimiter: DELIMITERS[scores.indexOf(best)], newline, quotes };
  const { rows, width, agreement } = trial(" ", squeezed(head + newline, quotes));
  if (stated) return { delimiter: " ", newline, quotes, aligned: agreement >= trial(" ").agreement };
  // One column of prose, names or dates has spaces too. A table has as many on every line, and numbers or quotes.
  const [top = [], ...below] = head.length < HEAD_CHARACTERS ? rows : rows.slice(0, -1);
  const even = below.length > 0 && below.every(({ length }) => length === width) && top.length >= width - 1;
  const numeric = below[0]?.some((_, j) => below.every((cells) => cells[j] === "NA" || isQuantity(cells[j] ?? "")));
  const marked = /^"[^"\n]*" +"/.test(head) || (numeric && top.length > 1 && (width > 2 || /\S {2,}\S/.test(head)));
  return even && marked ? { delimiter: " ", newline, quotes, aligned: true } : { delimiter: ",", newline, quotes };
}

function occurrences(text: string, character: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && at < end; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export class DelimitedReader {
  dialect: CsvDialect | undefined;
  private readonly file: string;
  private readonly options: LayoutOptions;
  private pending = "";
  private line = 1;

  constructor(file: string, options: LayoutOptions) {
    this.file = file;
    this.options = options;
  }

  /** The rows that this piece completes. With `more`, an unfinished last row waits for the next piece. */
  read(piece: string, more: boolean): Records<string> {
    const { file } = this;
    let text = this.pending + piece;
    if (piece.includes("\0")) throw error("not-text", { file });
    if (!this.dialect) text = this.start(text.replace(/^\uFEFF/, ""), more);
    if (!this.dialect) return { rows: [], lines: [] };
    const { newline, aligned, quotes } = this.dialect;
    if (aligned) text = squeezed(more ? text : text + newline, quotes).slice(0, more ? undefined : -1);
    const firstLine = this.line;
    // A last row that ends in a quote and a space needs its line end for the quote to be taken as closing.
    const {
      data: rows,
      errors,
      meta,
    } = parse(more || text.endsWith(newline) ? text : text + newline, this.dialect, true);
    const oneLineEach = occurrences(text, newline, meta.cursor) === rows.length;
    const lines = rows.map((cells) => {
      const line = this.line++;
      if (!oneLineEach) for (const cell of cells) this.line += occurrences(cell, newline);
      return line;
    });
    let source: string[] | undefined;
    for (const [i, cells] of rows.entries()) {
      if (cells.length > 1 || !isBlank(cells)) continue;
      // The parser gives one empty cell both for `""` and for a line with nothing on it.
      source ??= text.split(newline);
      if (source[lines[i] - firstLine].trim() === "") rows[i] = [];
    }
    this.pending = text.slice(meta.cursor);
    const misquoted = errors.find(({ row = 0 }) => row < rows.length);
    if (misquoted || (!more && this.pending !== "")) {
      throw error("unclosed-quote", { file, line: lines[misquoted?.row ?? -1] ?? this.line });
    }
    if (this.pending.length > 2 * LIMITS.cellCharacters) checkLimit("cellCharacters", Infinity, `${file}:${this.line}`);
    return { rows, lines };
  }

  /** Passes over the lines to be skipped, whatever is in them, and finds the dialect. Returns the rest. */
  private start(whole: string, more: boolean): string {
    const sample = whole.slice(0, HEAD_CHARACTERS);
    const newline = /\r\n/.test(sample) || occurrences(sample, "\n") >= occurrences(sample, "\r") ? "\n" : "\r";
    let at = 0;
    for (; this.line <= (this.options.skip ?? 0); this.line++) {
      const end = whole.indexOf(newline, at);
      if (end < 0 && more) return "";
      if (end < 0) break;
      at = end + 1;
    }
    const text = whole.slice(at);
    this.dialect = findDialect(text.slice(0, HEAD_CHARACTERS), newline, this.options);
    return text.replace(SEPARATOR_LINE, "");
  }
}
