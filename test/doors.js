// One table through every door.
import { Float64, Table, Utf8, vectorFromArray } from "apache-arrow";
import { expect } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { evaluateModel, evaluate as evaluateRows } from "../src/doors/library/evaluation.js";
import { evaluate, train } from "../src/doors/node/index.js";
import { Study } from "../src/doors/page/data/study.js";
import { fit, loadModel } from "../src/index.js";
import { csv, duckdb, expectNear, passengers, posteriors } from "./helpers.js";

/** `rows` are passengers, with any more columns. The slow doors are the workbook and the page. */
export async function expectOneModel({ write, path }, rows, mode, { slowDoors = true } = {}) {
  const options = { target: "fate", ...mode };
  const names = Object.keys(rows[0]);
  const columns = Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name])]));
  const vectorOf = (cells) =>
    vectorFromArray(cells, cells.some((cell) => typeof cell === "string") ? new Utf8() : new Float64());
  const text = csv(rows);
  const file = write("table.csv", text);
  await duckdb(`COPY (FROM read_csv('${file}')) TO '${path("table.parquet")}'`);
  const doors = {
    columns: () => fit(columns, options),
    Arrow: () => fit(new Table(Object.fromEntries(names.map((name) => [name, vectorOf(columns[name])]))), options),
    "a small CSV": () => train(file, { ...options, smallFile: 1e9 }),
    "a large CSV": () => train(file, { ...options, smallFile: 0 }),
    Parquet: () => train(path("table.parquet"), options),
    JSON: () => train(write("table.json", JSON.stringify(rows)), options),
    ...(slowDoors && {
      async xlsx() {
        await writeWorkbook([names, ...rows.map(Object.values)]).toFile(path("table.xlsx"));
        return train(path("table.xlsx"), options);
      },
      async "the page's worker"() {
        const content = new Blob([text]);
        const data = { file: { id: "1", name: "table.csv", size: content.size, content }, reading: {} };
        const training = { data, target: "fate", mode: Object.keys(mode)[0] ?? "tuned", kinds: [], cuts: [] };
        return loadModel(JSON.parse(await (await new Study(() => {}).model(training, {})).text()));
      },
    }),
  };

  const expected = fit(rows, options);
  const test = passengers(60, 99).map((row, i) => ({ ...rows[i % 7], ...row, fate: rows[i % rows.length].fate }));
  // A Gaussian's moments are equal to rounding, which the posteriors show.
  const contentOf = (model) => {
    const { classes, totals, features, joint } = model.toJSON();
    return {
      classes,
      totals,
      joint,
      features: features.map(({ spec, counts }) => [spec, spec.kind === "gaussian" || counts]),
    };
  };
  for (const [name, door] of Object.entries(doors)) {
    const model = await door();
    expect(contentOf(model), name).toEqual(contentOf(expected));
    expectNear(posteriors(model, test), posteriors(expected, test), 1e-9);
  }
  const judged = [
    evaluateRows(rows, { ...options, test }),
    await evaluate(file, { ...options, smallFile: 0, test: write("test.csv", csv(test)) }),
  ];
  expectNear(
    judged.map(({ logLoss }) => logLoss),
    judged.map(() => evaluateModel(expected, test, { target: "fate" }).logLoss),
    1e-9,
  );
}
