/** What a column holds, judged from its cells. */
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { type Coded, isCoded } from "../model/block.js";
import type { DateOrder, DecimalMark } from "../model/state.js";
import { type Cell, type CellReader, typedLevels } from "./cells.js";
import { parseDate } from "./dates.js";
import { isKey, repeatsOf } from "./keys.js";
import { parseNumber } from "./numbers.js";
import type { ColumnPreview, Preview } from "./table.js";

/** With fewer rows than this, a column of distinct values may well be a measurement. */
const ROWS_TO_TELL = 30;
const ROWS_A_SLIP = 1000;
const FEW_VALUES = 10;
/** With this many different numbers, a column is not one of codes, however many of its cells are something else. */
const MANY_VALUES = 25;
/** If chance would have made this many pairs of values equal, then none being equal is no chance (e⁻⁸). */
const PAIRS_TO_TELL = 8;

/** What pandas and readr call the row names that were saved with a table. */
const ROW_NAMES = /^(Unnamed: \d+(\.\d+)*|__index_level_\d+__|\.\.\.1)$/;
/** What stands where a number is lacking: a dash, dots, stars, or a spreadsheet's error. */
const FILLER = /^([-–—.…*]+|#.+)$/;

export interface Profile {
  holds: "nothing" | "number" | "date" | "text" | "level";
  /** Cells that are not missing, and how many different ones. */
  filled: number;
  distinct: number;
  identifier?: boolean;
  /** Too short for prose, but words or names that seldom repeat, and not codes. */
  phrases?: boolean;
  /** For numbers: only 0 and 1; only a few whole numbers; whole numbers that all differ. */
  binary?: boolean;
  codes?: boolean;
  unique?: boolean;
  /** What the cells themselves settle. */
  decimal?: DecimalMark;
  dates?: DateOrder;
  /** A cell that reads two ways, where nothing in the column settles which. */
  doubtful?: string;
  /** Its other numbers are whole and under 1,000, as they would be if that cell's mark were for thousands. */
  grouped?: boolean;
}

/** The different values of a column in order of first appearance, each with its number of cells. */
interface Values<T> {
  values: T[];
  counts: number[];
  filled: number;
}

export function profile(column: ColumnPreview, reader: CellReader, { columns, complete }: Preview): Profile {
  const all = valuesOf(column, reader);
  const size = { filled: all.filled, distinct: all.values.length };
  if (column.declared?.type === "date" && !isCoded(column.cells)) return { holds: "date", ...size };
  if (all.filled === 0) return { holds: "nothing", ...size };
  // Copies of whole rows must not make a counter, an identifier or prose look like a category.
  const { copied, even } = repeatsOf(all.counts);
  const once = copied && size.distinct >= ROWS_TO_TELL && columns.length > 1 && isKey(column, columns);
  const seen = once ? { ...all, counts: all.counts.map(() => 1), filled: size.distinct } : all;
  const written = isCoded(column.cells) && !column.cells.numbers;
  const texts = (): Values<string> =>
    written ? (seen as Values<string>) : { ...seen, values: seen.values.map(String) };
  const mayBeDate = (value: Cell): boolean => typeof value === "string" || (value >= 1e6 && value < 1e8);
  const found =
    (written || nearlyAll(seen, mayBeDate) ? asDates(texts()) : undefined) ??
    asNumbers(seen, column.declared?.decimal ?? reader.rule.decimal) ??
    asStrings(texts(), complete);
  // The code of a look-up table is a key too, and is all that a table of two columns has.
  const lookUp = once && (columns.length === 2 || (found.holds === "level" && !even));
  return {
    ...size,
    ...found,
    identifier: (found.identifier && !lookUp) || column.counter || ROW_NAMES.test(column.name),
    phrases: found.phrases && !lookUp && !ROW_NAMES.test(column.name),
  };
}

function valuesOf({ cells, census }: ColumnPreview, reader: CellReader): Values<Cell> {
  const read = (cell: Cell): Cell | null =>
    typeof cell === "string" ? reader.string(cell) : Number.isNaN(reader.number(cell)) ? null : cell;
  if (census) return cleaned(census.levels, census.counts, read);
  return isCoded(cells) ? cleaned(typedLevels(cells), countsOf(cells), read) : tally(cells, read);
}

function countsOf({ codes, levels }: Coded): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++;
  return counts;
}

/** Different cells are different values, unless cleaning has changed one. */
function cleaned(levels: readonly Cell[], counts: ArrayLike<number>, read: (cell: Cell) => Cell | null): Values<Cell> {
  const values = levels.map((cell, code) => (counts[code] > 0 ? read(cell) : null));
  if (values.some((value, code) => value !== null && value !== levels[code]))
    return tally(values, (value) => value, counts);
  const kept = range(values.length).filter((code) => values[code] !== null);
  const own = kept.map((code) => counts[code]);
  return { values: kept.map((code) => levels[code]), counts: own, filled: sum(own) };
}

function tally<C, T>(cells: ArrayLike<C>, read: (cell: C) => T | null, counts?: ArrayLike<number>): Values<T> {
  const seen = new Map<T, number>();
  let filled = 0;
  for (let i = 0; i < cells.length; i++) {
    const value = read(cells[i]);
    if (value === null) continue;
    seen.set(value, (seen.get(value) ?? 0) + (counts?.[i] ?? 1));
    filled += counts?.[i] ?? 1;
  }
  return { values: [...seen.keys()], counts: [...seen.values()], filled };
}

type Finding = Omit<Profile, "filled" | "distinct">;

/**
 * Whether the values are of one type, give or take a few slips, which are then reported rather than
 * turning every number into a category. A mixture, such as `1`, `2`, `more`, is not.
 */
function nearlyAll<T extends Cell>({ values, counts, filled }: Values<T>, fits: (value: T) => boolean): boolean {
  const allowed = Math.max(3, values.length / 100);
  let [strays, wordCells] = [0, 0];
  for (let i = 0; i < values.length && strays <= allowed; i++) {
    if (fits(values[i])) continue;
    strays++;
    if (!FILLER.test(String(values[i]))) wordCells += counts[i];
  }
  const fitting = values.length - strays;
  const varied = fitting >= Math.min(8, Math.max(4, filled / 2));
  return strays === 0 || (strays <= allowed && varied && (wordCells <= filled / 5 || fitting >= MANY_VALUES));
}

function asNumbers(seen: Values<Cell>, stated: DecimalMark | undefined): Finding | undefined {
  const votes = { ".": 0, ",": 0 };
  let doubtful: string | undefined;
  let largestWhole = -1;
  const points: number[] = [];
  const long: string[] = [];
  const fits = (value: Cell): boolean => {
    const point = typeof value === "number" ? value : parseNumber(value, ".");
    points.push(point);
    if (typeof value === "number") return true;
    if (Math.abs(point) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(value)) long.push(value);
    // With a point and no comma, only a last group of three digits could be read the other way.
    const marked = value.includes(",") || /\.\d{3}\b/.test(value);
    const comma = marked ? parseNumber(value, ",") : value.includes(".") ? NaN : point;
    if (Number.isNaN(point) !== Number.isNaN(comma)) votes[Number.isNaN(point) ? "," : "."]++;
    else if (point === comma) largestWhole = Math.max(largestWhole, Math.abs(point));
    else if (!Number.isNaN(point) && !doubtful?.includes(",") && (!doubtful || value.includes(","))) doubtful = value;
    return !(Number.isNaN(point) && Number.isNaN(comma));
  };
  if (!nearlyAll(seen, fits)) return undefined;
  // Whole numbers so long that a double cannot tell them apart are names.
  if (new Set(long.map(Number)).size < long.length) return undefined;
  const decimal = votes[","] > votes["."] ? "," : votes["."] > 0 ? "." : undefined;
  const withCommas = (value: Cell): number => (typeof value === "number" ? value : parseNumber(value, ","));
  const numbers = (stated ?? decimal) === "," ? seen.values.map(withCommas) : points;
  const grouped = largestWhole >= 0 && largestWhole < 1000;
  return { ...describeNumbers(numbers, seen.filled), decimal, doubtful: decimal ? undefined : doubtful, grouped };
}

function describeNumbers(values: number[], filled: number): Finding {
  const whole = values.every(Number.isInteger);
  const binary = values.every((x) => x === 0 || x === 1);
  const codes = whole && !binary && values.length <= FEW_VALUES && filled >= 2 * values.length;
  const integers = whole ? values : values.filter(Number.isInteger);
  // A long counter may have a slip or two, which a sample of it would not show.
  const [slips, allowed] = [filled - integers.length, Math.floor(filled / ROWS_A_SLIP)];
  const unique = slips <= allowed && filled >= ROWS_TO_TELL;
  return { holds: "number", binary, codes, unique, identifier: unique && countsRows(integers, slips, allowed) };
}

/** Whether whole numbers that all differ are in order, or are too close together for a measurement so seldom to recur. */
function countsRows(values: number[], slips: number, allowed: number): boolean {
  if (values.filter((x, i) => x < values[i - 1]).length <= allowed) return true;
  const span = values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b)) + 1;
  return tooCloseForChance(values.length, span * (1 + slips));
}

/** Among n values drawn from a span, about n(n − 1)/2 ÷ span pairs are equal, and more if they are not drawn evenly. */
export function tooCloseForChance(n: number, span: number): boolean {
  return (n * (n - 1)) / 2 / span >= PAIRS_TO_TELL;
}

function asDates(seen: Values<string>): Finding | undefined {
  const { values } = seen;
  const reads = (order: DateOrder) => (value: string) => !Number.isNaN(parseDate(value, order));
  const orders = (["year-first", "day-first", "month-first"] as const).filter((order) => nearlyAll(seen, reads(order)));
  if (orders.length === 0) return undefined;
  const read = orders.map((order) => values.filter(reads(order)).length);
  const best = orders.filter((_, i) => read[i] === Math.max(...read));
  // Bare digits are dates only if there are enough of them, in one order, for that not to be luck.
  if (values.some((value) => /^\d+$/.test(value))) {
    return best.length === 1 && values.length >= FEW_VALUES ? { holds: "date", dates: best[0] } : undefined;
  }
  if (best[0] === "year-first") return { holds: "date" };
  if (best.length === 1) return { holds: "date", dates: best[0] };
  const differs = (value: string): boolean => Math.abs(parseDate(value, best[0]) - parseDate(value, best[1])) > 0;
  const doubtful = values.find(differs);
  return { holds: "date", doubtful, dates: doubtful ? undefined : best[0] };
}

/** Scripts written without spaces, where about two characters make a word. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/g;

/** One word with a digit in it, or no letter at all. */
const CODE = /^\S*\d\S*$|^[\0-@[-`{-\x7f]*$/;

/** Prose has several words a cell and seldom repeats. The names of categories are shorter, and do. */
function asStrings({ values, counts, filled }: Values<string>, complete: boolean): Finding {
  const some = values.filter((_, i) => i % Math.ceil(values.length / 500) === 0).map((value) => value.slice(0, 500));
  const wordsIn = (value: string): number => value.split(/\s+/).length + (value.match(UNSPACED)?.length ?? 0) / 2;
  const words = some.reduce((total, value) => total + wordsIn(value), 0) / some.length;
  const variety = new Set(values.map((value) => value.slice(0, 500).toLowerCase())).size / filled;
  const prose = words >= 8 || (words >= 3 && variety >= 0.3 && values.length > 20) || (words >= 2 && variety >= 0.8);
  if (prose) return { holds: "text" };
  // In a sample, even a column of a hundred thousand levels is nearly all distinct, but some of them do recur.
  const unique = variety >= 0.95 && (complete || counts.filter((count) => count > 1).length <= 2);
  const codes = some.filter((value) => CODE.test(value)).length >= 0.9 * some.length;
  const phrases = !codes && values.length > 2 && variety >= (complete ? 0.6 : 0.85);
  return { holds: "level", identifier: filled >= ROWS_TO_TELL && unique && words < 1.05, phrases };
}
