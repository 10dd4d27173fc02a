// npm run bench:scale [-- --runs N] [--write]
// How time and memory grow with ten times the input, up to a 3.5 GB file. Each time is the median of the runs.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { compete, duration } from "./compete.js";
import { cached, FOLDER, maildir, table, texts, workbook } from "./inputs.js";
import { markdownTable, show } from "./publish.js";

const { values } = parseArgs({ options: { runs: { type: "string", default: "3" }, write: { type: "boolean" } } });
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const cli = (...args) => [process.execPath, here("../dist/bin/ingenuo.cjs"), ...args, "-q"];
const library = (task, path, rows = 0) => [process.execPath, here("library.js"), task, path, "default", String(rows)];
const model = join(FOLDER, "scale.json");

const huge = cached("table-huge.csv", (path) => {
  const bytes = readFileSync(table());
  for (let copy = 0; copy < 10; copy++)
    appendFileSync(path, copy === 0 ? bytes : bytes.subarray(bytes.indexOf(10) + 1));
});
const SIZES = {
  "353 MB → 3.5 GB": [[table()], [huge]],
  "100,000 → 1M rows": [1e5, 1e6].map((rows) => [table({ rows }), rows]),
  "6,000 → 60,000 documents": [6000, 60_000].map((documents) => [texts({ documents }), documents]),
  "10,000 → 100,000 rows": [1e4, 1e5].map((rows) => [table({ rows }), rows]),
  "450 → 4,500 messages": [450, 4500].map((count) => [maildir(count)]),
};
const [files, rows, documents, fewerRows, messages] = Object.keys(SIZES);
const FEATURES = [
  ["train", files, (path) => cli("train", path, "--target", "y", "-o", model)],
  ["predict", files, (path) => cli("predict", model, path, "-o", "/dev/null")],
  ["learn", rows, (path) => cli("learn", model, path)],
  ["unlearn", rows, (path) => cli("unlearn", model, path)],
  ["tune", rows, (path) => cli("tune", model, path)],
  ["evaluate", rows, (path) => cli("evaluate", path, "--target", "y")],
  ["explore", rows, (path) => cli("explore", path, "--target", "y")],
  ["report", rows, (path) => cli("report", path, "--target", "y", "-o", "/dev/null")],
  ...["--group c11", "--by-time x0", "--test-where x0>60"].map((flags) => [
    `evaluate ${flags.split(" ")[0]}`,
    rows,
    (path) => cli("evaluate", path, "--target", "y", ...flags.split(" ")),
  ]),
  ["evaluate --model", rows, (_, count) => cli("evaluate", table({ rows: count, seed: 2 }), "--model", model)],
  ["predict --top --strict", rows, (path) => cli("predict", model, path, "--top", "2", "--strict", "-o", "/dev/null")],
  [
    "train, with joint terms",
    rows,
    (_, count) => cli("train", table({ rows: count, dependent: true }), "--target", "y", "-o", model),
  ],
  [
    "predict, with joint terms",
    rows,
    (_, count) => cli("predict", model, table({ rows: count, dependent: true }), "-o", "/dev/null"),
  ],
  ["train, a Maildir", messages, (path) => cli("train", path, "-o", model)],
  ["learn it again", messages, (path) => cli("learn", model, path)],
  ...["fit", "predict"].map((task) => [`${task}, columns`, rows, (path, count) => library(task, path, count)]),
  ...["fit", "predict"].map((task) => [
    `${task}, row objects`,
    fewerRows,
    (path, count) => library(`rows-${task}`, path, count),
  ]),
  ["train, xlsx", fewerRows, (_, count) => cli("train", workbook(count), "--target", "y", "-o", model)],
  ["predict, text, with one model", documents, (_, count) => library("text-some", texts(), count)],
  ...["fit", "predict", "merge", "save"].map((task) => [
    `${task}, text, with a growing vocabulary`,
    documents,
    (path) => library(`text-${task}`, path),
  ]),
];

const lines = [];
for (const [name, sizes, commandOf] of FEATURES) {
  const results = await compete(
    SIZES[sizes].map((input) => ({ name, command: commandOf(...input) })),
    Number(values.runs),
  );
  const growth = results[1].seconds / results[0].seconds;
  const both = (write) => results.map(write).join(" → ");
  lines.push([
    name,
    sizes,
    both(({ seconds }) => duration(seconds)),
    `${growth.toFixed(1)}×${growth > 11 ? ", **missed**" : ""}`,
    `${both(({ megabytes }) => megabytes)} MB`,
  ]);
}
const head = ["feature, default mode", "input", "time", "growth", "peak memory"];
show("Scale", `${markdownTable(head, lines)}\n\nRuns of each: ${values.runs}.`);
