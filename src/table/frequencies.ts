/** A frequency table as a file: a column of attributes, a column of their values, then a column for each class. */
import { error } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { type Coded, cellOf } from "../model/block.js";
import type { MemoryTable } from "./memory-table.js";
import { RuleMaker } from "./rules.js";

/** `table[attribute][value][class]` is a number of rows. */
export type FrequencyTable<Attribute extends string = string, Label extends string = string> = Record<
  Attribute,
  Record<string, Partial<Record<Label, number>>>
>;

export function readFrequencies(table: MemoryTable): FrequencyTable {
  const { columns, name: file, locate } = table.preview;
  if (columns.length < 3 || table.length === 0) throw error("bad-frequency-table", { file });
  const maker = new RuleMaker(table.preview);
  const rules = columns.map(({ name }, j) =>
    j < 2 ? { name, type: "level" as const, missing: [] } : maker.rule(j, "number"),
  );
  const [attributes, values, ...counts] = table.blocks(rules)[0].columns as [Coded, Coded, ...Float64Array[]];
  const frequencies: FrequencyTable = Object.create(null);
  let attribute: string | null = null;
  for (const row of range(table.length)) {
    // As in a printed table, an attribute may be named only on its first row.
    attribute = (cellOf(attributes, row) as string | null) ?? attribute;
    const value = cellOf(values, row) as string | null;
    const place = { file, ...locate?.(row) };
    if (attribute === null || value === null || !counts.every((column) => column[row] >= 0))
      throw error("bad-frequency-table", place);
    frequencies[attribute] ??= Object.create(null);
    if (value in frequencies[attribute]) throw error("repeated-frequency", { ...place, attribute, value });
    frequencies[attribute][value] = Object.fromEntries(counts.map((column, c) => [columns[c + 2].name, column[row]]));
  }
  return frequencies;
}
