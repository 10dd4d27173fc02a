import { narrowed } from "../model/spelling.js";
import type { DecimalMark } from "../model/state.js";

const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** A sign, a currency, digits that may be grouped in threes, a fraction, and an exponent or a percent sign. */
function written(group: string, point: string): RegExp {
  const money = "(?:R\\$|US\\$|[$€£])";
  const whole = `[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|\\d*`;
  return new RegExp(
    `^([+−-]?)(?:${money}\\s?(-?))?(${whole})(?:[${point}](\\d*))?(?:(e[+-]?\\d+)|\\s?(%)|\\s?€)?$`,
    "i",
  );
}

const WRITTEN = { ".": written(",", "."), ",": written(".", ","), unknown: written("", ".") };

/** The number that trimmed text spells, or NaN. Without a decimal mark, no comma is accepted. */
export function parseNumber(text: string, decimal?: DecimalMark): number {
  if (text.length > 400) return NaN;
  let value = NaN;
  if (decimal !== "," && PLAIN.test(text)) value = Number(text);
  else {
    const [, sign, signAfterCurrency, whole = "", fraction = "", exponent = "", percent] =
      WRITTEN[decimal ?? "unknown"].exec(narrowed(text)) ?? [];
    const minus = (sign && sign !== "+") || signAfterCurrency ? "-" : "";
    if (whole || fraction)
      value = Number(`${minus}${whole.replace(/\D/g, "")}.${fraction}${percent ? "e-2" : exponent}`);
  }
  return Number.isFinite(value) ? value : NaN;
}
