// What is measured. A workload has our contenders, each with its target ratio to the fastest peer, and the peers.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { births, cached, FOLDER, mail, PEERS, table, texts, wordColumns, workbook } from "./inputs.js";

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
const shell = (script) => ["bash", "-c", script];

/** Three targets ask for all three modes, and two for textbook and default. With none stated, the target is not to be behind. */
const modes = (make, targets = [1, 1]) =>
  (targets.length === 3 ? ["textbook", "independent", "default"] : ["textbook", "default"]).map((mode, i) => ({
    name: mode,
    target: targets[i],
    ...make(mode),
  }));

/** The first row's first probability, from a saved model. */
function answerOf(model, path) {
  const [, row] = execFileSync("bash", ["-c", '"$@" | head -2', "-", ...bin, "predict", model, path, "-q"], {
    encoding: "utf8",
  }).split("\n");
  return Number(row.split(",")[1]);
}

function training(path, targets, extra = []) {
  const contender = (mode) => ({
    command: [...bin, "train", path, "--target", "y", "-o", scratch("model.json"), "-q", ...flags(mode), ...extra],
    answer: mode === "textbook" ? () => answerOf(scratch("model.json"), path) : undefined,
  });
  return modes(contender, targets);
}

function trained(path, mode, ...options) {
  const model = scratch(`${mode}.json`);
  run("train", path, "-o", model, ...flags(mode), ...options);
  return model;
}

const library = (task, path, targets, rows = 0) =>
  modes((mode) => ({ command: [node, here("library.js"), task, path, mode, String(rows)] }), targets);
const tableTraining = (path, targets) => ({
  ours: training(path, targets),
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

function scoring(path, targets) {
  execFileSync(python, sklearn("train", path).command.slice(1));
  const output = scratch("predictions.csv");
  const contender = (mode) => {
    const model = trained(path, mode, "--target", "y");
    return {
      command: [...bin, "predict", model, path, "-o", output],
      answer: mode === "textbook" ? () => answerOf(model, path) : undefined,
    };
  };
  return { ours: modes(contender, targets), peers: [sklearn("score", path, output)] };
}

function quarter() {
  const path = wordColumns();
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  const part = (name, test) =>
    cached(name, (file) =>
      writeFileSync(file, [header, ...rows.filter((_, i) => (i % 4 === 3) === test), ""].join("\n")),
    );
  const files = [part("words-train.csv", false), part("words-test.csv", true)];
  return {
    ours: modes((mode) => ({ command: [node, here("quarter.js"), ...files, mode] }), [1.2, 1, undefined]),
    peers: [r("quarter", path), sklearn("quarter", path)],
  };
}

const textWork = (task, path, targets) => ({
  ours: library(task, path, targets),
  peers: [sklearn(task, path), ...npm(task, path)],
});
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

function mailScoring(one) {
  const folder = mail();
  const { words, train } = bogofilter(folder);
  execFileSync(train[0], train.slice(1));
  const message = `"$(ls -d '${folder}'/test/spam/* | head -1)"`;
  const contender = (mode) => {
    const model = trained(join(folder, "train"), mode);
    return {
      command: one
        ? shell(`'${bin.join("' '")}' filter '${model}' < ${message} > /dev/null`)
        : [...bin, "predict", model, join(folder, "test"), "-o", scratch("predictions.csv")],
    };
  };
  const peer = one ? `-p < ${message}` : `-T -B '${folder}'/test/*/*`;
  return {
    ours: modes(contender, [one ? 1 : 0.45, undefined]),
    peers: [{ name: "bogofilter", command: shell(`bogofilter -C -e -d '${words}' ${peer} > /dev/null`) }],
  };
}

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
    "CSV to model, 3M × 20": () => tableTraining(table(), [2.5, 2.2, 1.5]),
    "Parquet to model, 3M × 20": () => {
      const path = converted(table(), "table.parquet", "write_parquet");
      return { ours: training(path, [5, 4, 2.5]), peers: [sklearn("train", path)] };
    },
    "CSV to predictions, 3M × 20": () => scoring(table(), [2, 2, 1.7]),
    "fit, 3M × 20 in memory": () => ({
      ours: library("fit", table(), [7, 3, 1.2], 3e6),
      peers: [sklearn("fit", table())],
    }),
    "predict, 3M × 20 in memory": () => ({
      ours: library("predict", table(), [3, 2.5, 1.5], 3e6),
      peers: [sklearn("predict", table())],
    }),
    "fit text, 60,000 documents": () => textWork("text-fit", texts(), [5, 1.2]),
    "predict that text": () => textWork("text-predict", texts(), [5, 2]),
    "one short Portuguese message": () => textWork("text-one", messages(), [4, 4]),
    "4,535 raw e-mails to model": mailTraining,
    "1,511 raw e-mails classified": () => mailScoring(false),
    "1,681 × 1,101 words: read, fit, predict a quarter": quarter,
    "100 rows, whole command": () => ({ ours: training(tiny(), [2.9, 2, 1.3]), peers: [r("e1071", tiny())] }),
  },
  "Other shapes": {
    "2,000 columns × 20,000 rows": () => tableTraining(table({ rows: 20_000, categorical: 1000, numeric: 1000 })),
    "200 classes, 1M rows": () => tableTraining(medium({ classes: 200 })),
    "100,000 levels, 1M rows": () => tableTraining(medium({ levels: 100_000 })),
    "full-precision floats, 1M rows": () => tableTraining(medium({ digits: 17 })),
    "30% missing, 1M rows": () => ({
      ours: training(medium({ missing: 0.3 })),
      peers: [r("train", medium({ missing: 0.3 }))],
    }),
    "quotes, semicolons and decimal commas, 1M rows": () => tableTraining(medium({ brazilian: true })),
    "xlsx, 50,000 rows": () => ({ ours: training(workbook(50_000)), peers: [r("train", workbook(50_000))] }),
    "DBC to model, 1M × 40": () => alone(command("train", births(1e6), "-o", scratch("model.json"))),
    "text CSV to model, 60,000 documents": () => ({ ours: training(texts()), peers: [sklearn("text-train", texts())] }),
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
    "save and load a text model": () => ({
      ours: library("text-save", messages()),
      peers: npm("text-save", messages()),
    }),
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
    "filter one e-mail": () => mailScoring(true),
  },
};
