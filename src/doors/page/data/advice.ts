/** What a message advises, as things that the page can do. */
import { adviceIn, type Locale } from "../../../i18n/locale.js";
import type { NameOption, Note } from "../../../i18n/problem.js";
import { DEFAULT_MISSING } from "../../../table/cells.js";
import type { ReadOptions } from "../../../table/read.js";
import type { ColumnKind } from "./protocol.js";
import type { Action, Desk, Slot } from "./state.js";

export interface Remedy {
  advice: Parameters<NameOption>;
  action: Action;
}

/** What the messages' details may have that says what an option is for. */
interface Subjects {
  column?: string;
  columns?: readonly string[];
  leftOut?: readonly string[];
  sheet?: string;
  sheets?: readonly string[];
}

const READING = [
  "encoding",
  "delimiter",
  "decimal",
  "dates",
  "case",
  "header",
  "quotes",
  "sheet",
  "skip",
  "zero",
  "lines",
];
const OFFERED = 6;

/** Each option that a message names, with the values and columns that it leaves to the reader filled in. */
function advised(note: Note, locale: Locale): Parameters<NameOption>[] {
  const { column, columns, leftOut, sheet, sheets = [] } = note.details as Subjects;
  return adviceIn(note, locale).flatMap((advice): Parameters<NameOption>[] => {
    const [option, value] = advice;
    if (value !== undefined) return [advice];
    if (option === "decimal")
      return [
        [option, ","],
        [option, "."],
      ];
    if (option === "sheet")
      return sheets
        .filter((name) => name !== sheet)
        .slice(0, OFFERED)
        .map((name) => [option, name]);
    if (option === "use")
      return (leftOut ?? columns ?? []).slice(0, OFFERED).map((name) => [option, undefined, [name]]);
    return option === "ignore" && column !== undefined ? [[option, undefined, [column]]] : [];
  });
}

/** `slot` is the file that the message is about. */
export function remediesFor(note: Note, desk: Desk, slot: Slot, locale: Locale): Remedy[] {
  const reading = desk[slot]?.reading ?? {};
  const read = (changed: ReadOptions): Action => ({ type: "reading", slot, reading: { ...reading, ...changed } });
  const actionOf = (...[option, value, columns = []]: Parameters<NameOption>): Action | undefined => {
    if (READING.includes(option)) return read({ [option]: option === "skip" ? Number(value) : value });
    if (option === "naByColumn") {
      const marks = new Map(Object.entries(reading.naByColumn ?? {}));
      for (const column of columns)
        marks.set(column, [...(marks.get(column) ?? reading.na ?? DEFAULT_MISSING), value as string]);
      return read({ naByColumn: Object.fromEntries(marks) });
    }
    // A saved model cannot be trained again.
    if (slot === "cases" && desk.model !== "trained") return undefined;
    if (option === "textbook") return { type: "mode", mode: "textbook", retrain: true };
    const kind = option === "features" ? value : option === "use" || option === "ignore" ? option : undefined;
    return kind ? { type: "kinds", columns, kind: kind as ColumnKind, retrain: true } : undefined;
  };
  return advised(note, locale).flatMap((advice) => {
    const action = actionOf(...advice);
    return action ? [{ advice, action }] : [];
  });
}
