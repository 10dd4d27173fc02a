/** Opens whatever DATA names, by the lightest means that can read it. Heavy readers are loaded only when needed. */
import { readFile, stat } from "node:fs/promises";
import { error } from "../i18n/en/files.js";
import { checkLimit, LIMITS } from "../model/limits.js";
import { checkChoice } from "../model/options.js";
import type { ModelState } from "../model/state.js";
import type { MemoryTable } from "../table/memory-table.js";
import { readDelimited } from "../table/read.js";
import { loadDuckDb } from "./duckdb/load.js";
import { type DataFile, inputAt, pathsOf, STANDARD_INPUT, wholeText } from "./input.js";
import type { Look, OpenSource, SourceOptions } from "./source.js";
import { Scratch } from "./temporary.js";

interface Purpose {
  /** The model that the data is for, if there is one. */
  model?: ModelState;
  look?: Look;
}

/** Up to this size, parsing in JavaScript is done before DuckDB would have started. */
const SMALL_FILE = 8_000_000;

/** Opens the data, runs `use` on it, and removes whatever that needed. */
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
    return await use(source);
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
}: SourceOptions): void {
  checkChoice("decimal", decimal, [".", ","]);
  checkChoice("dates", dates, ["day-first", "month-first"]);
  checkChoice("case", letterCase, ["merge", "keep"]);
  if (!/^[^"\r\n\0]$/.test(delimiter)) throw error("option-bad-delimiter", { value: delimiter });
}

async function openSource(
  data: string,
  options: SourceOptions,
  { model, look = "sample" }: Purpose,
  scratch: Scratch,
): Promise<OpenSource> {
  if (/^trino:/i.test(data)) return (await import("./trino/source.js")).openTrino(data, options);
  const paths = await pathsOf(data);
  const features = model?.reading.features ?? [];
  const wholeColumn = features.length === 1 && features[0].type === "text" ? features[0].name : "text";
  if (data !== STANDARD_INPUT && (await stat(paths[0])).isDirectory()) {
    const { DocumentSource, documentsIn } = await import("./mail/folder.js");
    const { files, notes } = documentsIn(data);
    return new DocumentSource(files, notes, options, scratch).open(data, wholeColumn);
  }
  const inputs: DataFile[] = [];
  for (const path of paths) inputs.push(await inputAt(path, scratch));
  const name = inputs.length === 1 ? inputs[0].name : data;
  if (inputs.every((input) => input.format === "mail" || isProse(input, model, options))) {
    const { DocumentSource, documentOf } = await import("./mail/folder.js");
    return new DocumentSource(inputs.map(documentOf), [], options, scratch).open(name, wholeColumn);
  }
  const plain = inputs.length === 1 && options.where === undefined && Object.keys(options.define ?? {}).length === 0;
  const tables: (MemoryTable | undefined)[] = [];
  for (const input of inputs)
    tables.push(await inMemory(input, options, (options.smallFile ?? SMALL_FILE) / inputs.length));
  if (plain && tables[0]) return Object.assign(tables[0], { close() {} });
  return (await loadDuckDb(name)).openInDuckDb(name, inputs, tables, options, look, scratch);
}

/** For a model of text alone, a `.txt` file or standard input is one document, unless it starts with a header. */
function isProse(
  { name, path, format, start }: DataFile,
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
    (/\.txt$/i.test(name) || name !== path) &&
    ![...features, target].some((rule) => cells.includes(rule.name.toLowerCase()))
  );
}

/** Reads a file whole, if it is small or in a format that must be read so. */
export async function inMemory(
  input: DataFile,
  options: SourceOptions,
  small: number,
): Promise<MemoryTable | undefined> {
  const { name, format, size } = input;
  if (format === "mail") throw error("mixed-inputs", { file: name });
  if (format === "workbook") {
    checkLimit("workbookBytes", size, name);
    return (await import("../table/workbook.js")).readSheet(await readFile(input.path), name, options);
  }
  if (format === "arff") {
    const text = await wholeText(input, options.encoding, LIMITS.workbookBytes);
    checkLimit("workbookBytes", text?.length ?? Infinity, name);
    return (await import("../table/arff.js")).readArff(text as string, name, options);
  }
  const text = format === "delimited" && size <= small ? await wholeText(input, options.encoding, small) : undefined;
  return text === undefined ? undefined : readDelimited(text, name, options);
}
