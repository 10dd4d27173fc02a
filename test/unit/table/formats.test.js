import { gzipSync } from "node:zlib";
import { DateDay, Dictionary, Float32, Int32, Int64, Table, vectorFromArray } from "apache-arrow";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { train } from "../../../src/doors/node/index.js";
import { fit } from "../../../src/index.js";
import { readTable } from "../../../src/table/formats.js";
import { dbc, dbf } from "../../dbase.js";
import { codeOf, duckdb, expectNear, figures, predictions, workspace } from "../../helpers.js";
import { day, failureOf, fixture, sheetData, valuesIn, workbook } from "../../tables.js";

const { write, path } = workspace();
const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, typeof text === "string" ? strToU8(text) : text]),
    ),
  );
const parquet = async (name, query) => {
  await duckdb(`COPY (${query}) TO '${write(name, "")}' (FORMAT parquet)`);
  return path(name);
};
const TEXT = "x,y\nu,a\nv,b\n";
const COLUMNS = { x: ["u", "v"], y: ["a", "b"] };

describe("predict gives one row for each row, empty ones too", () => {
  // P(a) = 2/3, P(u | a) = 3/4 and P(u | b) = 1/3, so P(a | u) = 9/11 and P(a | v) = 3/7.
  const model = fit(
    [
      { x: "u", y: "a" },
      { x: "u", y: "a" },
      { x: "v", y: "b" },
    ],
    { target: "y", textbook: true },
  );
  const rows = [
    ["", ""],
    ["1", "u"],
    ["", ""],
    ["2", "v"],
    ["", ""],
  ];
  const objects = [{}, { id: 1, x: "u" }, { id: null, x: null }, { id: 2, x: "v" }, {}];
  const fields = [
    ["id", "C", 1],
    ["x", "C", 1],
  ];
  const text = "id,x\n,\n1,u\n\n , \n2,v\n  \n,\n";

  it.each([
    ["t.csv", () => text],
    ["t.tsv", () => "id\tx\r\n\t\r\n1\tu\r\n\r\n\t\r\n2\tv\r\n\t"],
    ["one.csv", () => 'x\n""\nu\n\n""\nv\n""\n\n'],
    ["spaces.csv", () => 'x\n""\nu\n  \n" "\nv\n""'],
    ["t.csv.gz", () => gzipSync(text)],
    ["t.zip", () => zip({ "t.csv": text })],
    ["t.xlsx", () => workbook({ S: sheetData([["id", "x"], [], rows[1], [null, null], rows[3], rows[4], [null]]) })],
    ["t.arff", () => "@relation r\n@attribute id real\n@attribute x {u,v}\n@data\n?,?\n1,u\n\n?,?\n2,v\n?,?\n"],
    ["t.dbf", () => dbf(fields, rows)],
    ["t.dbc", () => dbc(fields, rows)],
    ["t.json", () => JSON.stringify(objects)],
    ["t.jsonl", () => objects.map((row) => JSON.stringify(row)).join("\n")],
    ["t.parquet"],
  ])("%s", async (name, make) => {
    const file = make
      ? write(name, await make())
      : await parquet(name, "SELECT unnest([NULL, 'u', NULL, 'v', NULL]) AS x");
    for (const options of [{}, { smallFile: 0 }, { where: "true" }, { smallFile: 0, where: "true" }]) {
      const found = await predictions(model, file, options);
      expectNear(
        figures(found).map(([a]) => a),
        [2 / 3, 9 / 11, 2 / 3, 3 / 7, 2 / 3],
        1e-12,
      );
      expect(found.map((row) => row.noEvidence === true)).toEqual([true, false, true, false, true]);
    }
  });
});

describe("JSON", () => {
  it("keeps numbers as they are written, in kept columns, levels and labels", async () => {
    const file = fixture("ids.jsonl");
    const found = await predictions(await train(file, { target: "y" }), file, { keep: ["id", "n"] });
    expect(found.slice(0, 2)).toMatchObject([
      { id: "1234567890123456789", n: "1" },
      { id: "1234567890123456790", n: "2" },
    ]);
    const lines = '{"k":9007199254740993,"y":18446744073709551617}\n{"k":9007199254740992,"y":1}\n';
    const model = await train(write("long.jsonl", lines), {
      target: "y",
      textbook: true,
      features: { k: "categorical" },
    });
    expect([model.classes, model.describe()[0].levels]).toEqual([
      ["1", "18446744073709551617"],
      ["9007199254740992", "9007199254740993"],
    ]);
  });

  it("never doubts its numbers", async () => {
    const file = write("peso.json", '[{"x":4.135},{"x":975}]');
    for (const decimal of [undefined, ","]) expect((await valuesIn(file, { decimal })).columns.x).toEqual([4.135, 975]);
  });

  it("is read with a byte-order mark, in another encoding, and with any keys", async () => {
    expect((await valuesIn(fixture("bom.json"))).columns.x.slice(0, 2)).toEqual(["u", "v"]);
    const wide = write("wide.json", Buffer.from('\uFEFF[{"x":"ã"}]', "utf16le"));
    expect((await valuesIn(wide, { encoding: "utf-16le" })).columns).toEqual({ x: ["ã"] });
    const { columns } = await valuesIn(fixture("case.jsonl"));
    expect([columns.Name[0], columns.name[0]]).toEqual(["u", "p"]);
    expect(await valuesIn(write("keys.jsonl", '{"":7,"a/b~":1,"it\'s":2}\n{"*":3,"0":4}\n'))).toEqual({
      columns: { "a/b~": [1, null], "it's": [2, null], "*": [null, 3], 0: [null, 4] },
      notes: ["unnamed-columns"],
    });
  });

  it.each([
    '{"columns":["x","y"],"index":[0],"data":[[1,"a"]]}',
    '{"0":{"x":1,"y":"a"},"1":{"x":2,"y":"b"}}',
    '{"count":1,"results":[{"x":1,"y":"a"}]}',
    '[[1,"a"],[2,"b"]]',
    '[{"x":1,"y":"a"},null]',
    undefined,
  ])("that is not rows is refused as such: %s", async (text) => {
    const file = text ? write("other.json", text) : fixture("pandas-default.json");
    expect(await codeOf(() => train(file, { target: "y" }))).toBe("json-not-rows");
  });
});

describe("Parquet", () => {
  it("has dates in columns of nanoseconds with a zone", async () => {
    expect((await valuesIn(fixture("tz_ns.parquet"))).columns.t.slice(0, 2)).toEqual([
      day("2020-01-01"),
      day("2020-01-02"),
    ]);
  });

  it.each(["f32.csv", "f32.parquet"])("0.1 is in the bin that ends at 0.1, in %s", async (name) => {
    const model = await train(fixture(name), {
      target: "y",
      textbook: true,
      features: { x: { kind: "binned", bins: [0.1] } },
    });
    expect(model.describe()[0].counts).toEqual([
      [30, 0],
      [0, 30],
    ]);
  });

  it("has the columns of its folders, by pattern, by folder or alone", async () => {
    await parquet("data (1)/uf=S%C3%A3o/part.parquet", "SELECT 'u' AS x, {'a': 1, 'b': [2]} AS s, 'a' AS y");
    const last = await parquet(
      "data (1)/uf=__HIVE_DEFAULT_PARTITION__/part.parquet",
      "SELECT 'v' AS x, NULL AS s, 'b' AS y",
    );
    for (const data of ["data (1)/*/*.parquet", "d*a (1)/**/*.parquet", "data (1)"])
      expect((await valuesIn(path(data))).columns).toMatchObject({ ...COLUMNS, uf: ["São", null] });
    expect((await valuesIn(last)).columns.uf).toEqual([null]);
  });
});

it("a pattern's folders are taken by their names", async () => {
  write("[old] (2)!/a+b (1).csv", TEXT);
  for (const pattern of ["[old] (2)!/*.csv", "[old] (2)!/a+b (?).csv"])
    expect((await valuesIn(path(pattern))).columns).toEqual(COLUMNS);
});

describe("ARFF", () => {
  it("counts a row by its weight, dense or sparse", async () => {
    const model = await train(fixture("weight.arff"), { textbook: true });
    expect([model.toJSON().totals, model.features.map(({ name }) => name)]).toEqual([[5, 1], ["x"]]);
    const sparse =
      "@relation r\n@attribute Weight real\n@attribute y {a,b}\n@data\n{0 3, 1 b}, {0.5}\n{0 2}\n{}, {2}\n";
    expect((await train(write("s.arff", sparse), { textbook: true })).describe()).toMatchObject([
      { name: "Weight", totals: [3, 0.5] },
    ]);
  });

  it("reads dates in their declared format", async () => {
    expect((await valuesIn(fixture("datefmt2.arff"))).columns.x).toEqual([day("2020-02-01"), day("2020-04-03")]);
    const read = async (format, cell) =>
      (await valuesIn(write("d.arff", `@relation r\n@attribute x date "${format}"\n@data\n"${cell}"\n`))).columns.x[0];
    expect(await read("yyyy-MM-dd'T'HH:mm:ssZ", "2020-01-02T03:00:00-0300")).toBe(day("2020-01-02T06:00Z"));
    expect(await read("MMddyy h:mm a", "010220 6:00 PM")).toBe(day("2020-01-02T18:00Z"));
    expect(await read("EEE, d MMM yyyy", "Thu, 2 Jan 2020")).toBe(day("2020-01-02"));
    expect(await read("yyyy-MM", "2020-03")).toBe(day("2020-03-01"));
    for (const format of ["dd/MM/yyyy", "yyyy-ww"])
      expect(await codeOf(() => read(format, "2020-03"))).toBe("bad-arff");
  });
});

describe("a zip", () => {
  const both = async (bytes, options = {}) => [
    await valuesIn(write("t.zip", bytes), options).then(
      ({ columns }) => columns,
      ({ code }) => code,
    ),
    await readTable(bytes, "t.zip", options).then(
      ({ length }) => length,
      ({ code }) => code,
    ),
  ];

  it.each([
    ["a CSV", { "README.txt": "Read me", "__MACOSX/._t.csv": "\0", "data/t.csv": TEXT }],
    ["a file with no telling name", { readme: "Read me", "t.data": TEXT }],
    [
      "a workbook",
      {
        "t.xlsx": workbook({
          S: sheetData([
            ["x", "y"],
            ["u", "a"],
            ["v", "b"],
          ]),
        }),
      },
    ],
  ])("gives its one table: %s", async (_, files) => {
    expect(await both(zip(files))).toEqual([COLUMNS, 2]);
  });

  it("lists its tables, of which one can be chosen", async () => {
    const bytes = zip({ "k/train.csv": TEXT, "k/test.csv": "x\nu\n" });
    await expect(valuesIn(write("k.zip", bytes))).rejects.toThrow('several tables: "k/train.csv", "k/test.csv"');
    expect(await both(bytes, { sheet: "train.csv" })).toEqual([COLUMNS, 2]);
  });

  it("is refused if it is cut short, has no table, or is not the size that it says", async () => {
    const bytes = zip({ "t.csv": TEXT.repeat(100) });
    const saying = (size) => {
      const changed = Buffer.from(bytes);
      changed.writeUInt32LE(size, changed.lastIndexOf("PK\x01\x02") + 24);
      return changed;
    };
    const refusals = [
      [bytes.subarray(0, -30), "bad-archive"],
      [zip({ "a.pdf": "" }), "no-table"],
      [saying(12), "bad-archive"],
      [saying(5000), "bad-archive"],
    ];
    for (const [given, code] of refusals) expect(await both(given)).toEqual([code, code]);
  });
});

it.each([
  ["xls", "t.xlsx", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
  ["ods", "t.ods", zipSync({ mimetype: strToU8("application/vnd.oasis.opendocument.spreadsheet") }, { level: 0 })],
  ["spss", "t.csv", "$FL2@(#) SPSS DATA FILE"],
  ["stata", "t.dta", "<stata_dta><header>"],
  ["r", "t.rds", gzipSync("X\n\0\0\0\x03\0\x04")],
  ["r", "t.RData", gzipSync("RDX3\nX\n\0\0\0\x03")],
  ["document", "t.xls", "<html><table>"],
  ["fasttext", "t.txt", "__label__spam buy now, please\n__label__ham hello\n"],
  ["libsvm", "t", "1 3:1 10:1\n0 4:1\n"],
  ["libsvm", "sparse.svm"],
])("names the format %s, in %s", async (format, name, bytes) => {
  const file = bytes ? write(name, Buffer.from(bytes, "latin1")) : fixture(name);
  expect(await failureOf(train(file, { target: "y" }))).toMatchObject({ code: "foreign-format", details: { format } });
});

it("reads Arrow's dictionaries of dates, long whole numbers and floats as what they are", () => {
  const table = new Table({
    seen: vectorFromArray([new Date("2020-01-01"), new Date("2020-01-03")], new Dictionary(new DateDay(), new Int32())),
    key: vectorFromArray([9007199254740993n, 9007199254740992n], new Int64()),
    dose: vectorFromArray([0.1, 16777.217], new Float32()),
    y: vectorFromArray(["a", "b"]),
  });
  expect(fit(table, { target: "y", textbook: true }).describe()).toMatchObject([
    { means: [day("2020-01-01"), day("2020-01-03")] },
    { levels: ["9007199254740992", "9007199254740993"] },
    { means: [0.1, 16777.217] },
  ]);
});
