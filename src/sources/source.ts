import type { ReadOptions } from "../table/read.js";
import type { Source } from "../train/engine.js";
import type { SqlOptions } from "./sql/view.js";

/** Told how much of the current pass over the data is done, from 0 to 1. */
export type Progress = (share: number) => void;

/**
 * How close a first look at a large table must be. A `sample` is fair enough to tune on. A `preview` need only show
 * what the columns hold. For a `glance` the first rows will do.
 */
export type Look = "glance" | "preview" | "sample";

export interface SourceOptions extends ReadOptions, SqlOptions {
  /** Default UTF-8. */
  encoding?: string;
  seed?: number;
  progress?: Progress;
  /** Delimited files of up to this many bytes are read whole, without DuckDB. Default 8,000,000. */
  smallFile?: number;
}

export interface OpenSource extends Source {
  close(): void | Promise<void>;
}
