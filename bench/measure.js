// What the measured programs share. Each prints one line of JSON: its `seconds`, and `odds` to compare.
import { appendFileSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { cached } from "./inputs.js";

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [result, (performance.now() - start) / 1000];
}

/** How many rows' answers are compared. */
export const CHECKED = 100;

/** Of the first class against the second, from their log scores. */
export function logOdds(scores) {
  const [first, second] = Object.keys(scores).sort();
  return scores[first] - scores[second];
}

/** The same for the first rows of predictions in CSV. */
export function oddsIn(predictions) {
  const lines = predictions.split("\n", CHECKED + 1).slice(1);
  return lines.map((line) => line.split(",")).map(([, first, second]) => Math.log(first / second));
}

export function report(result) {
  console.log(JSON.stringify(result));
}

function* linesOf(path) {
  const bytes = readFileSync(path);
  for (let at = 0, end = bytes.indexOf(10); end >= 0; at = end + 1, end = bytes.indexOf(10, at))
    yield bytes.toString("utf8", at, end);
}

/** The generated files have no quotes, so splitting reads them. */
export function readTexts(path) {
  return [...linesOf(path)]
    .slice(1)
    .map((line) => ({ y: line.slice(0, line.indexOf(",")), text: line.slice(line.indexOf(",") + 1) }));
}

/** Typed columns, with categories as small whole numbers, as the peers are given them. Parsed once, then kept as bytes. */
export function readColumns(path, rows) {
  const names = readFileSync(
    cached(`${basename(path)}.names`, (file) => writeFileSync(file, linesOf(path).next().value)),
    "utf8",
  ).split(",");
  const columns = names.map((name) => (name[0] === "x" ? new Float64Array(rows) : new Int32Array(rows)));
  const binary = cached(`${basename(path)}.bin`, (file) => {
    let row = -1;
    for (const line of linesOf(path)) {
      for (const [j, cell] of row < 0 ? [] : line.split(",").entries())
        columns[j][row] = names[j][0] === "x" ? Number(cell) : Number.parseInt(cell.slice(1), 10);
      row++;
    }
    for (const column of columns) appendFileSync(file, column);
  });
  const descriptor = openSync(binary);
  for (const column of columns) readSync(descriptor, column);
  return Object.fromEntries(names.map((name, j) => [name, columns[j]]));
}
