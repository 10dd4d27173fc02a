/** A model as one SELECT. It is written from the compiled evidence, so no Bayes formula is repeated here. */
import { error } from "../../i18n/en/files.js";
import { range } from "../../math/arrays.js";
import { definitionOf } from "../../model/kinds.js";
import type { Predictor } from "../../model/predictor.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { type Dialect, identifier, number } from "./dialect.js";
import { type Named, Writer } from "./writer.js";

export interface ExportOptions {
  /** SQL for the rows to score. */
  from: string;
  /** SQL for each feature's cell. By default it is the column of that name. */
  cell?(rule: ColumnRule): { sql: string; clean: boolean };
  /** Columns to pass through, as [name, SQL]. */
  keep?: readonly (readonly [name: string, sql: string])[];
}

type Step = readonly [name: string, comment: string, columns: string[]];

export function exportQuery(
  { compiled }: Predictor,
  rules: readonly ColumnRule[],
  dialect: Dialect,
  options: ExportOptions,
): string {
  const { classes, prior, bias, features } = compiled;
  const sql = new Writer(dialect);
  const cells = rules.map((rule) => {
    const { sql: cell, clean } = options.cell?.(rule) ?? { sql: identifier(rule.name), clean: false };
    return sql.cell(clean ? cell : cleaned(cell, rule, dialect));
  });
  const terms = features.flatMap((feature) => {
    const write = definitionOf(feature).sql;
    if (!write) throw error("text-not-exportable", { column: feature.name });
    return feature.evidence === undefined
      ? []
      : [
          write(
            feature.evidence,
            feature.at.map((j) => cells[j]),
            sql,
          ),
        ];
  });
  const kept = (options.keep ?? []).map((_, i) => `kept${i}`);
  const each = range(classes.length);
  const scores = each.map((c) => `score${c}`);
  const informed = terms.map(({ subject }) => `${subject} IS NOT NULL`).join(" OR ") || "FALSE";
  const scored = each.map((c) => {
    const own = terms.map(({ subject, evidence }) => `CASE WHEN ${subject} IS NULL THEN 0 ELSE ${evidence(c)} END`);
    const biased = bias[c] === 0 ? [] : [`CASE WHEN ${informed} THEN ${sql.number(bias[c])} ELSE 0 END`];
    const start = `CAST(${sql.number(Math.log(prior[c]))} AS ${dialect.double})`;
    return `${sql.sum([start, ...biased, ...own], "\n      + ")} AS ${scores[c]}`;
  });
  const [read, ...derived] = columnsByStep(sql, scored);
  const steps: Step[] = [
    [
      "cells",
      "Each feature's cell, or NULL if it is missing.",
      [...(options.keep ?? []).map(([, own], i) => `${own} AS ${kept[i]}`), ...read, "1 AS one"],
    ],
    ...derived.map(
      (columns, i): Step => [
        `values${i + 1}`,
        i === 0
          ? "Levels and bins become positions in their tables of evidence. An unseen level is NULL."
          : "What the evidence needs of those.",
        [...kept, ...columns, "one"],
      ],
    ),
    ["scores", "For each class: log prior + bias + weighted evidence.", [...kept, ...scored]],
    [
      "best",
      "NULL where every class is impossible.",
      ["*", `NULLIF(${sql.greatest(scores)}, ${sql.number(-Infinity)}) AS top_score`],
    ],
    [
      "odds",
      "Scores relative to the best, out of logs.",
      ["*", ...each.map((c) => `${sql.exp(`${scores[c]} - top_score`)} AS odds${c}`)],
    ],
    ["totals", "What the odds are divided by.", ["*", `${sql.sum(each.map((c) => `odds${c}`))} AS total`]],
  ];
  const used = steps.map(([name, ...rest]) => [`ingenuo_${name}`, ...rest] as const);
  const select = (columns: readonly string[], from: string): string =>
    `  SELECT\n    ${columns.join(",\n    ")}\n  FROM ${from}`;
  const blocks = used.map(
    ([name, comment, columns], i) =>
      `-- ${comment}\n${name} AS (\n${select(columns, used[i - 1]?.[0] ?? options.from)}${dialect.fence}\n)`,
  );
  const result = [
    ...(options.keep ?? []).map(([name], i) => `${kept[i]} AS ${identifier(name)}`),
    `CASE top_score ${each.map((c) => `WHEN ${scores[c]} THEN ${dialect.text(classes[c])}`).join(" ")} END AS prediction`,
    ...each.map((c) => `odds${c} / total AS ${identifier(`p_${classes[c]}`)}`),
  ];
  return `WITH\n${blocks.join(",\n")}\n${select(result, "ingenuo_totals").replace(/^ {2}SELECT/, "SELECT")}`;
}

/** Each step computes its own values and passes on those that a later one needs, and no others: engines limit a query's width. */
function columnsByStep(sql: Writer, last: readonly string[]): string[][] {
  const steps: string[][] = [];
  let needed = new Set<Named>(last.flatMap((expression) => sql.usedIn(expression)));
  for (let step = Math.max(0, ...Array.from(needed, (value) => value.step)); step >= 0; step--) {
    const values = [...sql.values.values()].filter((value) => needed.has(value));
    steps[step] = values.map((value) => (value.step === step ? `${value.sql} AS ${value.name}` : value.name));
    needed = new Set(values.flatMap((value) => (value.step === step ? sql.usedIn(value.sql) : [value])));
  }
  return steps;
}

/** A column of any type, as trimmed text for a level and as a double otherwise. */
function cleaned(column: string, rule: ColumnRule, dialect: Dialect): string {
  const text = `trim(CAST(${column} AS ${dialect.varchar}))`;
  const spaced = `trim(replace(CAST(${column} AS ${dialect.varchar}), chr(160), ' '))`;
  if (rule.type === "level") return rule.missing ? dialect.composed(spaced) : `CAST(${column} AS ${dialect.varchar})`;
  if (rule.type === "date") return dialect.days(`CAST(${column} AS TIMESTAMP)`);
  const reader = new CellReader(rule);
  const value = `CAST(${column} AS ${dialect.double})`;
  const marks = [...new Set(["", "NaN", "nan", ...(reader.marks ?? [])])];
  const numbers = reader.missingNumbers.map((mark) => number(mark, dialect));
  const numeric = numbers.length > 0 ? ` WHEN ${value} IN (${numbers.join(", ")}) THEN NULL` : "";
  return `CASE WHEN ${dialect.position(marks, text)} IS NOT NULL THEN NULL${numeric} ELSE ${value} END`;
}
