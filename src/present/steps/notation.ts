/** How the steps write a name, a fraction and a decimal. */

import type { Locale } from "../../i18n/locale.js";
import { firstNotBelow } from "../../math/arrays.js";
import type { Ratio } from "../../model/context.js";
import { binName } from "../../model/tables/axes.js";
import type { Formula } from "../document/document.js";
import type { Factor } from "./factors.js";
import type { Given } from "./question.js";
import { termName } from "./write-sum.js";

export const P = (...inside: Formula[]): Formula => [{ symbol: "P" }, "(", ...inside, ")"];

/** A bin's name in the reader's language. */
export function binText(edges: readonly number[], bin: number, locale: Locale): string {
  return binName(edges, bin, bin, (edge) => locale.number(edge, 12), locale.listSeparator);
}

/** Undefined if the attribute has no bins. */
export function levelName({ bins }: Given & { form: "counts" }, bin: number, locale: Locale): string | undefined {
  return bins && binText(bins.edges, bin, locale);
}

export function factorName(factor: Given, locale: Locale): string {
  const { steps } = locale;
  const { feature, value } = factor;
  if (factor.form === "absent-words") return steps.absentWords(feature, value);
  if (factor.form !== "counts")
    return termName(
      { ...factor, value: Number.isNaN(Number(value)) ? value : locale.number(Number(value), 10) },
      locale,
    );
  if (factor.word === "absent") return steps.absentWord(feature, value);
  const bin = factor.bins && levelName(factor, firstNotBelow(factor.bins.edges, factor.bins.cell), locale);
  return termName({ ...factor, value: bin ?? value }, locale);
}

/** exp(log), written even where a double would underflow. */
export function decimal(log: number, { number }: Locale): Formula {
  if (log === -Infinity || Math.abs(log) < 11) return number(Math.exp(log), 9);
  const exponent = Math.floor(log / Math.LN10 + 1e-9);
  return [number(Math.exp(log - exponent * Math.LN10), 6), "×", { base: "10", power: String(exponent) }];
}

export function ratio([numerator, denominator]: Ratio, locale: Locale): Formula {
  const [over, under] = [numerator, denominator].map((side) => locale.number(side, 12));
  if (denominator !== 1 || Number.isInteger(numerator)) return { over, under };
  return over.includes("e") ? decimal(Math.log(numerator), locale) : over;
}

export function likelihood(factor: Factor, c: number, locale: Locale): Formula {
  if (factor.form !== "counts") return decimal(factor.logs[c], locale);
  const once = ratio(factor.ratios[c], locale);
  return factor.times === 1 ? once : { base: ["(", once, ")"], power: locale.number(factor.times) };
}
