import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { train } from "../../../src/doors/node/index.js";
import { LOCALE } from "../../../src/i18n/en/cli-locale.js";
import { fit } from "../../../src/index.js";
import { parseDate } from "../../../src/table/dates.js";
import { parseNumber } from "../../../src/table/numbers.js";
import {
  codeOf,
  csv,
  duckdb,
  expectNear,
  figures,
  patients,
  posteriors,
  predictions,
  times,
  workspace,
} from "../../helpers.js";

const { write, path, run, json } = workspace();
const OPTIONS = { target: "outcome", textbook: true };
const rows = patients(80);
const expected = posteriors(fit(rows, OPTIONS), rows);

const dialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  comma: fc.boolean(),
  thousands: fc.boolean(),
  quoted: fc.boolean(),
  bom: fc.boolean(),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  separatorLine: fc.boolean(),
  title: fc.constantFrom([], [[]], [["Pacientes"], []], [["Relatório, 2026", "", "", "", "", ""]]),
  gaps: fc.constantFrom(undefined, [], ["", "", "", "", "", ""]),
  finalEnd: fc.boolean(),
  unnamed: fc.boolean(),
  spaces: fc.boolean(),
  decomposed: fc.boolean(),
  shouting: fc.boolean(),
  reversed: fc.boolean(),
  padded: fc.boolean(),
  missing: fc.constantFrom("", "NA", "N/A", "NaN", "null", "?"),
  dates: fc.constantFrom(
    (y, m, d) => `${y}-${m}-${d}`,
    (y, m, d) => `${d}/${m}/${y}`,
    (y, m, d) => `${+m}/${+d}/${y}`,
    (y, m, d) => `${d}${m}${y}`,
  ),
});

function saved(table, how) {
  const spelled = (cell, row) => {
    if (cell === null) return how.missing;
    if (cell instanceof Date) return how.dates(...cell.toISOString().slice(0, 10).split("-"));
    if (typeof cell === "string") return how.shouting && row % 5 === 0 ? cell.toUpperCase() : cell;
    return cell.toLocaleString(how.comma ? "pt-BR" : "en", {
      useGrouping: how.thousands,
      minimumIntegerDigits: how.padded ? 2 : 1,
    });
  };
  const names = how.reversed ? Object.keys(table[0]).reverse() : Object.keys(table[0]);
  const header = how.shouting ? names.map((name) => name.toUpperCase()) : names;
  let lines = [header, ...table.map((row, i) => names.map((name) => spelled(row[name], i)))];
  if (how.spaces) lines = lines.map((cells) => cells.map((cell) => ` ${cell} `));
  if (how.unnamed) lines = lines.map((cells, i) => [...cells, i === 3 ? "stray" : ""]);
  const line = (cells) =>
    cells.map((cell) => (how.quoted || cell.includes(how.delimiter) ? `"${cell}"` : cell)).join(how.delimiter);
  const body = lines.flatMap((cells, i) => (how.gaps && i % 7 === 1 ? [how.gaps, cells] : [cells]));
  const text = [...(how.separatorLine ? [`sep=${how.delimiter}`] : []), ...[...how.title, ...body].map(line)].join(
    how.newline,
  );
  return `${how.bom ? "\uFEFF" : ""}${text.normalize(how.decomposed ? "NFD" : "NFC")}${how.finalEnd ? how.newline : ""}`;
}

it.each([
  ["the portable reader", undefined],
  ["DuckDB", 0],
])("a table in any dialect gives the clean table's predictions, through %s", async (_, smallFile) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(1000), dialect, fc.boolean(), async (seed, how, textbook) => {
      const table = patients(50, seed).map((row, i) => ({
        born: new Date(Date.UTC(2001, 0, 1 + ((seed + i * i) % 700))),
        ...row,
      }));
      const [file, options] = [write("dialect.csv", saved(table, how)), { target: "outcome", textbook, smallFile }];
      const clean = fit(table, options);
      const model = await train(file, options);
      expect(model.classes.map((label) => label.toLowerCase())).toEqual(clean.classes);
      // Tuning stops within a tolerance, so the order of the columns shows in the later digits.
      const tolerance = textbook ? 1e-9 : 1e-4;
      // A row of empty cells teaches nothing, but gets its prediction.
      const cases = table.flatMap((row, i) => (how.gaps?.length > 0 && i % 7 === 0 ? [{}, row] : [row]));
      expectNear(figures(await predictions(model, file, options)), posteriors(clean, cases), tolerance);
      expectNear(figures(await predictions(clean, file, options)), posteriors(clean, cases), 1e-9);
    }),
    { numRuns: smallFile === 0 ? 60 : 300 },
  );
});

it("CSV, TSV, gzip, xlsx, Parquet, JSON and a glob give one model, and each predicts on the others", async () => {
  const table = rows.map((row, i) => ({
    ...row,
    insured: i % 3 === 0,
    twin: i % 4 === 0 ? 1 : 0,
    seen: `2026-0${1 + (i % 9)}-1${i % 7}`,
  }));
  const text = csv(
    table.map((row) => ({ ...row, insured: String(row.insured).toUpperCase(), twin: row.twin.toFixed(1) })),
  );
  const cells = table.map((row) => Object.values(row).with(8, new Date(row.seen)));
  const sheets = [
    { sheet: "Notas", data: [["nothing here"]] },
    { sheet: "Dados", dateFormat: "dd/mm/yyyy", data: [["Pacientes de 2026"], [], Object.keys(table[0]), ...cells] },
  ];
  await writeWorkbook(sheets).toFile(path("t.xlsx"));
  await duckdb(`COPY (FROM '${write("t.csv", text)}') TO '${path("t.parquet")}'`);
  write("parts/a.csv", csv(table.slice(0, 30)));
  write("parts/b.csv", csv(table.slice(30), { delimiter: ";", columns: Object.keys(table[0]).reverse() }));
  const files = [
    ...["t.csv", "t.xlsx", "t.parquet", "parts/*.csv"].map(path),
    write("t.tsv", csv(table, { delimiter: "\t" })),
    write("t.csv.gz", gzipSync(text)),
    write("t.json", JSON.stringify(table, null, 2)),
    write("t.jsonl", table.map((row) => JSON.stringify(row)).join("\n")),
  ];
  for (const textbook of [true, false]) {
    const wanted = posteriors(fit(table, { target: "outcome", textbook }), table);
    for (const [i, file] of files.entries()) {
      const model = await train(file, { target: "outcome", textbook, sheet: "dados" });
      for (const other of [files[(i + 1) % files.length], files[(i + 2) % files.length]])
        expectNear(figures(await predictions(model, other, { sheet: "2" })), wanted, 1e-9);
    }
  }
});

it("judges a large Parquet file's columns from all through it, and counts every row", async () => {
  const late = "CASE WHEN i >= 900000 THEN (i * 7 % 1000) / 8 END";
  await duckdb(
    `COPY (SELECT ${late} AS x, 'k' || (i // 600000) AS y FROM range(1200000) AS t(i)) TO '${path("large.parquet")}'`,
  );
  const [described] = (await train(path("large.parquet"), { target: "y", textbook: true })).describe();
  expect(described).toMatchObject({ kind: "gaussian", totals: [0, 300_000] });
  expectNear(described.means[1], 499.5 / 8, 1e-9);
  const [binned] = (await train(path("large.parquet"), { target: "y", textbook: true, bins: "width:2" })).describe();
  expect(binned.counts).toEqual([
    [0, 150_000],
    [0, 150_000],
  ]);
});

it("reads standard input, and a name with spaces, quotes and brackets", async () => {
  expect(JSON.parse(run(["train", "-", "--target", "outcome", "--json"], { input: csv(rows) }).stdout).rows).toBe(80);
  write("it's a x.csv", "other,outcome\n1,2\n");
  const file = write("it's a [x].csv", csv(rows));
  for (const smallFile of [undefined, 0])
    expectNear(
      figures(await predictions(await train(file, { ...OPTIONS, smallFile }), file, { smallFile })),
      expected,
      1e-9,
    );
});

it("says that an empty JSON file is empty", async () => {
  for (const text of ["", "[]\n"])
    expect(await codeOf(() => train(write("none.json", text), OPTIONS))).toBe("empty-file");
});

it("reads ARFF with its declared types and levels, dense and sparse", async () => {
  const arff =
    "% weather\n@RELATION w\n@attribute 'sky now' {sun, 'light rain', snow}\n@attribute code {1,2}\n@attribute heat real\n@attribute play {yes,no}\n@data\nsun,1,30,yes\n'light rain',2,?,no % wet\n{1 2, 2 28.5}\n";
  const described = (await train(write("w.arff", arff), { textbook: true })).describe();
  expect(described[0]).toMatchObject({
    name: "sky now",
    levels: ["light rain", "snow", "sun"],
    counts: [
      [1, 0],
      [0, 0],
      [0, 2],
    ],
  });
  expect(described.slice(1)).toMatchObject([
    { kind: "categorical" },
    { kind: "gaussian", totals: [0, 2], means: [29.25, 29.25] },
  ]);
  expect(await codeOf(() => train(write("bad.arff", `${arff}fog,1,1,no`)))).toBe("undeclared-level");
});

it("reads numbers and dates as people write them", () => {
  const numbers = [
    ["1.234,5", ","],
    ["1 234,5", ","],
    ["R$ -1.234,50", ","],
    ["1,234.5", "."],
    ["12,5%", ","],
    ["−06", "."],
    ["1,5e3", ","],
    ["1,23.4", "."],
    ["0x10", "."],
    ["Infinity", "."],
  ];
  expect(numbers.map(([text, mark]) => parseNumber(text, mark))).toEqual([
    1234.5,
    1234.5,
    -1234.5,
    1234.5,
    0.125,
    -6,
    1500,
    NaN,
    NaN,
    NaN,
  ]);
  const dates = [
    "1970-02-03",
    "3/2/1970",
    "03.02.70",
    "3-fev-1970",
    "3 de fevereiro de 1970",
    "February 3, 1970",
    "3021970",
    "1970-02-03T03:00:00+03:00",
    "2/2/1970 12:00 PM",
    "31/02/1970",
  ];
  expect(dates.map((text) => parseDate(text, "day-first"))).toEqual([33, 33, 33, 33, 33, 33, 33, 33, 32.5, NaN]);
});

describe.each([
  ["the portable reader", undefined],
  ["DuckDB", 0],
])("through %s", (_, smallFile) => {
  const attempt = (text, options) =>
    train(write("t.csv", text), { target: "y", textbook: true, smallFile, ...options });
  const numbered = (count) => times(count, (i) => `${(i * 7) % 100}.5,${i % 2 ? "a" : "b"}\n`).join("");

  it.each([
    ["doubtful-decimal", 'x,y\n"1,234",a\n"2,500",b\n', /"1,234" in x.*--decimal/, { decimal: "," }],
    ["doubtful-date", "x,y\n01/02/2020,a\n03/04/2020,b\n", /--dates day-first/, { dates: "day-first" }],
    ["doubtful-case", "x,y\nmW,a\nMW,b\n", /"MW", "mW" in x.*--case merge/, { case: "keep" }],
    ["duplicate-header", "x,x,y\n1,2,a\n", /line 1: two columns/, { header: true, columns: ["p", "q", "y"] }],
    ["header-like-data", "\n5.1,a\n4.9,a\n6.2,b\n", /line 2: .*--no-header/, { header: false, columns: ["x", "y"] }],
    ["row-too-long", 'x,y\n"two\nlines",a\nu,b\nu,v,b\nu,a\n', /line 5: .*beyond/, undefined],
    ["unclosed-quote", 'x,y\nu,a\n"v,b\nw,a\n', /line 3: .*--no-quotes/, { quotes: false }],
    [
      "not-a-number",
      `x,y\n${numbered(30_000)}3.1OO,a\n${numbered(20)}`,
      /t.csv, line 30002: "3.1OO".*--na x=3.1OO/,
      { naByColumn: { x: ["3.1OO"] } },
    ],
    ["not-a-number", "x,y\n1.5,a\n2,b\n#DIV/0!,a\n7,b\n9,a\n", /line 4: "#DIV/, { na: ["#DIV/0!"] }],
    ["no-rows", "x,y\n", /no row with a label in y/, undefined],
    [
      "wrong-encoding",
      Buffer.from("x,y\n\x93S\xe3o\x94,a\n", "latin1"),
      /--encoding windows-1252/,
      { encoding: "windows-1252" },
    ],
    ["empty-file", "\n\n", /is empty/, undefined],
  ])("%s is named, with its place and its way out", async (code, text, message, remedy) => {
    const failure = await attempt(text).catch((thrown) => thrown);
    expect([failure.code, LOCALE.message(failure)]).toEqual([code, expect.stringMatching(message)]);
    expect(failure.message).not.toMatch(/--[a-z]/);
    if (remedy) expect((await attempt(text, remedy)).features.length).toBeGreaterThan(0);
  });

  it("tells apart long levels that differ only at every eighth byte", async () => {
    const letters = [..."abcdefghijklmnopqrstuvwxyz0123456789"];
    const levels = letters.flatMap((first) => letters.map((second) => `station${first} sensor${second}`));
    const model = await attempt(`x,y\n${levels.map((level) => `${level},a\n${level},b\n`).join("")}`, {
      features: { x: "categorical" },
    });
    expect(model.describe()[0].counts).toEqual(levels.map(() => [1, 1]));
  });

  it("reads odd numbers that come only after many plain ones", async () => {
    const plain = numbered(30_000);
    const [odd, clean] = [
      await attempt(`x,y\n${plain}NA,a\n1_000,b\n50%,a\n`),
      await attempt(`x,y\n${plain},a\n1000,b\n0.5,a\n`),
    ];
    expectNear(odd.describe()[0].means, clean.describe()[0].means, 1e-9);
    await expect(attempt(`x,y\n${plain}inf,a\n`)).rejects.toThrow(/line 30002: "inf"/);
  });

  it.each([
    ["\n", "\r\n"],
    ["\r\n", "\n"],
  ])("loses no row when line ends change from %j to %j", async (first, then) => {
    const text = `x,y\n${numbered(40)}`.replaceAll("\n", first) + numbered(60).replaceAll("\n", then);
    expect((await attempt(text)).describe()[0].totals).toEqual([50, 50]);
  });

  it("decodes windows-1252 whole", async () => {
    expect(
      (await attempt(Buffer.from("x,y\n\x93S\xe3o\x94\x80,a\n", "latin1"), { encoding: "windows-1252" })).describe()[0]
        .levels,
    ).toEqual(["“São”€"]);
  });

  it("merges letter case into the most frequent spelling, and keeps None", async () => {
    const model = await attempt(
      "x,y\nRio de Janeiro,Sim\nRIO\u00a0DE JANEIRO,SIM\nRio de Janeiro,Sim\nNone,não\nnenhum,não\nNA,\n",
    );
    expect([model.classes, model.describe()[0].levels]).toEqual([
      ["Sim", "não"],
      ["None", "Rio de Janeiro", "nenhum"],
    ]);
    expect(model.notes).toMatchObject([{ code: "unlabelled-rows", details: { rows: 1 } }]);
  });

  it("replaces the marks of missing values, also for one column", async () => {
    const model = await attempt("land,code,y\nNA,09,a\nBR,1,b\n-,NA,a\nBR,2,b\n", {
      naByColumn: { land: ["-"], code: ["9"] },
    });
    expect(model.describe()).toMatchObject([{ levels: ["BR", "NA"] }, { totals: [0, 2] }]);
    expect(model.predict({ code: 9 }).noEvidence).toBe(true);
  });

  it("leaves out counters, identifiers and unnamed columns, but not measurements", async () => {
    const text = csv([
      ["n", "key", "dose", "", "y"],
      ...times(60, (i) => [3 * i, `k${i}x`, i / 4, i < 2 ? "note" : "", i % 2]),
    ]);
    const model = await attempt(text);
    expect(model.features.map(({ name }) => name)).toEqual(["dose"]);
    expect(model.notes.map(({ details }) => details.cells ?? details.columns)).toEqual([2, ["n", "key"]]);
    expect((await attempt(text, { use: ["n"] })).features).toEqual([{ name: "n", kind: "gaussian" }]);
  });

  it("filters and defines on cleaned, typed values, and leaves the target's sources out", async () => {
    const text =
      "peso;uf;dia;x\n2.400,5;SE;13/01/2020;u\n3.100;se ;14/01/2020;v\n9999;SE;15/01/2020;v\n2.000;BA;16/01/2020;u\n1.900;SE;01/02/2020;u\n";
    const options = {
      define: { y: "PESO < 2500", kg: "peso / 1000" },
      where: "upper(uf) = 'SE' AND dia < DATE '2020-02-01' -- January",
      naByColumn: { peso: ["9999"] },
      ignore: ["uf"],
    };
    const model = await attempt(text, options);
    expect([model.toJSON().totals, model.features.map(({ name }) => name)]).toEqual([
      [1, 1],
      ["dia", "x"],
    ]);
    const derived = await attempt("a,y\n2,p\n3,q\n", { define: { b: "a * 2" } });
    await expect(predictions(derived, path("t.csv"))).rejects.toThrow('`define: { "b": "a * 2" }`');
  });

  it("predicts one row for each row, in order, past a short row and line breaks in quotes", async () => {
    const text = `id,x,y\n${times(150_000, (i) => (i === 120_000 ? `${i},u\n` : i === 140_000 ? `${i},"v\n",b\n` : `${i},${i % 2 ? "u,a" : "v,b"}\n`)).join("")}`;
    const found = await predictions(await attempt(text), path("t.csv"), { smallFile, keep: ["id"] });
    expect(found.length).toBe(150_000);
    expect(
      found.findIndex(
        ({ id, prediction }, i) => id !== String(i) || prediction !== (i % 2 || i === 120_000 ? "a" : "b"),
      ),
    ).toBe(-1);
  });
});

it("prints the kinds that it inferred, and takes --type, --use and --ignore", () => {
  write("p.csv", csv(rows));
  const kinds = (...flags) =>
    json("train", "p.csv", "--target", "outcome", "--textbook", ...flags).features.map(
      ({ name, kind }) => `${name} ${kind}`,
    );
  expect(kinds("--ignore", "age,CITY", "--type", "visits=poisson")).toEqual([
    "weight gaussian",
    "smoker categorical",
    "visits poisson",
  ]);
  expect(kinds("--use", "age,weight", "--bins", "width:3")).toEqual(["age binned", "weight binned"]);
});
