/** A report's labels, from a table `column,value,label`. */

import { localeIn } from "../../i18n/all.js";
import { error, note } from "../../i18n/en/analysis.js";
import { IngenuoError, type Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { cellOf } from "../../model/block.js";
import { looseKey } from "../../model/spelling.js";
import type { Analysis } from "../../present/summary/analysis.js";
import { type Label, Names } from "../../present/summary/names.js";
import { withSource } from "../../sources/open.js";
import type { Preview } from "../../table/table.js";

const HEADER = [/^(column|coluna)$/, /^(value|valor)$/, /^(label|r[óo]tulo)$/];

async function read(file: string): Promise<Label[]> {
  return withSource(file, { header: true }, {}, async (source) => {
    const names = HEADER.map((wanted) => source.preview.columns.find(({ name }) => wanted.test(looseKey(name)))?.name);
    if (names.includes(undefined)) throw error("bad-labels", { file });
    const labels: Label[] = [];
    // No mark means "missing" here: NA may be a code that needs a label.
    const rules = names.map((name) => ({ name: name as string, type: "level" as const, missing: [] }));
    for await (const { length, columns } of source.blocks(rules)) {
      for (const row of range(length)) {
        const [column, value, label] = columns.map((cells) => cellOf(cells, row) as string | null);
        if (column === null && label !== null) throw error("bad-labels", { file, ...source.preview.locate?.(row) });
        if (column !== null && label !== null) labels.push({ column, value, label });
      }
    }
    return labels;
  });
}

/** A file of labels is UTF-8, whatever the data's encoding. */
export async function labelsOf(given: string | readonly Label[]): Promise<readonly Label[]> {
  if (typeof given !== "string") {
    const sound = (row: Label) => typeof row?.column === "string" && typeof row.label === "string";
    if (!Array.isArray(given) || !given.every(sound)) throw error("bad-labels", {});
    return given;
  }
  return read(given).catch((failure) => {
    throw failure instanceof IngenuoError && failure.code === "wrong-encoding"
      ? error("labels-not-utf-8", { file: given })
      : failure;
  });
}

/** Throws if two classes would read alike. A note names the labelled columns that the table lacks. */
export function checkLabels(labels: readonly Label[], { exploration, evaluation }: Analysis, preview: Preview): Note[] {
  const names = new Names(localeIn(), labels);
  const shown = evaluation.classes.map((label) => names.level(exploration.target, label));
  const label = shown.find((name, c) => shown.indexOf(name) !== c);
  if (label !== undefined) throw error("labels-collide", { column: exploration.target, label });
  const known = new Set([exploration.target, ...preview.columns.map(({ name }) => name)].map(looseKey));
  const columns = [...new Set(labels.map(({ column }) => column))].filter((name) => !known.has(looseKey(name)));
  return columns.length > 0 ? [note("labels-unused", { columns })] : [];
}
