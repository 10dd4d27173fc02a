/** Reading the numbers that a person types, and how closely each was meant. */
import { sum } from "../../math/logs.js";
import type { DecimalMark } from "../../model/state.js";
import { parseNumber } from "../../table/numbers.js";

/** A typed figure. A decimal stands for anything within half a `unit` of its last place, and a fraction for itself. */
export interface Figure {
  value: number;
  unit: number;
  digits: number;
  numerator?: number;
}

export const LEAST_DIGITS = 2;
const POWER_OF_TEN = /\s*[x×*·]\s*10\s*\^\s*\(?([+−-]?\d+)\)?$/i;

/** With the reader's own decimal mark, or else with the other. */
export function typedNumber(text: string, mark: DecimalMark): number {
  const value = parseNumber(text.trim(), mark);
  return Number.isNaN(value) ? parseNumber(text.trim(), mark === "." ? "," : ".") : value;
}

export function figureOf(typed: string, mark: DecimalMark): Figure | undefined {
  const [, base, power = "2"] = /^\(([^^]+)\)\s*(?:\^\s*(\d+)|²)$/.exec(typed.trim()) ?? [];
  if (base) {
    const { value = NaN } = figureOf(base, mark) ?? {};
    return Number.isNaN(value) ? undefined : { value: value ** Number(power), unit: 0, digits: Infinity };
  }
  const sides = typed.split(/[/÷]/).map((side) => side.trim().replace(POWER_OF_TEN, "e$1").replace("−", "-"));
  if (sides.length === 2) {
    const terms = (side: string): string[] => side.replace(/^\((.*)\)$/, "$1").split(/(?<!e)\+/i);
    const [over, under] = sides.map((side) => sum(terms(side).map((term) => typedNumber(term, mark))));
    return Number.isFinite(over / under)
      ? { value: over / under, unit: 0, digits: Infinity, numerator: over }
      : undefined;
  }
  // No probability has thousands, so either mark is the decimal one.
  const text = sides[0].replace(",", ".");
  const value = sides.length === 1 ? parseNumber(text, ".") : NaN;
  if (Number.isNaN(value)) return undefined;
  const [mantissa, exponent = text.endsWith("%") ? "-2" : "0"] = text.toLowerCase().split("e");
  const places = /\.(\d*)/.exec(mantissa)?.[1].length ?? 0;
  return {
    value,
    unit: 10 ** (Number(exponent) - places),
    digits: mantissa.replace(/\D/g, "").replace(/^0+/, "").length,
  };
}

/** Whether a figure is a number, to within so many units of its last place. */
export function within({ value, unit }: Figure, number: number, units: number): boolean {
  return Math.abs(value - number) <= units * unit + 1e-9 * Math.abs(number);
}

/** Exactly, or rounded to enough digits to tell. */
export function is(figure: Figure, number: number): boolean {
  return within(figure, number, figure.digits >= LEAST_DIGITS ? 0.5 : 0);
}
