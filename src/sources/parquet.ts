/** Predictions as Parquet. */
import { fileWriter, ParquetWriter } from "hyparquet-writer";
import { joined } from "../math/arrays.js";
import { type Figures, type Layout, outputCells, outputColumns, type Predicted } from "../table/output.js";

const GROUP_CELLS = 300_000;

export async function writeParquet(
  blocks: AsyncIterable<Predicted>,
  classes: readonly string[],
  kept: readonly string[],
  layout: Layout,
  file: string,
): Promise<void> {
  const columns = [...kept.map((name) => ({ name, numeric: false })), ...outputColumns(classes, layout)];
  const fields = columns.map(({ name, numeric }) => ({
    name,
    repetition_type: "OPTIONAL" as const,
    ...(numeric ? ({ type: "DOUBLE" } as const) : ({ type: "BYTE_ARRAY", converted_type: "UTF8" } as const)),
  }));
  const schema = [{ name: "predictions", num_children: fields.length }, ...fields];
  const writer = new ParquetWriter({ writer: fileWriter(file), schema, statistics: false });
  const cellsOf = (parts: readonly Figures[], numeric: boolean) => {
    if (!numeric) return parts.flatMap((part) => Array.from(part, (c) => classes[c] ?? null));
    const numbers = joined(Float64Array, parts);
    return numbers.includes(NaN) ? Array.from(numbers, (x) => (Number.isNaN(x) ? null : x)) : numbers;
  };
  let [group, rows] = [[] as { texts: Predicted["kept"]; figures: Figures[] }[], 0];
  const write = (): unknown => {
    const columnData = columns.map(({ name, numeric }, j) => ({
      name,
      data:
        j < kept.length
          ? group.flatMap(({ texts }) => texts[j].map((text) => text || null))
          : cellsOf(
              group.map(({ figures }) => figures[j - kept.length]),
              numeric,
            ),
      // Probabilities neither repeat nor compress.
      ...(numeric && ({ encoding: "PLAIN", codec: "UNCOMPRESSED" } as const)),
    }));
    const rowGroupSize = rows;
    [group, rows] = [[], 0];
    return writer.write({ columnData, rowGroupSize });
  };
  for await (const block of blocks) {
    // A block of one row is overwritten by the next.
    group.push({ texts: block.kept, figures: outputCells(block, layout).map((column) => column.slice()) });
    rows += block.choices.length;
    if (rows * columns.length >= GROUP_CELLS) await write();
  }
  if (rows > 0) await write();
  await writer.finish();
}
