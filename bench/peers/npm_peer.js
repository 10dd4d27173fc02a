// The npm packages bayes and wink. Neither is timed with probabilities, which is less work than ingenuo does.
import { createRequire } from "node:module";
import { join } from "node:path";
import { PEERS } from "../inputs.js";
import { CHECKED, logOdds, readTexts, report, timed } from "../measure.js";

const require = createRequire(join(PEERS, "npm", "index.js"));
const [name, task, path] = process.argv.slice(2);
const rows = readTexts(path);
const tokenise = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const ascii = rows.every(({ text }) => Buffer.byteLength(text) === text.length);
const tokenizer = ascii ? (text) => text.toLowerCase().match(/\w+/g) ?? [] : tokenise;

const bayes = require("bayes");
const wink = require("wink-naive-bayes-text-classifier");

/** Each gives what its package can do. Wink learns nothing more once it has predicted. */
const trainers = {
  async bayes() {
    const model = bayes({ tokenizer });
    for (const { text, y } of rows) await model.learn(text, y);
    return {
      predict: async () => {
        for (const { text } of rows) await model.categorize(text);
      },
      learn: async () => {
        for (const { text, y } of rows) await model.learn(text, y);
      },
      turns: async () => {
        for (const { text, y } of rows) await (await model.learn(text, y)).categorize(text);
      },
      save: () => bayes.fromJson(model.toJson()).categorize(rows[0].text),
      scores(text) {
        const scoreOf = (label) =>
          tokenizer(text).reduce(
            (total, word) => total + Math.log(model.tokenProbability(word, label)),
            Math.log(model.docCount[label]),
          );
        return Object.fromEntries(Object.keys(model.categories).map((label) => [label, scoreOf(label)]));
      },
    };
  },
  wink() {
    const model = wink();
    model.definePrepTasks([tokenizer]);
    model.defineConfig({ considerOnlyPresence: false, smoothingFactor: 1 });
    for (const { text, y } of rows) model.learn(text, y);
    model.consolidate();
    return {
      predict() {
        for (const { text } of rows) model.predict(text);
      },
      save() {
        const copy = wink();
        copy.definePrepTasks([tokenizer]);
        copy.importJSON(model.exportJSON());
        copy.consolidate();
        copy.predict(rows[0].text);
      },
      // Its odds, in bits, are of a class against all the others. Of two classes, each has the whole difference.
      scores(text) {
        const odds = model.computeOdds(text);
        return odds.length === 2
          ? Object.fromEntries(odds.map(([label, bits]) => [label, (bits * Math.LN2) / 2]))
          : undefined;
      },
    };
  },
};

const job = task.replace("text-", "");
let [jobs, seconds] = await timed(trainers[name]);
const scores = rows.slice(0, CHECKED).map(({ text }) => jobs.scores(text));
if (job !== "fit") [, seconds] = await timed(jobs[job === "one" ? "predict" : job]);
report({
  odds: scores[0] && scores.map(logOdds),
  seconds: ["one", "learn", "turns"].includes(job) ? seconds / rows.length : seconds,
});
