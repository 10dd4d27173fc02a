/** What reading a table can say, in the command line and the page alike. */
import { type Catalogue, listed, messagesOf, type NameOption, type Place, placed, quoted } from "../problem.js";

const ARFF = {
  quote: "a quote is not closed",
  "no-data": "there is no @data line",
  declaration: "expected @attribute with a name and a type (numeric, string, date with a known format, or {levels})",
  date: "a date is not in its attribute's declared format",
  width: "the row does not have one value for each attribute",
};

type Sheets = { sheet: string; sheets: readonly string[] };

export const TABLE = {
  "empty-file": (d: Place) => `${placed(d)}the file is empty.`,
  "not-text": (d: Place, o: NameOption) =>
    `${placed(d)}this is not text. If it was saved as Unicode text, add ${o("encoding", "utf-16le")}. Otherwise export it as CSV.`,
  "wrong-encoding": (d: Place & { encoding: string }, o: NameOption) =>
    `${placed(d)}the bytes are not valid ${d.encoding}. If the file came from Excel or Windows, add ${o("encoding", "windows-1252")} (or utf-16le, for Unicode text).`,
  "option-bad-encoding": (d: { encoding: string }) =>
    `There is no encoding ${quoted(d.encoding)}. Try utf-8, windows-1252 or utf-16le.`,
  "unclosed-quote": (d: Place, o: NameOption) =>
    `${placed(d)}a quote is opened and not closed at the end of its cell. Correct it, or add ${o("quotes", false)} if quotes are ordinary characters in this file.`,
  "header-like-data": (d: Place, o: NameOption) =>
    `${placed(d)}the first row looks like data and not like column names. Add ${o("header", false)} (and ${o("columns")}) if it is data, or ${o("header", true)} if it is names.`,
  "duplicate-header": (d: Place & { column: string }, o: NameOption) =>
    `${placed(d)}two columns are named ${quoted(d.column)}. Rename one, or give new names with ${o("header", true)} ${o("columns")}.`,
  "columns-miscounted": (d: Place & { named: number; found: number }, o: NameOption) =>
    `${placed(d)}${o("columns")} has ${d.named} names, and the file has ${d.found} columns.`,
  "row-too-long": (d: Place & { width: number }, o: NameOption) =>
    `${placed(d)}the row has filled cells beyond the header's ${d.width} columns. Put quotes around a cell that holds the delimiter, or check ${o("delimiter")} and ${o("columns")}.`,
  "bad-arff": (d: Place & { problem: keyof typeof ARFF }) => `${placed(d)}this is not valid ARFF: ${ARFF[d.problem]}.`,
  "undeclared-level": (d: Place & { column: string; value: string }) =>
    `${placed(d)}${quoted(d.value)} is not among the declared levels of ${d.column}.`,
  "bad-workbook": (d: Place) =>
    `${placed(d)}this is not a readable .xlsx workbook. Save it again as .xlsx or CSV, without a password.`,
  "unknown-sheet": (d: Place & Sheets) =>
    `${placed(d)}there is no sheet ${quoted(d.sheet)}. The sheets are ${listed(d.sheets)}.`,
  "unreadable-sheet": (d: Sheets & { cause: string; about: object }, o: NameOption): string =>
    `${(TABLE as Catalogue)[d.cause](d.about as never, o)} That is in the sheet ${quoted(d.sheet)}. ${o("sheet")} chooses among ${listed(d.sheets)}.`,
  "all-skipped": (d: Place & { skip: number }, o: NameOption) =>
    `${placed(d)}nothing is left after ${o("skip", String(d.skip))}.`,
  "doubtful-header": (d: Place & { other: number }, o: NameOption) =>
    `${placed(d)}this may be a title, since line ${d.other} looks more like the header. Add ${o("skip", String(d.other - 1))} if it is, or ${o("header", true)} if it is not.`,
  "header-changes": (d: Place) =>
    `${placed(d)}the header comes again with its columns in another order, as if files had been joined. Give the files apart, by a pattern such as "*.csv".`,
  "row-too-short": (d: Place & { width: number }) =>
    `${placed(d)}the row has fewer than ${d.width} cells, and spaces do not show which is missing. Write NA in its place.`,
  "bad-frequency-table": (d: Place) =>
    `${placed(d)}a frequency table has the header attribute,value,CLASS,CLASS… and on each row an attribute, one of its values, and a count from 0 up for each class.`,
  "repeated-frequency": (d: Place & { attribute: string; value: string }) =>
    `${placed(d)}${d.attribute} = ${quoted(d.value)} is in the frequency table twice.`,
  "too-few-rows": (d: Place & { rows: number }) =>
    `${placed(d)}there are too few rows (${d.rows}) to train on some and test on others.`,

  "titles-skipped": (d: Place & { lines: number }) => `${placed(d)}lines above the header were skipped: ${d.lines}.`,
  "headers-repeated": (d: Place & { rows: number }) => `${placed(d)}rows left out for repeating the header: ${d.rows}.`,
  "foot-skipped": (d: Place & { rows: number }) =>
    `${placed(d)}rows left out as a total or notes at the foot of the table: ${d.rows}.`,
  "unnamed-columns": (d: Place & { columns: number; cells: number }) =>
    `${placed(d)}columns with no name were left out: ${d.columns}, with ${d.cells} filled cells.`,
  "short-rows": (d: Place & { rows: number }) =>
    `${placed(d)}rows with fewer cells than the header: ${d.rows}. Their last columns are taken as missing.`,
  "sheet-chosen": (d: Place & Sheets, o: NameOption) =>
    `${placed(d)}read the sheet ${quoted(d.sheet)}. ${o("sheet")} chooses among ${listed(d.sheets)}.`,
  "tested-on-sample": (d: { rows: number }) =>
    `Counts come from the whole table. The test rows are a sample of ${d.rows}, left out of the counts in turn.`,
  "gives-target-away": (d: { column: string; target: string }, o: NameOption) =>
    `${d.column} alone gives ${d.target} away. If it would not be known when predicting, leave it out with ${o("ignore")}.`,
  "rare-class-missed": (d: { label: string }, o: NameOption) =>
    `The rare class ${quoted(d.label)} is almost never predicted. ${o("balanced")} decides by probability ÷ prior, and its figures are shown too.`,
};

export const { error, note } = messagesOf(TABLE);
