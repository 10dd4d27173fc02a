import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { train } from "../../../src/doors/node/index.js";
import { readTable } from "../../../src/table/formats.js";
import { dbc, dbf } from "../../dbase.js";
import { codeOf, csv, times, workspace } from "../../helpers.js";
import { day, ENGINES, failureOf, valuesIn } from "../../tables.js";

const { write } = workspace();
const FIELDS = [
  ["MUN", "C", 12],
  ["PESO", "N", 8],
  ["NASC", "D", 8],
  ["GEMEO", "L", 1],
  ["OBS", "M", 10],
];
const ROWS = [
  ["S\xe3o \x93Jo\x94", "4.135", "20200301", "T", "1"],
  Object.assign(["apagado", "1", "20200101", "T", ""], { deleted: true }),
  ["Recife", "975", "", "n", ""],
  ['a,"b"', "********", "19991231", "?", ""],
];
const EXPECTED = {
  columns: {
    MUN: ["São “Jo”", "Recife", 'a,"b"'],
    PESO: [4.135, 975, null],
    NASC: [day("2020-03-01"), null, day("1999-12-31")],
    GEMEO: ["TRUE", "FALSE", null],
  },
  notes: ["fields-left-out"],
};

const BIRTHS = [
  ["DTNASC", "C", 8],
  ["PESO", "C", 4],
  ["PARTO", "C", 1],
];
const births = times(100_000, (i) => [
  `${10 + (i % 19)}0${1 + (i % 9)}2020`,
  500 + ((i * i) % 4001),
  1 + (i % 3 === 0),
]);

describe.each(ENGINES)("through %s", (_, smallFile) => {
  it("honours the types of fields, and skips deleted records", async () => {
    const [plain, packed] = [dbf(FIELDS, ROWS), await dbc(FIELDS, ROWS)];
    const files = {
      "t.dbf": plain,
      "T.DBC": packed,
      "t.dbf.gz": gzipSync(plain),
      unnamed: plain,
      "misnamed.dbf": packed,
    };
    for (const [name, bytes] of Object.entries(files))
      expect(await valuesIn(write(name, bytes), { smallFile }), name).toEqual(EXPECTED);
  });

  it("decodes by the header's code page, a .cpg file, or the option", async () => {
    const read = async (name, text, language, encoding) =>
      (await valuesIn(write(name, dbf([["A", "C", 9]], [[text]], language)), { smallFile, encoding })).columns.A[0];
    write("mapped.cpg", "UTF-8\n");
    const found = [
      await read("dos.dbf", "a\x87\xc6o", 0x02),
      await read("portuguese.dbf", "a\x87\x84o", 0x24),
      await read("mapped.dbf", "a\xc3\xa7\xc3\xa3o", 0),
      await read("wrong.dbf", "a\x87\xc6o", 0x57, "cp850"),
    ];
    expect(found).toEqual(["ação", "ação", "ação", "ação"]);
  });

  it("reads FoxPro's binary fields and its NULLs", async () => {
    const fields = [
      ["N", "I", 4, 2],
      ["X", "B", 8],
      ["MONEY", "Y", 8],
      ["AT", "T", 8],
      ["_NullFlags", "0", 1],
    ];
    // −2; 1.5; 25,000 ten-thousandths; Julian day 2,440,589 and 43,200,000 ms.
    const cells = ["\xfe\xff\xff\xff", "\0\0\0\0\0\0\xf8\x3f", "\xa8\x61\0\0\0\0\0\0", "\x8d\x3d\x25\0\0\x2e\x93\x02"];
    const file = write(
      "fox.dbf",
      dbf(fields, [
        [...cells, "\0"],
        [...cells, "\x01"],
      ]),
    );
    expect((await valuesIn(file, { smallFile })).columns).toEqual({
      N: [-2, null],
      X: [1.5, 1.5],
      MONEY: [2.5, 2.5],
      AT: [1.5, 1.5],
    });
  });

  it("trains on a DBC as on its CSV, and places a broken cell", async () => {
    const options = { target: "PARTO", textbook: true, smallFile };
    const expected = await train(write("b.csv", csv([BIRTHS.map(([name]) => name), ...births])), options);
    expect((await train(write("b.dbc", await dbc(BIRTHS, births)), options)).describe()).toMatchObject(
      expected
        .describe()
        .map(({ name, totals, means }) => ({ name, totals, means: means.map((x) => expect.closeTo(x, 8)) })),
    );
    const broken = write("broken.dbf", dbf(BIRTHS, births.with(70_000, ["10012020", "3X00", 1])));
    expect(await failureOf(train(broken, options))).toMatchObject({ code: "not-a-number", details: { row: 70_001 } });
  });

  it("refuses a download that was cut short", async () => {
    const some = births.slice(0, 3000);
    const cut = (name, bytes) => codeOf(() => valuesIn(write(name, bytes.subarray(0, -200)), { smallFile }));
    expect([await cut("c.dbf", dbf(BIRTHS, some)), await cut("c.dbc", await dbc(BIRTHS, some))]).toEqual([
      "records-missing",
      "bad-dbc",
    ]);
  });
});

it("a damaged DBF or DBC is read or refused, and nothing else", async () => {
  const files = [
    ["f.dbf", dbf(FIELDS, ROWS)],
    ["f.dbc", await dbc(FIELDS, [...ROWS, ...ROWS])],
  ];
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...files),
      fc.integer({ min: 0, max: 330 }),
      fc.nat(255),
      async ([name, sound], at, byte) => {
        const bytes = Uint8Array.from(sound);
        bytes[at] = byte;
        outcomes.add(await codeOf(() => readTable(bytes, name, {})));
      },
    ),
    { numRuns: 2000 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining([undefined, "bad-dbf", "bad-dbc", "records-missing"]));
});
