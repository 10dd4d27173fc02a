import { error, type Limit } from "../i18n/en/model.js";

/** Set well above real use. Past one, the job is refused before it can exhaust memory. */
export const LIMITS = {
  columns: 20_000,
  classes: 5_000,
  levels: 1_000_000,
  /** Levels × classes in one column's frequency table. */
  tableCells: 50_000_000,
  bins: 50_000,
  vocabulary: 20_000_000,
  cellCharacters: 4_000_000,
  modelBytes: 500_000_000,
  jsonDepth: 64,
  mimeDepth: 64,
  messageBytes: 100_000_000,
  workbookBytes: 400_000_000,
} as const satisfies Record<Limit, number>;

export function checkLimit(limit: Limit, amount: number, subject: string): void {
  if (amount > LIMITS[limit]) throw error("past-limit", { limit, most: LIMITS[limit], subject });
}
