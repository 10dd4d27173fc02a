/** Values that are one value spelled in several ways. */
import { error, note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import { byCodePoint } from "../math/arrays.js";
import type { Counts } from "../model/counts.js";
import { looseKey, looseKeys, narrowed, plainNumber } from "../model/spelling.js";
import type { CellOptions } from "./table.js";

interface Column {
  file?: string;
  name: string;
  /** Each value with how many rows have it. */
  totals: Iterable<[value: string, total: number]>;
  /** Spellings that a model already uses, and that stay. */
  established?: readonly string[];
  /** Labels keep the file's spelling of a number. Other values take its shortest. */
  labels?: boolean;
}

/** Three letters or more, each word in lower, UPPER or Title Case: nobody means a different value by that. */
function plainlyCased(value: string): boolean {
  const words = value.match(/[\p{L}\p{M}]+/gu) ?? [];
  const plain = (word: string): boolean => word === word.toUpperCase() || word.slice(1) === word.slice(1).toLowerCase();
  return words.join("").length >= 3 && words.every(plain);
}

/** The values that should be renamed, each with its group's most frequent spelling. */
export function respellings(column: Column, letterCase: CellOptions["case"]): Map<string, string> {
  const renamed = new Map<string, string>();
  if (letterCase === "keep") return renamed;
  const totals = new Map(column.totals);
  for (const value of column.established ?? []) totals.set(value, Infinity);
  // A boolean is the model's own word for it, as it is when predicting.
  const known = column.established && looseKeys(column.established);
  for (const [value, total] of known ? totals : []) {
    const word = total === Infinity ? undefined : column.established?.[known?.get(looseKey(value)) ?? -1];
    if (word !== undefined && looseKey(word) !== looseKey(value) && totals.delete(value)) renamed.set(value, word);
  }
  const numeric = [...totals.keys()].every((value) => plainNumber(value) !== undefined);
  const groups = new Map<string, string[]>();
  for (const value of totals.keys()) {
    const key = numeric || plainNumber(value) === undefined ? looseKey(value) : value;
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  for (const [key, values] of groups) {
    const fresh = values.filter((value) => totals.get(value) !== Infinity);
    const alike = (): boolean => new Set(values.map(narrowed)).size === 1 || values.every(plainlyCased);
    const plain = values.length === 1 || numeric || (values.length - fresh.length < 2 && alike());
    if (fresh.length > 0 && !plain && letterCase !== "merge") {
      throw error("doubtful-case", { file: column.file, column: column.name, values: values.sort(byCodePoint) });
    }
    const [commonest] = values.sort(
      (a, b) => (totals.get(b) as number) - (totals.get(a) as number) || byCodePoint(a, b),
    );
    const chosen = numeric && !column.labels && fresh.length === values.length ? key : commonest;
    for (const value of fresh) if (value !== chosen) renamed.set(value, chosen);
  }
  return renamed;
}

/** Among more values than this, some are bound to be alike. */
const MOST_COMPARED = 1000;

/** Notes on classes and levels that are probably one value, such as `stay` and `stay.`, but cannot safely be merged. */
export function twinNotes({ classes, features }: Counts, target: string): Note[] {
  const levels = features.flatMap(({ name, levels }) =>
    levels
      ? twinsIn(
          name,
          levels.totals().map(([level]) => level),
        )
      : [],
  );
  return [...twinsIn(target, classes), ...levels];
}

function twinsIn(column: string, values: readonly string[]): Note[] {
  const seen = new Map<string, string>();
  for (const value of values.length > MOST_COMPARED ? [] : values.filter(({ length }) => length > 1 && length < 100)) {
    const bare = value.normalize("NFKD").replace(/[\p{Mn}\p{Cf}]|^['"\s]+|[.,;:!?'"\s]+$/gu, "");
    const key = bare.replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, "").toLowerCase();
    const twin = seen.get(key);
    if (twin !== undefined && looseKey(twin) !== looseKey(value))
      return [note("near-twins", { column, values: [twin, value] })];
    if (/\p{L}{2}/u.test(key)) seen.set(key, value);
  }
  return [];
}
