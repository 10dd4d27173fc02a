/** Names and values as they go into the SQL that a note advises. Both DuckDB and Trino read them so. */

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function sqlText(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}
