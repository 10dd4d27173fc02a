/** All that differs between SQL engines. Each has one small file in `dialects/`. */
import { range } from "../../math/arrays.js";
import { narrowed } from "../../model/spelling.js";

export interface Dialect {
  readonly double: string;
  readonly varchar: string;
  /** Ends a step of a query, for an engine that would otherwise copy its expressions into every use of them. */
  readonly fence: string;
  /** The most columns that a SELECT may have. */
  readonly mostColumns: number;
  /** How many bytes of a name count, where not all do. */
  readonly nameBytes?: number;
  /** What a quoted name is the same as, in an engine that ignores letter case. */
  folded?(name: string): string;
  /** Only for an engine in which double quotes will not do. */
  identifier?(name: string): string;
  /** Only for an engine that cannot cast the word. */
  readonly infinity?: string;
  /** The function that gives the largest of its arguments. */
  readonly greatest: string;
  text(value: string): string;
  /** A column of any type as text, with dates in ISO 8601. */
  written(column: string): string;
  /** A column's number, given also as text. It fails the query on any other text. */
  strictNumber(text: string, column: string): string;
  /** A date or a time in ISO 8601 as days since 1970, in UTC if it names no zone. It fails the query on other text. */
  instant(text: string): string;
  /** A timestamp as days since 1970. */
  days(timestamp: string): string;
  /** Text with accents composed. */
  composed(text: string): string;
  /** Text as `looseKey` has it. An engine that can only lower the case of ASCII leaves this out. */
  loose?(text: string): string;
  /** The number that text spells, or NULL. */
  tryNumber(text: string): string;
  /** The value at a position from 1. */
  item(values: ArrayLike<number>, position: string): string;
  /** The position from 1 of a string or a number among keys, or NULL. */
  position(keys: readonly string[] | readonly number[], value: string): string;
  /** How many of the edges are below x. */
  edgesBelow(edges: readonly number[], x: string): string;
  /** The least or the sum of an expression in `v` and `n`, which run through two lists together. */
  over(aggregate: "min" | "sum", values: ArrayLike<number>, counts: ArrayLike<number>, expression: string): string;
}

/** An engine that has arrays. */
export interface ArrayDialect extends Dialect {
  numbers(values: ArrayLike<number>): string;
}

/** With an exponent, so that it is read as a double and not as a decimal. In brackets if negative: `--` starts a comment. */
export function number(value: number, dialect: Pick<Dialect, "double" | "infinity">): string {
  if (Math.abs(value) === Infinity && dialect.infinity) return `(${value < 0 ? "-" : ""}${dialect.infinity})`;
  if (!Number.isFinite(value)) return `CAST('${value}' AS ${dialect.double})`;
  const digits = /e/.test(String(value)) ? String(value) : `${value}e0`;
  return value < 0 ? `(${digits})` : digits;
}

/** `width_bucket` counts thresholds at or below a value, and bins are (a, b], so both sides are negated. */
export function byWidthBucket(dialect: ArrayDialect, edges: readonly number[], x: string): string {
  return `(${edges.length} - width_bucket(-${x}, ${dialect.numbers(edges.map((edge) => -edge).reverse())}))`;
}

export function asciiLowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

const WIDE = `${String.fromCharCode(...range(94).map((i) => 0xff01 + i))}\u3000`;

/** `Dialect.loose`, for an engine with `translate`. */
export function byTranslate(dialect: Dialect, text: string): string {
  return `lower(translate(${dialect.composed(text)}, ${dialect.text(WIDE)}, ${dialect.text(narrowed(WIDE))}))`;
}

/** A regular expression for a time of day that has a zone after it. */
export const ZONED = "':[0-9.]+ ?[-+A-Z]'";
