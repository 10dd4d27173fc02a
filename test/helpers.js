import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { afterAll, expect } from "vitest";
import { predict } from "../src/doors/node/predict.js";
import { seededRandom } from "../src/math/random.js";
import { Database } from "../src/sources/duckdb/database.js";
import { Scratch } from "../src/sources/temporary.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const BIN = join(ROOT, "dist/bin/ingenuo.cjs");
export const ENV = { ...process.env, LC_ALL: "C", INGENUO_DEBUG: "" };

/** A temporary folder for one test file, with the command line running inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "ingenuo-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  };
  const run = (args, { env, node = [], ...options } = {}) =>
    spawnSync(process.execPath, [...node, BIN, ...args], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 1e9,
      env: { ...ENV, ...env },
      ...options,
    });
  const ok = (...args) => {
    const { status, stdout, stderr } = run(args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const start = (args, env) => {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env: { ...ENV, ...env } });
    let stderr = "";
    child.stderr.on("data", (piece) => {
      stderr += piece;
    });
    return Object.assign(child, {
      ended: new Promise((resolve) => child.on("close", (status, signal) => resolve({ status, signal, stderr }))),
    });
  };
  return {
    folder,
    path,
    write,
    run,
    ok,
    start,
    read: (name) => readFileSync(path(name), "utf8"),
    json: (...args) => JSON.parse(ok(...args, "--json")),
  };
}

export const csv = (rows, options) => `${Papa.unparse(rows, { newline: "\n", ...options })}\n`;
export const parseCsv = (text, options) =>
  Papa.parse(text, { header: true, delimiter: ",", skipEmptyLines: true, ...options }).data;
export const mean = (values) => values.reduce((a, b) => a + b) / values.length;
export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Nested numbers, each within an absolute tolerance. */
export function expectNear(actual, expected, tolerance) {
  const [found, wanted] = [actual, expected].map((values) => [values].flat(Infinity));
  expect(found.length).toBe(wanted.length);
  expect(found.length).toBeGreaterThan(0);
  for (const [i, value] of found.entries())
    if (!(Math.abs(value - wanted[i]) <= tolerance)) expect(value, `item ${i}`).toBe(wanted[i]);
}

/** The code of the error that something throws or rejects with. */
export async function codeOf(work) {
  try {
    await work();
  } catch (failure) {
    if (failure.name !== "IngenuoError") throw failure;
    return failure.code;
  }
  return undefined;
}

export const posteriors = (model, rows) =>
  model.predictMany(rows).map(({ probabilities }) => model.classes.map((label) => probabilities[label]));

/** A model's predictions for a file, as objects. */
export async function predictions(model, data, options) {
  let text = "";
  const output = new Writable({
    write(piece, _, done) {
      text += piece;
      done();
    },
  });
  await predict(model, data, { ...options, output, json: true });
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export const figures = (rows) => rows.map(({ probabilities }) => Object.values(probabilities));

/** Runs SQL in DuckDB. With the types of its columns, returns its rows, after running `setUp`. */
export async function duckdb(sql, types, setUp) {
  const scratch = new Scratch();
  const database = await Database.open(scratch);
  try {
    if (!types) return await database.run(sql);
    if (setUp) await database.run(setUp);
    const columns = (await database.columns(sql, types)).map((cells) =>
      cells.codes ? Array.from(cells.codes, (code) => cells.levels[code] ?? null) : [...cells],
    );
    return columns[0].map((_, row) => columns.map((column) => column[row]));
  } finally {
    database.close();
    scratch.remove();
  }
}

/** Rows with a signal in every column, and some cells missing. */
export function patients(count, seed = 1, classes = ["sick", "well"]) {
  const random = seededRandom(seed);
  const sometimes = (value) => (random() < 0.08 ? null : value);
  return times(count, () => {
    const c = Math.floor(random() ** 0.7 * classes.length);
    return {
      age: sometimes(Math.round(30 + 9 * c + 40 * random())),
      weight: sometimes(Math.round(100 * (900 + 200 * c + 900 * random())) / 100),
      city: sometimes(["São Paulo", "Recife", "Rio de Janeiro"][Math.floor(3 * random() + 0.9 * c) % 3]),
      smoker: sometimes(random() < 0.2 + 0.3 * c ? "sim" : "não"),
      visits: sometimes(Math.floor(random() * (4 + 3 * c))),
      outcome: classes[c],
    };
  });
}

/** Standard normal numbers (Box and Muller). */
export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/**
 * Rows whose columns say little alone. The class shows in "ticket or woman but not both", in whether `age` is high
 * within a ticket, and in the small gaps between some measurements that otherwise move together.
 */
export function passengers(count, seed = 1, { measurements = 3, missing = 0.05 } = {}) {
  const random = seededRandom(seed);
  const sometimes = (value) => (random() < missing ? null : value);
  return times(count, () => {
    const [lived, woman, size] = [random() < 0.4, random() < 0.5, normal(random)];
    const first = woman === (random() < 0.85 === lived);
    const measured = times(measurements, (k) => [
      `m${k}`,
      sometimes(Math.round(1e3 * size + 150 * normal(random) + (lived && k % 2 ? 200 : 0)) / 10),
    ]);
    return {
      sex: sometimes(woman ? "female" : "male"),
      ticket: sometimes(first ? "first" : "third"),
      age: sometimes(Math.round(40 + (first === lived ? 8 : -8) + 9 * normal(random))),
      ...Object.fromEntries(measured),
      fate: lived ? "lived" : "died",
    };
  });
}

/** The five worked examples: options, the e-mail, exact P(spam), and each class's product as it is written. */
const ALL = { viagra: "sim", dinheiro: "sim", compra: "sim", descadastrar: "sim" };
export const EXAMPLES = [
  [{ laplace: 0 }, { viagra: "sim" }, [4, 5], "4/20 · 20/100", "1/80 · 80/100"],
  [
    { laplace: 0 },
    { ...ALL, dinheiro: "não", compra: "não" },
    [12800, 15077],
    "4/20 · 10/20 · 20/20 · 12/20 · 20/100",
    "1/80 · 66/80 · 72/80 · 23/80 · 80/100",
  ],
  [
    { laplace: 0 },
    ALL,
    [0, 1],
    "4/20 · 10/20 · 0/20 · 12/20 · 20/100",
    "1/80 · 14/80 · 8/80 · 23/80 · 80/100 = 161/3200000",
  ],
  [
    { smoothing: "attributes" },
    ALL,
    [343343, 426287],
    "5/24 · 11/24 · 1/24 · 13/24 · 20/100",
    "2/84 · 15/84 · 9/84 · 24/84 · 80/100",
  ],
  [{}, ALL, [36734893, 43634797], "5/22 · 11/22 · 1/22 · 13/22 · 20/100", "2/82 · 15/82 · 9/82 · 24/82 · 80/100"],
];

export const HOSTILE = [
  "<script>alert(1)</script>",
  "$x_1$",
  "a|b",
  "it's",
  'say "hi"',
  "back\\slash",
  "-- no",
  "50% & #1",
  "{~^}",
  "*bold* [x](y)",
];
