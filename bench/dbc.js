// Saves generated births as DATASUS publishes them: node dbc.js ROWS DBC
import { writeFileSync } from "node:fs";
import { dbfHeader, dbfRecords, imploded } from "../test/dbase.js";
import { seededRandom } from "./inputs.js";

const [rows, path] = [Number(process.argv[2]), process.argv[3]];
const random = seededRandom(4);
const below = (n) => Math.floor(random() * n);
const digits = (n, width) => String(n).padStart(width, "0");

/** Each is a field of characters, as in SINASC: its name, its width, and its cell for a row of class y. */
const COLUMNS = [
  ["CONTADOR", 8, (_, row) => row + 1],
  ["DTNASC", 8, () => `${digits(1 + below(28), 2)}${digits(1 + below(12), 2)}2024`],
  ["CODMUNRES", 6, () => 350000 + 10 * Math.floor(645 * random() ** 3)],
  ["IDADEMAE", 2, (y) => 14 + below(14) + below(14) + 3 * y],
  ["PESO", 4, (y) => 1700 + below(1500) + below(1500) - 100 * y],
  ...Array.from({ length: 34 }, (_, j) => [
    `CODE${j}`,
    2 + (j % 4),
    (y) => (random() < 0.1 ? "" : 1 + Math.floor(random() ** 4 * (3 + j + y))),
  ]),
  ["y", 1, (y) => y + 1],
];
const fields = COLUMNS.map(([name, width]) => [name, "C", width]);
const pieces = [];
for (let from = 0; from < rows; from += 10_000) {
  const some = Array.from({ length: Math.min(10_000, rows - from) }, (_, i) => {
    const y = below(2);
    return COLUMNS.map(([, , cellOf]) => cellOf(y, from + i));
  });
  pieces.push(dbfRecords(fields, some));
}
writeFileSync(path, Buffer.concat([dbfHeader(fields, rows), Buffer.alloc(4), await imploded(Buffer.concat(pieces))]));
