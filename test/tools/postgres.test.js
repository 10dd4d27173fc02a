import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { exportSql } from "../../src/doors/node/index.js";
import { expectNear, parseCsv, posteriors, workspace } from "../helpers.js";
import { SQL_CASES, tableOf } from "../sql-cases.js";

const { folder, path } = workspace();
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
  const found = parseCsv(
    postgres("psql", ["-h", folder, "-d", "postgres", "--csv", "-q", "-v", "ON_ERROR_STOP=1"], script),
  );
  expect(found.map(({ prediction }) => prediction)).toEqual(model.predictMany(rows).map(({ label }) => label));
  expectNear(
    found.map((row) => model.classes.map((label) => Number(row[`p_${label}`]))),
    posteriors(model, rows),
    1e-9,
  );
});
