// npm run bench:accuracy [-- --write]
// Error and log loss on real data with every fourth row held out, and on raw mail beside bogofilter.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { evaluate } from "../dist/node/index.js";
import { FOLDER, mail } from "./inputs.js";
import { markdownTable, show } from "./publish.js";
import { quarters, SETS, TEXT_SETS } from "./sets.js";

const [training, test] = ["train.csv", "test.csv"].map((name) => join(FOLDER, name));
mkdirSync(FOLDER, { recursive: true });

const rows = [];
for (const text of [false, true]) {
  const scores = [];
  for (const file of SETS.filter((name) => TEXT_SETS.test(name) === text)) {
    for (const [i, part] of quarters(readFileSync(file, "utf8")).entries()) writeFileSync([training, test][i], part);
    const { comparison } = await evaluate(training, { target: "class", test, compare: true });
    scores.push([
      basename(file, ".csv"),
      ...[comparison.default, comparison.textbook].flatMap(({ accuracy, logLoss }) => [1 - accuracy, logLoss]),
    ]);
  }
  const means = [1, 2, 3, 4].map((k) => scores.reduce((total, score) => total + score[k], 0) / scores.length);
  rows.push(...scores, [`**mean of ${scores.length} ${text ? "texts" : "tables"}**`, ...means]);
}
const written = rows.map(([name, ...figures]) => [
  name,
  ...figures.map((x, k) => (k % 2 ? x.toFixed(3) : `${(100 * x).toFixed(2)}%`)),
]);
show("Accuracy", markdownTable(["set", "default: error", "log loss", "textbook: error", "log loss"], written));

const folder = mail();
const files = (part, label) => readdirSync(join(folder, part, label)).map((name) => join(folder, part, label, name));
const words = join(FOLDER, "bogofilter");
const bogofilter = (flag, paths) =>
  execFileSync("bogofilter", ["-C", "-e", "-d", words, flag, "-b"], {
    input: `${paths.join("\n")}\n`,
    encoding: "utf8",
  });
rmSync(words, { recursive: true, force: true });
mkdirSync(words);
bogofilter("-s", files("train", "spam"));
bogofilter("-n", files("train", "ham"));
const calledSpam = (label) =>
  bogofilter("-TT", files("test", label))
    .trim()
    .split("\n")
    .filter((line) => Number(line.split(" ").at(-1)) > 0.5).length;
const [spam, ham] = ["spam", "ham"].map((label) => files("test", label).length);
const errors = [["bogofilter", spam - calledSpam("spam"), calledSpam("ham")]];
for (const textbook of [false, true]) {
  const { confusion } = await evaluate(join(folder, "train"), { test: join(folder, "test"), textbook });
  errors.push([textbook ? "ingenuo --textbook" : "ingenuo", confusion[0][1], confusion[1][0]]);
}
show(
  "Mail",
  markdownTable(["filter, at 0.5", `spam missed, of ${spam}`, `ham flagged, of ${ham}`], errors),
  "guides/spam.md",
);
