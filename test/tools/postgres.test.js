import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exportSql } from "../../src/doors/node/index.js";
import { DECISIONS, expectDecision, expectNoChoice } from "../decisions.js";
import { expectNear, parseCsv, posteriors, times, workspace } from "../helpers.js";
import { manyClasses, SQL_CASES, tableOf, typedCase } from "../sql-cases.js";

const { folder, path, write } = workspace();
const programs =
  process.env.POSTGRES_BIN ?? `/usr/lib/postgresql/${readdirSync("/usr/lib/postgresql").sort().at(-1)}/bin`;

/** The server refuses to run as root. */
function postgres(program, args, input) {
  const [command, ...rest] = [
    ...(process.getuid() === 0 ? ["runuser", "-u", "postgres", "--"] : []),
    `${programs}/${program}`,
    ...args,
  ];
  return execFileSync(command, rest, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
}

const psql = (script) =>
  parseCsv(postgres("psql", ["-h", folder, "-d", "postgres", "--csv", "-q", "-v", "ON_ERROR_STOP=1"], script));

beforeAll(() => {
  chmodSync(folder, 0o777);
  postgres("initdb", ["-D", path("data"), "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]);
  postgres("pg_ctl", ["-D", path("data"), "-l", path("log"), "-o", `-k ${folder} -c listen_addresses=`, "-w", "start"]);
});
afterAll(() => postgres("pg_ctl", ["-D", path("data"), "-m", "immediate", "stop"]));

it.each(Object.keys(SQL_CASES))("exported SQL equals predict on PostgreSQL: %s", async (name) => {
  const { model, rows } = SQL_CASES[name]();
  const { columns, values } = tableOf(rows, { number: "DOUBLE PRECISION", string: "TEXT" });
  const script = `CREATE TEMP TABLE data (${columns}); INSERT INTO data VALUES ${values}; ${await exportSql(model, { to: "postgres", keep: ["id"] })} ORDER BY id;`;
  const found = psql(script);
  expect(found.map(({ prediction }) => prediction)).toEqual(model.predictMany(rows).map(({ label }) => label));
  expectNear(
    found.map((row) => model.classes.map((label) => Number(row[`p_${label}`]))),
    posteriors(model, rows),
    1e-9,
  );
});

it.each([
  "flag boolean, tf boolean, said boolean, truth boolean, dose real, step real, code integer, at timestamptz, wall timestamp, born integer, seen date, IDADEMAE smallint",
  "flag integer, tf char(3), said text, truth text, dose numeric, step numeric(4, 2), code text, at text, wall text, born text, seen text, IDADEMAE text",
])("exported SQL equals predict, in any zone and style of dates, on a table of %s", async (columns) => {
  const { file, model, expected } = await typedCase(write);
  const found =
    psql(`SET TimeZone = 'Asia/Tokyo'; SET DateStyle = 'German'; CREATE TEMP TABLE Births (ID integer, ${columns}, y text);
    \\copy Births FROM '${file}' CSV HEADER
    ${await exportSql(model, { to: "postgres", table: "Births", keep: ["ID"], unquoted: true })} ORDER BY "ID";`);
  expectNear(
    found.map(({ p_a, p_b }) => [Number(p_a), Number(p_b)]),
    expected,
    1e-9,
  );
});

it("scores 840 classes into a table", async () => {
  const { model, best } = manyClasses(times(840, (i) => `k${i}`));
  const [row] = psql(
    `CREATE TEMP TABLE data AS SELECT 'u' AS x; CREATE TEMP TABLE scored AS ${await exportSql(model, { to: "postgres" })}; TABLE scored;`,
  );
  expect([row.prediction, Number(row.p_k839)]).toEqual(["k839", expect.closeTo(best, 12)]);
});

describe("an exported query keeps the model's decision", () => {
  const types = { number: "DOUBLE PRECISION", string: "TEXT" };
  const chosen = ({ columns, values }, query) =>
    psql(`CREATE TEMP TABLE data (${columns}); INSERT INTO data VALUES ${values}; ${query} ORDER BY id;`).map(
      ({ prediction }) => prediction || null,
    );
  it.each(DECISIONS)("%j", (decision) => expectDecision(decision, "postgres", types, chosen));
  it("or takes another, and chooses nothing where every class is ruled out", () =>
    expectNoChoice("postgres", types, chosen));
});
