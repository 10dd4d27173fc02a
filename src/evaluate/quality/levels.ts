/** Levels that are probably another level written differently, or a word for "unknown". */
import { distance } from "fastest-levenshtein";
import { note } from "../../i18n/en/analysis.js";
import type { Note } from "../../i18n/problem.js";
import { identifier, standardText } from "../../table/sql-words.js";

type Totals = readonly (readonly [level: string, total: number])[];

/** Among more levels than this, some are bound to be alike. */
const MOST_COMPARED = 200;
/** A slip of one letter is in a word of at least this length, which is so many times commoner than the slip. */
const SLIP = { letters: 6, rarer: 5 };

const UNKNOWN =
  /^(unknown|missing|not (known|stated|informed)|dont know|ignorad[oa]|desconhecid[oa]|nao (sabe|informad[oa])|sem informacao)$/;

/** In lower case, without accents or closing punctuation, and with one space between words. */
function bare(level: string): string {
  const plain = level.normalize("NFKD").replace(/[\p{Mn}\p{Cf}'’]|[.,;:!?\s]+$/gu, "");
  return plain.replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, " ").toLowerCase();
}

/** `marks` are the usual marks that the column has too: a stated one replaces them, so they must be stated again. */
export function unknownWords(column: string, totals: Totals, marks: readonly string[]): Note[] {
  const found = totals.filter(([level]) => UNKNOWN.test(bare(level)));
  const rows = found.reduce((all, [, total]) => all + total, 0);
  return rows > 0 ? [note("likely-unknown", { column, values: found.map(([level]) => level), rows, marks })] : [];
}

export function twinLevels(column: string, totals: Totals): Note[] {
  if (totals.length > MOST_COMPARED) return [];
  const levels = totals
    .map(([level, total]) => ({ level, total, key: bare(level) }))
    .filter(({ key }) => /^\p{L}[\p{L} .]*$/u.test(key) && key.length < 100)
    .sort((a, b) => b.total - a.total);
  const pairs = levels.flatMap(({ level, total, key }, i) => {
    const fuller = levels.filter((other, k) => {
      if (other.key === key) return k < i;
      const shortened = key.length <= 4 && other.key.length >= key.length + 2 && !other.key.includes(" ");
      if (shortened && other.key.startsWith(key)) return true;
      // The first or last letter often tells two real levels apart, as in "typical" and "atypical", or "casado" and "casada".
      const slip = other.key.length >= SLIP.letters && other.total >= SLIP.rarer * total;
      return slip && key[0] === other.key[0] && key.at(-1) === other.key.at(-1) && distance(key, other.key) === 1;
    });
    return new Set(fuller.map((other) => other.key)).size === 1 ? [[level, fuller[0].level]] : [];
  });
  if (pairs.length === 0) return [];
  const cases = pairs.map(([from, to]) => `WHEN ${standardText(from)} THEN ${standardText(to)}`);
  const sql = `CASE ${identifier(column)} ${cases.join(" ")} ELSE ${identifier(column)} END`;
  return [note("twin-levels", { column, pairs, sql })];
}
