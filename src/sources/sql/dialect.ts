/** All that differs between SQL engines. Each has one small file in `dialects/`. */
export interface Dialect {
  readonly double: string;
  readonly varchar: string;
  /** Ends a step of a query, for an engine that would otherwise copy its expressions into every use of them. */
  readonly fence: string;
  text(value: string): string;
  /** A timestamp as days since 1970. */
  days(timestamp: string): string;
  /** Text with accents composed. */
  composed(text: string): string;
  /** The number that text spells, or NULL. */
  tryNumber(text: string): string;
  numbers(values: ArrayLike<number>): string;
  /** The position from 1 of a string or a number among keys, or NULL. */
  position(keys: readonly string[] | readonly number[], value: string): string;
  /** How many of the edges are below x. */
  edgesBelow(edges: readonly number[], x: string): string;
  /** The least or the sum of an expression in `v` and `n`, which run through two lists together. */
  over(aggregate: "min" | "sum", values: ArrayLike<number>, counts: ArrayLike<number>, expression: string): string;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** A standard SQL string, in which only the quote is special. */
export function standardText(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

/** With an exponent, so that it is read as a double and not as a decimal. In brackets if negative: `--` starts a comment. */
export function number(value: number, dialect: Pick<Dialect, "double">): string {
  if (!Number.isFinite(value)) return `CAST('${value}' AS ${dialect.double})`;
  const digits = /e/.test(String(value)) ? String(value) : `${value}e0`;
  return value < 0 ? `(${digits})` : digits;
}

/** `width_bucket` counts thresholds at or below a value, and bins are (a, b], so both sides are negated. */
export function byWidthBucket(dialect: Dialect, edges: readonly number[], x: string): string {
  return `(${edges.length} - width_bucket(-${x}, ${dialect.numbers(edges.map((edge) => -edge).reverse())}))`;
}
