import { spawnSync } from "node:child_process";
import { DateDay, Dictionary, Float64, Int32, Table, Utf8, vectorFromArray } from "apache-arrow";
import { expect, it } from "vitest";
import { categorical, fit, gaussian, loadModel, naiveBayes } from "../../../src/index.js";
import { codeOf, expectNear, patients, posteriors, ROOT, times } from "../../helpers.js";

const rows = patients(300);
const column = (name) => rows.map((row) => row[name]);

it("gives one model from rows, columns and Arrow tables", () => {
  const numbers = (name) => Float64Array.from(column(name), (x) => x ?? NaN);
  const columns = {
    age: numbers("age"),
    weight: numbers("weight"),
    city: column("city"),
    smoker: column("smoker"),
    visits: numbers("visits"),
    outcome: column("outcome"),
  };
  const types = {
    age: new Int32(),
    weight: new Float64(),
    city: new Dictionary(new Utf8(), new Int32()),
    smoker: new Utf8(),
    visits: new Int32(),
    outcome: new Dictionary(new Utf8(), new Int32()),
  };
  const whole = new Table(
    Object.fromEntries(Object.entries(types).map(([name, type]) => [name, vectorFromArray(column(name), type)])),
  );
  const expected = fit(rows, { target: "outcome" });
  for (const data of [columns, whole, whole.slice(0, 111).concat(whole.slice(111))]) {
    const model = fit(data, { target: "outcome" });
    expect(JSON.stringify(model)).toBe(JSON.stringify(expected));
    const { labels, probabilities } = model.predictMany(data);
    expect(labels).toEqual(expected.predictMany(rows).map(({ label }) => label));
    expect([...probabilities.sick]).toEqual(posteriors(expected, rows).map(([sick]) => sick));
  }
});

it("takes whole numbers as categories, and gives labels back in their own type", () => {
  const columns = {
    code: Uint8Array.of(3, 3, 0, 0, 3),
    flag: Int32Array.of(-1, -1, 5, 5, 5),
    y: Int32Array.of(7, 7, 20, 20, 20),
  };
  const model = loadModel(
    fit(columns, { target: "y", textbook: true, features: { code: categorical(), flag: categorical() } }).toJSON(),
  );
  expect(model.describe().map(({ levels, counts }) => [levels, counts])).toEqual([
    [
      ["0", "3"],
      [
        [2, 0],
        [1, 2],
      ],
    ],
    [
      ["-1", "5"],
      [
        [0, 2],
        [3, 0],
      ],
    ],
  ]);
  expect(model.predict({ code: 3, flag: -1 }).label).toBe(7);
  expect(
    fit(
      [
        { x: "u", y: true },
        { x: "v", y: false },
      ],
      { target: "y" },
    ).predict({ x: "u" }).label,
  ).toBe(true);
});

it("takes dates as ordered values", () => {
  const days = times(60, (i) => new Date(Date.UTC(2020, 0, 1 + i)));
  const y = days.map((_, i) => (i < 30 ? "early" : "late"));
  for (const data of [
    { day: days, y },
    new Table({ day: vectorFromArray(days, new DateDay()), y: vectorFromArray(y) }),
  ]) {
    const model = fit(data, { target: "y" });
    expect([new Date("2019-05-05"), "2021-01-01"].map((day) => model.predict({ day }).label)).toEqual([
      "early",
      "late",
    ]);
  }
});

it("takes any string as a name, a level or a label", () => {
  const odd = ["__proto__", "constructor", "", " ", "NA"];
  const model = fit(
    odd.map((value) =>
      Object.fromEntries([
        ["__proto__", value],
        ["toString", value],
        ["y", value],
      ]),
    ),
    { target: "y", textbook: true },
  );
  for (const value of odd) expect(model.predict(Object.fromEntries([["__proto__", value]])).label).toBe(value);
  expect(model.predict({}).noEvidence).toBe(true);
});

it("changes a column's kind when rows outside the preview call for it", () => {
  const x = Float64Array.from({ length: 50_000 }, (_, i) => (i === 33_333 ? 7.5 : i % 2));
  expect(fit({ x, y: times(x.length, (i) => i % 3) }, { target: "y", textbook: true }).features[0].kind).toBe(
    "gaussian",
  );
});

it("changes settings without data", () => {
  const changed = fit(rows, { target: "outcome", textbook: true }).with({ laplace: 3, prior: "uniform" });
  expectNear(
    posteriors(changed, rows),
    posteriors(fit(rows, { target: "outcome", laplace: 3, prior: "uniform" }), rows),
    1e-12,
  );
});

it("refuses bad input with a code, and learns nothing from it", async () => {
  const model = naiveBayes({ features: { a: categorical(), x: gaussian() } }).learn({ a: "u", x: 1 }, "k");
  const before = JSON.stringify(model);
  const attempts = {
    "not-a-number": () => model.learn({ a: "v", x: "many" }, "k"),
    "not-a-value": () => model.learn({ a: {} }, "k"),
    "no-rows": () => model.learn({ a: "v" }, null),
    "bad-weight": () => model.learn({ a: "v" }, "k", -1),
    "bad-data": () => model.predictMany({ a: ["u"], x: [1, 2] }),
    "unknown-column": () => model.predictMany({ a: ["u"], z: [1] }),
    "unlike-models": () => model.merge(naiveBayes({ features: { a: categorical() } })),
    "nothing-learned": () => naiveBayes({ features: { a: categorical() } }).predict({}),
    "numeric-target": () =>
      fit(
        times(300, (i) => ({ a: "u", y: i / 7 })),
        { target: "y" },
      ),
  };
  for (const [code, attempt] of Object.entries(attempts)) expect(await codeOf(attempt)).toBe(code);
  expect(await codeOf(() => model.predictMany({ a: ["u"], x: Float64Array.of(Infinity) }))).toBe("not-a-number");
  expect(JSON.stringify(model)).toBe(before);
});

it("infers labels and feature names as types", () => {
  const options = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--types",
    "node",
  ];
  const { stdout, status } = spawnSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", ...options, "test/unit/doors/types.ts"],
    { cwd: ROOT, encoding: "utf8" },
  );
  expect([status, stdout]).toEqual([0, ""]);
});
