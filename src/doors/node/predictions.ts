/** Writing predictions as CSV, JSON or Parquet, a block at a time. */
import { createReadStream, createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { error } from "../../i18n/en/files.js";
import { writeAll } from "../../sources/streams.js";
import { replaceFile, Scratch } from "../../sources/temporary.js";
import { csvWriter, jsonWriter, type Layout, type Predicted, type Writer } from "../../table/output.js";

export interface OutputColumns extends Layout {
  classes: readonly string[];
  kept: readonly string[];
}

type OutputFormat = "csv" | "tsv" | "jsonl" | "json" | "parquet";

export function formatOf(output: string | Writable, json: boolean): OutputFormat {
  const extension = typeof output === "string" ? /\.([a-z]+)$/i.exec(output)?.[1].toLowerCase() : undefined;
  if (extension === undefined || extension === "txt") return json ? "jsonl" : "csv";
  if (extension === "ndjson" || (extension === "json" && json)) return "jsonl";
  if (["csv", "tsv", "jsonl", "json", "parquet"].includes(extension)) return extension as OutputFormat;
  throw error("option-bad-output", { file: output as string });
}

async function* textOf(blocks: AsyncIterable<Predicted>, writer: Writer): AsyncGenerator<string | Uint8Array> {
  // The header waits for the first block, so that input which cannot be read produces no output at all.
  let before = writer.start;
  for await (const block of blocks) {
    if (before) yield before;
    before = "";
    yield* writer.rows(block);
  }
  yield before + writer.end;
}

/** A file is written whole or not at all. With `whole`, so is a stream. */
export async function writePredictions(
  blocks: AsyncIterable<Predicted>,
  layout: OutputColumns,
  output: string | Writable,
  format: OutputFormat,
  whole = false,
): Promise<void> {
  const { classes, kept } = layout;
  if (format === "parquet") {
    const { writeParquet } = await import("../../sources/parquet.js");
    return replaceFile(output as string, (temporary) => writeParquet(blocks, classes, kept, layout, temporary));
  }
  const writer =
    format === "csv" || format === "tsv"
      ? csvWriter(classes, kept, { ...layout, delimiter: format === "tsv" ? "\t" : "," })
      : jsonWriter(classes, kept, format === "json", layout);
  if (typeof output !== "string") {
    const scratch = new Scratch();
    try {
      const text = textOf(blocks, writer);
      for await (const piece of whole ? createReadStream(await scratch.write(text)) : text)
        await writeAll(output, piece);
    } finally {
      scratch.remove();
    }
    return;
  }
  await replaceFile(output, (temporary) =>
    pipeline(textOf(blocks, writer), createWriteStream(temporary, { highWaterMark: 1 << 20 })),
  );
}
