import * as fc from "fast-check";
import { expect, it } from "vitest";
import { train } from "../../../src/doors/node/index.js";
import { readTable } from "../../../src/table/formats.js";
import { codeOf, predictions, workspace } from "../../helpers.js";
import { day, failureOf, fixture, sheetData, valuesIn, workbook } from "../../tables.js";

const { write } = workspace();
const saved = (rows, after = "", parts) => write("t.xlsx", workbook({ S: sheetData(rows) + after }, parts));
const merges = (...ranges) => `<mergeCells>${ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</mergeCells>`;

it.each(["date1904-true.xlsx", "chart-sheet.xlsx"])("counts the days of %s from 1904", async (name) => {
  expect(await valuesIn(fixture(name))).toEqual({
    columns: { day: [day("2021-01-01"), day("2021-01-02")], class: ["a", "b"] },
    notes: [],
  });
});

it("reads each type of cell, and strings in runs, with escapes and guides to pronunciation", async () => {
  const strings =
    '<si><r><t>R&amp;</t></r><r><t xml:space="preserve">D </t></r><r><t>a_x002D_b</t></r><rPh><t>no</t></rPh></si>';
  const row = [
    '<c t="s"><v>0</v></c>',
    '<c s="1"><v>25570.5</v></c>',
    '<c s="2"><v>2.5</v></c>',
    '<c t="b"><v>1</v></c>',
    '<c t="str"><f>A1</f><v>said</v></c>',
  ];
  expect((await valuesIn(saved([["s", "d", "n", "b", "f"], row], "", { strings }))).columns).toEqual({
    s: ["R&D a-b"],
    d: [1.5],
    n: [2.5],
    b: ["TRUE"],
    f: ["said"],
  });
});

it.each([{}, { where: "true" }, { decimal: "," }])("never doubts a stored number, with %j", async (options) => {
  const file = saved([
    ["stored", "mixed", "y"],
    [4.135, 1.234, "a"],
    [975, "3,5", "b"],
    ["NA", 2, "a"],
  ]);
  expect((await valuesIn(file, options)).columns).toMatchObject({ stored: [4.135, 975, null], mixed: [1.234, 3.5, 2] });
  const model = await train(file, { target: "y", textbook: true, ...options });
  expect((await predictions(model, file, { keep: ["stored"], ...options })).map(({ stored }) => stored)).toEqual([
    "4.135",
    "975",
    "NA",
  ]);
});

it("gives a merged cell's value to each of its rows and columns, but not a title's or a note's", async () => {
  expect((await valuesIn(fixture("merged.xlsx"))).columns.x).toEqual([
    "north",
    "north",
    "north",
    "south",
    "south",
    "south",
  ]);
  const rows = [["Report"], ["p", "q", "y"], ["u", null, "a"], [null, null, "b"], ["v", "w", "a"], ["Source: us"]];
  expect(await valuesIn(saved(rows, merges("A1:C1", "A3:B4", "A6:C6")))).toEqual({
    columns: { p: ["u", "u", "v"], q: ["u", "u", "w"], y: ["a", "b", "a"] },
    notes: ["titles-skipped", "foot-skipped"],
  });
});

it.each([
  ["err.xlsx", /line 4: cell A4, in x, has the error #DIV\/0!/, ["#DIV/0!", "#REF!"]],
  ["nocache.xlsx", /line 4: cell A4, in x, has a formula that was never computed/, ["#UNCOMPUTED"]],
])("reports the broken cell of %s", async (name, message, marks) => {
  for (const options of [{}, { where: "true" }, { features: { x: "categorical" } }])
    await expect(train(fixture(name), { target: "y", ...options })).rejects.toThrow(message);
  expect((await valuesIn(fixture(name), { naByColumn: { x: marks } })).columns.x).toEqual([1, 2, null, null, 5, 6]);
});

it("takes #N/A as missing, and formulas that were all left at 0 as not computed", async () => {
  const formula = (value) => `<c><f>B2</f><v>${value}</v></c>`;
  const book = '<calcPr fullCalcOnLoad="1"/>';
  const rows = (last) => [
    ["x", "y"],
    ['<c t="e"><v>#N/A</v></c>', "a"],
    [formula(0), "b"],
    [formula(last), "a"],
  ];
  expect((await valuesIn(saved(rows(7), "", { book }))).columns.x).toEqual([null, 0, 7]);
  expect(await failureOf(valuesIn(saved(rows(0), "", { book })))).toMatchObject({ details: { cell: "A3" } });
});

it("reads the first visible sheet, and lists the others when that will not do", async () => {
  expect((await valuesIn(fixture("hidden.xlsx"))).columns.x).not.toContain("old");
  expect((await valuesIn(fixture("hidden.xlsx"), { sheet: "old" })).columns.x).toEqual(["old", "old"]);
  const data = sheetData([
    ["x", "y"],
    ["u", "a"],
    ["v", "b"],
  ]);
  for (const cover of [
    [["Survey of 2024"], ["By Ana"]],
    [
      ["Year", 2024],
      ["Pages", 3],
    ],
  ]) {
    const file = write("cover.xlsx", workbook({ Cover: sheetData(cover), Births: data }));
    for (const options of [{ target: "y" }, { target: "y", where: "true" }])
      await expect(train(file, options)).rejects.toThrow(/`sheet`.*"Births"/);
  }
});

it("a damaged workbook is read or refused, and nothing else", async () => {
  const xml =
    sheetData([
      ["x", "y"],
      [1, "a"],
      ['<c r="A3" t="s"><v>0</v></c>', "b"],
    ]) + merges("A2:A3");
  const pieces = fc.constantFrom("", "<", '"', "9999999", "ZZZZ", "-", "&", "</row>", '<row r="0">', ".5");
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(xml.length), fc.nat(5), pieces, async (at, cut, piece) => {
      const bytes = workbook({ S: xml.slice(0, at) + piece + xml.slice(at + cut) });
      outcomes.add(await codeOf(() => readTable(bytes, "f.xlsx", {})));
    }),
    { numRuns: 1000 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining([undefined, "bad-workbook"]));
});
