// Files as DATASUS, Excel, SPSS and others wrote them.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SHARED } from "../../bench/sets.js";
import { train } from "../../src/doors/node/index.js";
import { ENGINES, failureOf, valuesIn } from "../tables.js";

const published = (name) => join(SHARED, "data/faults/published", name);
const total = (values) => values.reduce((a, b) => a + b);

describe.each(ENGINES)("through %s", (_, smallFile) => {
  it("a DBC has what the DBF that another program unpacked from it has", async () => {
    const { columns } = await valuesIn(published("sids.dbc"), { smallFile });
    expect(columns).toEqual((await valuesIn(published("sids.dbf"), { smallFile })).columns);
    // North Carolina's 100 counties had 329,962 births and 667 sudden infant deaths from 1974 to 1978.
    expect([columns.NAME.length, columns.NAME[0], total(columns.BIR74), total(columns.SID74)]).toEqual([
      100,
      "Ashe",
      329_962,
      667,
    ]);
  });

  it("TabNet's table has the 27 states, and neither its total nor its notes", async () => {
    const { columns, notes } = await valuesIn(published("tabnet.csv"), {
      smallFile,
      encoding: "windows-1252",
      zero: "-",
    });
    expect([columns["Unidade da Federação"].length, notes]).toEqual([27, ["titles-skipped", "foot-skipped"]]);
    expect(total(columns.Total)).toBeCloseTo(161_830_758_554.04, 1);
  });
});

it("a workbook with a chart for a sheet is read", async () => {
  const [sepals] = (
    await train(published("embedded-chartsheet.xlsx"), { target: "Species", textbook: true })
  ).describe();
  expect(sepals.means).toEqual([5.006, 5.936, 6.588].map((mean) => expect.closeTo(mean, 9)));
});

it.each([
  ["iris-excel-xls.xls", "xls"],
  ["date.ods", "ods"],
  ["iris.sav", "spss"],
  ["iris.dta", "stata"],
])("%s is named for what it is", async (name, format) => {
  expect(await failureOf(valuesIn(published(name)))).toMatchObject({ code: "foreign-format", details: { format } });
});
