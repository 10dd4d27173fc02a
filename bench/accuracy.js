// npm run bench:accuracy [-- --write]
// Error and log loss on real data beside scikit-learn, with every fourth row held out, and on raw mail beside bogofilter.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { evaluate } from "../dist/node/index.js";
import { FOLDER, mail, PEERS } from "./inputs.js";
import { markdownTable, show } from "./publish.js";
import { quarters, SETS } from "./sets.js";

const [training, test] = ["train.csv", "test.csv"].map((name) => join(FOLDER, name));
mkdirSync(FOLDER, { recursive: true });

const MODES = ["default", "independent", "textbook"];
const RIVALS = { tables: "gradient boosting", texts: "logistic regression" };
const peer = [join(PEERS, "py/bin/python"), fileURLToPath(new URL("peers/sklearn_accuracy.py", import.meta.url))];

/** The error and the log loss of each mode, then of scikit-learn's two models. */
async function scoresOn(file, kind) {
  for (const [i, part] of quarters(readFileSync(file, "utf8")).entries()) writeFileSync([training, test][i], part);
  const { comparison } = await evaluate(training, { target: "class", test, compare: true });
  return [
    ...MODES.map((mode) => [1 - comparison[mode].accuracy, comparison[mode].logLoss]),
    ...JSON.parse(execFileSync(peer[0], [peer[1], kind, training, test], { encoding: "utf8" })),
  ];
}

for (const [kind, files] of Object.entries(SETS)) {
  const rows = [];
  for (const file of files) rows.push([basename(file, ".csv"), await scoresOn(file, kind)]);
  const mean = (model, k) => rows.reduce((total, [, scores]) => total + scores[model][k], 0) / files.length;
  rows.push([`**mean of ${files.length}**`, rows[0][1].map((_, model) => [mean(model, 0), mean(model, 1)])]);
  const written = rows.map(([name, scores]) => [
    name,
    ...scores.map(([error, logLoss]) => `${(100 * error).toFixed(2)}%, ${logLoss.toFixed(3)}`),
  ]);
  show(`Accuracy on ${kind}`, markdownTable([kind, ...MODES, "scikit-learn's Naive Bayes", RIVALS[kind]], written));
}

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
