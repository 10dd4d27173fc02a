/** Weka's attribute-relation file format, dense or sparse. */
import { error } from "../i18n/en/table.js";
import { checkLimit } from "../model/limits.js";
import { clean } from "./cells.js";
import { dateReader } from "./date-pattern.js";
import type { MemoryTable } from "./memory-table.js";
import { type ReadOptions, tableOfRecords } from "./read.js";
import { Body, type Records } from "./records.js";
import type { Declared } from "./table.js";

interface Attribute {
  name: string;
  declared: Declared;
  /** For dates with a declared format: the same date in ISO 8601. */
  toIso?: (cell: string) => string | undefined;
}

interface Token {
  text: string;
  bare: boolean;
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** The name of the column that rows' weights go in. */
const WEIGHT = "{weight}";

const BATCH_CELLS = 1_000_000;

/** Splits a line into values and braces. A bare `?` becomes "". Returns undefined if a quote is left open. */
function tokens(line: string): Token[] | undefined {
  const found = [];
  for (let at = 0; at < line.length && line[at] !== "%";) {
    const first = line[at];
    if (first === "'" || first === '"') {
      let text = "";
      for (at++; line[at] !== first; at++) {
        if (at >= line.length) return undefined;
        text += line[at] === "\\" ? (ESCAPES[line[++at]] ?? line[at]) : line[at];
      }
      at++;
      found.push({ text, bare: false });
    } else if (first === "{" || first === "}") found.push({ text: line[at++], bare: true });
    else if (first === "," || first <= " ") at++;
    else {
      const start = at;
      while (line[at] > " " && !",{}%".includes(line[at])) at++;
      found.push({ text: line.slice(start, at).replace(/^\?$/, ""), bare: true });
    }
  }
  return found;
}

/** A row may end in its weight, as in `{5}`. */
function weightIn(found: readonly Token[]): string | undefined {
  const [open, weight, close] = found.slice(-3);
  return found.length > 3 && open.bare && open.text === "{" && close.bare && close.text === "}"
    ? weight.text
    : undefined;
}

function attributeOf([name, type, ...rest]: string[]): Attribute | undefined {
  if (!name?.trim() || !type) return undefined;
  const declarations: [RegExp, Attribute["declared"]][] = [
    [/^(numeric|real|integer)$/i, { type: "number" }],
    [/^date$/i, { type: "date" }],
    [/^string$/i, {}],
  ];
  const nominal =
    type === "{" && rest.at(-1) === "}" && ({ kind: "categorical", levels: rest.slice(0, -1).map(clean) } as const);
  const declared: Declared | undefined = nominal || declarations.find(([pattern]) => pattern.test(type))?.[1];
  if (declared?.type !== "date" || rest.length === 0) return declared && { name: clean(name), declared };
  const toIso = dateReader(rest.join(" "));
  return toIso && { name: clean(name), declared, toIso };
}

export function readArff(text: string, file: string, options: ReadOptions): MemoryTable {
  const lines = text.split(/\r\n?|\n/);
  const split = (i: number) => {
    const found = tokens(lines[i].trim());
    if (!found) throw error("bad-arff", { file, line: i + 1, problem: "quote" });
    return found;
  };
  const attributes: Attribute[] = [];
  const names = new Set<string>();
  let i = 0;
  for (; ; i++) {
    if (i === lines.length) throw error("bad-arff", { file, problem: "no-data" });
    const [keyword, ...rest] = split(i).map((token) => token.text);
    if (keyword === undefined || /^@relation$/i.test(keyword)) continue;
    if (/^@data$/i.test(keyword) && attributes.length > 0) break;
    const attribute = /^@attribute$/i.test(keyword) ? attributeOf(rest) : undefined;
    if (!attribute) throw error("bad-arff", { file, line: i + 1, problem: "declaration" });
    if (names.has(attribute.name)) throw error("duplicate-header", { file, line: i + 1, column: attribute.name });
    names.add(attribute.name);
    checkLimit("columns", attributes.push(attribute), file);
  }
  const allowed = attributes.map(({ declared }) => declared?.levels && new Set(["", ...declared.levels]));

  const dated = attributes.flatMap(({ toIso }, j) => (toIso ? [{ j, toIso }] : []));
  const isWeighted = (line: string): boolean =>
    /\{\s*[^\s{}]+\s*\}/.test(line) && weightIn(tokens(line.trim()) ?? []) !== undefined;
  const weighted = lines.slice(i).some(isWeighted);

  const rowOf = (found: Token[], line: number): string[] => {
    const own = weightIn(found);
    let cells = (own === undefined ? found : found.slice(0, -3)).map((token) => token.text);
    if (found[0].bare && cells[0] === "{") {
      const entries = cells.slice(1, -1);
      const closed = cells.at(-1) === "}" && entries.length % 2 === 0;
      cells = closed ? attributes.map(({ declared }) => declared?.levels?.[0] ?? "0") : [];
      for (let at = 0; at < entries.length && closed; at += 2) {
        const known = /^\d+$/.test(entries[at]) && Number(entries[at]) < attributes.length;
        if (!known) throw error("bad-arff", { file, line, problem: "width" });
        cells[Number(entries[at])] = entries[at + 1];
      }
    }
    if (cells.length !== attributes.length) throw error("bad-arff", { file, line, problem: "width" });
    const j = cells.findIndex((cell, k) => allowed[k]?.has(cell) === false && !allowed[k]?.has(clean(cell)));
    if (j >= 0) throw error("undeclared-level", { file, line, column: attributes[j].name, value: cells[j] });
    for (const { j, toIso } of dated) {
      const iso = cells[j] && toIso(cells[j]);
      if (iso === undefined) throw error("bad-arff", { file, line, problem: "date" });
      cells[j] = iso;
    }
    return weighted ? [...cells, own ?? "1"] : cells;
  };
  function* batches(): Generator<Records> {
    let batch: Records = { rows: [], lines: [] };
    for (let cells = 0; ++i < lines.length;) {
      const found = split(i);
      if (found.length === 0) continue;
      cells += attributes.length;
      checkLimit("tableCells", cells, file);
      batch.rows.push(rowOf(found, i + 1));
      batch.lines.push(i + 1);
      if (batch.rows.length * attributes.length < BATCH_CELLS) continue;
      yield batch;
      batch = { rows: [], lines: [] };
    }
    yield batch;
  }

  const body = new Body(file, options, weighted ? [...names, WEIGHT] : [...names]);
  return tableOfRecords(batches(), body, file, { ...options, decimal: "." }, () => ({
    declared: new Map(attributes.map(({ name, declared }) => [name, declared])),
    target: attributes[attributes.length - 1].name,
    weight: weighted ? WEIGHT : undefined,
  }));
}
