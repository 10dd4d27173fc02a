/** A user's names and values as standard SQL, in queries and in the advice of notes. */

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** A string in which only the quote is special. */
export function standardText(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}
