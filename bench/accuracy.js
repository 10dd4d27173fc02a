// npm run bench:accuracy [-- tables|texts|tickets|mail] [--write]
// Error, log loss and time to fit on real data, beside scikit-learn and fastText, with every fourth row held out.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compete, duration, percent } from "./compete.js";
import { FOLDER } from "./inputs.js";
import { markdownTable, show } from "./publish.js";
import { judged } from "./rivals.js";
import { quarters, SETS } from "./sets.js";

const wanted = (part) => process.argv.slice(2).every((word) => word === part || word.startsWith("--"));
const [training, test] = ["train.csv", "test.csv"].map((name) => join(FOLDER, name));
mkdirSync(FOLDER, { recursive: true });

const MODES = ["default", "independent", "textbook"];
const MODELS = {
  tables: [...MODES, "scikit-learn's Naive Bayes", "gradient boosting"],
  texts: [...MODES, "MultinomialNB", "logistic regression", "SVM", "fastText"],
};
/** How many times as fast as its rival the default is to be, over all the sets. */
const TARGETS = { tables: ["gradient boosting", 1.2], texts: ["SVM", 2] };

const written = ({ error, logLoss }) =>
  error >= 0 ? [percent(error), ...(logLoss >= 0 ? [logLoss.toFixed(3)] : [])].join(", ") : "–";

for (const [kind, files] of Object.entries(SETS).filter(([name]) => wanted(name))) {
  const results = [];
  for (const file of files) {
    for (const [i, part] of quarters(readFileSync(file, "utf8")).entries()) writeFileSync([training, test][i], part);
    results.push(
      await compete(
        MODELS[kind].map((name) => judged(name, training, "class", test)),
        1,
      ),
    );
  }
  const totals = (measure) => MODELS[kind].map((_, k) => results.reduce((total, own) => total + own[k][measure], 0));
  const [errors, losses, seconds] = ["error", "logLoss", "seconds"].map(totals);
  const rows = [
    ...files.map((file, i) => [basename(file, ".csv"), ...results[i].map(written)]),
    [
      `**mean of ${files.length}**`,
      ...errors.map((error, k) => written({ error: error / files.length, logLoss: losses[k] / files.length })),
    ],
    ["time to fit them all", ...seconds.map(duration)],
  ];
  const [rival, target] = TARGETS[kind];
  const ratio = seconds[MODELS[kind].indexOf(rival)] / seconds[0];
  const verdict = `Speed of the default against ${rival}: ${ratio.toPrecision(2)}×. The target is ${target}×${ratio < target ? ", **missed**" : ""}.`;
  show(`Accuracy on ${kind}`, `${markdownTable([kind, ...MODELS[kind]], rows)}\n\n${verdict}`);
}

if (wanted("tickets")) await import("./tickets.js");
if (wanted("mail")) await import("./spam.js");
