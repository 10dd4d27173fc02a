/** Predictions as text, for files and for the page's downloads. Numbers keep every digit. */
import type { Posteriors } from "../model/classifier.js";

export interface Predicted {
  posteriors: Posteriors;
  /** Each row's class, or −1 where the decision abstained. */
  choices: Int32Array;
  /** The columns that are passed through. */
  kept: readonly (readonly (string | null)[])[];
}

export interface Writer {
  start: string;
  rows(block: Predicted): string;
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

/** Each row's probabilities, joined by commas. One JSON.stringify for the block is twice as fast as a String() for each. */
function figuresOf({ length, classes, probabilities }: Posteriors): string[] {
  const rows: number[][] = [];
  for (let i = 0; i < length; i++) {
    const row: number[] = [];
    for (let c = 0; c < classes.length; c++) row.push(probabilities[c * length + i]);
    rows.push(row);
  }
  return JSON.stringify(rows).slice(2, -2).split("],[");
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
  const rows = ({ posteriors, choices, kept }: Predicted): string => {
    const figures = figuresOf(posteriors);
    let text = "";
    for (let i = 0; i < posteriors.length; i++) {
      for (const column of kept) text += cell(column[i]);
      text += `${choices[i] < 0 ? delimiter : labels[choices[i]]}${delimiter === "," ? figures[i] : figures[i].replaceAll(",", delimiter)}\n`;
    }
    return text;
  };
  return { start: `${header.slice(0, -1)}\n`, rows, end: "" };
}

/** One object a line, in an array or not. */
export function jsonWriter(classes: readonly string[], keptNames: readonly string[], asArray: boolean): Writer {
  const [labels, keys] = [classes, keptNames].map((names) => names.map((name) => JSON.stringify(name)));
  let separator = "";
  const rows = ({ posteriors: { length, probabilities, informed }, choices, kept }: Predicted): string => {
    let text = "";
    for (let i = 0; i < length; i++) {
      const own = kept.map((column, j) => `${keys[j]}:${JSON.stringify(column[i])},`).join("");
      const figures = labels.map((label, c) => `${label}:${probabilities[c * length + i]}`).join();
      const flag = informed[i] ? "" : ',"noEvidence":true';
      text += `${separator}{${own}"prediction":${labels[choices[i]] ?? null},"probabilities":{${figures}}${flag}}${asArray ? "" : "\n"}`;
      if (asArray) separator = ",\n";
    }
    return text;
  };
  return { start: asArray ? "[\n" : "", rows, end: asArray ? "\n]\n" : "" };
}
