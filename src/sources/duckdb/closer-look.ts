/** What a preview leaves in doubt, settled by a pass over whole columns. A small file is judged whole in any case. */
import { tooCloseForChance } from "../../table/profile.js";
import { isWritten, type RuleMaker } from "../../table/rules.js";
import { Survey } from "../../table/survey.js";
import type { Database } from "./database.js";
import { hashOf, Interner } from "./interner.js";

/** The columns whose cells could yet show a decimal mark. */
export function unmarkedColumns(maker: RuleMaker): number[] {
  const { columns, options } = maker.preview;
  return columns.flatMap((column, j) => {
    if (options?.decimal || !isWritten(column) || column.census) return [];
    const { holds, decimal, identifier } = maker.profile(j);
    return holds === "nothing" || (holds === "number" && !decimal && !identifier) ? [j] : [];
  });
}

/** The columns with cells that read two ways, where nothing in the preview or the options says which. */
export function doubtfulColumns(maker: RuleMaker): { numbers: boolean; dates: number[] } {
  const { columns, options } = maker.preview;
  const doubtful = (holds: string): number[] =>
    columns.flatMap((column, j) =>
      isWritten(column) && maker.profile(j).holds === holds && maker.profile(j).doubtful ? [j] : [],
    );
  return {
    numbers: !options?.decimal && doubtful("number").length > 0 && !maker.sharedDecimal(),
    dates: options?.dates ? [] : doubtful("date"),
  };
}

/** A census of each of some columns of text. */
export async function surveyed(database: Database, columns: readonly string[], from: string): Promise<Survey[]> {
  const surveys = columns.map(() => new Survey());
  const fresh = (survey: Survey): Interner => new Interner((cell) => survey.code(cell), "long");
  const interners = surveys.map(fresh);
  const selected = columns.map((column) => `${column}, ${hashOf(column, "long")}`);
  for await (const chunk of database.stream(`SELECT ${selected.join(", ")} FROM ${from}`)) {
    for (const [j, survey] of surveys.entries()) {
      if (interners[j].size > Interner.MOST / Math.sqrt(surveys.length)) interners[j] = fresh(survey);
      survey.count(chunk.interned(2 * j, interners[j]));
    }
  }
  return surveys;
}

/**
 * Whether whole numbers that all differ in a sample count the rows. A sample is too sparse to tell, so if none recurs
 * in the excerpt either, every row is looked at in the lowest hundredth of their range.
 */
export async function countsRows(database: Database, column: string, excerpt: string, whole: string): Promise<boolean> {
  const x = `TRY_CAST(${column} AS DOUBLE)`;
  const distinct = `count(${x}) = count(DISTINCT ${x})`;
  const bar = await database.number(`SELECT quantile_disc(${x}, 0.01) FROM ${excerpt} HAVING ${distinct}`);
  if (!Number.isFinite(bar)) return false;
  const sql = `SELECT CAST(count(*) AS DOUBLE), max(${x}) - min(${x}) + 1 FROM ${whole} WHERE ${x} <= ${bar} HAVING ${distinct}`;
  const [[rows], [span]] = (await database.columns(sql, ["number", "number"])) as Float64Array[];
  return tooCloseForChance(rows, span);
}
