// The npm packages bayes and wink. Neither is asked for probabilities, which is less work than ingenuo does.
import { createRequire } from "node:module";
import { join } from "node:path";
import { PEERS } from "../inputs.js";
import { readTexts, report, timed } from "../measure.js";

const require = createRequire(join(PEERS, "npm", "index.js"));
const [name, task, path] = process.argv.slice(2);
const rows = readTexts(path);
const tokenise = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const ascii = rows.every(({ text }) => Buffer.byteLength(text) === text.length);
const tokenizer = ascii ? (text) => text.toLowerCase().match(/\w+/g) ?? [] : tokenise;

const trainers = {
  async bayes() {
    const model = require("bayes")({ tokenizer });
    for (const { text, y } of rows) await model.learn(text, y);
    return (text) => model.categorize(text);
  },
  wink() {
    const model = require("wink-naive-bayes-text-classifier")();
    model.definePrepTasks([tokenizer]);
    model.defineConfig({ considerOnlyPresence: false, smoothingFactor: 1 });
    for (const { text, y } of rows) model.learn(text, y);
    model.consolidate();
    return (text) => model.predict(text);
  },
};

let [predict, seconds] = await timed(trainers[name]);
if (task !== "text-fit") {
  [, seconds] = await timed(async () => {
    if (name === "bayes") for (const { text } of rows) await predict(text);
    else for (const { text } of rows) predict(text);
  });
}
report({ seconds: task === "text-one" ? seconds / rows.length : seconds });
