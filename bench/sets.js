// The real data sets that accuracy is measured on. They are not part of the project.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { cached } from "./inputs.js";

export const SHARED = process.env.INGENUO_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));

const FILES = ["data/sets", "data/more-sets"].flatMap((folder) =>
  readdirSync(join(SHARED, folder)).map((name) => join(SHARED, folder, name)),
);
const TEXTS = /(sms|pt-[\w-]+|banking77|ag-news|bbc|newsgroups20|surnames)\.csv$/;

export const SETS = {
  tables: FILES.filter((file) => !TEXTS.test(file)),
  texts: FILES.filter((file) => TEXTS.test(file)),
};

export const textSet = (name) =>
  readFileSync(
    SETS.texts.find((file) => file.endsWith(`${name}.csv`)),
    "utf8",
  );

/** A file with one row a line, as training and test text. Every fourth row is a test. */
export function quarters(text) {
  const [header, ...rows] = text.trimEnd().split("\n");
  return [false, true].map((test) => [header, ...rows.filter((_, i) => (i % 4 === 3) === test), ""].join("\n"));
}

/** A real set of texts, in the plain form that the generated ones have. Every tokeniser here cuts its words alike. */
export function realTexts(name) {
  return cached(`real-${name}.csv`, (path) => {
    const { data } = Papa.parse(textSet(name).trimEnd(), { header: true });
    const lines = data.map((row) => `${row.class},${row.text.replace(/[^ -~]|[",]|(?<=\w{200})\w/g, " ")} .\n`);
    writeFileSync(path, `y,text\n${lines.join("")}`);
  });
}
