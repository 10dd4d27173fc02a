/** What an exercise gives, which its question and its solution both show. */

import type { Locale } from "../../i18n/locale.js";
import { sum } from "../../math/logs.js";
import { type Cell, type Formula, formulas, type Passage, paragraph, table } from "../document/document.js";
import { factorName, levelName, P } from "./notation.js";
import type { Given, Givens } from "./question.js";

/** With `marked`, an arrow points to each value of the case. */
export function frequencies({ classes, totals, factors }: Givens, locale: Locale, marked: boolean): Passage {
  const { steps, number } = locale;
  const row = (name: string, counts: readonly number[], own = false): Cell[] => [
    own && marked ? `→ ${name}` : name,
    ...[...counts, sum(counts)].map((count) => number(count, 12)),
  ];
  const rows = factors.flatMap((factor, i): Cell[][] => {
    if (factor.form !== "counts") return [];
    const { feature, value, levels, word } = factor;
    if (levels)
      return levels.map(({ level, counts }, at) =>
        row(`${feature} = ${levelName(factor, at, locale) ?? level}`, counts, level === value),
      );
    // Without the whole table, the denominators cannot be added up, so they are stated.
    const stated = factors[i + 1]?.feature !== feature && factor.totals.some((total, c) => total !== totals[c]);
    const whole = stated ? [row(word ? steps.allWords(feature) : steps.allValues(feature), factor.totals)] : [];
    return [row(factorName(factor, locale), factor.counts, true), ...whole];
  });
  return table(["", ...classes, steps.total], [...rows, row(steps.rows, totals)], 1, true);
}

/** The Laplace estimator, if it applies to anything. */
export function estimator({ settings, factors }: Givens, { steps, number }: Locale): Passage[] {
  const counted = factors.filter((factor) => factor.form === "counts");
  if (settings.laplace === 0 || counted.length === 0) return [];
  const k = counted.some(({ word }) => word) && settings.smoothing === "levels" ? "words" : settings.smoothing;
  const [x, C, n, N, alpha] = [..."xCnNα"].map((symbol) => ({ symbol }));
  return [
    paragraph(steps.laplace(number(settings.laplace), k)),
    formulas([P(x, "|", C), "=", { over: [n, "+", alpha], under: [N, "+", alpha, "·", { symbol: "k" }] }]),
  ];
}

/** The formula and the parameters of each numeric attribute that has a curve. */
export function densities({ classes, factors }: Givens, locale: Locale): Passage[] {
  const { steps, number } = locale;
  const symbol = (name: string): Formula => ({ symbol: name });
  const [x, f] = [symbol("x"), [symbol("f"), "(", symbol("x"), "|", symbol("C"), ")", "="]];
  const bell = (centre: Formula, width: Formula): Formula[] => [
    { over: "1", under: [width, { root: ["2", symbol("π")] }] },
    "·",
    "exp",
    "(",
    "−",
    { over: { base: ["(", x, "−", centre, ")"], power: "2" }, under: ["2", { base: width, power: "2" }] },
    ")",
  ];
  const forms = {
    gaussian: [...f, ...bell(symbol("μ"), symbol("σ"))],
    kernel: [...f, { over: "1", under: symbol("N") }, "·", symbol("Σ"), ...bell(symbol("v"), symbol("h"))],
    poisson: [
      P(x, "|", symbol("C")),
      "=",
      { over: [{ base: symbol("λ"), power: x }, "·", "exp", "(", "−", symbol("λ"), ")"], under: [x, "!"] },
    ],
  };
  const parameters = (factor: Given, c: number): string => {
    if (factor.form === "gaussian") return `μ = ${number(factor.means[c], 6)}; σ = ${number(factor.deviations[c], 6)}`;
    if (factor.form === "kernel") return `h = ${number(factor.bandwidths[c], 6)}`;
    const named = factor.form === "poisson" ? { λ: factor.rates } : factor.form === "density" ? factor.parameters : {};
    return Object.entries(named)
      .map(([name, values]) => `${name} = ${number(values[c], 6)}`)
      .join("; ");
  };
  return (["gaussian", "kernel", "poisson", "density"] as const).flatMap((form) => {
    const rows = factors
      .filter((factor) => factor.form === form)
      .map((factor) => [factor.feature, ...classes.map((_, c) => parameters(factor, c))]);
    const formula = form === "density" ? [] : [paragraph(steps.density[form]), formulas(forms[form])];
    return rows.length > 0 ? [...formula, table(["", ...classes], rows)] : [];
  });
}
