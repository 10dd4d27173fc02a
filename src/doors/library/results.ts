/** What the library hands back: the model's arrays, with the classes' names on them. */

import type { Ignored, Reasons } from "../../model/explain.js";
import type { Posteriors } from "../../model/loops/buffer.js";
import { checkNumber } from "../../model/options.js";
import type { ModelState } from "../../model/state.js";

export type Label = string | number | boolean;
export type ByClass<L extends Label, Value = number> = Record<`${L}`, Value>;

export interface Prediction<L extends Label | null = string> {
  /** Null only where a decision abstains. */
  label: L;
  probabilities: ByClass<NonNullable<L>>;
  /** True if nothing in the row was known to the model, so that the probabilities are the prior. */
  noEvidence: boolean;
  /** In a tuned model with text: the share of the learned texts that were no more familiar than this one. */
  familiarity?: number;
}

export interface Ranked<L extends Label = string> {
  class: L;
  probability: number;
}

/** Predictions for data that came as columns. */
export interface PredictionColumns<L extends Label | null = string> {
  readonly labels: L[];
  probabilities: ByClass<NonNullable<L>, Float64Array>;
  /** 1 where a row had some evidence. */
  informed: Uint8Array;
  familiarity?: Float64Array;
}

/** For each class: score = log prior + bias + Σ contribution, and the probabilities are the scores normalised. */
export interface Explanation<L extends Label = string> extends Prediction<L> {
  prior: ByClass<L>;
  bias: ByClass<L>;
  terms: {
    feature: string;
    value: string;
    times: number;
    absent?: boolean;
    /** The cells that a joint term read. */
    inputs?: { column: string; value: string }[];
    /** Marks a term for the numbers together. */
    covariance?: "pooled" | "own";
    evidence: ByClass<L>;
    weight: ByClass<L>;
    contribution: ByClass<L>;
  }[];
  /** What gave no evidence, and why. */
  ignored: Ignored[];
  scores: ByClass<L>;
}

export class Namer<L extends Label> {
  readonly labels: readonly L[];
  private readonly classes: readonly string[];
  /** Copying this gives an object whose keys, even `__proto__`, are already its own. */
  private readonly blank: Record<string, unknown>;

  constructor(classes: readonly string[], labelType: ModelState["labelType"]) {
    const typed = (name: string): Label =>
      labelType === "number" ? Number(name) : labelType === "boolean" ? name === "true" : name;
    this.classes = classes;
    this.labels = classes.map((name) => (String(typed(name)) === name ? typed(name) : name)) as L[];
    this.blank = Object.fromEntries(classes.map((name) => [name, 0]));
  }

  byClass<Value>(values: ArrayLike<Value>, first = 0, stride = 1): ByClass<L, Value> {
    const named = { ...this.blank };
    for (let c = 0; c < this.classes.length; c++) named[this.classes[c]] = values[first + c * stride];
    return named as ByClass<L, Value>;
  }

  row(posteriors: Posteriors, choices: Int32Array, row: number, top?: number): Prediction<L> {
    const { probabilities, length, informed, familiarity } = posteriors;
    const prediction: Prediction<L> & { top?: Ranked<L>[] } = {
      label: this.labels[choices[row]] ?? null,
      probabilities: this.byClass(probabilities, row, length) as never,
      noEvidence: informed[row] === 0,
    };
    if (familiarity) prediction.familiarity = familiarity[row];
    if (top === undefined) return prediction;
    checkNumber("top", top, 1, Number.MAX_SAFE_INTEGER, true);
    const ranked = this.labels.map((label, c) => ({ class: label, probability: probabilities[c * length + row] }));
    prediction.top = ranked.sort((a, b) => b.probability - a.probability).slice(0, top);
    return prediction;
  }

  columns({ probabilities, length, informed, familiarity }: Posteriors, choices: Int32Array): PredictionColumns<L> {
    const own =
      length === 1
        ? { probabilities: probabilities.slice(), informed: informed.slice(), choices: choices.slice() }
        : { probabilities, informed, choices };
    const names = this.labels;
    let labels: L[] | undefined;
    return {
      get labels() {
        labels ??= Array.from(own.choices, (c) => names[c] ?? null) as L[];
        return labels;
      },
      probabilities: this.byClass(names.map((_, c) => own.probabilities.subarray(c * length, (c + 1) * length))),
      informed: own.informed,
      ...(familiarity && { familiarity: length === 1 ? familiarity.slice() : familiarity }),
    } as PredictionColumns<L>;
  }

  explanation(reasons: Reasons): Explanation<L> {
    const { chosen, posterior, noEvidence, familiarity, prior, bias, terms, ignored, scores } = reasons;
    const name = (values: readonly number[]) => this.byClass(values);
    return {
      label: this.labels[chosen] ?? null,
      probabilities: name(posterior) as Explanation<L>["probabilities"],
      noEvidence,
      ...(familiarity !== undefined && { familiarity }),
      prior: name(prior),
      bias: name(bias),
      terms: terms.map((term) => ({
        ...term,
        evidence: name(term.evidence),
        weight: name(term.weight),
        contribution: name(term.contribution),
      })),
      ignored,
      scores: name(scores),
    };
  }
}
