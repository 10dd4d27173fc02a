// The models that are judged on a training and a test file. Each prints its seconds, error and log loss.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PEERS } from "./inputs.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const ours = (mode) => [process.execPath, here("judged.js"), mode];
const sklearn = (model) => [join(PEERS, "py/bin/python"), here("peers/sklearn_accuracy.py"), model];

const COMMANDS = {
  default: ours("default"),
  independent: ours("independent"),
  textbook: ours("textbook"),
  "scikit-learn's Naive Bayes": sklearn("naive-bayes"),
  "gradient boosting": sklearn("boosting"),
  MultinomialNB: sklearn("multinomial"),
  "logistic regression": sklearn("logistic"),
  SVM: sklearn("svm"),
  fastText: [join(PEERS, "fasttext/bin/python"), here("peers/fasttext_peer.py")],
};

export const judged = (name, training, target, test) => ({
  name,
  command: [...COMMANDS[name], training, target, test],
});
