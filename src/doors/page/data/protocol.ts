/** What the page and its worker say to each other. A request names all that its answer depends on. */
import type { Note } from "../../../i18n/problem.js";
import type { Kind } from "../../../model/kinds.js";
import type { ReadOptions } from "../../../table/read.js";

export const MOST_MEGABYTES = 100;

export interface Upload {
  /** New each time that a file is opened, even the same one. */
  id: string;
  name: string;
  size: number;
  pasted?: boolean;
  /** Absent if the file was too large to keep through a reload. */
  content?: Blob;
}

/** A file, and how to read it. */
export interface TableFile {
  file: Upload;
  reading: ReadOptions;
}

/** `use` brings back a column that would be left out, with the kind that suits it. */
export type ColumnKind = Kind | "ignore" | "use";

export interface Choices {
  target: string;
  mode: "tuned" | "independent" | "textbook";
  kinds: [column: string, kind: ColumnKind][];
  cuts: [column: string, edges: number[]][];
}

export interface Training extends Choices {
  data: TableFile;
}

/** How to train a model, or the file that holds one. */
export type ModelOrigin = Training | Upload;

export interface Call {
  id: number;
  job: string;
  args: unknown[];
}

export type Reply = { id: number } & ({ progress: number } | { result: unknown } | { failure: Note });

/** Equal for equal requests. A file's content is not in it, since its id stands for that. */
export const keyOf = (request: unknown): string => JSON.stringify(request);
