/** Which class a reader has in mind. */
import { indexOfLargest } from "../math/arrays.js";
import { type Decision, positiveOf } from "../model/decide.js";
import { levelFinder } from "../model/spelling.js";

/** Of two classes, the one that says yes, such as TRUE, yes, sim or 1. Otherwise −1. */
export function affirmative(classes: readonly string[]): number {
  return classes.length === 2 ? levelFinder(classes)("true") : -1;
}

/** The class that risks and evidence are about: the positive one, or else the largest. */
export function featuredOf(
  known: { classes: readonly string[]; totals: readonly number[] },
  positive: Decision["positive"],
): number {
  return positiveOf(known, positive) ?? indexOfLargest(known.totals);
}
