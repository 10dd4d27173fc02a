/** An exercise as data: what a student needs to work it, and none of the answers. */
import type { Ratio } from "../../model/context.js";
import type { Factor } from "./factors.js";
import type { Solution, Sum } from "./solution.js";

type Unworked<F> = F extends unknown ? Omit<F, "logs" | "ratios"> : never;

/** A factor's counts or parameters, without its likelihood. */
export type Given = Unworked<Factor>;

export interface Givens extends Pick<Solution, "classes" | "settings"> {
  /** The rows of each class. */
  totals: readonly number[];
  factors: readonly Given[];
}

export interface Question extends Givens, Pick<Solution, "ignored"> {
  /** Present if they do not come from the counts. */
  priors?: Ratio[];
  /** The factors that are too many to work by hand: how many, and the log of their product. */
  rest?: { count: number; logs: number[] };
  /** The terms of a complement model, which has no product. */
  sum?: Omit<Sum, "scores">;
}

/** A tuned model's question is the textbook's, on the same counts. */
export function questionOf({ classes, settings, ignored, product, sum }: Solution): Question {
  if (!product) {
    const { scores: _, ...terms } = sum as Sum;
    return { classes, settings, ignored, totals: [], factors: [], sum: terms };
  }
  const { totals, priors, factors } = product;
  let { rest } = product;
  for (const { form, value, logs } of factors)
    if (form === "absent-words")
      rest = { count: (rest?.count ?? 0) + Number(value), logs: logs.map((log, c) => log + (rest?.logs[c] ?? 0)) };
  const unworked = ({ logs: _logs, ratios: _ratios, ...given }: Factor & { ratios?: unknown }): Given => given;
  return {
    classes,
    settings,
    ignored,
    totals,
    factors: factors.filter(({ form }) => form !== "absent-words").map(unworked),
    priors: settings.prior === "empirical" ? undefined : priors,
    rest,
  };
}
