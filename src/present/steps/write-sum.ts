/** Evidence as a table that adds up, and what gave none. */

import type { Locale } from "../../i18n/locale.js";
import type { Ignored, Term } from "../../model/explain.js";
import { type Cell, type Passage, paragraph, table } from "../document/document.js";
import { shortened } from "../shorten.js";
import type { Sum } from "./solution.js";

export function writeIgnored(ignored: readonly Ignored[], { steps }: Locale): Passage[] {
  return (["missing", "unseen", "constant"] as const).flatMap((reason) => {
    const names = ignored
      .filter((item) => item.reason === reason)
      .map(({ feature, value }) => (reason === "unseen" ? `${feature} = ${value}` : feature));
    const listed = names.slice(0, 20).join(", ") + (names.length > 20 ? `, … (${names.length})` : "");
    return names.length > 0 ? [paragraph(steps.ignored[reason](listed), "note")] : [];
  });
}

export function termName(
  term: Pick<Term, "feature" | "value" | "times" | "absent" | "inputs" | "covariance">,
  locale: Locale,
): string {
  const { feature, value, times, absent, inputs, covariance } = term;
  const { steps } = locale;
  if (absent) return steps.everyWordAbsent(feature);
  if (inputs && covariance) return steps.together(covariance, inputs.length);
  if (inputs) {
    const cells = inputs.map(({ column, value }) => termName({ feature: column, value, times }, locale));
    return cells.length > 1 ? cells.join(steps.and) : `${cells[0]} (${feature})`;
  }
  return `${feature} = ${shortened(value, 60)}${times === 1 ? "" : ` (×${locale.number(times)})`}`;
}

/** The terms with their numbers in the reader's language. A level keeps its spelling, even one such as 250.01. */
export function localTerms<T extends Pick<Term, "feature" | "value" | "inputs">>(
  { terms, numeric }: { terms: readonly T[]; numeric: readonly string[] },
  locale: Locale,
): T[] {
  const written = (column: string, value: string): string =>
    numeric.includes(column) && !Number.isNaN(Number(value)) ? locale.number(Number(value), 15) : value;
  return terms.map((term) => ({
    ...term,
    value: written(term.feature, term.value),
    inputs: term.inputs?.map(({ column, value }) => ({ column, value: written(column, value) })),
  }));
}

/** Evidence, weight and their product for each class. With every weight at 1 there is only the evidence. */
export function writeSum(
  classes: readonly string[],
  { prior, bias, terms, rest, scores, numeric }: Sum,
  posterior: readonly number[],
  locale: Locale,
  more: Cell[][] = [],
): Passage {
  const { steps } = locale;
  const weighted = more.length > 0 || terms.some(({ weight }) => weight.some((value) => value !== 1));
  const figure = (value: number): string => locale.fixed(value, 3);
  const row = (name: string, values: readonly string[]): Cell[] => [
    name,
    ...values.flatMap((value) => (weighted ? ["", "", value] : [value])),
  ];
  const termRow = (term: Term): Cell[] => [
    termName(term, locale),
    ...classes.flatMap((_, c) =>
      (weighted ? [term.evidence[c], term.weight[c], term.contribution[c]] : [term.evidence[c]]).map(figure),
    ),
  ];
  const rows = [
    row(steps.logPrior, prior.map(Math.log).map(figure)),
    ...(bias.some((value) => value !== 0) ? [row(steps.bias, bias.map(figure))] : []),
    ...localTerms({ terms, numeric }, locale).map(termRow),
    ...(rest ? [row(steps.others(rest.count), rest.contribution.map(figure))] : []),
    row(steps.sum, scores.map(figure)),
    ...more,
    row(steps.posterior, posterior.map(locale.probability)),
  ];
  return table(
    ["", ...classes.flatMap((label) => (weighted ? [steps.evidence, steps.weight, label] : [label]))],
    rows,
    1,
    true,
  );
}
