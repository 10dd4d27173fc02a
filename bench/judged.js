// Our side of a race for accuracy: node judged.js MODE TRAINING TARGET TEST
// Like the peers, it times the fit of rows that are already in memory. A mode that refuses the data prints nothing more.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { fit } from "../dist/index.js";
import { evaluateModel } from "../dist/library/evaluation.js";
import { report, timed } from "./measure.js";

const [mode, trainingPath, target, testPath] = process.argv.slice(2);
const [training, test] = [trainingPath, testPath].map((path) => {
  const [names, ...rows] = Papa.parse(readFileSync(path, "utf8").trimEnd(), { delimiter: "," }).data;
  return Object.fromEntries(names.map((name, j) => [name, rows.map((row) => row[j] || null)]));
});
try {
  const [model, seconds] = await timed(() => fit(training, { target, ...(mode !== "default" && { [mode]: true }) }));
  const { accuracy, logLoss } = evaluateModel(model, test, { target });
  report({ seconds, error: 1 - accuracy, logLoss });
} catch (failure) {
  if (failure.code !== "no-features") throw failure;
  report({ seconds: 0 });
}
