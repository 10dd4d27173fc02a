/** A model as one SELECT. It is written from the compiled evidence, so no Bayes formula is repeated here. */
import { error } from "../../i18n/en/files.js";
import { range } from "../../math/arrays.js";
import type { Classifier } from "../../model/classifier.js";
import type { Decision } from "../../model/decide.js";
import { SQL_OF_KINDS } from "../../model/kinds.js";
import type { ColumnRule } from "../../model/state.js";
import { identifier } from "../../table/sql-words.js";
import { cleaned } from "./cells.js";
import { meritsOf } from "./decision.js";
import { asciiLowerCase, type Dialect } from "./dialect.js";
import { type Named, Writer } from "./writer.js";

export interface ExportOptions {
  /** The table to score, as the parts of its name, or SQL for its rows. */
  from: readonly string[] | string;
  /** SQL for each feature's cell. By default it is the column of that name. */
  cell?(rule: ColumnRule): { sql: string; clean: boolean };
  /** Columns to pass through. */
  keep?: readonly string[];
  /** SQL for each of those. By default it is the column of that name. */
  kept?(name: string): string;
  /** The table's names were not quoted when it was made, and so are in lower case. */
  unquoted?: boolean;
  /** By default the most probable class is chosen. */
  decision?: Decision;
}

type Step = readonly [name: string, comment: string, columns: string[]];

export function exportQuery(
  classifier: Classifier,
  rules: readonly ColumnRule[],
  dialect: Dialect,
  options: ExportOptions,
): string {
  const { classes, prior, bias, features } = classifier.compiled;
  const { from, keep = [], unquoted, decision = {} } = options;
  const quoted = dialect.identifier ?? identifier;
  const stored = (name: string): string => quoted(unquoted ? asciiLowerCase(name) : name);
  const outputs = [...keep, "prediction", ...classes.map((label) => `p_${label}`)];
  checkApart(
    rules.map(({ name }) => name),
    unquoted ? { ...dialect, folded: asciiLowerCase } : dialect,
  );
  checkApart(outputs, dialect);
  const sql = new Writer(dialect);
  const cells = rules.map((rule) => {
    const { sql: cell, clean } = options.cell?.(rule) ?? { sql: stored(rule.name), clean: false };
    return sql.cell(clean ? cell : cleaned(cell, rule, dialect));
  });
  const terms = features.flatMap((feature) => {
    const write = SQL_OF_KINDS[feature.kind];
    if (!write) throw error("text-not-exportable", { column: feature.name });
    return feature.evidence === undefined
      ? []
      : [
          write(
            feature.evidence as never,
            feature.at.map((j) => cells[j]),
            sql,
          ),
        ];
  });
  const kept = keep.map((_, i) => `kept${i}`);
  const each = range(classes.length);
  const scores = each.map((c) => `score${c}`);
  const informed = terms.map(({ subject }) => `${subject} IS NOT NULL`).join(" OR ") || "FALSE";
  const scored = each.map((c) => {
    const own = terms.map(({ subject, evidence }) => `CASE WHEN ${subject} IS NULL THEN 0 ELSE ${evidence(c)} END`);
    const biased = bias[c] === 0 ? [] : [`CASE WHEN ${informed} THEN ${sql.number(bias[c])} ELSE 0 END`];
    const start = `CAST(${sql.number(Math.log(prior[c]))} AS ${dialect.double})`;
    return `${sql.sum([start, ...biased, ...own], "\n      + ")} AS ${scores[c]}`;
  });
  const odds = each.map((c) => `odds${c}`);
  const probabilities = odds.map((own) => `${own} / total`);
  const merits = meritsOf(classifier, decision, probabilities, sql);
  const choice = (best: string, name: string): string => {
    const least = decision.abstain && sql.number(decision.abstain);
    const cases = classes
      .map((label) => dialect.text(label))
      .map(
        (label, c) =>
          `WHEN ${name}${c} THEN ${least ? `CASE WHEN ${probabilities[c]} >= ${least} THEN ${label} END` : label}`,
      );
    return `CASE ${best} ${cases.join(" ")} END AS prediction`;
  };
  const [read, ...derived] = columnsByStep(sql, scored);
  const steps: Step[] = [
    [
      "cells",
      "Each feature's cell, or NULL if it is missing.",
      [...keep.map((name, i) => `${(options.kept ?? stored)(name)} AS ${kept[i]}`), ...read, "1 AS one"],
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
      [
        ...kept,
        ...(merits ? [] : [choice("top_score", "score")]),
        ...each.map((c) => `${sql.exp(`${scores[c]} - top_score`)} AS odds${c}`),
      ],
    ],
    ["totals", "What the odds are divided by.", ["*", `${sql.sum(odds)} AS total`]],
  ];
  if (merits) {
    const carried = [...kept, ...odds, "total"];
    const best = sql.greatest(each.map((c) => `merit${c}`));
    steps.push(
      [
        "merits",
        "What the decision makes of each class.",
        [...carried, ...merits.map((merit, c) => `${merit} AS merit${c}`)],
      ],
      ["choices", "The class of greatest merit, or NULL to abstain.", [...carried, choice(best, "merit")]],
    );
  }
  const columns = Math.max(outputs.length + 1, ...steps.map((step) => step[2].length));
  if (columns > dialect.mostColumns) throw error("query-too-wide", { columns, most: dialect.mostColumns });
  const table = typeof from === "string" ? from : from.map(stored).join(".");
  const used = steps.map(([name, ...rest]) => [`ingenuo_${name}`, ...rest] as const);
  const select = (columns: readonly string[], from: string): string =>
    `  SELECT\n    ${columns.join(",\n    ")}\n  FROM ${from}`;
  const blocks = used.map(
    ([name, comment, columns], i) =>
      `-- ${comment}\n${name} AS (\n${select(columns, used[i - 1]?.[0] ?? table)}${dialect.fence}\n)`,
  );
  const result = [...kept, "prediction", ...probabilities].map((value, i) => `${value} AS ${quoted(outputs[i])}`);
  return `WITH\n${blocks.join(",\n")}\n${select(result, used[used.length - 1][0]).replace(/^ {2}SELECT/, "SELECT")}`;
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

/** Throws if the engine would take two of these names for one. */
function checkApart(names: readonly string[], { folded = String, nameBytes }: Dialect): void {
  const seen = new Map<string, string>();
  for (const name of names) {
    // A character that would be cut in two is dropped.
    const key = folded(name).slice(0, nameBytes && new TextEncoder().encodeInto(name, new Uint8Array(nameBytes)).read);
    const other = seen.get(key) ?? name;
    if (other !== name)
      throw error("names-collide", {
        names: [other, name],
        bytes: folded(other) === folded(name) ? undefined : nameBytes,
      });
    seen.set(key, name);
  }
}
