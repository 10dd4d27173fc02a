// The real data sets that accuracy is measured on. They are not part of the project.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const SHARED = process.env.INGENUO_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
export const SETS = readdirSync(join(SHARED, "data/sets")).map((name) => join(SHARED, "data/sets", name));
export const TEXT_SETS = /(sms|pt-[\w-]+|banking77|ag-news|bbc)\.csv$/;

/** A file with one row a line, as training and test text. Every fourth row is a test. */
export function quarters(text) {
  const [header, ...rows] = text.trimEnd().split("\n");
  return [false, true].map((test) => [header, ...rows.filter((_, i) => (i % 4 === 3) === test), ""].join("\n"));
}
