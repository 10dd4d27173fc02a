import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { evaluateModel } from "../../src/doors/library/evaluation.js";
import { exportSql, predictInto, train } from "../../src/doors/node/index.js";
import { fit } from "../../src/index.js";
import { DECISIONS, expectDecision, expectNoChoice } from "../decisions.js";
import {
  csv,
  expectNear,
  figures,
  parseCsv,
  passengers,
  patients,
  posteriors,
  predictions,
  times,
  workspace,
} from "../helpers.js";
import { SQL_CASES, tableOf, typedCase } from "../sql-cases.js";
import { startCluster } from "./cluster.js";

const { write, path, read, ok, run, json, start } = workspace();
const rows = patients(1500);
let cluster;
const address = (table, port = cluster.port) =>
  `trino://tester@127.0.0.1:${port}/${table.includes("/") ? table : `memory/default/${table}`}`;

async function create(name, data) {
  const { columns, values } = tableOf(data, { number: "DOUBLE", string: "VARCHAR" });
  await cluster.sql(`CREATE TABLE memory.default.${name} (${columns})`);
  await cluster.sql(`INSERT INTO memory.default.${name} VALUES ${values}`);
}

beforeAll(async () => {
  cluster = await startCluster();
  await create("patients", rows);
  await cluster.sql(
    "CREATE TABLE memory.default.orders AS SELECT orderstatus, totalprice, orderdate, orderpriority, custkey FROM tpch.sf1.orders WHERE orderkey < 400000",
  );
  write("patients.csv", csv(rows));
});
afterAll(() => cluster?.stop());

function expectSameCounts(actual, expected) {
  const [ours, theirs] = [actual, expected].map((model) => model.toJSON());
  expect([ours.classes, ours.totals, ours.features.map(({ spec }) => spec)]).toEqual([
    theirs.classes,
    theirs.totals,
    theirs.features.map(({ spec }) => spec),
  ]);
  for (const [j, { spec, counts }] of theirs.features.entries()) {
    if (spec.kind !== "gaussian") expect(ours.features[j].counts).toEqual(counts);
    else
      expectNear(
        ours.features[j].counts.numbers.flat().map((value, i) => value / counts.numbers.flat()[i]),
        counts.numbers.flat().map(() => 1),
        1e-9,
      );
  }
}

it("runs on a coordinator and a separate worker", async () => {
  expect(await cluster.sql("SELECT coordinator FROM system.runtime.nodes ORDER BY 1")).toEqual([[false], [true]]);
});

it.each([
  [{}],
  [{ features: { age: { kind: "binned", bins: "quantile:5" }, weight: "kernel", visits: "poisson" } }],
  [{ where: "age > 40", define: { heavy: "weight > 1400", w: "1 + age / 4" }, weight: "w" }],
])("the textbook model equals the one from a file: %j", async (options) => {
  const [remote, local] = await Promise.all(
    [address("patients"), path("patients.csv")].map((data) =>
      train(data, { target: "outcome", textbook: true, ...options }),
    ),
  );
  expectSameCounts(remote, local);
});

it("counts joint tables in its one query, and gives the file's default model", async () => {
  const data = passengers(1200);
  await create("passengers", data);
  const [remote, local] = await Promise.all(
    [address("passengers"), write("passengers.csv", csv(data))].map((table) =>
      train(table, { target: "fate", ignore: table.startsWith("trino") ? ["id"] : [] }),
    ),
  );
  expect(remote.joint.map(({ name }) => name)).toContain("sex × ticket");
  expect(remote.toJSON().joint).toEqual(local.toJSON().joint);
  expectNear(posteriors(remote, data), posteriors(local, data), 1e-9);
  const queries = await cluster.sql(
    `SELECT count(*) FROM system.runtime.queries WHERE query LIKE 'WITH t AS%"passengers"%'`,
  );
  expect(queries).toEqual([[1]]);
});

describe("a table larger than the sample and than a page of results", () => {
  const OPTIONS = { target: "orderstatus" };
  let orders;
  beforeAll(async () => {
    const found = await cluster.sql("SELECT * FROM memory.default.orders");
    orders = found.map(([orderstatus, totalprice, orderdate, orderpriority, custkey]) => ({
      orderstatus,
      totalprice,
      orderdate,
      orderpriority,
      custkey,
    }));
    write("orders.csv", csv(orders));
  });

  it("gives the file's textbook model, and an equally good and repeatable default one", async () => {
    const both = (options) =>
      Promise.all([address("orders"), path("orders.csv")].map((data) => train(data, { ...OPTIONS, ...options })));
    expectSameCounts(...(await both({ textbook: true, features: { custkey: "categorical" } })));
    const [remote, local] = await both({});
    expectNear(evaluateModel(remote, orders).logLoss, evaluateModel(local, orders).logLoss, 0.003);
    expect((await train(address("orders"), OPTIONS)).toJSON()).toEqual(remote.toJSON());
  });

  it("is evaluated, explored, reported, learned, tuned and predicted", () => {
    const flags = ["--target", "orderstatus"];
    const [remote, local] = [address("orders"), "orders.csv"].map((data) => json("evaluate", data, ...flags));
    expect(remote.notes.map(({ code }) => code)).toContain("tested-on-sample");
    expectNear(remote.accuracy, local.accuracy, 0.01);
    expect(json("explore", address("orders"), ...flags).columns[0].name).toBe("orderdate");
    ok("report", address("orders"), ...flags);
    ok("train", "orders.csv", ...flags, "--textbook");
    expect(json("learn", "model.json", address("orders")).rows).toBe(2 * orders.length);
    expect(json("tune", "model.json", address("orders")).tuned).toBe(true);
    expect(parseCsv(ok("predict", "model.json", address("orders"))).length).toBe(orders.length);
  });

  it("is sampled fairly when its rows repeat", async () => {
    const options = {
      target: "orderstatus",
      define: { late: "year(orderdate) > 1995" },
      use: ["late", "orderpriority"],
    };
    const [remote, local] = await Promise.all(
      [address("orders"), path("orders.csv")].map((data) => train(data, options)),
    );
    const cases = [true, false].map((late) => ({ late, orderpriority: "2-HIGH" }));
    expectNear(posteriors(remote, cases), posteriors(local, cases), 0.015);
  });
});

it("reads numbers kept as text, reports one that is not, and streams text with a note", async () => {
  const data = times(60, (i) => ({
    dose: i === 7 ? "NA" : `${(i * 7) % 40}.5`,
    note: `it's message number ${i}`,
    y: i % 2 ? "a" : "b",
  }));
  await create("texts", data);
  const model = await train(address("texts"), { target: "y", textbook: true });
  expectSameCounts(model, await train(write("texts.csv", csv(data)), { target: "y", textbook: true }));
  expect(model.notes.map(({ code }) => code)).toContain("rows-streamed");
  await cluster.sql("INSERT INTO memory.default.texts VALUES (60, '3.1OO', 'x', 'a')");
  await expect(train(address("texts"), { target: "y", use: ["dose"] })).rejects.toThrow('"3.1OO" is not a number');
});

it.each(Object.keys(SQL_CASES).map((name, i) => [name, i]))("exported SQL equals predict: %s", async (name, i) => {
  const { model, rows: data } = SQL_CASES[name]();
  await create(`case${i}`, data);
  const found = await cluster.sql(
    `${await exportSql(model, { to: "trino", table: `memory.default.case${i}`, keep: ["id"] })} ORDER BY id`,
  );
  expect(found.map((row) => row[1])).toEqual(model.predictMany(data).map(({ label }) => label));
  expectNear(
    found.map((row) => row.slice(2)),
    posteriors(model, data),
    1e-9,
  );
});

it("exported SQL, predict and scoring in the cluster all equal the file's, on a table with Trino's own types", async () => {
  const { model, rows: data, expected } = await typedCase(write);
  await create(
    "untyped",
    data.map(({ id, ...row }) =>
      Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, String(cell) || null])),
    ),
  );
  await cluster.sql(`CREATE TABLE memory.default.typed AS SELECT id, flag = '1' AS flag, tf = 't' AS tf, said = 'yes' AS said,
    truth = 'TRUE' AS truth, CAST(dose AS REAL) AS dose, CAST(step AS REAL) AS step, CAST(code AS INTEGER) AS code,
    at_timezone(from_iso8601_timestamp("at"), 'Asia/Tokyo') AS "at", CAST(wall AS TIMESTAMP) AS wall, CAST(born AS INTEGER) AS born,
    CAST(date_parse(seen, '%d/%m/%Y') AS DATE) AS seen, CAST(idademae AS SMALLINT) AS idademae FROM memory.default.untyped`);
  for (const table of ["typed", "untyped"]) {
    const query = await exportSql(model, { to: "trino", table: `memory.default.${table}`, keep: ["id"] });
    expectNear(
      (await cluster.sql(`${query} ORDER BY id`)).map((row) => row.slice(2)),
      expected,
      1e-9,
    );
  }
  const streamed = await predictions(model, address("typed"), { keep: ["id"] });
  expectNear(figures(streamed.sort((a, b) => a.id - b.id)), expected, 1e-9);
  await predictInto(model, address("typed"), "memory.default.typed_scores", { keep: ["id"] });
  expectNear(await cluster.sql("SELECT p_a, p_b FROM memory.default.typed_scores ORDER BY id"), expected, 1e-9);
});

it("scores inside the cluster, and never replaces a table", async () => {
  ok("train", "patients.csv", "--target", "outcome");
  const args = ["predict", "model.json", address("patients"), "--into", "memory.default.scored", "--keep", "id"];
  expect(json(...args).rows).toBe(rows.length);
  expect(run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("never replaced") });
  expectNear(
    await cluster.sql("SELECT p_sick, p_well FROM memory.default.scored ORDER BY id"),
    posteriors(fit(rows, { target: "outcome" }), rows),
    1e-9,
  );
});

describe("an exported query keeps the model's decision", () => {
  const table = "memory.default.decided";
  const types = { number: "DOUBLE", string: "VARCHAR" };
  const chosen = async ({ columns, values }, query) => {
    await cluster.sql(`CREATE TABLE ${table} (${columns})`);
    await cluster.sql(`INSERT INTO ${table} VALUES ${values}`);
    const found = await cluster.sql(`SELECT prediction FROM (${query}) ORDER BY id`);
    await cluster.sql(`DROP TABLE ${table}`);
    return found.flat();
  };
  it.each(DECISIONS)("%j", (decision) => expectDecision(decision, "trino", types, chosen, table));
  it("or takes another, and chooses nothing where every class is ruled out", () =>
    expectNoChoice("trino", types, chosen, table));
});

it("scores into a table by the saved decision, or by the one that is given", async () => {
  ok("train", "patients.csv", "--target", "outcome", "--threshold", "0.15", "-o", "wary.json");
  for (const [name, given] of Object.entries({ saved: [], given: ["--cost", "well=9"] })) {
    ok("predict", "wary.json", address("patients"), "--into", `memory.default.${name}`, "--keep", "id", ...given);
    expect((await cluster.sql(`SELECT prediction FROM memory.default.${name} ORDER BY id`)).flat()).toEqual(
      parseCsv(ok("predict", "wary.json", "patients.csv", ...given)).map(({ prediction }) => prediction),
    );
  }
});

it("splits by a condition, a group or a time, and explores with no target, as in a file", () => {
  const model = ["--target", "outcome", "--textbook", "--use", "age,weight,smoker"];
  for (const split of [
    ["--test-where", "visits > 3"],
    ["--group", "city"],
    ["--by-time", "visits"],
  ]) {
    const [remote, local] = [address("patients"), "patients.csv"].map((data) =>
      json("evaluate", data, ...model, ...split),
    );
    expectNear([remote.rows, remote.logLoss], [local.rows, local.logLoss], 1e-9);
  }
  const [remote, local] = [address("patients"), "patients.csv"].map((data) =>
    json("explore", data, "--use", "age,weight,city"),
  );
  expect([remote.target, remote.columns]).toEqual([null, local.columns]);
  const large = json("evaluate", address("orders"), "--target", "orderstatus", "--textbook", "--by-time", "orderdate");
  expect(large.notes.map(({ code }) => code)).toContain("split-on-sample");
  expect(large.rows).toBeLessThan(16_000);
});

it("takes a password from the environment, over HTTPS only, and never shows it", () => {
  const attempt = (data, env) =>
    run(["train", data, "--target", "outcome", "-o", "secure.json"], {
      env: { NODE_EXTRA_CA_CERTS: cluster.certificate, INGENUO_DEBUG: "1", ...env },
    });
  const secure = address("patients", cluster.securePort);
  const refused = [
    [attempt(secure, { TRINO_PASSWORD: "wrong-secret" }), "refused the credentials"],
    [attempt(secure, { TRINO_TOKEN: "wrong-secret" }), "refused the credentials"],
    [attempt(address("patients"), { TRINO_PASSWORD: "wrong-secret" }), "https://127.0.0.1"],
    [attempt(secure, { TRINO_PASSWORD: "wrong-secret", NODE_EXTRA_CA_CERTS: "" }), "SELF_SIGNED"],
    [attempt(secure.replace("tester@", "tester:wrong-secret@")), "TRINO_PASSWORD"],
  ];
  for (const [{ stderr }, message] of refused)
    expect([stderr.includes(message), stderr.includes("wrong-secret")], stderr).toEqual([true, false]);
  expect(existsSync(path("secure.json"))).toBe(false);
  expect(attempt(secure, { TRINO_PASSWORD: cluster.password }).status).toBe(0);
  expect(read("secure.json")).not.toContain(cluster.password);
});

it("tries again when a gateway is busy", async () => {
  let requests = 0;
  const gateway = createServer((incoming, response) => {
    if (++requests % 3 === 1) return response.writeHead([502, 503, 504][(requests % 9) >> 2]).end();
    const { url, method, headers } = incoming;
    incoming.pipe(
      request({ host: "127.0.0.1", port: cluster.port, path: url, method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  await new Promise((resolve) => gateway.listen(0, "127.0.0.1", resolve));
  const options = { target: "outcome", textbook: true };
  const model = await train(address("patients", gateway.address().port), options).finally(() => gateway.close());
  expectSameCounts(model, await train(path("patients.csv"), options));
});

it("trains on 6 million rows in little memory", { timeout: 600_000 }, () => {
  const peak = write("peak.cjs", 'process.on("exit", () => console.log(process.resourceUsage().maxRSS))');
  const { stdout, stderr } = run(
    ["train", address("tpch/sf1/lineitem"), "--target", "returnflag", "--ignore", "comment", "--json"],
    { node: ["-r", peak] },
  );
  const [summary, kilobytes] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(summary.rows, stderr).toBe(6_001_215);
  expect(kilobytes * 1024).toBeLessThan(200e6);
});

describe("a failure gives a clear error and no model", () => {
  const slow = (marker) =>
    start([
      "train",
      address("tpch/sf100/lineitem"),
      "--target",
      "returnflag",
      "--use",
      "tax",
      "--textbook",
      "--where",
      `tax < ${marker}`,
      "-o",
      "failed.json",
    ]);
  const counting = (marker) => `FROM system.runtime.queries WHERE query LIKE 'WITH t AS%tax < ${marker}%'`;
  const running = async (marker) => {
    while ((await cluster.sql(`SELECT 1 ${counting(marker)} AND state = 'RUNNING'`)).length === 0) await sleep(200);
  };

  it.each([
    ["a missing table", ["absent"], "does not exist"],
    ["an empty table", ["patients", "--where", "age < 0"], "no row with a label"],
    [
      "a query that fails late",
      ["orders", "--target", "orderstatus", "--define", "z=1 / (custkey - 149999)"],
      "Division by zero",
    ],
  ])("%s", (_, [table, ...flags], message) => {
    const { status, stderr } = run(["train", address(table), "--target", "outcome", ...flags, "-o", "failed.json"]);
    expect([status, stderr, existsSync(path("failed.json"))]).toEqual([1, expect.stringMatching(message), false]);
  });

  it("Ctrl-C, which also cancels the query", async () => {
    const child = slow(71);
    await running(71);
    child.kill("SIGINT");
    expect((await child.ended).signal).toBe("SIGINT");
    expect(await cluster.sql(`SELECT error_code ${counting(71)}`)).toEqual([["USER_CANCELED"]]);
  });

  it("a server that stops mid-query", async () => {
    const child = slow(72);
    await running(72);
    cluster.stop();
    expect(await child.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was saved") });
    expect(existsSync(path("failed.json"))).toBe(false);
  });
});
