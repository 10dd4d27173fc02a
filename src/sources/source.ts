import type { ModelState } from "../model/state.js";
import type { MemoryTable } from "../table/memory-table.js";
import type { ReadOptions } from "../table/read.js";
import type { Source } from "../train/engine.js";
import type { DataFile } from "./input.js";
import type { SqlOptions } from "./sql/view.js";

/** Told how much of the current pass over the data is done, from 0 to 1. */
export type Progress = (share: number) => void;

/**
 * How close a first look at a large table must be. A `sample` is fair enough to tune on. A `preview` need only show
 * what the columns hold. For a `glance` the first rows will do.
 */
export type Look = "glance" | "preview" | "sample";

export interface SourceOptions extends ReadOptions, SqlOptions {
  seed?: number;
  progress?: Progress;
  /** Delimited and DBF files of up to this many bytes are read whole, without DuckDB. Default 8,000,000. */
  smallFile?: number;
}

export interface Purpose {
  /** The model that the data is for, if there is one. */
  model?: ModelState;
  look?: Look;
  /** Rows of empty cells are wanted too, as they are for predictions. */
  everyRow?: boolean;
  /** The class that the user has given to all of it. */
  label?: string;
}

/** One of the files that make up a table. */
export interface TableFile {
  input: DataFile;
  options: SourceOptions;
  /** The columns that its folders give it. */
  partitions: ReadonlyMap<string, string | null>;
  /** If it has been read into memory already. */
  table?: MemoryTable;
}

/** What is known of a document besides its text. */
export interface Filed {
  /** Only a message has one. */
  id?: string;
  label: string | null;
  changed: number;
  empty: boolean;
}

/** A source whose rows are documents. */
export interface Documents {
  list(): Promise<Filed[]>;
  /** The same rows with these labels, and without those whose label is undefined. */
  labelled(labels: readonly (string | null | undefined)[]): Source;
}

export interface OpenSource extends Source {
  documents?: Documents;
  /** The same failure with the line of the cell that it is about, if that was not known and can be found. */
  located?(failure: unknown): Promise<Error | undefined>;
  close(): void | Promise<void>;
}
