/** An exercise written out as a teacher would set it. */

import type { Locale } from "../../i18n/locale.js";
import { type Cell, type Document, heading, type Passage, paragraph, table } from "../document/document.js";
import { decimal, factorName, ratio } from "./notation.js";
import type { Given, Question } from "./question.js";
import { densities, estimator, frequencies } from "./write-givens.js";
import { localTerms, termName, writeIgnored } from "./write-sum.js";

/** Finding a number's bin is part of the exercise, if the bins are listed. */
function caseValue(factor: Given, locale: Locale): string {
  const cell = factor.form === "counts" && factor.levels && factor.bins?.cell;
  return typeof cell === "number" ? `${factor.feature} = ${locale.number(cell, 12)}` : factorName(factor, locale);
}

function method(question: Question, locale: Locale): Passage[] {
  const { question: words } = locale.steps;
  const { laplace, floor } = question.settings;
  const counted = question.factors.filter((factor) => factor.form === "counts");
  // A k that cannot be read off the table is stated.
  const stated = counted.flatMap(({ feature, k, levels }) =>
    k === undefined || levels?.length === k ? [] : [words.k(feature, String(k))],
  );
  const lines = [
    ...new Set(stated),
    ...(laplace === 0 && counted.length > 0 ? [words.unsmoothed] : []),
    ...(floor ? [words.floor(locale.number(floor))] : []),
  ];
  return [...estimator(question, locale), ...(lines.length > 0 ? [paragraph(lines.join(" "))] : [])];
}

/** The figures that the student is not asked to find. */
function stated({ classes, priors, rest, sum }: Question, locale: Locale): Passage[] {
  const { steps } = locale;
  const logs = (name: string, values: readonly number[]): Cell[] => [name, ...values.map((x) => locale.fixed(x, 3))];
  const rows: (Cell[] | undefined)[] = [
    priors && [steps.terms[0][0], ...priors.map((prior) => ({ math: ratio(prior, locale) }))],
    rest && [steps.others(rest.count), ...rest.logs.map((log) => ({ math: decimal(log, locale) }))],
    sum &&
      logs(
        steps.logPrior,
        sum.prior.map((share, c) => Math.log(share) + sum.bias[c]),
      ),
    ...(sum ? localTerms(sum, locale) : []).map((term) => logs(termName(term, locale), term.contribution)),
    sum?.rest && logs(steps.others(sum.rest.count), sum.rest.contribution),
  ];
  const filled = rows.filter((row) => row !== undefined);
  return filled.length > 0 ? [paragraph(steps.question.given), table(["", ...classes], filled)] : [];
}

export function writeQuestion(question: Question, locale: Locale): Document {
  const { question: words } = locale.steps;
  if (question.sum) return [heading(words.title), ...stated(question, locale), paragraph(words.askSum)];
  const values = question.factors.map((factor) => caseValue(factor, locale));
  return [
    heading(words.title),
    paragraph(words.counted),
    frequencies(question, locale, false),
    ...densities(question, locale),
    paragraph(values.length > 0 ? words.theCase(values.join("; ")) : words.emptyCase),
    ...writeIgnored(question.ignored, locale),
    ...method(question, locale),
    ...stated(question, locale),
    ...words.asks.map((ask) => paragraph(ask)),
  ];
}
