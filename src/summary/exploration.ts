/** An exploration, for people. */
import { type Document, heading, type Part, paragraph, table } from "../document/document.js";
import type { ColumnSummary, Exploration } from "../evaluate/explore.js";
import { shellWord } from "../i18n/problem.js";
import type { Words } from "../i18n/words.js";
import { formatDate } from "../table/dates.js";

/** Every column is ranked, and this many are shown in detail. */
export const DETAILED_COLUMNS = 24;

export function valueWriter({ kind }: ColumnSummary, words: Words): (value: number) => string {
  return (value) => (kind === "date" ? formatDate(value).slice(0, 10) : words.number(value, 6));
}

export function classTable({ classes, totals, rows }: Exploration, words: Words): Part {
  const { summary } = words;
  return table(
    [summary.class, summary.rows, summary.share],
    classes.map((label, c) => [label, words.number(totals[c], 12), words.percent(totals[c] / rows)]),
  );
}

export function wordsTable(
  { words: byClass = [] }: ColumnSummary,
  classes: readonly string[],
  { summary }: Words,
): Part {
  return table(
    [summary.class, summary.tellingWords],
    byClass.map((terms, c) => [classes[c], terms.map(({ term }) => term).join(", ")]),
    2,
  );
}

export function dependentParts({ dependent }: Exploration, words: Words): Part[] {
  const rows = dependent.map(({ columns, share }) => [...columns, words.percent(share)]);
  return rows.length > 0
    ? [
        heading(words.summary.dependentTitle),
        paragraph(words.summary.dependentIntro),
        table([words.summary.column, words.summary.column, words.summary.shared], rows, 2),
      ]
    : [];
}

export function writeExploration(exploration: Exploration, words: Words): Document {
  const { summary } = words;
  const { columns, target } = exploration;
  const ranking = columns.map(({ name, kind, missing, information }) => [
    name,
    summary.kinds[kind],
    words.percent(missing),
    information === null ? "–" : words.fixed(information, 4),
  ]);
  return [
    heading(summary.balanceTitle(target)),
    classTable(exploration, words),
    heading(summary.rankingTitle),
    table([summary.column, summary.kind, summary.missing, summary.information], ranking, 2),
    ...columns
      .slice(0, DETAILED_COLUMNS)
      .flatMap((column) => [heading(column.name), ...writeColumn(column, exploration, words)]),
    ...dependentParts(exploration, words),
  ];
}

function writeColumn(column: ColumnSummary, { classes, totals }: Exploration, words: Words): Part[] {
  const { summary } = words;
  const { name, levels, distinct = 0, quartiles, cuts = [] } = column;
  if (levels) {
    const rows = levels.map(({ level, counts }) => [
      level,
      ...counts.map((count, c) => `${words.number(count, 12)} (${words.percent(count / totals[c])})`),
    ]);
    return [
      table(["", ...classes], rows),
      ...(distinct > levels.length ? [paragraph(summary.commonest(levels.length, distinct), "note")] : []),
    ];
  }
  if (!quartiles) return [wordsTable(column, classes, words)];
  const rows = quartiles.map((values, c) => [classes[c], ...(values ?? []).map(valueWriter(column, words))]);
  const advice =
    cuts.length > 0
      ? summary.cuts(`--bins ${shellWord(`${name.includes(",") ? `"${name}"` : name}=${cuts.join(",")}`)}`)
      : summary.noCuts;
  return [table([summary.class, ...summary.quartiles], rows), paragraph(advice)];
}
