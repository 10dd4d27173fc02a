// Saves a generated table as a workbook: node workbook.js CSV XLSX
import { readFileSync } from "node:fs";
import writeWorkbook from "write-excel-file/node";

const [csv, xlsx] = process.argv.slice(2);
const cellsOf = (line) => line.split(",").map((cell) => (/^\d/.test(cell) ? Number(cell) : cell));
await writeWorkbook(readFileSync(csv, "utf8").trimEnd().split("\n").map(cellsOf)).toFile(xlsx);
