/** Delimited text, a piece at a time. Papa Parse does the parsing; this finds the dialect and keeps line numbers. */
import Papa from "papaparse";
import { error } from "../i18n/en/table.js";
import { checkLimit, LIMITS } from "../model/limits.js";
import { HEAD_ROWS, isBlank } from "./header.js";
import type { Records } from "./records.js";
import type { LayoutOptions } from "./table.js";

export interface CsvDialect {
  delimiter: string;
  newline: "\n" | "\r";
  quotes: boolean;
}

const DELIMITERS = ["\t", ";", "|", ","];
const SEPARATOR_LINE = /^"?sep=(.)"?[\t;|,]*(?=[\r\n])/i;
const HEAD_CHARACTERS = 200_000;

function parse(text: string, { delimiter, newline, quotes }: CsvDialect, more: boolean, preview?: number) {
  const parser = new Papa.Parser({ delimiter, newline, preview, fastMode: quotes ? undefined : true });
  return parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
}

/** The delimiter is the one that gives the most rows the same number of cells. */
function findDialect(start: string, options: LayoutOptions): CsvDialect {
  const head = start.slice(0, HEAD_CHARACTERS);
  const newline = /\r\n/.test(head) || head.split("\n").length >= head.split("\r").length ? "\n" : "\r";
  const quotes = options.quotes ?? true;
  const stated = options.delimiter ?? SEPARATOR_LINE.exec(head)?.[1];
  if (stated) return { delimiter: stated, newline, quotes };
  const agreement = (delimiter: string): number => {
    if (!head.includes(delimiter)) return 0;
    const { data, errors } = parse(head, { delimiter, newline, quotes }, false, HEAD_ROWS);
    const rows = data.filter((cells) => !isBlank(cells));
    const widths = new Map<number, number>();
    for (const { length } of rows) widths.set(length, (widths.get(length) ?? 0) + 1);
    const [width, count] = [...widths].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
    const misquoted = errors.some(({ code }) => code === "InvalidQuotes");
    return width > 1 ? count / rows.length / (misquoted ? 2 : 1) : 0;
  };
  const scores = DELIMITERS.map(agreement);
  const best = Math.max(...scores);
  return { delimiter: best > 0 ? DELIMITERS[scores.indexOf(best)] : ",", newline, quotes };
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
  read(piece: string, more: boolean): Records {
    const { file } = this;
    let text = this.pending + piece;
    if (piece.includes("\0")) throw error("not-text", { file });
    if (!this.dialect) {
      text = text.replace(/^\uFEFF/, "");
      this.dialect = findDialect(text, this.options);
      text = text.replace(SEPARATOR_LINE, "");
    }
    const { newline } = this.dialect;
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
    this.pending = text.slice(meta.cursor);
    const misquoted = errors.find(({ row = 0 }) => row < rows.length);
    if (misquoted || (!more && this.pending !== "")) {
      throw error("unclosed-quote", { file, line: lines[misquoted?.row ?? -1] ?? this.line });
    }
    if (this.pending.length > 2 * LIMITS.cellCharacters) checkLimit("cellCharacters", Infinity, `${file}:${this.line}`);
    return { rows, lines };
  }
}
