/** Likely faults in a table, each with the option that handles it. Nothing is changed: only the user knows. */
import { note } from "../../i18n/en/analysis.js";
import type { Note } from "../../i18n/problem.js";
import { isCoded, type Labelled } from "../../model/block.js";
import type { Counts } from "../../model/counts.js";
import { plainNumber } from "../../model/spelling.js";
import { clean } from "../../table/cells.js";
import { distributionOf } from "../../train/edges.js";
import type { Plan } from "../../train/plan.js";
import { twinLevels, unknownWords } from "./levels.js";
import { areCodes, outliers, unknownCodes } from "./numbers.js";
import { repeatedRows } from "./repeats.js";

/** Levels and classes are judged from the counts of every row, numbers from `rows`, and repeats from the preview. */
export function qualityOf({ reading, preview, options }: Plan, counts: Counts, rows: Labelled): Note[] {
  const inLevels = (name: string, totals: [string, number][], missing: readonly string[] = []): Note[] => {
    const numbers = totals.map(([level]) => Number(plainNumber(level)));
    if (!numbers.some(Number.isNaN)) {
      const weights = Float64Array.from(totals, ([, total]) => total);
      return unknownCodes(name, distributionOf(Float64Array.from(numbers), weights)).notes;
    }
    const cells = preview.columns.find((column) => column.name === name)?.cells;
    const marks = missing.filter(
      (mark) => cells && isCoded(cells) && cells.levels.some((cell) => clean(cell) === mark),
    );
    return [...unknownWords(name, totals, marks), ...twinLevels(name, totals)];
  };
  const codes: string[] = [];
  const inColumns = reading.features.flatMap(({ name, type, missing }, j) => {
    const { levels } = counts.features[j];
    if (levels) return inLevels(name, levels.totals(), missing);
    if (type !== "number") return [];
    const { notes, rest } = unknownCodes(name, distributionOf(rows.columns[j] as Float64Array));
    if (!areCodes(rest)) return [...notes, ...outliers(name, rest)];
    if (!options.features?.[name]) codes.push(name);
    return notes;
  });
  const classes = counts.classes.map((label, c): [string, number] => [label, counts.totals[c]]);
  return [
    ...inLevels(reading.target.name, classes, reading.target.missing),
    ...inColumns,
    ...(codes.length > 0 ? [note("digit-codes", { columns: codes })] : []),
    ...repeatedRows(preview),
  ];
}
