/** Predictions as text, for files and for the page's downloads. JSON keeps every digit, and CSV twelve. */
import { range } from "../math/arrays.js";
import type { Posteriors } from "../model/loops/buffer.js";
import type { DecimalMark } from "../model/state.js";
import { Bytes, FIGURE_BYTES } from "./bytes.js";

export interface Predicted {
  posteriors: Posteriors;
  /** Each row's class, or −1 where the decision abstained or every class is ruled out. */
  choices: Int32Array;
  /** The columns that are passed through. */
  kept: readonly (readonly (string | null)[])[];
}

export interface Writer {
  start: string;
  rows(block: Predicted): Iterable<string | Uint8Array<ArrayBuffer>>;
  end: string;
}

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const HARMLESS = /^[+-]((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?)?$/i;

/** A cell that would run as a formula gets the apostrophe that makes it text. */
function csvCell(cell: string | null, delimiter: string): string {
  if (cell === null) return "";
  const text = FORMULA.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]|^\s|\s$/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** What is written of each prediction, besides the chosen class. */
export interface Layout {
  /** Only this many of the most probable classes. It must not be more than there are. */
  top?: number;
  /** A column for a text's familiarity. JSON has it whenever the model gives one. */
  familiarity?: boolean;
}

export interface CsvOptions extends Layout {
  delimiter?: string;
  decimal?: DecimalMark;
}

/** A table of predictions has the kept columns, and then these. */
export function outputColumns(
  classes: readonly string[],
  { top, familiarity }: Layout = {},
): { name: string; numeric: boolean }[] {
  const [text, number] = [false, true].map((numeric) => (name: string) => ({ name, numeric }));
  const figures = top
    ? range(top).flatMap((k) => [text(`class_${k + 1}`), number(`p_${k + 1}`)])
    : classes.map((label) => number(`p_${label}`));
  return [text("prediction"), ...figures, ...(familiarity ? [number("familiarity")] : [])];
}

/** A column of numbers, or of classes as their indices. A missing cell is NaN or −1. */
export type Figures = Float64Array | Int32Array;

/** A block's cells, for each of the `outputColumns`. */
export function outputCells({ posteriors, choices }: Predicted, { top, familiarity }: Layout = {}): Figures[] {
  const { length, classes, probabilities } = posteriors;
  const figures = top
    ? ranked(posteriors, top)
    : classes.map((_, c) => probabilities.subarray(c * length, (c + 1) * length));
  return [choices, ...figures, ...(familiarity ? [posteriors.familiarity ?? new Float64Array(length).fill(NaN)] : [])];
}

/** The likeliest class and its probability, then the next. A tie goes to the first. */
function ranked({ length, classes, probabilities, best }: Posteriors, top: number): Figures[] {
  const indices = range(top).map(() => new Int32Array(length).fill(-1));
  const shares = range(top).map(() => new Float64Array(length).fill(NaN));
  for (let row = 0; row < length; row++) {
    for (let c = 0; c < classes.length && best[row] >= 0; c++) {
      const probability = probabilities[c * length + row];
      for (let k = Math.min(c, top); k >= 0; k--) {
        const rises = k > 0 && shares[k - 1][row] < probability;
        if (k < top) {
          indices[k][row] = rises ? indices[k - 1][row] : c;
          shares[k][row] = rises ? shares[k - 1][row] : probability;
        }
        if (!rises) break;
      }
    }
  }
  return indices.flatMap((own, k) => [own, shares[k]]);
}

/** Text is made this many cells at a time. Larger pieces would each be given fresh memory by the system. */
const PIECE_CELLS = { csv: 16_384, json: 2048 };

function* piecesOf<T>(rows: number, size: number, piece: (from: number, to: number) => T): Generator<T> {
  for (let from = 0; from < rows; from += size) yield piece(from, Math.min(rows, from + size));
}

export function csvWriter(classes: readonly string[], keptNames: readonly string[], options: CsvOptions = {}): Writer {
  const { delimiter = ",", decimal = "." } = options;
  const cell = (text: string | null): string => csvCell(text, delimiter);
  const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
  const names = [...keptNames, ...outputColumns(classes, options).map(({ name }) => name)];
  const [labels, mark] = [["", ...classes].map((label) => encoded(cell(label))), decimal.charCodeAt(0)];
  const quote = decimal === delimiter ? '"' : "";
  const [between, opening, closing, lineEnd] = [delimiter, delimiter + quote, quote, "\n"].map(encoded);
  const cellBytes = opening.length + Math.max(FIGURE_BYTES, ...labels.map(({ length }) => length));
  const rows = (block: Predicted): Iterable<Uint8Array<ArrayBuffer>> => {
    const [{ kept, choices }, columns] = [block, outputCells(block, options)];
    const numeric = columns.map((column) => column instanceof Float64Array);
    return piecesOf(choices.length, Math.ceil(PIECE_CELLS.csv / names.length), (from, to) => {
      const bytes = new Bytes((to - from) * columns.length * 16);
      for (let row = from; row < to; row++) {
        if (kept.length > 0) bytes.text(kept.reduce((text, column) => text + cell(column[row]) + delimiter, ""));
        bytes.reserve(columns.length * cellBytes);
        bytes.put(labels[choices[row] + 1]);
        for (let j = 1; j < columns.length; j++) {
          bytes.put(numeric[j] ? opening : between);
          if (numeric[j]) bytes.figure(columns[j][row], mark);
          else bytes.put(labels[columns[j][row] + 1]);
          if (quote && numeric[j]) bytes.put(closing);
        }
        bytes.put(lineEnd);
      }
      return bytes.done();
    });
  };
  return { start: `${names.map(cell).join(delimiter)}\n`, rows, end: "" };
}

/** One object a line, in an array or not. */
export function jsonWriter(
  classes: readonly string[],
  keptNames: readonly string[],
  asArray: boolean,
  { top }: Layout = {},
): Writer {
  const [labels, keys] = [classes, keptNames].map((names) => names.map((name) => JSON.stringify(name)));
  const figure = (x: number): number | null => (Number.isNaN(x) ? null : x);
  let separator = "";
  const rows = (block: Predicted): Iterable<string> => {
    const [{ posteriors, choices, kept }, [, ...columns]] = [block, outputCells(block, { top })];
    const { informed, familiarity, best } = posteriors;
    const figuresOf = (row: number): string => {
      let text = "";
      if (!top)
        for (let c = 0; c < labels.length; c++) text += `${c ? "," : ""}${labels[c]}:${figure(columns[c][row])}`;
      else
        for (let k = 0; k < 2 * top && best[row] >= 0; k += 2)
          text += `${k ? "," : ""}{"class":${labels[columns[k][row]]},"probability":${columns[k + 1][row]}}`;
      return top ? `"top":[${text}]` : `"probabilities":{${text}}`;
    };
    return piecesOf(choices.length, Math.ceil(PIECE_CELLS.json / columns.length), (from, to) => {
      let text = "";
      for (let row = from; row < to; row++) {
        text += `${separator}{`;
        for (let j = 0; j < kept.length; j++) text += `${keys[j]}:${JSON.stringify(kept[j][row])},`;
        text += `"prediction":${labels[choices[row]] ?? null},${figuresOf(row)}`;
        if (familiarity) text += `,"familiarity":${figure(familiarity[row])}`;
        text += `${informed[row] ? "" : ',"noEvidence":true'}}${asArray ? "" : "\n"}`;
        if (asArray) separator = ",\n";
      }
      return text;
    });
  };
  return { start: asArray ? "[\n" : "", rows, end: asArray ? "\n]\n" : "" };
}
