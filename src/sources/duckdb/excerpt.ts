/** A temporary table of rows from all through the input, from which the preview and the tuning sample are taken. */
import { range } from "../../math/arrays.js";
import { GOLDEN } from "../../math/random.js";
import { priorityOffset, sampleSize } from "../../train/sampler.js";
import type { Look } from "../source.js";
import { previewRows } from "../sql/sql-source.js";
import type { View } from "../sql/view.js";
import type { Database } from "./database.js";
import type { Part } from "./scans.js";

export const EXCERPT = "ingenuo_excerpt";

/** A file with numbered rows, and more than this many, is previewed in a few runs of them, which unpacks only those. */
const RUNS_FROM_ROWS = 1_000_000;
const RUNS = 4;
/** It has a little more than a sample, so that a few rows with no label need no second scan. */
const SPARE = 1.15;

interface Whole {
  database: Database;
  view: View;
  /** The input's one file, if it has only one. */
  part?: Part;
  /** The fields' internal columns. */
  columns: readonly string[];
  /** The rows with their indices as `ingenuo_row`, from the input or from another scan like it. */
  numbered(scan?: string): string;
  seed: number;
}

export class Excerpt {
  rows = 0;
  isAll = false;
  /** The largest sample that can be drawn from it. */
  private fairUpTo = 0;
  private readonly input: Whole;

  constructor(input: Whole) {
    this.input = input;
  }

  willDo(size: number): boolean {
    return this.isAll || size <= this.fairUpTo;
  }

  async take(look: Look, size = 0): Promise<void> {
    const { database, view, numbered, seed } = this.input;
    const part = view.filtered ? undefined : this.input.part;
    const [wanted, shown] = [
      Math.max(size, Math.ceil(SPARE * sampleSize(view.fields.length))),
      previewRows(view.fields.length),
    ];
    const total = part?.numbered?.rows ?? 0;
    const inRuns = look === "preview" && total > RUNS_FROM_ROWS;
    const windows = await part?.excerpt?.(look === "glance" ? shown : wanted, seed);
    // A window may open inside a quoted cell that has line breaks, and then does not parse.
    const windowed =
      windows !== undefined &&
      (await this.store(numbered(windows)).then(
        () => true,
        () => false,
      ));
    const rows = view.over(numbered());
    if (inRuns) {
      const starts = range(RUNS).map((run) => Math.floor((run * (total - shown)) / (RUNS - 1)));
      const runs = starts.map(
        (start) => `FROM ${rows} WHERE ingenuo_row BETWEEN ${start} AND ${start + Math.ceil(shown / RUNS)}`,
      );
      await this.store(`(${runs.join(" UNION ALL ")})`);
    } else if (!windowed) {
      const priority = this.priority("ingenuo_row");
      // Priorities are spread evenly over any first rows. Sorting rows that are sure to lose would fill memory.
      const bar = view.filtered
        ? ""
        : `WHERE ${priority} < ${2 ** 32 * (wanted + 100)} / ${total || "(ingenuo_row + 1)"}`;
      await this.store(`${rows} ${look === "glance" ? "" : `${bar} ORDER BY ${priority}`} LIMIT ${wanted + 1}`);
    }
    this.rows = await database.number(`SELECT count(*) FROM ${EXCERPT}`);
    this.isAll = !windowed && !inRuns && this.rows <= wanted;
    this.fairUpTo = look === "glance" || inRuns ? 0 : wanted;
  }

  /** Its rows of lowest priority, in the input's order, as they would follow the columns of a SELECT. */
  lowest(key: string, size: number): string {
    const rows = this.input.view.over(EXCERPT);
    const chosen = `SELECT ingenuo_row FROM ${rows} ORDER BY ${this.priority(key)}, ingenuo_row LIMIT ${size}`;
    return `FROM ${rows} WHERE ingenuo_row IN (${chosen}) ORDER BY ingenuo_row`;
  }

  /** As `Sampler` computes it. */
  priority(row: string): string {
    return `((${row} % 2147483648) * ${GOLDEN} + ${priorityOffset(this.input.seed)}) % 4294967296`;
  }

  private store(rows: string): Promise<void> {
    const { database, columns } = this.input;
    return database.run(
      `CREATE OR REPLACE TEMP TABLE ${EXCERPT} AS SELECT ${columns.join(", ")}, ingenuo_row FROM ${rows}`,
    );
  }
}
