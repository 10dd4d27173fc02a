// The verdicts of `filter` and of bogofilter on two splits of the SpamAssassin corpus.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { evaluate, filter, train } from "../dist/node/index.js";
import { FOLDER, mail } from "./inputs.js";
import { markdownTable, show } from "./publish.js";

const CLASSES = ["ham", "spam"];
const filesOf = (...parts) => readdirSync(join(...parts)).map((name) => join(...parts, name));
const countOf = (items, test) => items.filter(test).length;

/** Each gives how many of the ham and of the spam it calls spam, its errors at even odds, and its ROC area. */
function bogofilter(folder) {
  const words = join(FOLDER, "bogofilter");
  const run = (flags, ...parts) =>
    execFileSync("bogofilter", ["-C", "-e", "-d", words, flags, "-b"], {
      input: `${filesOf(folder, ...parts).join("\n")}\n`,
      encoding: "utf8",
    });
  rmSync(words, { recursive: true, force: true });
  mkdirSync(words);
  run("-n", "train", "ham");
  run("-s", "train", "spam");
  const lastWords = (flags, label, place) =>
    run(flags, "test", label)
      .trim()
      .split("\n")
      .map((line) => line.split(" ").at(place));
  const [ham, spam] = CLASSES.map((label) => lastWords("-TT", label, -1).map(Number));
  const wins = spam.reduce((total, p) => total + countOf(ham, (q) => q < p) + countOf(ham, (q) => q === p) / 2, 0);
  return {
    called: CLASSES.map((label) => countOf(lastWords("-T", label, -2), (verdict) => verdict === "S")),
    errors: countOf(ham, (p) => p > 0.5) + countOf(spam, (p) => p <= 0.5),
    area: wins / (ham.length * spam.length),
  };
}

async function ingenuo(folder, { textbook, threshold } = {}) {
  const model = await train(join(folder, "train"), { textbook });
  const called = [0, 0];
  for (const [c, label] of CLASSES.entries())
    for (const file of filesOf(folder, "test", label))
      called[c] += /^X-Ingenuo: spam;/m.test(await filter(model, readFileSync(file), { threshold }));
  const { confusion, rocAuc } = await evaluate(join(folder, "test"), { model });
  return { called, errors: confusion[0][1] + confusion[1][0], area: rocAuc };
}

for (const [split, title] of Object.entries({ other: "Other mail", interleaved: "Interleaved mail" })) {
  const folder = mail(split);
  const results = {
    ingenuo: await ingenuo(folder),
    "ingenuo, with `filter --threshold 0.99`": await ingenuo(folder, { threshold: 0.99 }),
    "ingenuo --textbook": await ingenuo(folder, { textbook: true }),
    bogofilter: bogofilter(folder),
  };
  const [ham, spam] = CLASSES.map((label) => filesOf(folder, "test", label).length.toLocaleString("en"));
  const head = ["", `ham marked as spam, of ${ham}`, `spam caught, of ${spam}`, "errors at even odds", "ROC area"];
  const rows = Object.entries(results).map(([name, { called, errors, area }]) => [
    name,
    ...called,
    errors,
    area.toFixed(4),
  ]);
  show(title, markdownTable(head, rows), "guides/spam.md");
}
