/** What the library can say. Codes that start with `option-` are mistakes in usage rather than in data. */
import { listed, messagesOf, type NameOption, type Place, placed, quoted } from "../problem.js";

type Column = { column: string };
type Columns = { columns: readonly string[] };
type Cell = Place & Column & { value: string };
type None = Record<string, never>;

const LIMITS = {
  columns: "columns",
  classes: "classes",
  levels: "levels in a column",
  tableCells: "cells in one table",
  bins: "bins",
  vocabulary: "terms in a vocabulary",
  cellCharacters: "characters in a cell",
  modelBytes: "bytes in a model file",
  jsonDepth: "levels of nesting in JSON",
  mimeDepth: "levels of nesting in a message",
  messageBytes: "bytes in a message",
  workbookBytes: "bytes in an unpacked workbook, zip or ARFF file",
};

export type Limit = keyof typeof LIMITS;

export const MODEL = {
  "past-limit": (d: { limit: Limit; most: number; subject: string }) =>
    `${d.subject && `${d.subject}: `}past the limit of ${d.most.toLocaleString("en")} ${LIMITS[d.limit]}.`,
  "unknown-column": (d: Place & Column & { nearest?: string; sheets?: readonly string[] }, o: NameOption) =>
    `${placed(d)}there is no column ${quoted(d.column)}.${d.nearest ? ` The nearest is ${quoted(d.nearest)}.` : ""}${d.sheets ? ` ${o("sheet")} chooses another sheet: ${listed(d.sheets)}.` : ""}`,
  "unknown-class": (d: { label: string; classes: readonly string[] }) =>
    `There is no class ${quoted(d.label)}. The classes are ${listed(d.classes)}.`,
  "not-a-number": (d: Cell, o: NameOption) =>
    `${placed(d)}${quoted(d.value)} is not a number, but ${d.column} is numeric. Correct the cell, treat it as missing with ${o("naByColumn", d.value.slice(0, 60), [d.column])}, ${/^[-–—]+$/.test(d.value) ? `or, if it means zero as in TabNet, add ${o("zero", d.value)}` : /^-?[.,]*\d[\d.,]*$/.test(d.value) ? `or state the mark with ${o("decimal")}` : `or train with ${o("features", "categorical", [d.column])}`}.`,
  "not-a-date": (d: Cell, o: NameOption) =>
    `${placed(d)}${quoted(d.value)} is not a date like the rest of ${d.column}. Correct the cell, or treat it as missing with ${o("naByColumn", d.value.slice(0, 60), [d.column])}.`,
  "not-a-value": (d: Column) => `${d.column} takes strings, numbers or booleans, and was given an object.`,
  "not-a-count": (d: Column & { value: number }) =>
    `${d.column} is Poisson, and ${d.value} is not a whole number from 0 up.`,
  "doubtful-decimal": (d: Cell, o: NameOption) =>
    `${placed(d)}nothing shows whether ${quoted(d.value)} in ${d.column} has decimals or thousands. Add ${o("decimal", ",")} or ${o("decimal", ".")} to say which mark is the decimal.`,
  "define-needed": (d: Place & { column: string; sql: string }, o: NameOption) =>
    `${placed(d)}the model needs ${d.column}, which was computed in training. Add ${o("define", d.sql, [d.column])}`,
  "doubtful-case": (d: Place & { column: string; values: readonly string[] }, o: NameOption) =>
    `${placed(d)}${listed(d.values)} in ${d.column} differ only in letter case. Add ${o("case", "merge")} if they are one value, or ${o("case", "keep")} if they are not.`,
  "broken-cell": (d: Place & { column: string; cell: string; value: string }, o: NameOption) =>
    `${placed(d)}cell ${d.cell}, in ${d.column}, has ${d.value === "#UNCOMPUTED" ? "a formula that was never computed. Recalculate and save the workbook in a spreadsheet" : `the error ${d.value}. Correct it`}, or treat such cells as missing with ${o("naByColumn", d.value, [d.column])}.`,
  "doubtful-date": (d: Cell, o: NameOption) =>
    `${placed(d)}nothing shows whether ${quoted(d.value)} in ${d.column} starts with the day or the month. Add ${o("dates", "day-first")} or ${o("dates", "month-first")}.`,
  "bad-data": (_: None) =>
    "Data must be an array of row objects, an object of equally long columns, or an Arrow table.",
  "row-needed": (d: Columns) =>
    `Only a model whose one feature is text takes a string. This one takes an object with ${listed(d.columns)}.`,
  "no-feature-given": (d: Columns & { given: readonly string[] }) =>
    `Nothing was learned: the model reads ${listed(d.columns)}, and was given ${listed(d.given) || "no cell"}.`,
  "bad-vector": (d: Column & { size: number }) =>
    `${d.column} takes ${d.size} counts, none negative, as an array or as { indices, values }.`,
  "bad-weight": (d: Column & { value: number }) =>
    `${d.column && `${d.column}: `}a weight or count must be a positive number, and one is ${Number.isNaN(d.value) ? "missing" : d.value}.`,
  "numbers-too-large": (d: Column) => `The numbers in ${d.column} are too large to square. Rescale them, or use bins.`,
  "numeric-target": (d: Place & Column & { distinct: number }, o: NameOption) =>
    `${placed(d)}the target ${d.column} has at least ${d.distinct} different numbers, so it is a quantity and not a class. Make classes from it, as in ${o("define", `"${d.column}" > 100`, ["high"])} ${o("target", "high")}.`,
  "no-features": (d: Place & { leftOut: readonly string[] }, o: NameOption) =>
    `${placed(d)}no column is left to predict from.${d.leftOut.length > 0 ? ` Left out: ${listed(d.leftOut)}; ${o("use")} brings a column back.` : ""}`,
  "no-rows": (d: Place & Column) => `${placed(d)}there is no row with a label in ${d.column}.`,
  "nothing-learned": (_: None) => "The model has learned nothing yet.",
  "nothing-to-tune": (d: { classes: readonly string[] }) =>
    `Tuning needs rows of the classes that the model has learned (${listed(d.classes) || "none yet"}).`,
  "never-learned": (d: { label?: string; column?: string }) =>
    `Cannot unlearn what was not learned: a count of ${d.column ?? `the class ${quoted(d.label ?? "")}`} would go below zero. Nothing was changed.`,
  "unlike-models": (d: Column, o: NameOption) =>
    `The models differ in the column ${quoted(d.column)}. To merge, they need the same columns, kinds and cut points: train each part with ${o("like")}.`,
  "impossible-row": (d: Place) =>
    `${placed(d)}every class has probability 0 for this row. Where zero counts are the cause, a Laplace estimator above 0 avoids it.`,
  "prior-lacks-class": (d: { label: string }) => `The prior gives no share to the class ${quoted(d.label)}.`,
  "complement-mixed": (d: Column) =>
    `${d.column} is a complement feature, whose scores are not likelihoods, so it cannot be mixed with other kinds.`,
  "complement-unsmoothed": (_: None) => "A complement model needs a Laplace estimator above 0.",
  "tuning-unsmoothed": (_: None) => "Only a model with a Laplace estimator above 0 can be tuned.",
  "sensitivity-unknown": (_: None, o: NameOption) =>
    `Only a tuned model with the empirical prior knows its thresholds. Find one with evaluate ${o("sensitivity")}, and give it as ${o("threshold")}.`,
  "not-one-word": (d: { word: string }) => `${quoted(d.word)} is in the list of words, but is not exactly one word.`,
  "stemmer-needed": (d: { name: string }) =>
    `The model needs the stemmer ${quoted(d.name)}: pass it to loadModel in \`stemmers\`.`,
  "tokeniser-needed": (d: { name: string }) =>
    `The model needs the custom tokeniser ${quoted(d.name)}: pass it to loadModel in \`tokenisers\`.`,
  "not-a-model": (d: Place) => `${placed(d)}this is not an ingenuo model.`,
  "model-truncated": (d: Place) =>
    `${placed(d)}the model is cut short or is not valid JSON. Restore it or train it again.`,
  "model-too-new": (d: Place & { version: number; known: number }) =>
    `${placed(d)}the model has format version ${d.version}, and this ingenuo reads up to ${d.known}. Upgrade ingenuo.`,
  "model-damaged": (d: Place & { part: string }) =>
    `${placed(d)}the model is damaged at ${quoted(d.part)}. Restore it or train it again.`,
  "model-edited": (d: Place) =>
    `${placed(d)}the model was edited after it was saved: its checksum does not match. Restore it or train it again.`,

  "option-not-a-choice": (d: { option: string; value: string; choices: readonly string[] }, o: NameOption) =>
    `${o(d.option)} cannot be ${quoted(d.value)}. Choose from ${d.choices.join(", ")}.`,
  "option-out-of-range": (
    d: { option: string; value: string; low: number; high: number; whole: boolean },
    o: NameOption,
  ) => `${o(d.option)} must be a ${d.whole ? "whole " : ""}number from ${d.low} to ${d.high}, not ${quoted(d.value)}.`,
  "option-familiarity-unknown": (_: None, o: NameOption) =>
    `${o("familiar")} needs a tuned model with a column of text. One from ingenuo 0.1 must be tuned again.`,
  "option-conflict": (d: { options: readonly string[] }, o: NameOption) =>
    `These options cannot be used together: ${d.options.map((name) => o(name)).join(", ")}.`,
  "option-prior-sum": (d: { total: number }) => `The prior's shares add up to ${d.total}, and must add up to 1.`,
  "option-bad-edges": (d: Column & { most: number }) =>
    `The cut points of ${d.column} must be increasing numbers, fewer than ${d.most}.`,
  "option-bad-bins": (d: { value: string }) =>
    `Bins are cut points (18,40,65), width:K, quantile:K or mdl, not ${quoted(d.value)}.`,
  "option-edges-needed": (d: Column) =>
    `With no data to choose from, ${d.column} needs its cut points: binned([18, 40, 65]).`,
  "option-target-needed": (d: Columns, o: NameOption) =>
    `Name the column of classes with ${o("target")}. The columns are ${listed(d.columns, 30)}.`,
  "option-positive-needed": (d: { classes: readonly string[] }, o: NameOption) =>
    `Name one of ${listed(d.classes)} with ${o("positive")}.`,

  "identifiers-left-out": (d: Columns, o: NameOption) =>
    `Left out as a row counter or identifier: ${listed(d.columns)}. ${o("use")} or ${o("features")} brings one back.`,
  "empty-left-out": (d: Columns) => `Left out for having no values: ${listed(d.columns)}.`,
  "sources-left-out": (d: Columns & { target: string }) =>
    `Left out because they give ${d.target} away: ${listed(d.columns)}.`,
  "maybe-codes": (d: Columns, o: NameOption) =>
    `These have only a few whole numbers, and are taken as Gaussian: ${listed(d.columns)}. If they are codes, add ${o("features", "categorical", d.columns.slice(0, 20))}`,
  "unlabelled-rows": (d: { rows: number }) => `Rows skipped for having no label: ${d.rows}.`,
  "new-class": (d: { label: string; nearest: string }) =>
    `${quoted(d.label)} is a new class. If that is a slip, the nearest is ${quoted(d.nearest)}, and unlearn takes it back.`,
  "one-class": (d: { label: string }) =>
    `Every row has the class ${quoted(d.label)}, so the model can predict nothing else.`,
  "sampling-weights": (d: Column, o: NameOption) =>
    `${d.column} is taken as a sampling weight, whose scale does not matter. If it counts real rows, add ${o("weightsAre", "counts")}.`,
  "near-twins": (d: { column: string; values: readonly string[] }) =>
    `${listed(d.values)} in ${d.column} differ only in punctuation, spaces or accents, and are kept apart. If they are one, correct the file.`,
  "rows-streamed": (d: { columns: readonly string[] }) =>
    `The tokeniser cannot be written exactly in SQL, so the rows are streamed from the cluster for ${listed(d.columns)}.`,
  "nothing-predicts": (_: None, o: NameOption) =>
    `On rows that were held out, the columns did no better than guessing, so the model stays near the prior. More rows may help; ${o("textbook", true)} gives plain Naive Bayes.`,
  "joint-terms-dropped": (_: None, o: NameOption) =>
    `The models have different joint terms, so the merged one has none, and weighs one attribute at a time. To keep them, train each part with ${o("like")}.`,
  "uneven-totals": (d: Columns) =>
    `The counts of ${listed(d.columns)} add up to fewer rows than those of other attributes. The rest are taken as missing values.`,
  "vocabulary-pruned": (d: Column & { terms: number }, o: NameOption) =>
    `The vocabulary of ${d.column} reached its cap, and ${d.terms} rare terms were dropped. ${o("maxTerms")} raises the cap.`,
};

export const { error, note } = messagesOf(MODEL);
