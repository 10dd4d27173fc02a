/** Predictions as text, for files and for the page's downloads. Numbers keep every digit. */
import { range } from "../math/arrays.js";
import type { Posteriors } from "../model/loops/buffer.js";
import type { DecimalMark } from "../model/state.js";

export interface Predicted {
  posteriors: Posteriors;
  /** Each row's class, or −1 where the decision abstained or every class is ruled out. */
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
function csvCell(cell: string | null, delimiter: string, forSpreadsheets: boolean): string {
  if (cell === null) return "";
  const text = forSpreadsheets && FORMULA.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]|^\s|\s$/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Numbers are written this many at a time. Longer strings would each be given fresh memory by the system. */
const FIGURES = 2048;

/** Some rows' probabilities, row after row, each followed by a comma. JSON.stringify is the quickest way to write many numbers. */
function figuresOf({ length, classes, probabilities }: Posteriors, from: number, to: number): string {
  const figures: number[] = [];
  for (let i = from; i < to; i++) for (let c = 0; c < classes.length; c++) figures.push(probabilities[c * length + i]);
  return `${JSON.stringify(figures).slice(1, -1)},`;
}

/** A block's text, in pieces. `line` is given a row and its probabilities, joined by commas; each is `null` if it has none. */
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

/** The same for a row's most probable classes, each with its probability. A tie goes to the first. */
function* topPiecesOf(
  { length, classes, probabilities, best }: Posteriors,
  top: number,
  line: (row: number, ranked: [c: number, probability: number][]) => string,
): Generator<string> {
  for (let from = 0; from < length; from += FIGURES) {
    let text = "";
    for (let row = from; row < Math.min(length, from + FIGURES); row++) {
      const ranked: [number, number][] = [];
      for (let c = 0; c < classes.length && best[row] >= 0; c++) {
        const probability = probabilities[c * length + row];
        let at = ranked.length;
        while (at > 0 && ranked[at - 1][1] < probability) at--;
        if (at === top) continue;
        ranked.splice(at, 0, [c, probability]);
        if (ranked.length > top) ranked.pop();
      }
      text += line(row, ranked);
    }
    yield text;
  }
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
  /** False leaves cells that look like formulas as they are. */
  forSpreadsheets?: boolean;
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

export function csvWriter(classes: readonly string[], keptNames: readonly string[], options: CsvOptions = {}): Writer {
  const { delimiter = ",", decimal = ".", forSpreadsheets = true, top } = options;
  const cell = (text: string | null): string => csvCell(text, delimiter, forSpreadsheets) + delimiter;
  const figure = (x: number | string): string => {
    const digits = x === "null" || Number.isNaN(x) ? "" : String(x).replace(".", decimal);
    return digits.includes(delimiter) ? `"${digits}"` : digits;
  };
  const labels = classes.map(cell);
  const header = [...keptNames, ...outputColumns(classes, options).map(({ name }) => name)].map(cell).join("");
  const rows = ({ posteriors, choices, kept }: Predicted): Iterable<string> => {
    const { best, familiarity } = posteriors;
    const line = (row: number, figures: string): string => {
      let own = "";
      for (const column of kept) own += cell(column[row]);
      const last = options.familiarity ? delimiter + figure(familiarity?.[row] ?? NaN) : "";
      return `${own}${labels[choices[row]] ?? delimiter}${figures}${last}\n`;
    };
    if (top)
      return topPiecesOf(posteriors, top, (row, ranked) =>
        line(row, ranked.map(([c, p]) => labels[c] + figure(p)).join(delimiter) || delimiter.repeat(2 * top - 1)),
      );
    return piecesOf(posteriors, (row, figures) => {
      if (decimal !== "." || best[row] < 0) return line(row, figures.split(",").map(figure).join(delimiter));
      return line(row, delimiter === "," ? figures : figures.replaceAll(",", delimiter));
    });
  };
  return { start: `${header.slice(0, -1)}\n`, rows, end: "" };
}

/** One object a line, in an array or not. */
export function jsonWriter(
  classes: readonly string[],
  keptNames: readonly string[],
  asArray: boolean,
  { top }: Layout = {},
): Writer {
  const [labels, keys] = [classes, keptNames].map((names) => names.map((name) => JSON.stringify(name)));
  let separator = "";
  const rows = ({ posteriors, choices, kept }: Predicted): Iterable<string> => {
    const { informed, familiarity } = posteriors;
    const line = (row: number, figures: string): string => {
      let text = `${separator}{`;
      for (let j = 0; j < kept.length; j++) text += `${keys[j]}:${JSON.stringify(kept[j][row])},`;
      text += `"prediction":${labels[choices[row]] ?? null},${figures}`;
      if (familiarity) text += `,"familiarity":${JSON.stringify(familiarity[row])}`;
      if (asArray) separator = ",\n";
      return `${text}${informed[row] ? "" : ',"noEvidence":true'}}${asArray ? "" : "\n"}`;
    };
    if (top)
      return topPiecesOf(posteriors, top, (row, ranked) =>
        line(row, `"top":[${ranked.map(([c, p]) => `{"class":${labels[c]},"probability":${p}}`).join(",")}]`),
      );
    return piecesOf(posteriors, (row, figures) => {
      let text = '"probabilities":';
      for (const [c, figure] of figures.split(",").entries()) text += `${c === 0 ? "{" : ","}${labels[c]}:${figure}`;
      return line(row, `${text}}`);
    });
  };
  return { start: asArray ? "[\n" : "", rows, end: asArray ? "\n]\n" : "" };
}
