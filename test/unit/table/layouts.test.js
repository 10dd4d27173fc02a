// Text files whose header, foot or cells once misled the reader.
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { evaluate, train } from "../../../src/doors/node/index.js";
import { LOCALE } from "../../../src/i18n/en/cli-locale.js";
import { parseDate } from "../../../src/table/dates.js";
import { codeOf, csv, predictions, times, workspace } from "../../helpers.js";
import { day, ENGINES, failureOf, fixture, valuesIn } from "../../tables.js";

const { write, json, ok } = workspace();

describe.each(ENGINES)("through %s", (_, smallFile) => {
  const read = (text, options) => valuesIn(write("t.txt", text), { smallFile, ...options });
  const kept = (name, options) => valuesIn(fixture(name), { smallFile, ...options });
  const trained = (file, options) => train(file, { target: "y", textbook: true, smallFile, ...options });
  // Past the first megabyte, which is all that is seen of a large file before DuckDB takes over.
  const many = times(70_000, (i) => (i % 2 ? "unusually long,a\n" : "variously long,b\n")).join("");

  it("leaves out pandas' index, and a row counter in any order", async () => {
    for (const name of ["shuffled-index.csv", "shuffled-index.parquet"]) {
      const { features, notes } = await trained(fixture(name), { target: "class" });
      expect([features, notes]).toMatchObject([[{ name: "noise" }], [{ code: "identifiers-left-out" }]]);
    }
    const rows = times(60, (i) => [(i * 37) % 61, 100 - i, (i * 37) % 50, 3000 + ((i * 997) % 2003), i % 7, i % 2]);
    const file = write("t.csv", csv([["shuffled", "falling", "age", "grams", "Unnamed: 0.1", "y"], ...rows]));
    expect((await trained(file)).features.map(({ name }) => name)).toEqual(["age", "grams"]);
  });

  it("asks for the decimal mark where 975 is beside 4.135, and only there", async () => {
    expect(await failureOf(kept("peso.tsv"))).toMatchObject({
      code: "doubtful-decimal",
      details: { value: "4.135", line: 2 },
    });
    expect((await kept("peso.tsv", { decimal: "," })).columns.Peso.slice(0, 2)).toEqual([4135, 975]);
    for (const other of ["1975", "0.975", "9.75", "2.078"])
      expect((await read(`x,y\n4.135,a\n${other},b\n`)).columns.x).toEqual([4.135, Number(other)]);
  });

  it("reports dashes among numbers, however many, and can take them as 0", async () => {
    const failure = await failureOf(trained(fixture("dashes.csv"), { target: "class" }));
    expect([failure.code, LOCALE.message(failure)]).toEqual([
      "not-a-number",
      expect.stringMatching(/line 2.*--na cases=-.*--zero -/),
    ]);
    expect((await kept("dashes.csv", { zero: "-" })).columns.cases.slice(0, 5)).toEqual([0, 7, 14, 21, 0]);
    const mostly = (mark) => `x,y\n${times(200, (i) => `${i % 4 ? mark : i},${i % 3}\n`).join("")}`;
    for (const mark of ["...", "ignorado"]) expect(await codeOf(() => read(mostly(mark)))).toBe("not-a-number");
  });

  it("leaves out a total and notes at the foot", async () => {
    expect(await kept("tabnet-dash.csv", { zero: "-" })).toEqual({
      columns: { Município: ["Um", "Dois", "Tres", "Quatro"], Casos: [5, 0, 7, 1], Grupo: ["a", "b", "a", "b"] },
      notes: ["titles-skipped", "foot-skipped"],
    });
    for (const foot of ["TOTAL,70000\n", "Fonte: IBGE,\n,\nDados preliminares,\n", "Total,70000\nNotes: a, b, c\n"]) {
      for (const file of [write("t.csv", `x,y\n${many}${foot}`), write("t.csv.gz", gzipSync(`x,y\n${many}${foot}`))]) {
        const model = await trained(file);
        expect([model.toJSON().totals, model.notes]).toMatchObject([[35_000, 35_000], [{ code: "foot-skipped" }]]);
      }
    }
  });

  it.each([
    "x,y\nTotal,1\nPartial,0\nTotal,1\n",
    "x,y\nShell,oil\nBP,oil\nTotal,oil\n",
    "x,y\nu,1\nTotal,1\nv,0\n",
    "x,y\nhello,\nbuy,\nNote: call me,\n",
  ])("keeps rows that only look like a foot: %j", async (text) => {
    const { columns, notes } = await read(text);
    expect([columns.x.length, notes]).toEqual([3, []]);
  });

  it("leaves out the header of a second file that was joined to the first", async () => {
    expect(await read("x,y\nu,a\nv,b\nx,y\nu,a\nv,b\n")).toEqual({
      columns: { x: ["u", "v", "u", "v"], y: ["a", "b", "a", "b"] },
      notes: ["headers-repeated"],
    });
    for (const again of ["kind,y", '\uFEFF"KIND","Y"']) {
      const file = write("t.csv", `kind,y\n${many}${again}\nunusually long,a\n`);
      const model = await trained(file);
      expect([model.toJSON().totals, model.notes]).toMatchObject([[35_001, 35_000], [{ code: "headers-repeated" }]]);
      expect((await predictions(model, file, { smallFile })).length).toBe(70_001);
    }
    expect(await failureOf(read(`kind,y\n${many}y,kind\na,u\n`))).toMatchObject({
      code: "header-changes",
      details: { line: 70_002 },
    });
  });

  it("reads what R's write.table writes, and columns lined up with spaces", async () => {
    const columns = { age: [20, 40], class: ["a", "b"] };
    expect((await kept("r-write-table.tsv")).columns).toEqual(columns);
    expect((await read('"age" "class"\n"1" 20 "a"\n"2" 40 "b"\n')).columns).toEqual(columns);
    expect((await read(" age   class \r\n  20   a\r\n\r\n  40   b ")).columns).toEqual(columns);
    for (const delimiter of [undefined, " "])
      expect((await kept("aligned.data", { header: false, delimiter })).columns).toMatchObject({
        V2: [0.49, 0.07, 0.56, 0.11],
        V4: ["cp", "im", "cp", "im"],
      });
    expect((await read("p q y\n1  a\n2 3 b\n4 5 a\n", { delimiter: " " })).columns.q).toEqual([null, 3, 5]);
    expect(await codeOf(() => read("p  q  y\n1  2  a\n2     b\n14 5  a\n", { delimiter: " " }))).toBe("row-too-short");
  });

  it.each(["full name\nAna Lima\nRui Melo\n", "age group\n20 years\n30 years\n"])(
    "keeps one column whole: %j",
    async (text) => {
      expect(Object.keys((await read(text)).columns)).toEqual([text.split("\n")[0]]);
    },
  );

  it("takes a title of one cell fewer for no header of R's", async () => {
    expect(Object.keys((await read("Patients, Recife\nid,age,y\n7,20,a\n8,30,b\n9,40,a\n")).columns)).toEqual([
      "id",
      "age",
      "y",
    ]);
  });

  it("asks about a title as wide as the table, and skips lines whatever is in them", async () => {
    expect(LOCALE.message(await failureOf(kept("wide-title.csv")))).toContain("--skip 2");
    expect((await kept("wide-title.csv", { skip: 2 })).columns.age).toEqual([20, 30, 60, 70]);
    expect((await read('"a;b;c\n\n1;2;3\nx,y\nu,a\n', { skip: 3 })).columns).toEqual({ x: ["u"], y: ["a"] });
    expect(await codeOf(() => read("x,y\nu,a\n", { skip: 5 }))).toBe("all-skipped");
  });

  it("reads a form's timestamps as dates", async () => {
    expect((await kept("forms.csv")).columns["Carimbo de data/hora"][0]).toBe(day("2025-05-10T16:10:39Z"));
  });
});

it.each([
  "2025/05/10 1:10:00 da tarde GMT-3",
  "10/05/2025 1:10 p.m. BRT",
  "10 de maio de 2025 às 16h10",
  "Sat, 10 May 2025 18:10:00 +0200",
  "Sat May 10 2025 21:40:00 GMT+0530 (India Standard Time)",
  "May 10, 2025 at 4:10\u202fPM",
])("reads the time %j", (text) => {
  expect(parseDate(text, "day-first")).toBe(day("2025-05-10T16:10Z"));
});

it("takes * in a list of columns as any characters, unless a column has that name", () => {
  write("stars.csv", "q1,Q2,a*b,axb,aq,y\n9,9,1,2,3,p\n1,2,4,5,9,q\n3,4,7,8,6,q\n");
  const names = (...flags) =>
    json("train", "stars.csv", "--target", "y", "--textbook", ...flags).features.map(
      ({ name, kind }) => `${name} ${kind[0]}`,
    );
  expect(names("--ignore", "a*")).toEqual(["q1 g", "Q2 g"]);
  expect(names("--use", "a*b,*2", "--bins", "*2=3")).toEqual(["Q2 b", "a*b g"]);
  expect(names("--use", "*q*", "--type", "q*=categorical", "--type", "q1=poisson", "--na", "q*=9")).toEqual([
    "q1 p",
    "Q2 c",
    "aq g",
  ]);
  expect(json("show", "model.json", "--use", "q*").features.map(({ name }) => name)).toEqual(["q1", "Q2"]);
  const found = JSON.parse(ok("predict", "model.json", "stars.csv", "--keep", "a*", "--json").split("\n")[0]);
  expect(Object.keys(found).slice(0, 3)).toEqual(["a*b", "axb", "aq"]);
});

it("takes full-width letters for the same value, and names near twins", async () => {
  const file = write("twins.csv", "x,y\nSão Paulo,stay\nSao Paulo,stay.\nA+,ｓｔａｙ\nA-,go\nA,stay\n");
  const model = await train(file, { target: "y", textbook: true });
  expect([model.classes, model.toJSON().totals]).toEqual([
    ["go", "stay", "stay."],
    [1, 3, 1],
  ]);
  expect(model.notes.map(({ code, details }) => [code, details.column, details.values.toSorted()])).toEqual([
    ["near-twins", "y", ["stay", "stay."]],
    ["near-twins", "x", ["Sao Paulo", "São Paulo"]],
  ]);
});

it("names the test classes that training lacks, and refuses if that is all of them", async () => {
  const judged = (test) => evaluate(fixture("dot-train.csv"), { target: "income", textbook: true, test });
  await expect(judged(fixture("dot-test.csv"))).rejects.toThrow(
    '("high.", "low.") is among those of training ("high", "low")',
  );
  const { accuracy, notes } = await judged(write("some.csv", "age,income\n26,low\n52,high.\n"));
  expect([accuracy, notes]).toMatchObject([0.5, [{ code: "classes-untrained", details: { labels: ["high."] } }]]);
});
