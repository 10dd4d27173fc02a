/** What the page and its worker say to each other. */
import type { Note } from "../../i18n/problem.js";
import type { Kind } from "../../model/kinds.js";
import type { ReadOptions } from "../../table/read.js";

export const MOST_MEGABYTES = 100;

export type ReadingChoices = ReadOptions & { encoding?: string };

export type ColumnKind = Kind | "ignore";

export interface Choices {
  target: string;
  mode: "tuned" | "independent" | "textbook";
  kinds: [column: string, kind: ColumnKind][];
  cuts: [column: string, edges: number[]][];
}

export interface CaseField {
  name: string;
  type: "level" | "number" | "date" | "text" | "vector";
  levels?: string[];
}

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

export type Reply = { id: number } & ({ progress: number } | { result: unknown } | { failure: Note });
