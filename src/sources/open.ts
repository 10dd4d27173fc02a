/** Opens whatever DATA names, by the lightest means that can read it. Heavy readers are loaded only when needed. */
import { readFile, stat } from "node:fs/promises";
import { error } from "../i18n/en/files.js";
import { checkLimit, LIMITS } from "../model/limits.js";
import { checkChoice, checkNumber } from "../model/options.js";
import type { ModelState } from "../model/state.js";
import { checkNotForeign, readAs, tableInZip } from "../table/formats.js";
import type { MemoryTable } from "../table/memory-table.js";
import { PreviewRevised } from "../table/table.js";
import { loadDuckDb } from "./duckdb/load.js";
import { type DataFile, inputAt, wholeBytes } from "./input.js";
import { partitionsOf, pathsOf, STANDARD_INPUT } from "./paths.js";
import type { OpenSource, Purpose, SourceOptions, TableFile } from "./source.js";
import { Scratch } from "./temporary.js";

/** Up to this size, parsing in JavaScript is done before DuckDB would have started. */
const SMALL_FILE = 8_000_000;

/** Opens the data, runs `use` on it, again if the data revises its preview, and removes whatever that needed. */
export async function withSource<T>(
  data: string,
  options: SourceOptions,
  purpose: Purpose,
  use: (source: OpenSource) => Promise<T>,
): Promise<T> {
  checkReading(options);
  const scratch = new Scratch();
  let source: OpenSource | undefined;
  try {
    source = await openSource(data, options, purpose, scratch);
    for (;;) {
      try {
        return await use(source);
      } catch (failure) {
        if (!(failure instanceof PreviewRevised && failure.table === source))
          throw (await source.located?.(failure)) ?? failure;
      }
    }
  } finally {
    await source?.close();
    scratch.remove();
  }
}

function checkReading({
  decimal = ".",
  dates = "day-first",
  case: letterCase = "keep",
  delimiter = ",",
  skip = 0,
}: SourceOptions): void {
  checkNumber("skip", skip, 0, 1_000_000, true);
  checkChoice("decimal", decimal, [".", ","]);
  checkChoice("dates", dates, ["day-first", "month-first"]);
  checkChoice("case", letterCase, ["merge", "keep"]);
  if (!/^[^"\r\n\0]$/.test(delimiter)) throw error("option-bad-delimiter", { value: delimiter });
}

async function openSource(
  data: string,
  options: SourceOptions,
  purpose: Purpose,
  scratch: Scratch,
): Promise<OpenSource> {
  if (/^trino:/i.test(data)) return (await import("./trino/source.js")).openTrino(data, options);
  const { model, everyRow } = purpose;
  const paths = await pathsOf(data);
  const features = model?.reading.features ?? [];
  const wholeColumn = features.length === 1 && features[0].type === "text" ? features[0].name : "text";
  if (data !== STANDARD_INPUT && (await stat(paths[0])).isDirectory()) {
    const [{ DocumentSource }, { documentsIn }] = await Promise.all([
      import("./mail/folder.js"),
      import("./mail/mailboxes.js"),
    ]);
    return new DocumentSource(documentsIn(data, purpose.label), options, scratch).open(data, wholeColumn);
  }
  const inputs: DataFile[] = [];
  for (const path of paths) inputs.push(await inputAt(path, scratch));
  if (options.lines) {
    for (const input of inputs) input.format = "lines";
    options = { ...options, columns: options.columns ?? [wholeColumn] };
  }
  const name = inputs.length === 1 ? inputs[0].name : data;
  if (inputs.every((input) => input.format === "mail" || isProse(input, model, options))) {
    const { DocumentSource, documentOf } = await import("./mail/folder.js");
    return new DocumentSource({ files: inputs.map(documentOf) }, options, scratch).open(name, wholeColumn);
  }
  const files: TableFile[] = [];
  for (const given of inputs) {
    const { input, options: own } = await unwrapped(given, options, scratch);
    const table = await inMemory(input, own, (options.smallFile ?? SMALL_FILE) / inputs.length);
    const partitions = partitionsOf(input.format === "parquet" || paths[0] !== data ? given.name : "");
    files.push({ input, options: own, partitions, table: everyRow ? table?.everyRow : table });
  }
  const [{ table, partitions }] = files;
  const plain = options.where === undefined && Object.keys(options.define ?? {}).length === 0;
  if (table && plain && files.length === 1 && partitions.size === 0) return Object.assign(table, { close() {} });
  return (await loadDuckDb(name)).openInDuckDb(name, files, options, purpose, scratch);
}

/** The table in a zip, and any DBF's encoding from the `.cpg` file that mapping programs put beside it. */
async function unwrapped(
  input: DataFile,
  options: SourceOptions,
  scratch: Scratch,
): Promise<Pick<TableFile, "input" | "options">> {
  const { name, path, format, start } = input;
  if (format === "dbf" && options.encoding === undefined && /\.dbf$/i.test(path)) {
    const stated = (
      await readFile(path.replace(/dbf$/i, path.endsWith("F") ? "CPG" : "cpg"), "latin1").catch(() => "")
    ).trim();
    const encoding = stated
      .replace(/^(ansi )?(?=125\d$)/i, "windows-")
      .replace(/^(oem )?(?=\d{3}$)/i, "cp")
      .replace(/^8859-?/, "iso-8859-");
    return { input, options: { ...options, encoding: encoding.replace("65001", "utf-8") || undefined } };
  }
  if (format !== "zip") return { input, options };
  checkNotForeign(name, start, options);
  const inner = await tableInZip(await bytesWithinLimit(input), name, options);
  if (!inner) return { input: { ...input, format: "workbook" }, options };
  return { input: await inputAt(await scratch.write(inner.pieces), scratch, inner.name), options: inner.options };
}

/** For a model of text alone, a `.txt` file or standard input is one document, unless it starts with a header. */
function isProse(
  { name, piped, format, start }: DataFile,
  model: ModelState | undefined,
  { columns, header }: SourceOptions,
): boolean {
  if (
    !model?.reading.features.every(({ type }) => type === "text") ||
    format !== "delimited" ||
    columns ||
    header !== undefined
  )
    return false;
  const [firstLine] = start.toString().trimStart().toLowerCase().split("\n", 1);
  const cells = firstLine.split(/[,;|\t]/).map((cell) => cell.replaceAll('"', "").trim());
  const { features, target } = model.reading;
  return (
    (/\.txt$/i.test(name) || piped) && ![...features, target].some((rule) => cells.includes(rule.name.toLowerCase()))
  );
}

/** Reads a file whole, if it is small or in a format that must be read so. */
export async function inMemory(
  input: DataFile,
  options: SourceOptions,
  small: number,
): Promise<MemoryTable | undefined> {
  const { name, format, start } = input;
  if (format === "mail") throw error("mixed-inputs", { file: name });
  if (format !== "lines") checkNotForeign(name, start, options);
  if (format === "parquet" || format === "json") return undefined;
  if (format === "dbf" || format === "dbc") {
    const { records, record } = (await import("../table/dbf.js")).dbfSizes(start, name);
    if (records * record > small) return undefined;
  }
  const bytes = format === "delimited" ? await wholeBytes(input, small) : await bytesWithinLimit(input);
  return bytes && readAs(format, bytes, name, options);
}

async function bytesWithinLimit(input: DataFile): Promise<Buffer> {
  const bytes = await wholeBytes(input, LIMITS.workbookBytes);
  checkLimit("workbookBytes", bytes?.length ?? Infinity, input.name);
  return bytes as Buffer;
}
