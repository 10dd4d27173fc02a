import { describe, expect, it } from "vitest";
import { exportSql } from "../../../src/doors/node/index.js";
import { fit } from "../../../src/index.js";
import { DECISIONS, expectDecision, expectNoChoice } from "../../decisions.js";
import { codeOf, duckdb, expectNear, figures, posteriors, predictions, times, workspace } from "../../helpers.js";
import { manyClasses, typedCase } from "../../sql-cases.js";

const { write, path, run, ok } = workspace();
const scored = async (model, setUp) =>
  (await duckdb(await exportSql(model, { to: "duckdb" }), ["string", "number", "number"], setUp)).map((row) =>
    row.slice(1),
  );

it.each([
  ["the types that it guesses", "", /said:BOOLEAN.*at:TIMESTAMP WITH TIME ZONE.*seen:DATE/],
  [
    "narrower types",
    ", types = { flag: BOOLEAN, dose: FLOAT, step: FLOAT, born: INTEGER, code: INTEGER }",
    /flag:BOOLEAN.*dose:FLOAT/,
  ],
  ["text alone", ", all_varchar = true", /said:VARCHAR/],
])("an exported query equals predict on DuckDB with %s, in any zone", async (_, settings, types) => {
  const { file, model, expected } = await typedCase(write);
  const setUp = `SET TimeZone = 'Asia/Tokyo'; CREATE TABLE data AS FROM read_csv('${file}'${settings})`;
  const found = await duckdb("SELECT column_name || ':' || column_type FROM (DESCRIBE data)", ["string"], setUp);
  expect(found.join()).toMatch(types);
  expectNear(await scored(model, setUp), expected, 1e-9);
  await duckdb(`${setUp}; COPY data TO '${path("typed.parquet")}'`);
  expectNear(figures(await predictions(model, path("typed.parquet"))), expected, 1e-9);
});

it("finds a level in full-width letters, and takes no F for false", async () => {
  const model = fit(
    [
      { x: "stay", sex: "F", y: "a" },
      { x: "go", sex: "M", y: "b" },
    ],
    { target: "y", textbook: true },
  );
  const found = await scored(model, "CREATE TABLE data AS SELECT 'ＳＴＡＹ' AS x, false AS sex");
  expectNear(
    [found, posteriors(model, [{ x: "ＳＴＡＹ", sex: false }])],
    [
      [2 / 3, 1 / 3],
      [2 / 3, 1 / 3],
    ],
    1e-12,
  );
});

it("refuses names that an engine would take for one", async () => {
  const twins = fit([{ "Var.Max": "u", "Var.max": "v", y: "a" }], { target: "y", textbook: true });
  const long = manyClasses(["1", "2"].map((end) => `${"é".repeat(30)}-${end}`)).model;
  const cased = manyClasses(["mW", "MW"]).model;
  const codes = (model, options) =>
    Promise.all(
      ["duckdb", "trino", "sqlite", "postgres"].map((to) => codeOf(() => exportSql(model, { to, ...options }))),
    );
  const NO = "names-collide";
  expect(await codes(twins)).toEqual([NO, NO, NO, undefined]);
  expect(await codes(twins, { unquoted: true })).toEqual([NO, NO, NO, NO]);
  expect(await codes(cased)).toEqual([NO, NO, NO, undefined]);
  expect(await codes(long)).toEqual([undefined, undefined, undefined, NO]);
  await expect(exportSql(twins, { to: "duckdb" })).rejects.toThrow('"Var.Max" and "Var.max"');
  expect(run(["train", write("twins.csv", "A,a,y\nu,v,p\n"), "--target", "y", "--where", "a = 'v'"]).stderr).toContain(
    '"A" and "a"',
  );
});

it("refuses a query wider than the engine takes, and a pattern of columns", async () => {
  const { model } = manyClasses(times(1700, (i) => `k${i}`));
  expect(await codeOf(() => exportSql(model, { to: "postgres" }))).toBe("query-too-wide");
  expect(await codeOf(() => exportSql(model, { to: "duckdb", keep: ["id*"] }))).toBe("option-pattern-unknown");
});

it("mentions --unquoted to PostgreSQL's users, if a name has capitals", () => {
  const noted = (header, ...flags) => {
    ok("train", write("t.csv", `${header}\n1,A\n2,B\n`), "--target", "y", "--textbook");
    return run(["export", "model.json", "--to", "postgres", ...flags]).stderr.includes("--unquoted");
  };
  expect([noted("IDADEMAE,y"), noted("idademae,y"), noted("IDADEMAE,y", "--unquoted")]).toEqual([true, false, false]);
});

it("learns a boolean column as the model's own words", () => {
  ok("train", write("words.csv", "x,y\nyes,a\nno,b\n"), "--target", "y", "--textbook", "-o", "words.json");
  ok("learn", "words.json", write("more.jsonl", '{"x":true,"y":"a"}\n'));
  expect(JSON.parse(ok("show", "words.json", "--json")).features).toMatchObject([
    {
      levels: ["no", "yes"],
      counts: [
        [0, 1],
        [2, 0],
      ],
    },
  ]);
});

describe("an exported query keeps the model's decision", () => {
  const types = { number: "DOUBLE", string: "VARCHAR" };
  const chosen = async ({ columns, values }, query) =>
    (
      await duckdb(
        `SELECT prediction FROM (${query}) ORDER BY id`,
        ["string"],
        `CREATE TABLE data (${columns}); INSERT INTO data VALUES ${values}`,
      )
    ).flat();
  it.each(DECISIONS)("%j", (decision) => expectDecision(decision, "duckdb", types, chosen));
  it("or takes another, and chooses nothing where every class is ruled out", () =>
    expectNoChoice("duckdb", types, chosen));
});
