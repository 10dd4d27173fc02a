import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exportSql } from "../../src/doors/node/index.js";
import { DECISIONS, expectDecision, expectNoChoice } from "../decisions.js";
import { expectNear, parseCsv, posteriors, ROOT, times, workspace } from "../helpers.js";
import { manyClasses, SQL_CASES, tableOf, typedCase } from "../sql-cases.js";

const { write, ok, folder } = workspace();
const sqlite = (input, database = ":memory:") =>
  parseCsv(
    execFileSync("sqlite3", ["-bail", "-csv", "-header", database], {
      cwd: folder,
      input,
      encoding: "utf8",
      stdio: "pipe",
    }),
  );
const figuresOf = (rows, { classes }) => rows.map((row) => classes.map((label) => Number(row[`p_${label}`])));

it.each(Object.keys(SQL_CASES))("exported SQL equals predict on SQLite: %s", async (name) => {
  const { model, rows } = SQL_CASES[name]();
  const { columns, values } = tableOf(rows, { number: "REAL", string: "TEXT" });
  const found = sqlite(
    `CREATE TABLE data (${columns}); INSERT INTO data VALUES ${values}; ${await exportSql(model, { to: "sqlite", keep: ["id"] })} ORDER BY id;`,
  );
  expect(found.map(({ prediction }) => prediction)).toEqual(model.predictMany(rows).map(({ label }) => label));
  expectNear(figuresOf(found, model), posteriors(model, rows), 1e-9);
});

it.each([
  ["as text, which is how it imports a file", (file) => `.import --csv '${file}' data`],
  [
    "with numbers, and booleans as 1 and 0",
    (
      file,
    ) => `CREATE TABLE data (id INTEGER, flag INTEGER, tf, said, truth, dose REAL, step REAL, code INTEGER, at, wall, born INTEGER, seen, idademae INTEGER, y);
.import --csv --skip 1 '${file}' data
UPDATE data SET truth = truth = 'TRUE';`,
  ],
])("exported SQL equals predict on a table %s", async (_, load) => {
  const { file, model, expected } = await typedCase(write);
  expectNear(figuresOf(sqlite(`${load(file)}\n${await exportSql(model, { to: "sqlite" })};`), model), expected, 1e-9);
});

it.each([
  ["UPDATE data SET IDADEMAE = '3,5'", /not a number: 3,5/],
  ["UPDATE data SET wall = '1/12/2020'", /not a date: .*1\/12\/2020/],
  ["UPDATE data SET wall = 18262", /not a date/],
  ["ALTER TABLE data DROP COLUMN said", /no such column: said/],
])("the query fails, and does not guess, after %s", async (change, message) => {
  const { file, model } = await typedCase(write);
  const query = await exportSql(model, { to: "sqlite" });
  expect(() => sqlite(`.import --csv '${file}' data\n${change};\n${query};`)).toThrow(message);
});

it("scores 840 classes", async () => {
  const { model, best } = manyClasses(times(840, (i) => `k${i}`));
  const [row] = sqlite(`CREATE TABLE data AS SELECT 'u' AS x; ${await exportSql(model, { to: "sqlite" })};`);
  expect([row.prediction, Number(row.p_k839)]).toEqual(["k839", expect.closeTo(best, 12)]);
});

it("the guide's Python scores as predict does", () => {
  const data = join(ROOT, "examples/patients.csv");
  ok("train", data, "--target", "outcome");
  ok("export", "model.json", "--to", "sqlite", "-o", "score.sql");
  write("new.csv", readFileSync(data));
  const [, program] = /^```python\n(.*?)^```/ms.exec(readFileSync(join(ROOT, "docs/guides/trino.md"), "utf8"));
  const found = execFileSync("python3", ["-c", program], { cwd: folder, encoding: "utf8" }).trim().split("\n");
  const expected = parseCsv(ok("predict", "model.json", data));
  expectNear(
    found.map((line) => Number(line.split(" ")[1])),
    expected.map(({ p_sick }) => Number(p_sick)),
    1e-9,
  );
});

describe("an exported query keeps the model's decision", () => {
  const types = { number: "REAL", string: "TEXT" };
  const chosen = ({ columns, values }, query) =>
    sqlite(`CREATE TABLE data (${columns}); INSERT INTO data VALUES ${values}; ${query} ORDER BY id;`).map(
      ({ prediction }) => prediction || null,
    );
  it.each(DECISIONS)("%j", (decision) => expectDecision(decision, "sqlite", types, chosen));
  it("or takes another, and chooses nothing where every class is ruled out", () =>
    expectNoChoice("sqlite", types, chosen));
});
