/** One language's wording and way of writing numbers. Machine output uses none of it. */
import type { STEPS } from "./en/steps.js";
import type { SUMMARY } from "./en/summary.js";
import type { VIEW } from "./en/view.js";
import { asProperty, type Catalogue, type NameOption, type Note } from "./problem.js";

export type Language = "en" | "pt-BR";

export interface Catalogues {
  language: Language;
  problems: Catalogue;
  steps: typeof STEPS;
  summary: typeof SUMMARY;
  view: typeof VIEW;
}

export interface Locale extends Catalogues {
  /** Between numbers in a list, where a comma could be taken for the decimal mark. */
  listSeparator: string;
  /** With at most so many significant digits. */
  number(value: number, digits?: number): string;
  /** Rows, with marks between the thousands. */
  count(value: number): string;
  fixed(value: number, places: number): string;
  probability(value: number): string;
  percent(share: number): string;
  message(note: Note): string;
  option: NameOption;
}

export function languageOf(locale: string | undefined): Language {
  return /^pt/i.test(locale ?? "") ? "pt-BR" : "en";
}

export function localeOf(catalogues: Catalogues, option = asProperty): Locale {
  const comma = catalogues.language === "pt-BR";
  const local = (digits: string): string => (comma ? digits.replace(".", ",") : digits).replace("Infinity", "∞");
  const number = (value: number, digits = 6): string => local(String(Number(value.toPrecision(digits))));
  const fixed = (value: number, places: number): string => local(value.toFixed(places).replace(/^-(?=[0.]+$)/, ""));
  // Rounding never shows a probability as impossible or certain when it is not.
  const hedged = (value: number, scale: number, places: number): string => {
    const unit = 10 ** -places;
    if (value > 0 && value * scale < unit / 2) return `< ${fixed(unit, places)}`;
    return value < 1 && value * scale >= scale - unit / 2
      ? `> ${fixed(scale - unit, places)}`
      : fixed(value * scale, places);
  };
  return {
    ...catalogues,
    listSeparator: comma ? "; " : ", ",
    number,
    count: (value) => value.toLocaleString(catalogues.language, { maximumFractionDigits: 1 }),
    fixed,
    probability: (value) => hedged(value, 1, 4),
    percent: (share) => `${hedged(share, 100, 1)}%`,
    message: ({ code, details, message }) => catalogues.problems[code]?.(details as never, option) ?? message,
    option,
  };
}

/** The options that a note advises, each with any value and columns that it gives. */
export function adviceIn({ code, details }: Note, { problems }: Catalogues): Parameters<NameOption>[] {
  const named: Parameters<NameOption>[] = [];
  problems[code]?.(details as never, (...advice) => String(named.push(advice)));
  return named;
}
