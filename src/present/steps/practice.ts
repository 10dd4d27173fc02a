/** Marking a student's own figures against a solution, and telling which slip gives a wrong one. */
import { sum } from "../../math/logs.js";
import type { DecimalMark } from "../../model/state.js";
import type { CountedFactor, Factor } from "./factors.js";
import { type Figure, figureOf, is, LEAST_DIGITS, within } from "./figure.js";
import type { Product, Solution } from "./solution.js";

/** A row of the worksheet. A number is a factor's index. */
export type Step = number | "prior" | "product" | "posterior";

/** What was typed for a step and a class. */
export type Worksheet = (step: Step, c: number) => string;

export type Slip =
  | "no-laplace"
  | "laplace-unasked"
  | "denominator"
  | "no-power"
  | "no-prior"
  | "not-normalised"
  | "other-class"
  | "carried"
  | "rounding";

export type Mark = "right" | "blank" | "unreadable" | "wrong" | Slip;

type Slips = [slip: Slip, value: number][];

const multiplied = (values: readonly number[]): number => values.reduce((product, value) => product * value, 1);
const shareOf = (values: readonly number[], c: number): number => values[c] / sum(values);

export class Marker {
  private readonly product: Product;
  private readonly laplace: number;
  private readonly classes: readonly string[];
  private readonly sheet: Worksheet;
  private readonly decimal: DecimalMark;

  constructor({ classes, settings, product }: Solution, sheet: Worksheet, decimal: DecimalMark) {
    this.product = product as Product;
    this.laplace = settings.laplace;
    this.classes = classes;
    this.sheet = sheet;
    this.decimal = decimal;
  }

  /** Where every product is zero there are no posteriors to find. */
  get steps(): Step[] {
    const { factors, logMarginal } = this.product;
    return ["prior", ...factors.keys(), "product", ...(logMarginal > -Infinity ? (["posterior"] as const) : [])];
  }

  mark(step: Step, c: number): Mark {
    const figure = this.figure(step, c);
    if (!figure) return this.sheet(step, c).trim() === "" ? "blank" : "unreadable";
    const right = this.right(step, c);
    if (is(figure, right)) return "right";
    const own = this.followed(step, c);
    // A student may go on from figures that were rightly rounded.
    if (own && is(figure, own.value) && own.sound) return "right";
    const slips: Slips = [
      ...this.slips(step, c),
      ...(own ? ([["carried", own.value]] as Slips) : []),
      ...this.classes.map((_, other): Slips[0] => ["other-class", this.right(step, other)]),
    ];
    const slip = slips.find(([, value]) => is(figure, value))?.[0];
    if (slip) return slip;
    if (figure.numerator && figure.numerator === this.numerator(step, c)) return "denominator";
    return within(figure, right, figure.digits >= LEAST_DIGITS ? 1 : 0.5) ? "rounding" : "wrong";
  }

  private figure(step: Step, c: number): Figure | undefined {
    return figureOf(this.sheet(step, c), this.decimal);
  }

  private right(step: Step, c: number): number {
    const { priors, factors, logScores, posterior } = this.product;
    if (step === "prior") return priors[c][0] / priors[c][1];
    if (step === "posterior") return posterior[c];
    return Math.exp(step === "product" ? logScores[c] : factors[step].logs[c]);
  }

  private numerator(step: Step, c: number): number | undefined {
    if (step === "prior") return this.product.priors[c][0];
    const factor = typeof step === "number" ? this.product.factors[step] : undefined;
    return factor?.form === "counts" ? factor.ratios[c][0] : undefined;
  }

  /** What a step comes to from the student's own earlier figures, and whether those were all right. */
  private followed(step: Step, c: number): { value: number; sound: boolean } | undefined {
    if (step !== "product" && step !== "posterior") return undefined;
    const earlier: [Step, number][] =
      step === "product"
        ? this.steps.slice(0, this.steps.indexOf(step)).map((each) => [each, c])
        : this.classes.map((_, each) => ["product", each]);
    const values = earlier.map((cell) => this.figure(...cell)?.value ?? this.right(...cell));
    return {
      value: step === "product" ? multiplied(values) * this.unlisted(c) : shareOf(values, c),
      sound: earlier.every((cell) => ["right", "blank"].includes(this.mark(...cell))),
    };
  }

  private unlisted(c: number): number {
    return Math.exp(this.product.rest?.logs[c] ?? 0);
  }

  /** What the usual slips would give. */
  private slips(step: Step, c: number): Slips {
    const { factors } = this.product;
    if (step === "prior") return [];
    if (typeof step === "number") {
      const factor = factors[step];
      return factor.form === "counts" ? this.likelihoodSlips(factor, c) : [];
    }
    const raw = (factor: Factor, k: number): number =>
      factor.form === "counts" ? (factor.counts[k] / factor.totals[k]) ** factor.times : Math.exp(factor.logs[k]);
    const atStep = (product: (k: number) => number): number =>
      step === "product"
        ? product(c)
        : shareOf(
            this.classes.map((_, k) => product(k)),
            c,
          );
    return [
      ["no-prior", atStep((k) => this.right("product", k) / this.right("prior", k))],
      [
        "no-laplace",
        atStep((k) => multiplied(factors.map((factor) => raw(factor, k))) * this.unlisted(k) * this.right("prior", k)),
      ],
      ["not-normalised", this.right("product", c)],
    ];
  }

  private likelihoodSlips(
    { counts, totals, ratios, times, levels, k = levels?.length ?? NaN }: CountedFactor,
    c: number,
  ): Slips {
    const [n, N, alpha] = [counts[c], totals[c], this.laplace];
    // All the rows; those with this value; no α below; only one α; and each convention's k.
    const denominators = [
      sum(totals),
      sum(counts),
      N,
      N + alpha,
      N + alpha * (levels?.length ?? k),
      N + alpha * this.product.factors.length,
    ];
    const once: Slips = [
      alpha > 0 ? ["no-laplace", n / N] : ["laplace-unasked", (n + 1) / (N + k)],
      ...denominators.map((under): Slips[0] => ["denominator", (n + alpha) / under]),
    ];
    return [
      ...once.map(([slip, value]): Slips[0] => [slip, value ** times]),
      ["no-power", ratios[c][0] / ratios[c][1]],
    ];
  }
}
