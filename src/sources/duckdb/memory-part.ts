import { range } from "../../math/arrays.js";
import type { FileCells } from "../../table/cells.js";
import type { MemoryTable } from "../../table/memory-table.js";
import { RuleMaker } from "../../table/rules.js";
import type { ColumnPreview, Preview } from "../../table/table.js";
import type { Scratch } from "../temporary.js";
import { cleanCopy } from "./clean-copy.js";
import { type Part, textFields } from "./scans.js";

/** A table that has been read into memory, written out again so that SQL can run on it. */
export async function memoryPart({ preview, length, notes }: MemoryTable, scratch: Scratch): Promise<Part> {
  const { name = "", semicolons, locate } = preview;
  const columns = preview.columns.map((column) => asText(column, preview));
  function* rows(): Generator<string[][]> {
    for (let from = 0; from < length; from += 1000)
      yield range(Math.min(1000, length - from)).map((i) =>
        columns.map(({ codes, levels }) => levels[codes[from + i]]),
      );
  }
  return {
    name,
    fields: textFields(preview.columns.map((column) => column.name)).map((field, j) => ({
      ...field,
      declared: columns[j].declared,
    })),
    ...(await cleanCopy(rows(), columns.length, scratch)),
    notes,
    semicolons,
    async locate(column, value) {
      const cells = columns[preview.columns.findIndex((each) => each.name === column)];
      const code = cells?.levels.findIndex((cell) => cell.trim() === value) ?? -1;
      return code < 0 ? undefined : locate?.(cells.codes.indexOf(code));
    },
  };
}

/** Stored numbers are written with the mark that any text beside them has, and the column then declares it. */
function asText(column: ColumnPreview, preview: Preview): FileCells & Pick<ColumnPreview, "declared"> {
  const { codes, levels, numbers } = column.cells as FileCells;
  if (!numbers) return { codes, levels, declared: column.declared };
  const options = { decimal: preview.options?.decimal };
  const { decimal: shown, doubtful } = new RuleMaker({ ...preview, columns: [column], options }).profile(0);
  const decimal = shown || doubtful ? (options.decimal ?? shown) : ".";
  const spelled = levels.map((level, code) =>
    decimal === "," && !Number.isNaN(numbers[code]) ? level.replace(".", ",") : level,
  );
  return { codes, levels: spelled, declared: { ...column.declared, decimal } };
}
