/** An exercise as the user sets it, and the edits that keep its shape. Its schema is all that a link is trusted with. */
import * as v from "valibot";

export const MOST = { name: 60, story: 2000, rows: 10_000, classes: 8, attributes: 12, values: 12, laplace: 5 };

export const KINDS = ["categorical", "binned", "gaussian", "text", "ignore"] as const;

const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
const list = <Item extends v.GenericSchema>(item: Item, least: number, most: number) =>
  v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
const name = text(MOST.name);
/** Null while its field holds no number. */
const figure = v.nullable(v.pipe(v.number(), v.finite()));

const ATTRIBUTE = v.strictObject({
  name,
  values: list(name, 2, MOST.values),
  /** `counts[value][class]`. The last value has none, since it has the rest of each class. */
  counts: list(list(figure, 2, MOST.classes), 1, MOST.values),
  /** The case's value, if it is known. */
  answer: v.nullable(v.pipe(v.number(), v.integer(), v.minValue(0))),
});

const COUNTED = v.strictObject({
  form: v.literal("counts"),
  classes: list(name, 2, MOST.classes),
  totals: list(figure, 2, MOST.classes),
  attributes: list(ATTRIBUTE, 1, MOST.attributes),
});

const COLUMN = v.strictObject({
  name: text(MOST.rows),
  kind: v.optional(v.picklist(KINDS)),
  cuts: v.optional(list(figure, 1, MOST.values - 1)),
  answer: v.optional(v.union([text(MOST.story), figure])),
});

const LISTED = v.strictObject({
  form: v.literal("rows"),
  text: text(MOST.rows),
  /** By default the last column. */
  target: v.optional(text(MOST.rows)),
  /** What has been chosen for some of the columns. */
  columns: list(COLUMN, 0, MOST.attributes + 1),
});

export type Attribute = v.InferOutput<typeof ATTRIBUTE>;
export type Counted = v.InferOutput<typeof COUNTED>;
export type ColumnChoice = v.InferOutput<typeof COLUMN>;
export type Listed = v.InferOutput<typeof LISTED>;

function isRectangular({ classes, totals, attributes }: Counted): boolean {
  return attributes.every(
    ({ values, counts, answer }) =>
      counts.length === values.length - 1 &&
      (answer ?? 0) < values.length &&
      [totals, ...counts].every((row) => row.length === classes.length),
  );
}

export const EXERCISE = v.strictObject({
  title: text(2 * MOST.name),
  story: text(MOST.story),
  laplace: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST.laplace)),
  smoothing: v.picklist(["levels", "attributes"]),
  data: v.pipe(
    v.variant("form", [COUNTED, LISTED]),
    v.check((data) => data.form === "rows" || isRectangular(data)),
  ),
});

export type Exercise = v.InferOutput<typeof EXERCISE>;

/** Pasted rows are never cut short, so they can be more than a link may hold. */
export const fitsLink = (exercise: Exercise): boolean => v.is(EXERCISE, exercise);

/** What is left of each class for an attribute's last value. Null where a count is lacking. */
export function restOf({ counts }: Attribute, totals: Counted["totals"]): (number | null)[] {
  return totals.map((total, c) => {
    const others = counts.map((row) => row[c]);
    if (total === null || others.includes(null)) return null;
    const rest = (others as number[]).reduce((left, count) => left - count, total);
    // Decimals such as 0.3 − 0.1 − 0.2 leave a trace.
    return Math.abs(rest) < 1e-13 * total ? 0 : Number(rest.toPrecision(13));
  });
}

/** The first of `stem 1`, `stem 2`… from the list's length on that is not in it. */
function freshName(stem: string, taken: readonly string[]): string {
  for (let n = taken.length + 1; ; n++) if (!taken.includes(`${stem} ${n}`)) return `${stem} ${n}`;
}

const eachRow = (data: Counted, change: (row: (number | null)[]) => (number | null)[]): Attribute[] =>
  data.attributes.map((attribute) => ({ ...attribute, counts: attribute.counts.map(change) }));

const NEW_CLASS_ROWS = 10;

export function addClass(data: Counted, stem: string): Counted {
  return {
    ...data,
    classes: [...data.classes, freshName(stem, data.classes)],
    totals: [...data.totals, NEW_CLASS_ROWS],
    attributes: eachRow(data, (row) => [...row, 0]),
  };
}

export function removeClass(data: Counted, c: number): Counted {
  const without = <T>(row: T[]): T[] => row.toSpliced(c, 1);
  return { ...data, classes: without(data.classes), totals: without(data.totals), attributes: eachRow(data, without) };
}

export function addAttribute(data: Counted, stem: string, values: [string, string]): Counted {
  const names = data.attributes.map((attribute) => attribute.name);
  const added = { name: freshName(stem, names), values, counts: [data.classes.map(() => 0)], answer: null };
  return { ...data, attributes: [...data.attributes, added] };
}

/** No count changes: the new value has the rest, which is nothing yet. */
export function addValue(attribute: Attribute, totals: Counted["totals"], stem: string): Attribute {
  const { values, counts } = attribute;
  return { ...attribute, values: [...values, freshName(stem, values)], counts: [...counts, restOf(attribute, totals)] };
}

/** Its rows go to the last value. */
export function removeValue(attribute: Attribute, i: number): Attribute {
  const { values, counts, answer } = attribute;
  return {
    ...attribute,
    values: values.toSpliced(i, 1),
    counts: counts.toSpliced(Math.min(i, counts.length - 1), 1),
    answer: answer === null || answer === i ? null : answer - Number(answer > i),
  };
}
