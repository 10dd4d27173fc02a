import { spawnSync } from "node:child_process";
import { linkSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { COMMANDS } from "../../../src/doors/cli/flags.js";
import { exportSql } from "../../../src/doors/node/index.js";
import { fit } from "../../../src/index.js";
import {
  BIN,
  codeOf,
  csv,
  duckdb,
  ENV,
  expectNear,
  HOSTILE,
  parseCsv,
  patients,
  posteriors,
  predictions,
  times,
  workspace,
} from "../../helpers.js";
import { SQL_CASES, tableOf } from "../../sql-cases.js";

const { write, path, read, ok, run, json, folder, start } = workspace();
const rows = patients(200);
beforeAll(() => ok("train", write("p.csv", csv(rows)), "--target", "outcome", "-o", "p.json"));

describe("mistakes", () => {
  it.each([
    [["train", "absent.csv", "--target", "y"], 1, "absent.csv: there is no such file"],
    [["train", "p.csv", "--target", "outcom"], 1, 'The nearest is "outcome"'],
    [["train", "p.csv"], 2, "--target"],
    [["train", "p.csv", "--target", "outcome", "--laplace", "much"], 2, "--laplace takes a number"],
    [["train", "p.csv", "--target", "outcome", "--type", "age=normal"], 2, "Choose from categorical"],
    [["train", "p.csv", "--target", "outcome", "--bins", "40,18"], 2, "increasing"],
    [["train", "p.csv", "--target", "outcome", "--where", "agee > 1"], 2, "agee"],
    [["train", "p.csv", "--targt", "outcome"], 2, "Did you mean --target?"],
    [["learn", "p.csv", "p.csv"], 1, "not an ingenuo model"],
    [["unlearn", "model.json", "other.csv"], 1, "would go below zero"],
    [["explain", "model.json", "p.csv", "--row", "201"], 1, "The last is 200"],
    [["predict", "model.json", "p.csv", "--balanced", "--threshold", "0.2"], 2, "cannot be used together"],
    [["frobnicate"], 2, "no command"],
  ])("%j gets one paragraph, and leaves the model alone", (args, status, message) => {
    write("model.json", read("p.json"));
    write("other.csv", csv(patients(300, 2)));
    const result = run(args);
    expect([result.status, result.stdout]).toEqual([status, ""]);
    expect(result.stderr).toMatch(/^ingenuo: [^\n]+\n$/);
    expect(result.stderr).toContain(message);
    expect(read("model.json")).toBe(read("p.json"));
  });

  it("speaks Portuguese by option or by locale, and never in machine output", () => {
    expect(run(["--lang", "pt-BR", "show", "x.json"]).stderr).toContain("arquivo não encontrado");
    const env = { LC_ALL: "pt_BR.UTF-8" };
    expect(run(["train", "--bad"], { env }).stderr).toContain("Não existe a opção --bad");
    expect(run(["evaluate", "p.csv", "--target", "outcome"], { env }).stdout).toMatch(/Acurácia +0,\d{4}/);
    expect(run(["predict", "p.json", "p.csv"], { env }).stdout).toBe(ok("predict", "p.json", "p.csv"));
  });

  it.each(Object.keys(COMMANDS))("%s has help with examples, in both languages", (name) => {
    expect(ok(name, "--help")).toContain(`Examples:\n  ingenuo ${name} `);
    expect(ok(name, "--help", "--lang", "pt-BR")).toMatch(/^Uso: [\s\S]*Exemplos:/);
  });
});

it("learns, unlearns and merges in place what one training gives", () => {
  const [first, second] = [rows.slice(0, 120), rows.slice(120)].map((part, i) =>
    write(`part${i}.csv`, csv(part.map((row) => ({ ...row, outcome: i ? row.outcome.toUpperCase() : row.outcome })))),
  );
  const counts = (file) => json("show", file).features.map((feature) => feature.counts);
  ok("train", first, "--like", "p.json", "-o", "a.json");
  const before = read("a.json");
  ok("train", second, "--like", "p.json", "-o", "b.json");
  ok("merge", "a.json", "b.json", "-o", "merged.json");
  ok("learn", "a.json", second);
  expect([counts("merged.json"), counts("a.json")]).toEqual([counts("p.json"), counts("p.json")]);
  ok("unlearn", "a.json", second);
  expect(read("a.json")).toBe(before);
  ok("train", second, "--target", "outcome", "-o", "c.json");
  expect(run(["merge", "a.json", "c.json", "-o", "d.json"]).stderr).toContain("--like");
});

it("merges models whose files differ in letter case", () => {
  for (const [name, text] of [
    ["lower", "x,y\nsim,yes\n"],
    ["upper", "x,y\nSIM,YES\n"],
  ])
    ok("train", write(`${name}.csv`, text), "--target", "y", "--textbook", "-o", `${name}.json`);
  ok("merge", "lower.json", "upper.json", "-o", "both.json");
  expect(json("show", "both.json")).toMatchObject({ classes: ["yes"], features: [{ levels: ["sim"], counts: [[2]] }] });
});

describe("predictions", () => {
  it("are the same in every format", async () => {
    const expected = posteriors(fit(rows, { target: "outcome" }), rows);
    for (const file of ["o.csv", "o.tsv", "o.jsonl", "o.json", "o.parquet"])
      ok("predict", "p.json", "p.csv", "-o", file, "--keep", "city");
    for (const [file, delimiter] of [
      ["o.csv", ","],
      ["o.tsv", "\t"],
    ])
      expectNear(
        parseCsv(read(file), { delimiter }).map((row) => [+row.p_sick, +row.p_well]),
        expected,
        1e-12,
      );
    const lines = read("o.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(JSON.parse(read("o.json"))).toEqual(lines);
    expect(await duckdb(`FROM '${path("o.parquet")}'`, ["string", "string", "number", "number"])).toEqual(
      lines.map(({ city, prediction, probabilities }) => [city || null, prediction, ...Object.values(probabilities)]),
    );
  });

  it("never run as formulas in a spreadsheet, and are never escaped in JSON or Parquet", async () => {
    const cells = ["=1+1", "@SUM(A1)", "-2+3", "+cmd", "-5.5", "+", "-", "plain"];
    ok(
      "train",
      write("f.csv", csv(cells.map((cell) => ({ "=k": cell, x: cell, y: cell })))),
      "--target",
      "y",
      "--textbook",
      "-o",
      "f.json",
    );
    const flags = ["predict", "f.json", "f.csv", "--keep", "=k"];
    const escaped = cells.map((cell, i) => (i < 4 ? `'${cell}` : cell));
    expect(parseCsv(ok(...flags)).map((row) => [row["'=k"], row.prediction])).toEqual(
      escaped.map((cell) => [cell, cell]),
    );
    expect(
      ok(...flags, "--json")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).prediction),
    ).toEqual(cells);
    ok(...flags, "-o", "f.parquet");
    expect((await duckdb(`SELECT prediction FROM '${path("f.parquet")}'`, ["string"])).flat()).toEqual(cells);
  });

  it("never overwrite their own input, under any name", () => {
    linkSync(path("p.csv"), path("alias.csv"));
    for (const args of [
      ["predict", "p.json", "p.csv", "-o", "alias.csv"],
      ["predict", "p.json", "p.csv", "-o", "p.json"],
      ["train", "p.csv", "--target", "outcome", "-o", "./p.csv"],
    ]) {
      expect(run(args).stderr).toContain("would be overwritten");
    }
    expect(read("p.csv")).toBe(csv(rows));
  });

  it("end quietly when the pipe closes", () => {
    write("long.csv", csv(patients(30_000)));
    const { status, stdout, stderr } = spawnSync(
      "bash",
      ["-o", "pipefail", "-c", '"$0" "$1" predict p.json long.csv | head -1', process.execPath, BIN],
      { cwd: folder, env: ENV, encoding: "utf8" },
    );
    expect([status, stdout, stderr]).toEqual([0, "prediction,p_sick,p_well\n", ""]);
  });

  it("leave a row empty where they abstain, and flag one with no evidence", () => {
    expect(json("predict", "p.json", "--set", "city=Manaus", "--abstain", "0.99")).toMatchObject({
      prediction: null,
      noEvidence: true,
    });
  });
});

describe("users' text stays text", () => {
  const name = HOSTILE[0];
  const explain = (format) => ok("explain", "h.json", "h.csv", "--row", "3", "--steps", "--format", format);
  beforeAll(() =>
    ok(
      "train",
      write("h.csv", csv(times(60, (i) => ({ [name]: HOSTILE[i % 10], "\x1b[2J": `v${i % 2}`, y: HOSTILE[i % 3] })))),
      "--target",
      "y",
      "--type",
      `${name}=categorical`,
      "-o",
      "h.json",
    ),
  );

  it("in the terminal", () => {
    expect(explain("text")).toContain(`${name} = a|b`);
    expect(explain("text") + ok("show", "h.json")).not.toContain("\x1b");
  });

  it("in Markdown", () => {
    expect(explain("markdown")).toContain(String.raw`\<script\>alert(1)\</script\> = a\|b`);
    expect(explain("markdown")).not.toMatch(/<script>|\$x_1\$/);
  });

  it("in LaTeX", () => expect(explain("latex")).toContain(String.raw`\text{\$x\_1\$}`));

  it("in HTML and the report, which loads nothing", () => {
    ok("report", "h.csv", "--target", "y", "--type", `${name}=categorical`, "--compare");
    for (const html of [explain("html"), read("report.html")]) {
      expect(html).toContain("&lt;script>alert(1)");
      expect(html).not.toMatch(/<script|<link|<img| src=|url\(/);
    }
    expect(read("report.html")).toContain("ingenuo report h.csv --target y");
  });
});

describe("exported SQL equals predict on DuckDB", () => {
  it.each(Object.keys(SQL_CASES))("%s", async (name) => {
    const { model, rows: data } = SQL_CASES[name]();
    const { columns, values } = tableOf(data, { number: "DOUBLE", string: "VARCHAR" });
    const query = await exportSql(model, { to: "duckdb" });
    const found = await duckdb(
      query,
      ["string", ...model.classes.map(() => "number")],
      `CREATE TABLE data (${columns}); INSERT INTO data VALUES ${values}`,
    );
    expect(found.map(([label]) => label)).toEqual(model.predictMany(data).map(({ label }) => label));
    expectNear(
      found.map((row) => row.slice(1)),
      posteriors(model, data),
      1e-9,
    );
  });

  it("is refused for text, and never holds a model's own SQL", async () => {
    expect(await codeOf(() => exportSql(fit([{ t: "a b c", y: "k" }], { target: "y" }), { to: "trino" }))).toBe(
      "text-not-exportable",
    );
    ok("train", "p.csv", "--target", "outcome", "--define", "older=age + 123456", "-o", "defined.json");
    expect(ok("export", "defined.json", "--to", "postgres")).not.toContain("age + 123456");
  });
});

it("ranks attributes in the report by what they do for unseen rows", () => {
  ok(
    "report",
    write("tickets.csv", csv(rows.map(({ age, outcome }, i) => ({ ticket: `t${i}`, age, outcome })))),
    "--target",
    "outcome",
    "--type",
    "ticket=categorical",
  );
  const section = read("report.html").split("What it relies on")[1];
  expect(Array.from(section.matchAll(/<bdi>(\w+)<\/bdi>/g), ([, name]) => name).slice(0, 2)).toEqual(["age", "ticket"]);
});

it("never deadlocks with DuckDB over cells that it hands back, however a stream ends", () => {
  const dated = times(
    300_000,
    (i) => `${1 + (i % 28)}/${1 + (i % 12)}/${1900 + (i % 199)},${i % 7 ? "a" : "b"}\n`,
  ).join("");
  ok("train", write("dated.csv", `day,y\n${dated.repeat(3)}`), "--target", "y", "-o", "dated.json");
  const collecting = {
    node: ["--expose-gc", "-r", write("gc.cjs", "setInterval(gc, 5).unref()")],
    timeout: 60_000,
    killSignal: "SIGKILL",
  };
  expect(run(["predict", "dated.json", "dated.csv", "-o", "dated.jsonl"], collecting).status).toBe(0);
  for (const row of ["1", "50000"])
    expect(run(["explain", "dated.json", "dated.csv", "--row", row], collecting).status).toBe(0);
});

it("reports progress through a scan", async () => {
  const shares = [];
  await predictions(path("p.json"), write("progress.csv", csv(patients(100_000))), {
    smallFile: 0,
    progress: (share) => shares.push(share),
  });
  expect(Math.max(...shares)).toBeGreaterThan(0.5);
  expect(shares.every((share) => share >= 0 && share <= 1)).toBe(true);
});

it("serves the page on loopback, and nothing else", async () => {
  const server = start(["app", "--port", "0", "--json"]);
  try {
    const { url } = JSON.parse(await new Promise((resolve) => server.stdout.once("data", resolve)));
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    ok("app", "--save-to", "site");
    expect(await (await fetch(url)).text()).toBe(readFileSync(path("site/index.html"), "utf8"));
    for (const other of ["p.csv", "..%2f..%2fpackage.json"]) expect((await fetch(url + other)).status).toBe(404);
  } finally {
    server.kill();
  }
});
