/** The textbook's steps: from the frequency table, through each class's product, to the posterior. */

import type { Locale } from "../../i18n/locale.js";
import { type Cell, type Formula, formulas, heading, type Passage, paragraph, table } from "../document/document.js";
import type { CountedFactor, Factor } from "./factors.js";
import { decimal, factorName, likelihood, P, ratio } from "./notation.js";
import type { Givens } from "./question.js";
import type { Product, Solution } from "./solution.js";
import { densities, estimator, frequencies } from "./write-givens.js";

/** An exact fraction longer than this is left to the JSON. */
const LONGEST_FRACTION = 30;
const NOTED_ZEROS = 3;

const E = { symbol: "E" };
const between = (operator: string, items: readonly Formula[]): Formula[] =>
  items.flatMap((item, i) => (i > 0 ? [operator, item] : [item]));

export class ProductWriter {
  private readonly solution: Solution;
  private readonly product: Product;
  private readonly locale: Locale;
  private readonly givens: Givens;
  private step = 0;

  constructor(solution: Solution, product: Product, locale: Locale) {
    this.solution = solution;
    this.product = product;
    this.locale = locale;
    this.givens = { ...solution, ...product };
  }

  parts(): Passage[] {
    return [
      ...this.frequencies(),
      ...this.likelihoods(),
      ...this.theorem(),
      ...this.products(),
      ...this.normalisation(),
    ];
  }

  private title(text: string): Passage {
    return heading(`${++this.step}. ${text}`);
  }

  /** `= 12800/15077 ≈ 0.849`, or as much of that as is known and short enough. */
  private equals(log: number, exact: string | undefined): Formula[] {
    const [over, under = "1"] = exact?.split("/") ?? [];
    const value = Number(over) / Number(under);
    const terminates =
      exact !== undefined && Number(value.toPrecision(9)) === value && (value === 0 || Math.abs(log) < 11);
    const fraction =
      exact !== undefined && under !== "1" && exact.length <= LONGEST_FRACTION ? ["=", { over, under }] : [];
    return [...fraction, terminates || log === -Infinity ? "=" : "≈", decimal(log, this.locale)];
  }

  private frequencies(): Passage[] {
    const { steps } = this.locale;
    return [
      this.title(steps.frequencyTitle),
      paragraph(steps.frequencyIntro),
      frequencies(this.givens, this.locale, true),
    ];
  }

  /** A likelihood with the arithmetic that gives it: `(4 + 1) / (20 + 2) = 5/22`. */
  private worked(factor: Factor, c: number): Formula {
    const { number } = this.locale;
    const { laplace, floor } = this.solution.settings;
    const result = likelihood(factor, c, this.locale);
    if (factor.form !== "counts") return ["≈", result];
    const { counts, totals, k, times } = factor;
    const [n, N, alpha] = [counts[c], totals[c], laplace].map((value) => number(value, 12));
    if (k === undefined)
      return floor && counts[c] === 0 && totals[c] > 0 ? [{ over: n, under: N }, "→", result] : result;
    const sums = { over: [n, "+", alpha], under: [N, "+", ...(laplace === 1 ? [] : [alpha, "·"]), number(k, 12)] };
    return [times === 1 ? sums : { base: ["(", sums, ")"], power: number(times) }, "=", result];
  }

  private likelihoods(): Passage[] {
    const { locale, givens } = this;
    const { steps } = locale;
    const { classes } = this.solution;
    const { factors, rest } = this.product;
    if (factors.length === 0) return [];
    const smoothing = estimator(givens, locale);
    const row = (name: string, k: string, cells: readonly Cell[]): Cell[] => [
      name,
      ...(smoothing.length > 0 ? [k] : []),
      ...cells,
    ];
    const rows = factors.map((factor) =>
      row(
        factorName(factor, locale),
        factor.form === "counts" ? String(factor.k) : "",
        classes.map((_, c) => ({ math: this.worked(factor, c) })),
      ),
    );
    const others = rest
      ? [
          row(
            steps.others(rest.count),
            "",
            rest.logs.map((log) => ({ math: ["≈", decimal(log, locale)] })),
          ),
        ]
      : [];
    return [
      this.title(steps.likelihoodTitle),
      paragraph(steps.likelihoodIntro),
      ...smoothing,
      table(row("", "k", classes), [...rows, ...others]),
      ...this.zeros(factors.filter((factor) => factor.form === "counts")),
      ...densities(givens, locale),
    ];
  }

  /** Each class's first zero count is pointed out, and then more while there is room. */
  private zeros(factors: readonly CountedFactor[]): Passage[] {
    const { steps, number } = this.locale;
    const { classes, settings } = this.solution;
    const noted = (factor: CountedFactor, c: number): string => {
      const name = factorName(factor, this.locale);
      const [before, after] = [[0, factor.totals[c]], factor.ratios[c]].map((sides) =>
        sides.map((side) => number(side, 12)).join("/"),
      );
      if (settings.laplace > 0) return steps.zeroSmoothed(name, classes[c], before, after);
      return settings.floor
        ? steps.zeroFloored(name, classes[c], before, number(settings.floor))
        : steps.zero(name, classes[c]);
    };
    const found = classes.flatMap((_, c) =>
      factors
        .filter(({ counts, totals }) => counts[c] === 0 && totals[c] > 0)
        .map((factor, rank) => ({ factor, c, rank })),
    );
    return found
      .sort((a, b) => a.rank - b.rank)
      .slice(0, NOTED_ZEROS)
      .map(({ factor, c }) => paragraph(noted(factor, c), "note"));
  }

  private theorem(): Passage[] {
    const { steps } = this.locale;
    const C = { symbol: "C" };
    const terms: Cell[][] = [P(C), P(E, "|", C), P(E), P(C, "|", E)].map((math, i) => [
      steps.terms[i][0],
      { math },
      steps.terms[i][1],
    ]);
    const theorem = formulas([P(C, "|", E), "=", { over: [P(E, "|", C), "·", P(C)], under: [P(E)] }]);
    return [
      this.title(steps.theoremTitle),
      paragraph(steps.theoremIntro),
      theorem,
      table([steps.term, "", steps.meaning], terms, 3),
    ];
  }

  private products(): Passage[] {
    const { factors, rest, priors, logScores, exact } = this.product;
    const approximate = rest !== undefined || factors.some(({ form }) => form !== "counts");
    const lines = this.solution.classes.map((text, c): Formula => {
      const terms = [
        ...factors.map((factor) => likelihood(factor, c, this.locale)),
        ...(rest ? [decimal(rest.logs[c], this.locale)] : []),
        ratio(priors[c], this.locale),
      ];
      return [
        P(E, "|", { text }),
        "·",
        P({ text }),
        approximate ? "≈" : "=",
        ...between("·", terms),
        ...this.equals(logScores[c], exact?.scores[c]),
      ];
    });
    return [this.title(this.locale.steps.productTitle), paragraph(this.locale.steps.productIntro), formulas(...lines)];
  }

  private normalisation(): Passage[] {
    const { steps } = this.locale;
    const { logScores, logMarginal, exact } = this.product;
    const rounded = (log: number, fraction?: string): boolean => this.equals(log, fraction).includes("≈");
    const sign = logScores.some((log, c) => rounded(log, exact?.scores[c])) ? "≈" : "=";
    const scores = logScores.map((log) => decimal(log, this.locale));
    const marginal = [P(E), sign, ...between("+", scores), ...this.equals(logMarginal, exact?.marginal)];
    const title = this.title(steps.normalisationTitle);
    if (logMarginal === -Infinity) return [title, formulas(marginal), paragraph(steps.nothingToNormalise, "note")];
    const lines = this.solution.classes.map(
      (text, c): Formula => [
        P({ text }, "|", E),
        sign,
        { over: scores[c], under: decimal(logMarginal, this.locale) },
        ...this.equals(logScores[c] - logMarginal, exact?.posterior[c]),
      ],
    );
    return [title, paragraph(steps.normalisationIntro), formulas(marginal, ...lines)];
  }
}
