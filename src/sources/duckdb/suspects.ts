import { FOOTNOTE, TOTALS } from "../../table/asides.js";
import type { Body } from "../../table/records.js";
import { DUCKDB } from "../sql/dialects/duckdb.js";
import { anyFilled } from "./scans.js";

/** SQL that is true for every row that `Body` might leave out: the header again, a total, a note, or a line of spaces. */
export function suspectRows({ asides, header }: Body): string {
  const { repeats, foot } = asides as NonNullable<Body["asides"]>;
  const named = (header?.names ?? []).flatMap((name, j) => (name === "" ? [] : [`c${j}`]));
  if (named.length < 2) return header?.names.length === 1 ? `c0 <> '' AND NOT ${anyFilled(["c0"])}` : "FALSE";
  const [first, last] = [named[0], named[named.length - 1]];
  // IN and `list_contains` both cost time on every row, even in a branch that is not taken.
  const among = (texts: Iterable<string>, cell: string): string =>
    `contains(${DUCKDB.text(`|${[...texts].join("|")}|`)}, '|' || ${cell} || '|')`;
  const isName = (column: string): string =>
    among(repeats.keys, `lower(trim(nfc_normalize(${column}), ' "' || chr(65279)))`);
  const tests = [
    repeats.keys.size > 0 && `(${isName(first)} AND ${isName(last)})`,
    !foot.usual.total && among(TOTALS, `trim(${first})`),
    !foot.usual.note && `(${last} IS NULL AND regexp_matches(${first}, ${DUCKDB.text(FOOTNOTE)}, 'i'))`,
  ].filter(Boolean);
  // One look at how a row starts clears nearly all of them.
  const starts = new Set(
    [...repeats.keys, ...TOTALS].map((word) => /^[a-z0-9]{1,3}/i.exec(word)?.[0].toLowerCase() ?? "[^a-z0-9]"),
  );
  const likely = `^[\\s"\\x{FEFF}]*(${[...starts].join("|")})|${FOOTNOTE}`;
  return `CASE WHEN regexp_matches(${first}, ${DUCKDB.text(likely)}, 'i') THEN ${tests.join(" OR ") || "FALSE"} END`;
}
