/** What honest tests, checks of data quality and a report's labels can say. */
import { listed, messagesOf, type NameOption, type Place, placed, quoted } from "../problem.js";

type None = Record<string, never>;
type Column = { column: string };
/** Some of a column's values, in so many rows. `where` is SQL that leaves them out, if they are too many to list. */
export type Strays = Column & { values: readonly string[]; rows: number; where?: string };

export function leavingOut({ column, values, where }: Omit<Strays, "rows">, o: NameOption): string {
  return where ? o("where", where) : values.map((value) => o("naByColumn", value, [column])).join(" ");
}

export function keepingFirst(sql: string, name: string, o: NameOption): string {
  return `${o("define", sql, [name])} ${o("where", `${name} = 1`)} ${o("ignore", name)}`;
}

const rows = (count: number): string => `${count} ${count === 1 ? "row" : "rows"}`;
const remedy = (d: Strays, o: NameOption): string =>
  `${d.where ? "leave those rows out" : "treat that as missing"} with ${leavingOut(d, o)}`;

export const ANALYSIS = {
  "no-class-shared": (d: Place & { labels: readonly string[]; classes: readonly string[] }) =>
    `${placed(d)}none of the test rows' classes (${listed(d.labels)}) is among those of training (${listed(d.classes)}). Spell them alike.`,
  "classes-untrained": (d: { labels: readonly string[] }) =>
    `The test rows have classes that training lacks, which are never predicted: ${listed(d.labels)}.`,
  "test-is-training": (d: Place, o: NameOption) =>
    `${placed(d)}the model is trained on these very rows, so testing on them would flatter it. To test on a part of one table, choose that part with ${o("testWhere")}. ${o("where")} applies to both tables.`,
  "tested-on-training": (_: None) =>
    "These are the very rows that the model was trained on, so the figures flatter it.",
  "test-where-empty": (d: Place, o: NameOption) =>
    `${placed(d)}${o("testWhere")} must hold for some labelled rows, to test on, and not for others, to train on. One of the two parts is empty.`,
  "option-strict-needs-test": (_: None, o: NameOption) =>
    `${o("strict")} compares test rows with training rows, so it needs ${o("test")}, ${o("testWhere")} or ${o("model")}.`,
  "option-test-where-function": (_: None, o: NameOption) =>
    `For rows in memory, ${o("testWhere")} is a function of a row. SQL is for files, in ingenuo/node.`,
  "one-group": (d: Place & Column) =>
    `${placed(d)}${d.column} needs at least two different values, to train on some and test on others.`,
  "not-a-time": (d: Place & Column, o: NameOption) =>
    `${placed(d)}${o("byTime")} needs dates or numbers, and ${d.column} has neither. Compute such a column with ${o("define")}.`,
  "rows-untimed": (d: Column & { rows: number }) => `Rows left out for having no ${d.column}: ${d.rows}.`,
  "classes-in-one-fold": (d: { labels: readonly string[] }) =>
    `These classes were tested on a model that had learned none of their rows, and could not predict them: ${listed(d.labels)}. Copies of a row stay in one fold.`,
  "split-on-sample": (d: { rows: number }) =>
    `The rows stay in the cluster, so these folds were both trained and tested on a sample of ${d.rows}.`,
  "positive-is-negative": (d: { label: string; other: string }, o: NameOption) =>
    `Sensitivity is about ${quoted(d.label)}, the rarer class. To make it about ${quoted(d.other)}, add ${o("positive", d.other)}`,

  "bad-labels": (d: Place) =>
    `${placed(d)}a table of labels has the header column,value,label. A row with no value names the column itself.`,
  "labels-not-utf-8": (d: Place) => `${placed(d)}a table of labels must be UTF-8. Save it as "CSV UTF-8", or as .xlsx.`,
  "labels-collide": (d: Column & { label: string }) =>
    `Two classes of ${d.column} have the label ${quoted(d.label)}. Give each its own.`,
  "labels-unused": (d: { columns: readonly string[] }) =>
    `The labels name columns that the data does not have: ${listed(d.columns)}.`,

  "likely-unknown": (d: Strays & { marks: readonly string[] }, o: NameOption) =>
    `${d.column}: ${d.values.join(", ")} (${rows(d.rows)}) looks like a code for "unknown". If so, treat it as missing with ${leavingOut({ ...d, values: [...d.values, ...d.marks] }, o)}`,
  "far-outliers": (d: Strays & { low: string; high: string }, o: NameOption) =>
    `${d.column}: ${d.values.join(", ")}${d.where ? ", …" : ""} (${rows(d.rows)}) is far from the rest, which run from ${d.low} to ${d.high}. If it is impossible, ${remedy(d, o)}`,
  "few-negatives": (d: Strays, o: NameOption) =>
    `${d.column} is below zero in ${rows(d.rows)}, down to ${d.values[0]}. If that is impossible, ${remedy(d, o)}`,
  "twin-levels": (d: Column & { pairs: readonly (readonly string[])[]; sql: string }, o: NameOption) =>
    `${d.column}: ${d.pairs.map((pair) => pair.map(quoted).join(" and ")).join("; ")} may be one value written in two ways. If so, join them, in training and in predicting, with ${o("define", d.sql, [d.column])}`,
  "repeated-rows": (d: { rows: number; of: number; name: string; sql?: string }, o: NameOption) =>
    `Of ${rows(d.of)}, ${d.rows} ${d.rows === 1 ? "repeats" : "repeat"} an earlier one in every column. Copies are kept in one fold, but each is counted.${d.sql ? ` If they were entered twice, keep one of each with ${keepingFirst(d.sql, d.name, o)}` : ""}`,
  "digit-codes": (d: { columns: readonly string[] }, o: NameOption) =>
    `These are read as amounts, but look like codes: ${listed(d.columns, 20)}. If they are, add ${o("features", "categorical", d.columns.slice(0, 20))}`,
};

export const { error, note } = messagesOf(ANALYSIS);
