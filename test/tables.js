// For tests of reading: the made-up files on which it once went wrong, and what a reader makes of a file.
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { cellOf } from "../src/model/block.js";
import { withSource } from "../src/sources/open.js";
import { RuleMaker } from "../src/table/rules.js";
import { ROOT, times } from "./helpers.js";

export const fixture = (name) => join(ROOT, "test/fixtures/faults", name);

/** Each way of reading a text or DBF file, with the `smallFile` that chooses it. */
export const ENGINES = [
  ["the portable reader", undefined],
  ["DuckDB", 0],
];

export const day = (iso) => Date.parse(iso) / 86_400_000;

/** Every column's values, each read as what it holds, and the codes of the notes. */
export function valuesIn(file, options = {}) {
  return withSource(file, options, {}, async (source) => {
    const maker = new RuleMaker(source.preview);
    const rules = source.preview.columns.map((_, j) => {
      const { holds } = maker.profile(j);
      return maker.rule(j, holds === "number" || holds === "date" ? holds : "level");
    });
    const columns = Object.fromEntries(rules.map(({ name }) => [name, []]));
    for await (const block of source.blocks(rules))
      for (const [j, { name }] of rules.entries())
        columns[name].push(...times(block.length, (row) => cellOf(block.columns[j], row)));
    return { columns, notes: source.notes.map(({ code }) => code) };
  });
}

export const failureOf = (work) => work.then(() => undefined).catch((failure) => failure);

/** A workbook whose sheets are given as the XML inside `<worksheet>`. Style 1 is a date, and style 2 is not. */
export function workbook(sheets, { book = "", strings = "" } = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="http://example.org/${type}" Target="${target}"/>`;
  const parts = {
    "xl/workbook.xml": `<workbook><sheets>${names.map((name, i) => `<sheet name="${name}" r:id="r${i}"/>`).join("")}</sheets>${book}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, i) => link(`r${i}`, "worksheet", `/xl/s${i}.xml`)).join("")}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-416]d &quot;de&quot; mmmm"/><numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

/** Rows as XML. A cell that starts with `<c` is XML already. */
export function sheetData(rows) {
  const cell = (value) => {
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    return value === null ? "<c/>" : value.startsWith("<c") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return `<sheetData>${rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("")}</sheetData>`;
}
