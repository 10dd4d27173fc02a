/** The shape of a model file. Each kind gives that of its own spec and of what tuning fits for it. */
import * as v from "valibot";
import { definitionOf, KINDS } from "./kinds.js";
import { LIMITS } from "./limits.js";
import { PACKED } from "./packed/terms.js";
import { HUGE, list, number, numbers, pairs, strings } from "./schemas.js";

/** More than tuning ever keeps. */
const MOST_JOINT_TERMS = 64;

const maybe = v.optional;

const column = v.strictObject({
  name: v.string(),
  type: v.picklist(["level", "number", "date", "text", "vector"]),
  missing: maybe(strings),
  decimal: maybe(v.picklist([".", ","])),
  dates: maybe(v.picklist(["year-first", "day-first", "month-first"])),
  define: maybe(v.string()),
});

const kind = v.picklist(Object.keys(KINDS));
/** The kind says which other keys there are. */
const spec = v.lazy((input) =>
  v.strictObject({ kind, ...(v.is(kind, Object(input).kind) && definitionOf(Object(input)).schema.spec) }),
);
const counts = v.strictObject({ keys: maybe(strings), numbers: v.array(numbers()), terms: maybe(PACKED) });
const fitted = maybe(v.union([...new Set(Object.values(KINDS).flatMap(({ schema }) => schema.fitted ?? []))]));

const weighting = (more: v.ObjectEntries) => ({
  bias: numbers(-HUGE, HUGE),
  features: v.array(v.strictObject({ ...more, shared: numbers(0, HUGE), weights: v.array(numbers(0, HUGE)) })),
  recall: v.array(numbers(0, 1)),
  familiar: maybe(numbers(0, 1)),
});
const classes = list(v.string(), 1, LIMITS.classes);

const termWeights = v.strictObject({ weight: number(0, HUGE), terms: PACKED, runs: maybe(PACKED) });
const refined = v.strictObject({
  ...weighting({}),
  totals: numbers(1 / HUGE, HUGE),
  features: v.array(v.strictObject({ share: number(0, HUGE), termWeights: maybe(termWeights) })),
});

const isNumber = (x: unknown): boolean => typeof x === "number";
const recordOf = (test: (item: unknown) => boolean) => (input: unknown) =>
  typeof input === "object" && input !== null && Object.values(input).every(test);

const share = maybe(v.number());
const decision = v.strictObject({
  balanced: maybe(v.boolean()),
  threshold: share,
  sensitivity: share,
  costs: maybe(v.custom(recordOf((cost) => isNumber(cost) || recordOf(isNumber)(cost)))),
  abstain: share,
  familiar: share,
  positive: maybe(v.string()),
});

const common = {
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
    floor: maybe(v.number()),
    prior: v.union([v.string(), pairs("number")]),
  }),
  classes: strings,
  totals: numbers(1 / HUGE, HUGE),
  features: v.array(v.strictObject({ column, spec, counts })),
  checksum: v.string(),
};

/** By format version. */
export const MODEL_FILES: Record<number, v.GenericSchema> = {
  1: v.strictObject({ ...common, tuning: maybe(v.strictObject({ classes, ...weighting({ shape: fitted }) })) }),
  2: v.strictObject({
    ...common,
    independent: maybe(v.boolean()),
    decision: maybe(decision),
    messages: maybe(pairs("string")),
    ranges: maybe(v.array(v.nullable(numbers()))),
    joint: maybe(list(v.strictObject({ name: v.string(), inputs: strings, spec, counts }), 0, MOST_JOINT_TERMS)),
    tuning: maybe(
      v.strictObject({
        classes,
        units: numbers(1 / HUGE, HUGE),
        ...weighting({ fitted }),
        independent: maybe(v.strictObject(weighting({}))),
        refined: maybe(refined),
      }),
    ),
  }),
};
