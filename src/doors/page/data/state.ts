/**
 * All that the user has chosen under "Your data", and the worker's answers. An answer carries the request that made it,
 * and `screenOf` shows it only while the choices still make that request, so the two cannot disagree.
 */
import type { Note } from "../../../i18n/problem.js";
import type { DecimalMark } from "../../../model/state.js";
import type { ReadOptions } from "../../../table/read.js";
import type { Choices, ColumnKind, TableFile, Upload } from "./protocol.js";
import type { Study } from "./study.js";

export type Job = keyof Study;

export interface Request<J extends Job = Job> {
  job: J;
  args: Parameters<Study[J]>;
}

export interface Outcome<Result> {
  result?: Result;
  failure?: Note;
}

export type Answer<J extends Job = Job> = Outcome<Awaited<ReturnType<Study[J]>>> & { request: Request<J> };

/** A cell of the typed case, with the decimal mark of the language that it was typed in. */
export type Typed = [column: string, text: string, decimal: DecimalMark];

/** The work on one table or one saved model. */
export interface Desk extends Omit<Choices, "target"> {
  data?: TableFile;
  target?: string;
  /** The model that the choices make, once the user has asked for it, or else a saved one. */
  model?: "trained" | Upload;
  /** The threshold is for this class. */
  decision?: { positive: string; threshold?: number };
  cases?: TableFile & { rerouted?: boolean };
  typed: Typed[];
}

export interface View {
  tab: string;
  cutColumn?: string;
  withSteps: boolean;
}

/** The columns that a model predicts from, and the one that it predicts. */
export interface Needs {
  attributes: string[];
  target: string;
  oneText: boolean;
}

export interface Work {
  desk: Desk;
  /** What opening a file has put aside. It has `needs` if it had a model. */
  earlier?: { desk: Desk; needs?: Needs };
  view: View;
  answers: { [J in Job]?: Answer<J> };
}

export type Slot = "data" | "cases";

export type Action =
  | { type: "open-table" | "open-model"; file: Upload; needs?: Needs }
  | { type: "open-cases"; file: Upload }
  | { type: "reading"; slot: Slot; reading: ReadOptions }
  | { type: "target"; target: string }
  | { type: "mode"; mode: Choices["mode"]; retrain?: boolean }
  | { type: "kinds"; columns: readonly string[]; kind: ColumnKind; retrain?: boolean }
  | { type: "cuts"; column: string; edges: number[] | undefined }
  | { type: "decide"; decision: Desk["decision"] }
  | { type: "type"; cell: Typed }
  | { type: "view"; view: Partial<View> }
  | { type: "train" | "score-instead" | "train-instead" }
  | { type: "go-back"; needs?: Needs }
  | { type: "answer"; answer: Answer };

const CLEAR: Desk = { mode: "tuned", kinds: [], cuts: [], typed: [] };

export const START: Work = { desk: CLEAR, view: { tab: "performance", withSteps: false }, answers: {} };

/** A file that failed, or was only looked at, does not push out work that has a model. */
function putAside({ desk, earlier }: Work, needs: Needs | undefined): Work["earlier"] {
  if (earlier?.needs && !needs) return earlier;
  return desk.data || desk.model ? { desk, needs } : earlier;
}

/** A file that a reload lost is being chosen again. */
const isBack = (lost: Upload | undefined, file: Upload): boolean =>
  lost !== undefined && !lost.content && lost.name === file.name && lost.size === file.size;

function openTable(work: Work, file: Upload, needs: Needs | undefined): Work {
  const { desk } = work;
  if (desk.data && isBack(desk.data.file, file)) return { ...work, desk: { ...desk, data: { ...desk.data, file } } };
  // A file of the same name has been corrected, so what was chosen for its columns still holds.
  const corrected = desk.data?.file.name === file.name && !file.pasted;
  const kept = corrected ? { ...desk, model: undefined } : { ...CLEAR, mode: desk.mode };
  return { ...work, desk: { ...kept, data: { file, reading: {} } }, earlier: putAside(work, needs) };
}

function scoreInstead(work: Work): Work {
  const { desk, earlier } = work;
  if (!desk.data || !earlier?.needs) return work;
  return { ...work, desk: { ...earlier.desk, cases: { ...desk.data, rerouted: true } }, earlier: undefined };
}

/** A table that has what the earlier model predicts from, and not what it predicts, holds new cases. */
function holdsCases({ desk, earlier }: Work, { request, result }: Answer): boolean {
  const needs = earlier?.needs;
  if (!needs || desk.model || request.job !== "read" || !result) return false;
  if ((request as Request<"read">).args[0].file.id !== desk.data?.file.id) return false;
  const { columns } = result as Awaited<ReturnType<Study["read"]>>;
  const has = (name: string): boolean => columns.some((column) => column.toLowerCase() === name.toLowerCase());
  const messages = needs.oneText && columns.length === 1 && desk.data.file.pasted === true;
  return !has(needs.target) && (messages || needs.attributes.every(has));
}

const without = <Entry extends readonly [string, ...unknown[]]>(
  entries: Entry[],
  columns: readonly string[],
): Entry[] => entries.filter(([column]) => !columns.includes(column));

export function reduce(work: Work, action: Action): Work {
  const { desk, earlier } = work;
  const change = (changed: Partial<Desk>): Work => ({ ...work, desk: { ...desk, ...changed } });
  /** Other choices make another model, which waits for Train. A saved model does not depend on them. */
  const choose = (changed: Partial<Desk>, retrain = false): Work =>
    change({ ...changed, model: desk.model === "trained" && !retrain ? undefined : desk.model });
  switch (action.type) {
    case "open-table":
      return openTable(work, action.file, action.needs);
    case "open-model":
      return {
        ...change({ model: action.file, decision: undefined }),
        earlier: desk.model ? putAside(work, action.needs) : earlier,
      };
    case "open-cases":
      return change({
        cases: { file: action.file, reading: isBack(desk.cases?.file, action.file) ? (desk.cases?.reading ?? {}) : {} },
      });
    case "reading": {
      const table = desk[action.slot];
      return table ? change({ [action.slot]: { ...table, reading: action.reading } }) : work;
    }
    case "target":
      return choose({ target: action.target, decision: typeof desk.model === "object" ? desk.decision : undefined });
    case "mode":
      return choose({ mode: action.mode }, action.retrain);
    case "kinds": {
      const { columns, kind, retrain } = action;
      const kinds = columns.map((column): Desk["kinds"][0] => [column, kind]);
      return choose({ kinds: [...without(desk.kinds, columns), ...kinds], cuts: without(desk.cuts, columns) }, retrain);
    }
    case "cuts": {
      const others = without(desk.cuts, [action.column]);
      return change({ cuts: action.edges ? [...others, [action.column, action.edges]] : others });
    }
    case "train":
      return desk.data
        ? change({ model: "trained", decision: typeof desk.model === "object" ? undefined : desk.decision })
        : work;
    case "decide":
      return change({ decision: action.decision });
    case "type":
      return change({ typed: [...without(desk.typed, [action.cell[0]]), action.cell] });
    case "view":
      return { ...work, view: { ...work.view, ...action.view } };
    case "go-back":
      return earlier ? { ...work, desk: earlier.desk, earlier: { desk, needs: action.needs } } : work;
    case "score-instead":
      return scoreInstead(work);
    case "train-instead": {
      if (!desk.cases) return work;
      const { file, reading } = desk.cases;
      return { ...work, desk: { ...CLEAR, mode: desk.mode, data: { file, reading } }, earlier: { desk } };
    }
    case "answer": {
      const answered = { ...work, answers: { ...work.answers, [action.answer.request.job]: action.answer } };
      return holdsCases(work, action.answer) ? scoreInstead(answered) : answered;
    }
  }
}
