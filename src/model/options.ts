/** Checks of the values that configure a model, whether a program, a command line or a file supplied them. */
import { error } from "../i18n/en/model.js";
import { sum } from "../math/logs.js";
import type { Settings } from "./context.js";

export function checkChoice(option: string, value: unknown, choices: readonly string[]): void {
  if (!choices.includes(value as string)) throw error("option-not-a-choice", { option, value: String(value), choices });
}

export function checkNumber(option: string, value: unknown, low: number, high: number, whole = false): void {
  if (typeof value === "number" && value >= low && value <= high && (!whole || Number.isInteger(value))) return;
  throw error("option-out-of-range", { option, value: String(value), low, high, whole });
}

export function checkSettings({ laplace, smoothing, variance, prior, floor = 1 }: Settings): void {
  checkNumber("floor", floor, 1e-100, 1);
  checkNumber("laplace", laplace, 0, 1e9);
  checkChoice("smoothing", smoothing, ["levels", "attributes"]);
  checkChoice("variance", variance, ["sample", "population"]);
  if (typeof prior === "string") {
    checkChoice("prior", prior, ["empirical", "uniform"]);
    return;
  }
  for (const [, share] of prior) checkNumber("prior", share, 0, 1);
  const total = sum([...new Map(prior).values()]);
  if (Math.abs(total - 1) > 1e-6) throw error("option-prior-sum", { total: Number(total.toPrecision(9)) });
}
