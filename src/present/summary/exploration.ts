/** An exploration, for people. */

import type { ColumnSummary } from "../../evaluate/columns.js";
import type { Exploration } from "../../evaluate/explore.js";
import type { Locale } from "../../i18n/locale.js";
import { sum } from "../../math/logs.js";
import { plus } from "../../math/rounding.js";
import { type Document, heading, type Passage, paragraph, table } from "../document/document.js";
import { largest } from "../shorten.js";
import { factorsIntro, factorTables } from "./factors.js";
import { labelledExploration } from "./labelled.js";
import { Names, numberName } from "./names.js";

/** Every column is ranked, and this many are shown in detail. */
export const DETAILED_COLUMNS = 24;
/** A table has a column for each of this many classes at most, and fewer if their names would not fit a line. */
const CLASSES_ACROSS = 8;
const LINE = 120;

export function valueWriter({ kind }: ColumnSummary, locale: Locale): (value: number) => string {
  return (value) => numberName(value, kind === "date", locale);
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

export function qualityParts({ quality, sampled }: Exploration, locale: Locale): Passage[] {
  const { summary } = locale;
  return [
    heading(summary.qualityTitle),
    ...(sampled === undefined ? [] : [paragraph(summary.qualitySampled(locale.count(sampled)))]),
    ...quality.map((finding) => paragraph(locale.message(finding), "note")),
    ...(quality.length === 0 ? [paragraph(summary.qualityFine)] : []),
  ];
}

export function writeExploration(given: Exploration, locale: Locale): Document {
  const { summary } = locale;
  const exploration = labelledExploration(given, new Names(locale));
  const { columns, target, factors, featured, rows } = exploration;
  const ranking = [
    [summary.column, summary.kind, summary.missing, summary.information],
    ...columns.map(({ name, kind, missing, information }) => [
      name,
      summary.kinds[kind],
      locale.percent(missing),
      information === null ? "–" : locale.fixed(information, 4),
    ]),
  ].map((row) => (target === null ? row.slice(0, -1) : row));
  const opening =
    target === null
      ? [heading(summary.columnsTitle(locale.number(rows, 12)))]
      : [heading(summary.balanceTitle(target)), classTable(exploration, locale), heading(summary.rankingTitle)];
  const risks = [
    heading(summary.factorsTitle(featured)),
    factorsIntro(exploration, locale),
    ...factorTables(exploration, DETAILED_COLUMNS, locale),
  ];
  return [
    ...opening,
    table(ranking[0], ranking.slice(1), 2),
    ...qualityParts(exploration, locale),
    ...(columns.length > DETAILED_COLUMNS ? [paragraph(summary.firstColumns(DETAILED_COLUMNS, columns.length))] : []),
    ...columns
      .slice(0, DETAILED_COLUMNS)
      .flatMap((column) => [heading(column.name), ...writeColumn(column, exploration, locale)]),
    ...(factors.length > 0 ? risks : []),
    ...dependentParts(exploration, locale),
  ];
}

function writeColumn(column: ColumnSummary, exploration: Exploration, locale: Locale): Passage[] {
  const { summary, view } = locale;
  const { name, levels, distinct = 0, quartiles, cuts = [], absent, words } = column;
  const { target, totals } = exploration;
  const classes = target === null ? [summary.rows] : exploration.classes;
  if (levels) {
    const across = Math.max(
      2,
      Math.min(CLASSES_ACROSS, Math.floor(LINE / Math.max(...classes.map(({ length }) => length)))),
    );
    const shown = largest(totals, across);
    const others = totals.map((total, c) => plus(total, -absent[c] - sum(levels.map(({ counts }) => counts[c]))));
    const rest = [
      { level: summary.rest.others, counts: others },
      { level: summary.rest.missing, counts: absent },
    ];
    const rows = [...levels, ...rest.filter(({ counts }) => sum(counts) > 0)].map(({ level, counts }) => [
      level,
      ...shown.map((c) => `${locale.number(counts[c], 12)} (${locale.percent(counts[c] / totals[c])})`),
    ]);
    const corner = shown.length < classes.length ? view.largestClasses(shown.length, classes.length) : "";
    return [
      table([corner, ...shown.map((c) => classes[c])], rows),
      ...(distinct > levels.length ? [paragraph(summary.commonest(levels.length, distinct), "note")] : []),
    ];
  }
  if (!quartiles && target !== null) return [wordsTable(column, classes, locale)];
  if (!quartiles)
    return [paragraph(`${summary.frequentWords}: ${(words?.[0] ?? []).map(({ term }) => term).join(", ")}`)];
  const rows = quartiles.map((values) => (values ?? []).map(valueWriter(column, locale)));
  if (target === null) return [table(summary.quartiles, rows, 0)];
  const advice = cuts.length > 0 ? summary.cuts(locale.option("bins", cuts.join(","), [name])) : summary.noCuts;
  return [
    table(
      [summary.class, ...summary.quartiles],
      rows.map((row, c) => [classes[c], ...row]),
    ),
    paragraph(advice),
  ];
}
