// The real data sets that accuracy is measured on. They are not part of the project.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const SHARED = process.env.INGENUO_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));

const FILES = ["data/sets", "data/more-sets"].flatMap((folder) =>
  readdirSync(join(SHARED, folder)).map((name) => join(SHARED, folder, name)),
);
const TEXTS = /(sms|pt-[\w-]+|banking77|ag-news|bbc|newsgroups20|surnames)\.csv$/;

export const SETS = {
  tables: FILES.filter((file) => !TEXTS.test(file)),
  texts: FILES.filter((file) => TEXTS.test(file)),
};

/** A file with one row a line, as training and test text. Every fourth row is a test. */
export function quarters(text) {
  const [header, ...rows] = text.trimEnd().split("\n");
  return [false, true].map((test) => [header, ...rows.filter((_, i) => (i % 4 === 3) === test), ""].join("\n"));
}
