/** What a kind is given to write its evidence in SQL, in any dialect. */

import { range } from "../../math/arrays.js";
import type { SqlWriter } from "../../model/feature.js";
import { looseKey, plainNumber } from "../../model/spelling.js";
import { type Dialect, number } from "./dialect.js";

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
    return values.length > 0 ? `${this.dialect.numbers(values)}[${position}]` : "0";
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
    return grouped(values, (group) => (group.length > 1 ? `greatest(${group.join(", ")})` : group[0]));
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
