// What is measured. A workload has our contenders, each with its target ratio to the fastest peer, and the peers.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { evaluate, explain, openModel } from "../dist/node/index.js";
import { births, cached, FOLDER, mail, PEERS, table, texts, wordColumns, workbook } from "./inputs.js";
import { CHECKED, logOdds, oddsIn } from "./measure.js";
import { judged } from "./rivals.js";
import { realTexts } from "./sets.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const scratch = (name) => join(FOLDER, name);
const node = process.execPath;
const bin = [node, here("../dist/bin/ingenuo.cjs")];
const run = (...args) => execFileSync(node, [bin[1], ...args, "--quiet"], { encoding: "utf8" });
const flags = (mode) => (mode === "default" ? [] : [`--${mode}`]);
const python = join(PEERS, "py/bin/python");

const sklearn = (...args) => ({ name: "scikit-learn", command: [python, here("peers/sklearn_peer.py"), ...args] });
const r = (task, path) => ({
  name: task === "e1071" ? "R e1071" : "R naivebayes",
  command: [join(PEERS, "r/bin/Rscript"), here("peers/r_peer.R"), task, path],
});
const npm = (task, path, names = ["wink", "bayes"]) =>
  names.map((name) => ({ name, command: [node, here("peers/npm_peer.js"), name, task, path] }));
const shell = (script) => ["sh", "-c", script];

/** Three targets ask for all three modes, and two for textbook and default. With none stated, the target is not to be behind. */
const modes = (make, targets = [1, 1]) =>
  (targets.length === 3 ? ["textbook", "independent", "default"] : ["textbook", "default"]).map((mode, i) => ({
    name: mode,
    target: targets[i],
    ...make(mode),
  }));

const headOf = (path) => execFileSync("head", [`-${CHECKED + 1}`, path], { encoding: "utf8", maxBuffer: 1e9 });

/** A saved model's log odds for the first rows of a CSV file. */
async function oddsOf(file, csv) {
  const [model, odds] = [await openModel(file), []];
  writeFileSync(scratch("head.csv"), headOf(csv));
  for (let row = 1; row <= CHECKED; row++)
    odds.push(logOdds((await explain(model, scratch("head.csv"), { row })).scores));
  return { odds };
}

/** `csv` has the same rows as `path`. A model is judged on `test`, if there is one. */
function training(path, targets, { csv = path, test, mostMegabytes } = {}) {
  const model = scratch("model.json");
  const contender = (mode) => ({
    command: [...bin, "train", path, "--target", "y", "-o", model, "-q", ...flags(mode)],
    mostMegabytes,
    check: async () => ({
      ...(mode === "textbook" && (await oddsOf(model, csv))),
      ...(test && { error: 1 - (await evaluate(test, { model })).accuracy }),
    }),
  });
  return modes(contender, targets);
}

/** A rival as accurate as the default takes far longer than Naive Bayes, and is stopped after enough seconds to show the target. */
const patienceFor = (target) => Math.max(60, 15 * target);

/** Our whole command, reading included, against the rival's fit of rows in memory. */
function againstBoosting(path, test, target, csv = path) {
  return {
    ours: training(path, undefined, { test })
      .slice(-1)
      .map((own) => ({ ...own, target })),
    peers: [{ ...judged("gradient boosting", csv, "y", test), limit: patienceFor(target) }],
  };
}

function againstOnText(rival, path, test, target) {
  return {
    ours: [{ ...judged("default", path, "y", test), target }],
    peers: [judged(rival, path, "y", test)],
  };
}

function trained(path, mode, ...options) {
  const model = scratch(`${mode}.json`);
  run("train", path, "-o", model, ...flags(mode), ...options);
  return model;
}

const library = (task, path, targets, rows = 0) =>
  modes((mode) => ({ command: [node, here("library.js"), task, path, mode, String(rows)] }), targets);
const tableTraining = (path, targets, options) => ({
  ours: training(path, targets, options),
  peers: [r("train", path), sklearn("train", path)],
});
const command = (name, path, ...rest) =>
  modes((mode) => ({ command: [...bin, name, path, "--target", "y", "-q", ...flags(mode), ...rest] }));

function converted(csv, name, script) {
  return cached(name, (path) =>
    execFileSync(python, [
      "-c",
      `import sys, polars as pl; pl.read_csv(sys.argv[1]).${script}(sys.argv[2])`,
      csv,
      path,
    ]),
  );
}

function scoring(path, targets, output = scratch("predictions.csv")) {
  execFileSync(python, sklearn("train", path).command.slice(1));
  const written = () =>
    output.endsWith(".csv") ? headOf(output) : execFileSync(python, ["-c", SHOW_PARQUET, output], { encoding: "utf8" });
  const contender = (mode) => ({
    command: [...bin, "predict", trained(path, mode, "--target", "y"), path, "-o", output],
    check: () => (mode === "textbook" ? { odds: oddsIn(written()) } : {}),
  });
  return { ours: modes(contender, targets), peers: [sklearn("score", path, output)] };
}

const SHOW_PARQUET = `import sys, polars; print(polars.read_parquet(sys.argv[1], n_rows=${CHECKED}).write_csv())`;

/** The table of words, as training and test files. */
function wordFiles() {
  const path = wordColumns();
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  const part = (name, test) =>
    cached(name, (file) =>
      writeFileSync(file, [header, ...rows.filter((_, i) => (i % 4 === 3) === test), ""].join("\n")),
    );
  return [part("words-train.csv", false), part("words-test.csv", true)];
}

function quarter() {
  const [path, files] = [wordColumns(), wordFiles()];
  return {
    ours: modes((mode) => ({ command: [node, here("quarter.js"), ...files, mode] }), PLAIN),
    peers: [r("quarter", path), sklearn("quarter", path)],
  };
}

const textWork = (task, path, targets, mostMegabytes) => ({
  ours: library(task, path, targets).map((own) => ({ ...own, mostMegabytes })),
  peers: [sklearn(task, path), ...npm(task, path)],
});

function textScoring() {
  const [path, output] = [texts(), scratch("predictions.csv")];
  execFileSync(python, sklearn("text-train", path).command.slice(1));
  return {
    ours: modes((mode) => ({ command: [...bin, "predict", trained(path, mode, "--target", "y"), path, "-o", output] })),
    peers: [sklearn("text-score", path, output)],
  };
}

const messages = () => texts({ documents: 100_000, words: 14, vocabulary: 20_000, alphabet: "portuguese" });

function bogofilter(folder) {
  const words = scratch("bogofilter");
  const register = (flag, label) => `bogofilter -C -d '${words}' ${flag} -B '${folder}/train/${label}'/*`;
  return {
    words,
    train: shell(`rm -rf '${words}' && mkdir '${words}' && ${register("-s", "spam")} && ${register("-n", "ham")}`),
  };
}

function mailTraining() {
  const folder = mail();
  const contender = (mode) => ({
    command: [...bin, "train", join(folder, "train"), "-o", scratch("model.json"), "-q", ...flags(mode)],
  });
  return {
    ours: modes(contender, [0.55, undefined]),
    peers: [{ name: "bogofilter", command: bogofilter(folder).train }],
  };
}

function mailScoring() {
  const folder = mail();
  const { words, train } = bogofilter(folder);
  execFileSync(train[0], train.slice(1));
  const contender = (mode) => ({
    command: [
      ...bin,
      "predict",
      trained(join(folder, "train"), mode),
      join(folder, "test"),
      "-o",
      scratch("predictions.csv"),
    ],
  });
  return {
    ours: modes(contender, [0.45, undefined]),
    peers: [
      { name: "bogofilter", command: shell(`bogofilter -C -e -d '${words}' -T -B '${folder}'/test/*/* > /dev/null`) },
    ],
  };
}

/** A command on one new message, against Node's bare start. */
function oneMessage(name, targets) {
  const folder = mail();
  const message = join(folder, "test/spam", readdirSync(join(folder, "test/spam"))[0]);
  const contender = (mode) => {
    const [model, copy] = [trained(join(folder, "train"), mode), scratch("model.json")];
    const words = name === "filter" ? `filter '${model}'` : `learn '${copy}' --class spam -q`;
    const before = name === "filter" ? "" : `ln -f '${model}' '${copy}'; `;
    return { command: shell(`${before}exec '${bin.join("' '")}' ${words} < '${message}' > /dev/null`) };
  };
  return { ours: modes(contender, targets), peers: [{ name: "bare Node", command: shell(`exec '${node}' -e 0`) }] };
}

const PLAIN = [1.2, 1, undefined];
const [WIDE, MANY_CLASSES] = [
  { rows: 20_000, categorical: 1000, numeric: 1000 },
  { rows: 1e6, classes: 200 },
];
const unseen = (shape) => table({ ...shape, rows: 5000, seed: 2 });
const medium = (changes) => table({ rows: 1e6, ...changes });
const small = () => table({ rows: 100_000 });

const tiny = () => table({ rows: 100, categorical: 4, numeric: 2, classes: 2 });
const alone = (ours) => ({ ours, peers: [] });
const onRows = (task) => library(`rows-${task}`, small(), undefined, 1e5);

/** A command whose arguments name a model of the given file. */
function withModel(path, argumentsOf) {
  return alone(modes((mode) => ({ command: [...bin, ...argumentsOf(trained(path, mode, "--target", "y")), "-q"] })));
}

/** Each is made only when it is about to run. */
export const WORKLOADS = {
  "Headline workloads": {
    "CSV to model, 3M × 20": () => tableTraining(table(), [2.5, 2.2, 1.5], { mostMegabytes: 400 }),
    "the same, with columns that depend on each other": () =>
      tableTraining(table({ dependent: true }), [undefined, 1.3], { test: unseen({ dependent: true }) }),
    "Parquet to model, 3M × 20": () => {
      const path = converted(table(), "table.parquet", "write_parquet");
      return { ours: training(path, [5, 4, 2.5], { csv: table() }), peers: [sklearn("train", path)] };
    },
    "CSV to predictions, 3M × 20": () => scoring(table(), [2, 2, 1.7]),
    "CSV to predictions as Parquet": () => scoring(table(), [2, 2, 1.7], scratch("predictions.parquet")),
    "fit, 3M × 20 in memory": () => ({
      ours: library("fit", table(), [7, 3, 1.2], 3e6),
      peers: [sklearn("fit", table())],
    }),
    "predict, 3M × 20 in memory": () => ({
      ours: library("predict", table(), [3, 2.5, 1.5], 3e6),
      peers: [sklearn("predict", table())],
    }),
    "fit text, 60,000 documents": () => textWork("text-fit", texts(), [5, 2, 1.2], 700),
    "predict that text": () => textWork("text-predict", texts(), [5, 3, 2]),
    "fit real text, 20 newsgroups": () =>
      textWork("text-fit", realTexts("newsgroups20"), [undefined, undefined, undefined]),
    "predict the newsgroups": () =>
      textWork("text-predict", realTexts("newsgroups20"), [undefined, undefined, undefined]),
    "save and load a text model": () => ({
      ours: library("text-save", messages(), [2, 1, 1]),
      peers: npm("text-save", messages()),
    }),
    "filter one e-mail": () => oneMessage("filter", [1 / 3, 1 / 3, 1 / 3]),
    "4,535 raw e-mails to model": mailTraining,
    "1,511 raw e-mails classified": mailScoring,
    "1,681 × 1,101 words: read, fit, predict a quarter": quarter,
    "100 rows, whole command": () => ({ ours: training(tiny(), [2.9, 2, 1.3]), peers: [r("e1071", tiny())] }),
  },
  "Against stronger models": {
    "3M × 20, with columns that depend on each other": () =>
      againstBoosting(table({ dependent: true }), unseen({ dependent: true }), 10),
    "1,261 × 1,101 words": () => againstBoosting(...wordFiles(), 2),
    "2,000 columns × 20,000 rows": () => againstBoosting(table(WIDE), unseen(WIDE), 2),
    "xlsx, 50,000 rows": () => againstBoosting(workbook(50_000), unseen(), 2, table({ rows: 50_000 })),
    "200 classes, 1M rows": () => againstBoosting(table(MANY_CLASSES), unseen(MANY_CLASSES), 2),
    "60,000 documents": () => againstOnText("fastText", texts(), texts({ documents: 3000, seed: 4 }), 5),
    "6,000 documents": () => againstOnText("SVM", texts({ documents: 6000 }), texts({ documents: 3000, seed: 4 }), 2),
  },
  "Other shapes": {
    "2,000 columns × 20,000 rows": () => tableTraining(table(WIDE), PLAIN),
    "200 classes, 1M rows": () => tableTraining(table(MANY_CLASSES), PLAIN),
    "100,000 levels, 1M rows": () => tableTraining(medium({ levels: 100_000 })),
    "full-precision floats, 1M rows": () => tableTraining(medium({ digits: 17 })),
    "30% missing, 1M rows": () => ({
      ours: training(medium({ missing: 0.3 })),
      peers: [r("train", medium({ missing: 0.3 }))],
    }),
    "quotes, semicolons and decimal commas, 1M rows": () => tableTraining(medium({ brazilian: true })),
    "xlsx, 50,000 rows": () => ({
      ours: training(workbook(50_000), PLAIN, { csv: table({ rows: 50_000 }) }),
      peers: [r("train", workbook(50_000))],
    }),
    "DBC to model, 1M × 40": () => alone(command("train", births(1e6), "-o", scratch("model.json"))),
    "text CSV to model, 60,000 documents": () => ({ ours: training(texts()), peers: [sklearn("text-train", texts())] }),
    "text CSV to predictions": textScoring,
    "fit long Cyrillic documents": () =>
      textWork("text-fit", texts({ documents: 2000, words: 4000, alphabet: "cyrillic" })),
    "fit a vocabulary of millions": () => textWork("text-fit", texts({ documents: 50_000, vocabulary: 6e6 })),
    "fit text with 200 classes": () =>
      textWork("text-fit", texts({ documents: 40_000, words: 40, vocabulary: 50_000, classes: 200 })),
  },
  Library: {
    "fit, 100,000 row objects": () => ({ ours: onRows("fit"), peers: [sklearn("rows-fit", small())] }),
    "predict, 100,000 row objects": () => ({ ours: onRows("predict"), peers: [sklearn("rows-predict", small())] }),
    "predict one row": () => ({ ours: onRows("one"), peers: [sklearn("one", small())] }),
    "explain one row": () => alone(onRows("explain")),
    "learn one row": () => alone(onRows("learn")),
    "learn a row, then predict one": () => alone(onRows("turns")),
    "unlearn one row": () => alone(onRows("unlearn")),
    "cross-validate 100,000 row objects": () => alone(onRows("evaluate")),
    "explore 100,000 row objects": () => alone([{ ...onRows("explore")[0], name: "" }]),
    "predict one short Portuguese message": () => textWork("text-one", messages(), [4, 4]),
    "explain one message": () => alone(library("text-explain", messages())),
    "learn one message": () => ({
      ours: library("text-learn", messages()),
      peers: npm("text-learn", messages(), ["bayes"]),
    }),
    "learn a message, then predict one": () => ({
      ours: library("text-turns", messages()),
      peers: npm("text-turns", messages(), ["bayes"]),
    }),
    "unlearn one message": () => alone(library("text-unlearn", messages())),
    "merge two text models": () => alone(library("text-merge", messages())),
  },
  Commands: {
    "evaluate in 5 folds, 1M rows": () => ({
      ours: command("evaluate", medium()),
      peers: [sklearn("folds", medium())],
    }),
    "evaluate in 5 folds, 100 rows": () => alone(command("evaluate", tiny())),
    "explore, 1M rows": () => alone([{ name: "", command: [...bin, "explore", medium(), "--target", "y", "-q"] }]),
    "report, 1M rows": () => alone(command("report", medium(), "-o", scratch("report.html"))),
    "report, 100 rows": () => alone(command("report", tiny(), "-o", scratch("report.html"))),
    "predict one case": () => withModel(tiny(), (model) => ["predict", model, "--set", "x0=40"]),
    "explain one case in steps": () => withModel(tiny(), (model) => ["explain", model, "--set", "x0=40", "--steps"]),
    "learn 1M rows": () => withModel(small(), (model) => ["learn", model, medium()]),
    "merge two text models": () =>
      withModel(messages(), (model) => ["merge", model, model, "-o", scratch("model.json")]),
    "export as SQL": () => withModel(small(), (model) => ["export", model, "--to", "duckdb"]),
    "learn one e-mail": () => oneMessage("learn", [undefined, undefined]),
  },
};
