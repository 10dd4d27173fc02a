// Times one task through the library: node library.js TASK FILE MODE [ROWS]
import { fit, loadModel } from "../dist/index.js";
import { evaluate, explore } from "../dist/library/evaluation.js";
import { CHECKED, logOdds, readColumns, readTexts, report, timed } from "./measure.js";

const [task, path, mode, count] = process.argv.slice(2);
const textbook = mode === "textbook";
const independent = mode === "independent";

/** The time of one call, among many on different rows. */
async function each(rows, call) {
  const [, seconds] = await timed(() => {
    for (const row of rows) call(row);
  });
  return seconds / rows.length;
}

const AFTER_FITTING = {
  predict: async (model, data) => (await timed(() => model.predictMany(data)))[1],
  some: async (model, _, rows) => (await timed(() => model.predictMany(rows)))[1],
  one: (model, _, rows) => each(rows, (row) => model.predict(row)),
  explain: (model, _, rows) => each(rows.slice(0, 5000), (row) => model.explain(row)),
  learn: (model, _, rows) => each(rows, (row) => model.learn(row, row.y)),
  turns: (model, _, rows) =>
    each(rows.slice(0, "text" in rows[0] ? undefined : 5000), (row) => model.learn(row, row.y).predict(row)),
  unlearn: (model, _, rows) => each(rows.slice(0, 5000), (row) => model.unlearn(row, row.y)),
  evaluate: async (_, data) => (await timed(() => evaluate(data, { target: "y", textbook, independent })))[1],
  explore: async (_, data) => (await timed(() => explore(data, { target: "y" })))[1],
  merge: async (model) => (await timed(() => model.with({}).merge(model)))[1],
  save: async (model, _, rows) => (await timed(() => loadModel(JSON.stringify(model)).predict(rows[0])))[1],
};

async function measure(name, data, rows, options) {
  const [model, fitting] = await timed(() => fit(data, { target: "y", textbook, independent, ...options }));
  // Learning changes the answers. Any other task is timed first, so that it starts cold.
  const check = () => (textbook ? rows.slice(0, CHECKED).map((row) => logOdds(model.explain(row).scores)) : undefined);
  const before = /learn|turns/.test(name) ? check() : undefined;
  const seconds = name === "fit" ? fitting : await AFTER_FITTING[name](model, data, rows);
  report({ odds: before ?? check(), seconds });
}

if (task.startsWith("text-")) {
  const rows = readTexts(path);
  await measure(task.slice(5), rows, rows.slice(0, Number(count) || undefined), {});
} else {
  const columns = readColumns(path, Number(count));
  const names = Object.keys(columns);
  const asRows = task.startsWith("rows-");
  const rowOf = (_, i) =>
    Object.fromEntries(
      names.map((name) => [name, name[0] === "c" && asRows ? `v${columns[name][i]}` : columns[name][i]]),
    );
  const rows = Array.from({ length: asRows ? Number(count) : Math.min(Number(count), 100_000) }, rowOf);
  const features = Object.fromEntries(names.filter((name) => name[0] === "c").map((name) => [name, "categorical"]));
  await measure(task.replace("rows-", ""), asRows ? rows : columns, rows, { features });
}
