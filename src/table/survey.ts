/** A census of a column too long to hold, for when a sample of it has proved not to show all that is there. */
import { parseDate } from "./dates.js";
import { parseNumber } from "./numbers.js";
import type { Census } from "./table.js";

/** Every different cell is counted up to this many. Past them, only a few more of each form are. */
const MOST_CELLS = 20_000;
const MOST_OF_A_FORM = 100;

/** Equal for two cells that can be read in the same ways, and so say the same about their column. */
function formOf(text: string): string {
  const [point, comma] = [parseNumber(text, "."), parseNumber(text, ",")];
  const dates = [parseDate(text, "day-first"), parseDate(text, "month-first")];
  return [
    ...[point, comma, ...dates].map(Number.isNaN),
    point === comma,
    Math.abs(point) < 1000,
    dates[0] === dates[1],
  ].join();
}

export class Survey implements Census {
  readonly levels: string[] = [];
  readonly counts: number[] = [];
  private readonly codes = new Map<string, number>();
  private readonly forms = new Map<string, number>();

  /** The cell's place among the levels, or −1 if it is not counted. */
  code(cell: string | null): number {
    if (cell === null) return -1;
    const known = this.codes.get(cell);
    if (known !== undefined) return known;
    if (this.levels.length >= MOST_CELLS) {
      const form = formOf(cell.trim());
      const seen = this.forms.get(form) ?? 0;
      if (seen >= MOST_OF_A_FORM) return -1;
      this.forms.set(form, seen + 1);
    }
    this.codes.set(cell, this.levels.length);
    this.counts.push(0);
    return this.levels.push(cell) - 1;
  }

  count(codes: Int32Array): void {
    for (const code of codes) if (code >= 0) this.counts[code]++;
  }
}
