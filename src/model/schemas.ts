/** The shape of a model file. */
import * as v from "valibot";
import { KIND_NAMES } from "./kinds.js";
import { LIMITS } from "./limits.js";

// Long arrays are checked by a plain loop, since a schema per item takes seconds on a large vocabulary.
const arrayOf = <T>(test: (item: unknown) => boolean) =>
  v.custom<T[]>((input) => Array.isArray(input) && input.every(test));
const within = (low: number, high: number) => (x: unknown) => typeof x === "number" && x >= low && x <= high;
const number = (low: number, high: number) => v.custom<number>(within(low, high));
const numbers = (low: number, high: number) => arrayOf<number>(within(low, high));
const strings = arrayOf<string>((item) => typeof item === "string");
const maybe = v.optional;
const flag = maybe(v.boolean());
const HUGE = 1e100;

const column = v.strictObject({
  name: v.string(),
  type: v.picklist(["level", "number", "date", "text", "vector"]),
  missing: maybe(strings),
  decimal: maybe(v.picklist([".", ","])),
  dates: maybe(v.picklist(["year-first", "day-first", "month-first"])),
  define: maybe(v.string()),
});

const spec = v.strictObject({
  kind: v.picklist(KIND_NAMES),
  levels: maybe(strings),
  edges: maybe(numbers(-Infinity, Infinity)),
  step: maybe(v.number()),
  size: maybe(v.number()),
  ngrams: maybe(v.number()),
  minCount: maybe(v.number()),
  maxTerms: maybe(v.number()),
  words: maybe(strings),
  stopWords: maybe(strings),
  stemmer: maybe(v.string()),
  tokeniser: maybe(v.string()),
  once: flag,
  foldAccents: flag,
  punctuation: flag,
  numberLengths: flag,
});

const shape = v.strictObject({
  bandwidth: maybe(number(0, HUGE)),
  alphas: maybe(numbers(1 / HUGE, HUGE)),
  power: maybe(number(0, 1)),
});

export const MODEL_FILE: v.GenericSchema = v.strictObject({
  format: v.string(),
  version: v.number(),
  target: column,
  weight: maybe(column),
  labelType: v.picklist(["string", "number", "boolean"]),
  letterCase: maybe(v.picklist(["merge", "keep"])),
  settings: v.strictObject({
    laplace: v.number(),
    smoothing: v.string(),
    variance: v.string(),
    prior: v.union([v.string(), v.array(v.strictTuple([v.string(), v.number()]))]),
  }),
  classes: strings,
  totals: numbers(1 / HUGE, HUGE),
  features: v.array(
    v.strictObject({
      column,
      spec,
      counts: v.strictObject({ keys: maybe(strings), numbers: v.array(numbers(-Number.MAX_VALUE, Number.MAX_VALUE)) }),
    }),
  ),
  tuning: maybe(
    v.strictObject({
      classes: v.pipe(strings, v.maxLength(LIMITS.classes)),
      bias: numbers(-HUGE, HUGE),
      features: v.array(
        v.strictObject({ shape: maybe(shape), shared: numbers(0, HUGE), weights: v.array(numbers(0, HUGE)) }),
      ),
      recall: v.array(numbers(0, 1)),
    }),
  ),
  checksum: v.string(),
});
