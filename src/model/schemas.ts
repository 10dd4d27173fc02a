/** Schemas for the values in a model file. */
import * as v from "valibot";
import { error } from "../i18n/en/model.js";

export const HUGE = 1e100;

// Long arrays are checked by a plain loop, since a schema per item takes seconds on a large vocabulary.
const arrayOf = (test: (item: unknown) => boolean): v.GenericSchema =>
  v.custom((input) => Array.isArray(input) && input.every(test));
const within = (low: number, high: number) => (x: unknown) => typeof x === "number" && x >= low && x <= high;

export const number = (low: number, high: number): v.GenericSchema => v.custom(within(low, high));
export const numbers = (low = -Number.MAX_VALUE, high = Number.MAX_VALUE): v.GenericSchema =>
  arrayOf(within(low, high));
export const strings: v.GenericSchema = arrayOf((item) => typeof item === "string");

const NOTHING: v.GenericSchema = v.custom(() => false);

export const list = (item: v.GenericSchema, least: number, most: number): v.GenericSchema =>
  v.lazy((input) => (Array.isArray(input) && (input.length < least || input.length > most) ? NOTHING : v.array(item)));

/** Pairs of a string and a value of the given type. */
export const pairs = (type: "string" | "number"): v.GenericSchema =>
  arrayOf((pair) => Array.isArray(pair) && pair.length === 2 && typeof pair[0] === "string" && typeof pair[1] === type);

export function need(holds: boolean, part: string): void {
  if (!holds) throw error("model-damaged", { part });
}
