/** An exploration, for people. */

import type { ColumnSummary, Exploration } from "../../evaluate/explore.js";
import type { Locale } from "../../i18n/locale.js";
import { formatDate } from "../../table/dates.js";
import { type Document, heading, type Passage, paragraph, table } from "../document/document.js";

/** Every column is ranked, and this many are shown in detail. */
export const DETAILED_COLUMNS = 24;

export function valueWriter({ kind }: ColumnSummary, locale: Locale): (value: number) => string {
  return (value) => (kind === "date" ? formatDate(value).slice(0, 10) : locale.number(value, 6));
}

export function classTable({ classes, totals, rows }: Exploration, locale: Locale): Passage {
  const { summary } = locale;
  return table(
    [summary.class, summary.rows, summary.share],
    classes.map((label, c) => [label, locale.number(totals[c], 12), locale.percent(totals[c] / rows)]),
  );
}

export function wordsTable(
  { words: byClass = [] }: ColumnSummary,
  classes: readonly string[],
  { summary }: Locale,
): Passage {
  return table(
    [summary.class, summary.tellingWords],
    byClass.map((terms, c) => [classes[c], terms.map(({ term }) => term).join(", ")]),
    2,
  );
}

export function dependentParts({ dependent }: Exploration, locale: Locale): Passage[] {
  const rows = dependent.map(({ columns, share }) => [...columns, locale.percent(share)]);
  return rows.length > 0
    ? [
        heading(locale.summary.dependentTitle),
        paragraph(locale.summary.dependentIntro),
        table([locale.summary.column, locale.summary.column, locale.summary.shared], rows, 2),
      ]
    : [];
}

export function writeExploration(exploration: Exploration, locale: Locale): Document {
  const { summary } = locale;
  const { columns, target } = exploration;
  const ranking = columns.map(({ name, kind, missing, information }) => [
    name,
    summary.kinds[kind],
    locale.percent(missing),
    information === null ? "–" : locale.fixed(information, 4),
  ]);
  return [
    heading(summary.balanceTitle(target)),
    classTable(exploration, locale),
    heading(summary.rankingTitle),
    table([summary.column, summary.kind, summary.missing, summary.information], ranking, 2),
    ...columns
      .slice(0, DETAILED_COLUMNS)
      .flatMap((column) => [heading(column.name), ...writeColumn(column, exploration, locale)]),
    ...dependentParts(exploration, locale),
  ];
}

function writeColumn(column: ColumnSummary, { classes, totals }: Exploration, locale: Locale): Passage[] {
  const { summary } = locale;
  const { name, levels, distinct = 0, quartiles, cuts = [] } = column;
  if (levels) {
    const rows = levels.map(({ level, counts }) => [
      level,
      ...counts.map((count, c) => `${locale.number(count, 12)} (${locale.percent(count / totals[c])})`),
    ]);
    return [
      table(["", ...classes], rows),
      ...(distinct > levels.length ? [paragraph(summary.commonest(levels.length, distinct), "note")] : []),
    ];
  }
  if (!quartiles) return [wordsTable(column, classes, locale)];
  const rows = quartiles.map((values, c) => [classes[c], ...(values ?? []).map(valueWriter(column, locale))]);
  const advice = cuts.length > 0 ? summary.cuts(locale.option("bins", cuts.join(","), [name])) : summary.noCuts;
  return [table([summary.class, ...summary.quartiles], rows), paragraph(advice)];
}
