/** Predictions as text, for files and for the page's downloads. Numbers keep every digit. */
import type { Posteriors } from "../model/loops/buffer.js";

export interface Predicted {
  posteriors: Posteriors;
  /** Each row's class, or −1 where the decision abstained. */
  choices: Int32Array;
  /** The columns that are passed through. */
  kept: readonly (readonly (string | null)[])[];
}

export interface Writer {
  start: string;
  rows(block: Predicted): Iterable<string>;
  end: string;
}

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const HARMLESS = /^[+-]((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?)?$/i;

/** With `forSpreadsheets`, a cell that would run as a formula gets the apostrophe that makes it text. */
function csvCell(cell: string | null, forSpreadsheets: boolean): string {
  if (cell === null) return "";
  const text = forSpreadsheets && FORMULA.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Numbers are written this many at a time. Longer strings would each be given fresh memory by the system. */
const FIGURES = 2048;

/** Some rows' probabilities, row after row, each followed by a comma. JSON.stringify is the quickest way to write many numbers. */
function figuresOf({ length, classes, probabilities }: Posteriors, from: number, to: number): string {
  const figures: number[] = [];
  for (let i = from; i < to; i++) for (let c = 0; c < classes.length; c++) figures.push(probabilities[c * length + i]);
  return `${JSON.stringify(figures).slice(1, -1)},`;
}

/** A block's text, in pieces. `line` is given a row and its probabilities, joined by commas. */
function* piecesOf(posteriors: Posteriors, line: (row: number, figures: string) => string): Generator<string> {
  const classes = posteriors.classes.length;
  const rows = Math.ceil(FIGURES / classes);
  for (let from = 0; from < posteriors.length; from += rows) {
    const to = Math.min(posteriors.length, from + rows);
    const figures = figuresOf(posteriors, from, to);
    let text = "";
    for (let row = from, end = -1; row < to; row++) {
      const start = end + 1;
      for (let c = 0; c < classes; c++) end = figures.indexOf(",", end + 1);
      text += line(row, figures.slice(start, end));
    }
    yield text;
  }
}

export function csvWriter(
  classes: readonly string[],
  keptNames: readonly string[],
  delimiter = ",",
  forSpreadsheets = true,
): Writer {
  const cell = (text: string | null): string => csvCell(text, forSpreadsheets) + delimiter;
  const labels = classes.map(cell);
  const header = [...keptNames, "prediction", ...classes.map((label) => `p_${label}`)].map(cell).join("");
  const rows = ({ posteriors, choices, kept }: Predicted): Iterable<string> =>
    piecesOf(posteriors, (row, figures) => {
      let own = "";
      for (const column of kept) own += cell(column[row]);
      return `${own}${labels[choices[row]] ?? delimiter}${delimiter === "," ? figures : figures.replaceAll(",", delimiter)}\n`;
    });
  return { start: `${header.slice(0, -1)}\n`, rows, end: "" };
}

/** One object a line, in an array or not. */
export function jsonWriter(classes: readonly string[], keptNames: readonly string[], asArray: boolean): Writer {
  const [labels, keys] = [classes, keptNames].map((names) => names.map((name) => JSON.stringify(name)));
  let separator = "";
  const rows = ({ posteriors, choices, kept }: Predicted): Iterable<string> =>
    piecesOf(posteriors, (row, figures) => {
      let text = `${separator}{`;
      for (let j = 0; j < kept.length; j++) text += `${keys[j]}:${JSON.stringify(kept[j][row])},`;
      text += `"prediction":${labels[choices[row]] ?? null},"probabilities":`;
      for (const [c, figure] of figures.split(",").entries()) text += `${c === 0 ? "{" : ","}${labels[c]}:${figure}`;
      if (asArray) separator = ",\n";
      return `${text}}${posteriors.informed[row] ? "" : ',"noEvidence":true'}}${asArray ? "" : "\n"}`;
    });
  return { start: asArray ? "[\n" : "", rows, end: asArray ? "\n]\n" : "" };
}
