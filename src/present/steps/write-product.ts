/** The textbook's steps: from the frequency table, through each class's product, to the posterior. */

import type { Locale } from "../../i18n/locale.js";
import { sum } from "../../math/logs.js";
import type { Ratio } from "../../model/context.js";
import { type Cell, type Formula, formulas, heading, type Passage, paragraph, table } from "../document/document.js";
import type { Factor } from "./factors.js";
import type { Product, Solution } from "./solution.js";
import { termName } from "./write-sum.js";

/** An exact fraction longer than this is left to the JSON. */
const LONGEST_FRACTION = 30;

const P = (...inside: Formula[]): Formula => [{ symbol: "P" }, "(", ...inside, ")"];
const E = { symbol: "E" };
const between = (operator: string, items: readonly Formula[]): Formula[] =>
  items.flatMap((item, i) => (i > 0 ? [operator, item] : [item]));

export class ProductWriter {
  private readonly solution: Solution;
  private readonly product: Product;
  private readonly locale: Locale;
  private step = 0;

  constructor(solution: Solution, product: Product, locale: Locale) {
    this.solution = solution;
    this.product = product;
    this.locale = locale;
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

  private nameOf(factor: Factor): string {
    const { steps } = this.locale;
    if (factor.form === "absent-words") return steps.absentWords(factor.feature, factor.value);
    if (factor.form === "counts" && factor.word === "absent") return steps.absentWord(factor.feature, factor.value);
    return termName(
      { ...factor, value: factor.form === "counts" ? factor.value : this.locale.number(Number(factor.value), 10) },
      this.locale,
    );
  }

  private ratio([numerator, denominator]: Ratio): Formula {
    const { number } = this.locale;
    return denominator === 1 && !Number.isInteger(numerator)
      ? number(numerator, 12)
      : { over: number(numerator, 12), under: number(denominator, 12) };
  }

  /** exp(log), written even where a double would underflow. */
  private decimal(log: number): Formula {
    const { number } = this.locale;
    if (log === -Infinity || Math.abs(log) < 11) return number(Math.exp(log), 9);
    const exponent = Math.floor(log / Math.LN10 + 1e-9);
    return [number(Math.exp(log - exponent * Math.LN10), 6), "×", { base: "10", power: String(exponent) }];
  }

  /** `= 12800/15077 ≈ 0.849`, or as much of that as is known and short enough. */
  private equals(log: number, exact: string | undefined): Formula[] {
    const [over, under = "1"] = exact?.split("/") ?? [];
    const value = Number(over) / Number(under);
    const terminates =
      exact !== undefined && Number(value.toPrecision(9)) === value && (value === 0 || Math.abs(log) < 11);
    const fraction =
      exact !== undefined && under !== "1" && exact.length <= LONGEST_FRACTION ? ["=", { over, under }] : [];
    return [...fraction, terminates || log === -Infinity ? "=" : "≈", this.decimal(log)];
  }

  private frequencies(): Passage[] {
    const { steps, number } = this.locale;
    const { factors, totals } = this.product;
    const figures = (counts: readonly number[]): string[] => [...counts, sum(counts)].map((count) => number(count, 12));
    const rows = factors.flatMap((factor): Cell[][] => {
      if (factor.form !== "counts") return [];
      if (!factor.levels) return [[`→ ${this.nameOf(factor)}`, ...figures(factor.counts)]];
      return factor.levels.map(({ level, counts }) => [
        `${level === factor.value ? "→ " : ""}${factor.feature} = ${level}`,
        ...figures(counts),
      ]);
    });
    const head = ["", ...this.solution.classes, steps.total];
    return [
      this.title(steps.frequencyTitle),
      paragraph(steps.frequencyIntro),
      table(head, [...rows, [steps.rows, ...figures(totals)]], 1, true),
    ];
  }

  private likelihood(factor: Factor, c: number): Formula {
    if (factor.form !== "counts") return this.decimal(factor.logs[c]);
    const ratio = this.ratio(factor.ratios[c]);
    return factor.times === 1 ? ratio : { base: ["(", ratio, ")"], power: this.locale.number(factor.times) };
  }

  private likelihoods(): Passage[] {
    const { steps, number } = this.locale;
    const { classes, settings } = this.solution;
    const { factors, rest } = this.product;
    if (factors.length === 0) return [];
    const cell = (factor: Factor, c: number): Cell => ({
      math: factor.form === "counts" ? this.likelihood(factor, c) : ["≈", this.likelihood(factor, c)],
    });
    const rows = factors.map((factor) => [this.nameOf(factor), ...classes.map((_, c) => cell(factor, c))]);
    const others = rest
      ? [[steps.others(rest.count), ...rest.logs.map((log) => ({ math: ["≈", this.decimal(log)] }))]]
      : [];
    const counted = factors.filter((factor) => factor.form === "counts");
    const smoothed = settings.laplace > 0 && counted.length > 0;
    const estimator = [
      paragraph(
        steps.laplace(
          number(settings.laplace),
          counted.some(({ word }) => word) && settings.smoothing === "levels" ? "words" : settings.smoothing,
        ),
      ),
      formulas([
        P({ symbol: "x" }, "|", { symbol: "C" }),
        "=",
        {
          over: [{ symbol: "n" }, "+", { symbol: "α" }],
          under: [{ symbol: "N" }, "+", { symbol: "α" }, "·", { symbol: "k" }],
        },
      ]),
    ];
    const zeros = counted.flatMap((factor) =>
      classes.flatMap((label, c) => {
        if (factor.counts[c] > 0 || factor.totals[c] === 0) return [];
        const [before, after] = [[0, factor.totals[c]], factor.ratios[c]].map((ratio) =>
          ratio.map((side) => number(side, 12)).join("/"),
        );
        return [
          paragraph(
            smoothed
              ? steps.zeroSmoothed(this.nameOf(factor), label, before, after)
              : steps.zero(this.nameOf(factor), label),
            "note",
          ),
        ];
      }),
    );
    return [
      this.title(steps.likelihoodTitle),
      paragraph(steps.likelihoodIntro),
      ...(smoothed ? estimator : []),
      table(["", ...classes], [...rows, ...others]),
      ...zeros.slice(0, 3),
      ...this.densities(),
    ];
  }

  private densities(): Passage[] {
    const { steps, number } = this.locale;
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
    const parameters = (factor: Factor, c: number): string => {
      if (factor.form === "gaussian")
        return `μ = ${number(factor.means[c], 6)}; σ = ${number(factor.deviations[c], 6)}`;
      if (factor.form === "kernel") return `h = ${number(factor.bandwidths[c], 6)}`;
      const named =
        factor.form === "poisson" ? { λ: factor.rates } : factor.form === "density" ? factor.parameters : {};
      return Object.entries(named)
        .map(([name, values]) => `${name} = ${number(values[c], 6)}`)
        .join("; ");
    };
    return (["gaussian", "kernel", "poisson", "density"] as const).flatMap((form) => {
      const rows = this.product.factors
        .filter((factor) => factor.form === form)
        .map((factor) => [factor.feature, ...factor.logs.map((_, c) => parameters(factor, c))]);
      const formula = form === "density" ? [] : [paragraph(steps.density[form]), formulas(forms[form])];
      return rows.length > 0 ? [...formula, table(["", ...this.solution.classes], rows)] : [];
    });
  }

  private theorem(): Passage[] {
    const { steps } = this.locale;
    const C = { symbol: "C" };
    const terms: Cell[][] = [P(C), P(E, "|", C), P(E), P(C, "|", E)].map((math, i) => [{ math }, ...steps.terms[i]]);
    const theorem = formulas([P(C, "|", E), "=", { over: [P(E, "|", C), "·", P(C)], under: [P(E)] }]);
    return [
      this.title(steps.theoremTitle),
      paragraph(steps.theoremIntro),
      theorem,
      table(["", steps.term, steps.meaning], terms, 3),
    ];
  }

  private products(): Passage[] {
    const { factors, rest, priors, logScores, exact } = this.product;
    const approximate = rest !== undefined || factors.some(({ form }) => form !== "counts");
    const lines = this.solution.classes.map((text, c): Formula => {
      const terms = [
        ...factors.map((factor) => this.likelihood(factor, c)),
        ...(rest ? [this.decimal(rest.logs[c])] : []),
        this.ratio(priors[c]),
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
    const { logScores, logMarginal, exact } = this.product;
    const rounded = (log: number, fraction?: string): boolean => this.equals(log, fraction).includes("≈");
    const sign = logScores.some((log, c) => rounded(log, exact?.scores[c])) ? "≈" : "=";
    const scores = logScores.map((log) => this.decimal(log));
    const marginal = [P(E), sign, ...between("+", scores), ...this.equals(logMarginal, exact?.marginal)];
    const lines = this.solution.classes.map(
      (text, c): Formula => [
        P({ text }, "|", E),
        sign,
        { over: scores[c], under: this.decimal(logMarginal) },
        ...this.equals(logScores[c] - logMarginal, exact?.posterior[c]),
      ],
    );
    return [
      this.title(this.locale.steps.normalisationTitle),
      paragraph(this.locale.steps.normalisationIntro),
      formulas(marginal, ...lines),
    ];
  }
}
