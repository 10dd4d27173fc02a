/** What a kind is given to write its evidence in SQL, in any dialect. */

import { range } from "../../math/arrays.js";
import type { SqlWriter } from "../../model/feature.js";
import { looseKeys, plainNumber } from "../../model/spelling.js";
import { asciiLowerCase, type Dialect, number } from "./dialect.js";

/** A value that a query computes once, in the step after the last of those that it uses. */
export interface Named {
  name: string;
  sql: string;
  step: number;
}

export class Writer implements SqlWriter {
  readonly values = new Map<string, Named>();
  private readonly names = new Map<string, string>();
  private readonly dialect: Dialect;

  constructor(dialect: Dialect) {
    this.dialect = dialect;
  }

  /** The values that some SQL mentions. A level that is spelled like one only has it carried along for nothing. */
  usedIn(sql: string): Named[] {
    return Array.from(new Set(sql.match(/\bx\d+\b/g))).flatMap((name) => this.values.get(name) ?? []);
  }

  /** A value that reads the table itself. */
  cell(sql: string): string {
    return this.define(sql, 0);
  }

  readonly number = (value: number): string => number(value, this.dialect);

  named(sql: string): string {
    if (!this.names.has(sql))
      this.names.set(sql, this.define(sql, 1 + Math.max(0, ...this.usedIn(sql).map(({ step }) => step))));
    return this.names.get(sql) as string;
  }

  item(values: ArrayLike<number>, position: string): string {
    return values.length > 0 ? this.dialect.item(values, position) : "0";
  }

  level(levels: readonly string[], cell: string): string {
    return levels.length > 0 ? levelPosition(levels, cell, this.dialect) : "CAST(NULL AS INTEGER)";
  }

  bin(edges: readonly number[], cell: string): string {
    return `CASE WHEN ${cell} IS NOT NULL THEN 1 + ${edges.length > 0 ? this.dialect.edgesBelow(edges, cell) : "0"} END`;
  }

  over(aggregate: "min" | "sum", values: ArrayLike<number>, counts: ArrayLike<number>, expression: string): string {
    return this.dialect.over(aggregate, values, counts, expression);
  }

  /** PostgreSQL raises an error rather than let exp() underflow to zero. */
  exp(x: string): string {
    return `CASE WHEN ${x} < -700 THEN 0 ELSE exp(${x}) END`;
  }

  sum(terms: readonly string[], plus = " + "): string {
    return grouped(terms, (group) => group.join(plus));
  }

  greatest(values: readonly string[]): string {
    return grouped(values, (group) => (group.length > 1 ? `${this.dialect.greatest}(${group.join(", ")})` : group[0]));
  }

  private define(sql: string, step: number): string {
    const name = `x${this.values.size}`;
    this.values.set(name, { name, sql, step });
    return name;
  }
}

/** Engines limit how deeply an expression nests and how many arguments a function has, so long ones are grouped. */
function grouped(items: readonly string[], join: (group: readonly string[]) => string): string {
  if (items.length <= 50) return join(items);
  return grouped(
    range(Math.ceil(items.length / 50)).map((i) => `(${join(items.slice(50 * i, 50 * i + 50))})`),
    join,
  );
}

/** As `levelFinder` does: the level itself, or else the one that its loose key finds. */
function levelPosition(levels: readonly string[], cell: string, dialect: Dialect): string {
  const loosely = <Key extends string | number>(keys: [Key, number][], value: string): string[] => {
    if (keys.length === 0) return [];
    const found = dialect.position(keys.map(([key]) => key) as string[], value);
    if (keys.every(([, level], i) => level === i)) return [found];
    const positions = keys.map(([, level]) => level + 1);
    return [`CAST(${dialect.item(positions, found)} AS INTEGER)`];
  };
  const keys = [...looseKeys(levels)].filter(([, level]) => level >= 0);
  const words = keys.filter(([key]) => plainNumber(key) === undefined);
  // A double holds 15 digits exactly.
  const numbers = keys.filter(([key]) => plainNumber(key) !== undefined && key.length <= 15);
  const choices = [
    dialect.position(levels, cell),
    ...(dialect.loose
      ? loosely(words, dialect.loose(`trim(${cell})`))
      : loosely(
          words.flatMap(([key, level]) => spellingsOf(key).map((each): [string, number] => [each, level])),
          `lower(trim(${cell}))`,
        )),
    ...loosely(
      numbers.map(([key, level]) => [Number(key), level]),
      dialect.tryNumber(`trim(${cell})`),
    ),
  ];
  return choices.length > 1 ? `coalesce(${choices.join(", ")})` : choices[0];
}

/** What is left of a word in lower, UPPER or Title Case, with accents composed or not, when only its ASCII is lowered. */
function spellingsOf(key: string): string[] {
  const capital = (letters: RegExp): string => key.replace(letters, (letter) => letter.toUpperCase());
  const cased = [key, key.toUpperCase(), capital(/^./u), capital(/(?<!\p{L})\p{L}/gu)];
  return [...new Set(cased.flatMap((text) => [text, text.normalize("NFD")]).map(asciiLowerCase))];
}
