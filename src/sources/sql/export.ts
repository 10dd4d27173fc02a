/** A model as one SELECT. It is written from the compiled evidence, so no Bayes formula is repeated here. */
import { error } from "../../i18n/en/files.js";
import { range } from "../../math/arrays.js";
import type { Classifier } from "../../model/classifier.js";
import type { Terms } from "../../model/feature.js";
import { looseKey, plainNumber } from "../../model/spelling.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { type Dialect, identifier, number } from "./dialect.js";

export interface ExportOptions {
  /** SQL for the rows to score. */
  from: string;
  /** SQL for each feature's cell. By default it is the column of that name. */
  cell?(rule: ColumnRule): { sql: string; clean: boolean };
  /** Columns to pass through, as [name, SQL]. */
  keep?: readonly (readonly [name: string, sql: string])[];
}

/** What one feature adds to the query. `x` is its value or position, and NULL where it gives no evidence. */
interface Part {
  position(cell: string): string;
  /** Values that the terms need, as [name, SQL]. */
  helpers?: [string, string][];
  term(c: number): string;
}

/** PostgreSQL raises an error rather than let exp() underflow to zero. */
function safeExp(x: string): string {
  return `CASE WHEN ${x} < -700 THEN 0 ELSE exp(${x}) END`;
}

export function exportQuery(
  classifier: Classifier,
  rules: readonly ColumnRule[],
  dialect: Dialect,
  options: ExportOptions,
): string {
  const { classes, evidence, prior, bias } = classifier;
  const literal = (value: number): string => number(value, dialect);
  const parts = evidence.flatMap(({ terms }, j) => {
    if (terms.form === "words") throw error("text-not-exportable", { column: rules[j].name });
    const part = partOf(terms, `x${j}`, classes.length, dialect);
    const { sql, clean } = options.cell?.(rules[j]) ?? { sql: identifier(rules[j].name), clean: false };
    return part ? [{ ...part, x: `x${j}`, cell: clean ? sql : cleaned(sql, rules[j], dialect) }] : [];
  });
  const kept = (options.keep ?? []).map((_, i) => `kept${i}`);
  const each = range(classes.length);
  const scores = each.map((c) => `score${c}`);
  const informed = parts.map(({ x }) => `${x} IS NOT NULL`).join(" OR ") || "FALSE";
  const scoreOf = (c: number): string => {
    const terms = parts.map(({ term, x }) => `CASE WHEN ${x} IS NULL THEN 0 ELSE ${term(c)} END`);
    const biased = bias[c] === 0 ? [] : [`CASE WHEN ${informed} THEN ${literal(bias[c])} ELSE 0 END`];
    return balancedSum([`CAST(${literal(Math.log(prior[c]))} AS ${dialect.double})`, ...biased, ...terms]);
  };
  const helpers = parts.flatMap((part) => part.helpers ?? []);
  const steps: [name: string, comment: string, columns: string[]][] = [
    [
      "cells",
      "Each feature's cell, or NULL if it is missing.",
      [
        ...(options.keep ?? []).map(([, sql], i) => `${sql} AS ${kept[i]}`),
        ...parts.map(({ cell, x }) => `${cell} AS ${x}`),
        "1 AS one",
      ],
    ],
    [
      "positions",
      "Levels and bins become positions in their tables of evidence. An unseen level is NULL.",
      [...kept, ...parts.map(({ position, x }) => `${position(x)} AS ${x}`), "one"],
    ],
    [
      "nearest",
      "A kernel density is summed relative to its nearest kernel.",
      ["*", ...helpers.map(([name, sql]) => `${sql} AS ${name}`)],
    ],
    [
      "scores",
      "For each class: log prior + bias + weighted evidence.",
      [...kept, ...each.map((c) => `${scoreOf(c)} AS ${scores[c]}`)],
    ],
    [
      "best",
      "NULL where every class is impossible.",
      ["*", `NULLIF(${greatest(scores)}, ${literal(-Infinity)}) AS top_score`],
    ],
    [
      "odds",
      "Scores relative to the best, out of logs.",
      ["*", ...each.map((c) => `${safeExp(`${scores[c]} - top_score`)} AS odds${c}`)],
    ],
    [
      "totals",
      "What the odds are divided by.",
      ["*", `${balancedSum(each.map((c) => `odds${c}`)).replace(/\n */g, " ")} AS total`],
    ],
  ];
  const used = steps
    .filter(([name]) => name !== "nearest" || helpers.length > 0)
    .map(([name, ...rest]) => [`ingenuo_${name}`, ...rest] as const);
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

/** Engines limit how deeply an expression nests and how many arguments a function has, so long ones are grouped. */
function grouped(items: readonly string[], join: (group: readonly string[]) => string): string {
  if (items.length <= 50) return join(items);
  return grouped(
    range(Math.ceil(items.length / 50)).map((i) => `(${join(items.slice(50 * i, 50 * i + 50))})`),
    join,
  );
}

function balancedSum(terms: readonly string[]): string {
  return grouped(terms, (group) => group.join("\n      + "));
}

function greatest(values: readonly string[]): string {
  return grouped(values, (group) => (group.length > 1 ? `greatest(${group.join(", ")})` : group[0]));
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

function partOf(terms: Terms, x: string, classes: number, dialect: Dialect): Part | undefined {
  const literal = (value: number): string => number(value, dialect);
  const lookUp = (table: Float64Array, rows: number) => (c: number) =>
    `${dialect.numbers(range(rows).map((row) => table[row * classes + c]))}[${x}]`;
  const position = (cell: string): string => cell;
  switch (terms.form) {
    case "levels":
      return terms.levels.length === 0
        ? undefined
        : {
            position: (cell) => levelPosition(terms.levels, cell, dialect),
            term: lookUp(terms.table, terms.levels.length),
          };
    case "bins": {
      const below = (cell: string): string => (terms.edges.length > 0 ? dialect.edgesBelow(terms.edges, cell) : "0");
      return {
        position: (cell) => `CASE WHEN ${cell} IS NOT NULL THEN 1 + ${below(cell)} END`,
        term: lookUp(terms.table, terms.edges.length + 1),
      };
    }
    case "quadratic": {
      const term = (c: number): string => {
        const { offset, scale, mean } = terms.byClass[c];
        return `${literal(offset)} - power(${literal(scale)} * (${x} - ${literal(mean)}), 2)`;
      };
      return { position, term };
    }
    case "poisson": {
      // log x! is left out: it has one weight for all classes, so it cancels.
      const term = (c: number): string => {
        const { offset, slope } = terms.byClass[c];
        return `${literal(offset)} + CASE WHEN ${x} = 0 THEN 0 ELSE ${literal(slope)} * ${x} END`;
      };
      return { position, term };
    }
    case "kernel": {
      const exponent = (c: number): string => `power((${x} - v) / ${literal(terms.byClass[c].bandwidth)}, 2) / 2`;
      const helpers = terms.byClass.map(({ values, counts }, c): [string, string] => [
        `${x}_${c}`,
        dialect.over("min", values, counts, exponent(c)),
      ]);
      const term = (c: number): string => {
        const { offset, weight, values, counts } = terms.byClass[c];
        const total = dialect.over("sum", values, counts, `n * ${safeExp(`${x}_${c} - ${exponent(c)}`)}`);
        return `${literal(offset)} + ${literal(weight)} * (ln(${total}) - ${x}_${c})`;
      };
      return { position, helpers, term };
    }
    default:
      return undefined;
  }
}

/** As `levelFinder` does: the level itself, or else the only one that differs just in letter case or a number's padding. */
function levelPosition(levels: readonly string[], cell: string, dialect: Dialect): string {
  const loosely = <Key extends string | number>(keyOf: (level: string) => Key | undefined, value: string): string[] => {
    const positions = new Map<Key, number>();
    for (const [i, key] of levels.map(keyOf).entries())
      if (key !== undefined) positions.set(key, positions.has(key) ? 0 : i + 1);
    const sole = [...positions].filter(([, position]) => position > 0);
    if (sole.length === 0) return [];
    const found = dialect.position(sole.map(([key]) => key) as string[], value);
    if (sole.every(([, position], i) => position === i + 1)) return [found];
    return [`CAST(${dialect.numbers(sole.map(([, position]) => position))}[${found}] AS INTEGER)`];
  };
  const isNumber = (level: string): boolean => plainNumber(level.trim()) !== undefined;
  // A double holds 15 digits exactly.
  const asNumber = (level: string): number | undefined =>
    isNumber(level) && looseKey(level).length <= 15 ? Number(looseKey(level)) : undefined;
  const choices = [
    dialect.position(levels, cell),
    ...loosely(
      (level) => (isNumber(level) ? undefined : looseKey(level)),
      `lower(${dialect.composed(`trim(${cell})`)})`,
    ),
    ...loosely(asNumber, dialect.tryNumber(`trim(${cell})`)),
  ];
  return choices.length > 1 ? `coalesce(${choices.join(", ")})` : choices[0];
}
