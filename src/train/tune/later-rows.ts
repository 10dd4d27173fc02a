/** Tuning for later rows. A message's neighbours share its route and its sender, and next month's mail will not. */
import { cellOf } from "../../model/block.js";
import type { Preview } from "../../table/table.js";
import type { Basis } from "./trial.js";

/**
 * Even whole groups that are held out share the owner's servers and the season, so no fold can say how far circumstances
 * will hold. The model is a mix of one that is fitted without them, and this share of one that is fitted with them.
 */
export const CIRCUMSTANCES_HOLD = 0.25;

/** What a table says of how later rows will differ. */
export interface LaterRows {
  circumstantial: readonly string[];
  foldsOf: NonNullable<Preview["foldsOf"]>;
}

export function laterRowsOf({ columns, foldsOf }: Preview): LaterRows | undefined {
  return (
    foldsOf && { foldsOf, circumstantial: columns.filter((column) => column.circumstantial).map(({ name }) => name) }
  );
}

export function forLaterRows(basis: Basis, later: LaterRows | undefined): Basis {
  if (!later) return basis;
  const [{ features }, { circumstantial: names, foldsOf }] = [basis.counts, later];
  const doubted = features.filter(({ name }) => names.includes(name));
  const circumstantial = doubted.length > 0 && doubted.length < features.length ? new Set(doubted) : undefined;
  const cell = (row: number, name: string): string => {
    const column = basis.block.columns[basis.counts.columns.indexOf(name)];
    return String((column && cellOf(column, row)) ?? "");
  };
  return { ...basis, circumstantial, folds: foldsOf(cell, basis.classes, basis.units.length) };
}
