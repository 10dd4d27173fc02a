/** A joint table as lines that a person can read, such as `sex = female and class = 3`. */
import type { Locale } from "../../i18n/locale.js";
import { sum } from "../../math/logs.js";
import type { Covariance, JointDescription } from "../../model/description.js";
import { strengthOf } from "../../model/explain.js";
import type { Feature } from "../../model/feature.js";
import type { ColumnRule } from "../../model/state.js";
import { binName } from "../../model/tables/axes.js";
import { formatDate } from "../../table/dates.js";

/** How many rows a cell moves, times how far. */
export function effectOf(cell: JointDescription["cells"][number]): number {
  return sum(cell.counts) * strengthOf(cell);
}

export function strongestCells({ cells }: JointDescription, most: number): JointDescription["cells"] {
  return cells.toSorted((a, b) => effectOf(b) - effectOf(a)).slice(0, most);
}

export function edgeWriter({ type }: ColumnRule, locale: Locale): (edge: number) => string {
  return (edge) => (type === "date" ? formatDate(edge) : locale.number(edge, 7));
}

/** `rules` has one for each axis. */
export function cellName(
  axes: JointDescription["axes"],
  places: readonly number[],
  rules: readonly ColumnRule[],
  locale: Locale,
): string {
  const cells = axes.map(({ column, levels, edges }, k) => {
    const place = places[k];
    return `${column} = ${edges ? binName(edges, place, place, edgeWriter(rules[k], locale), locale.listSeparator) : levels[place]}`;
  });
  return cells.join(locale.steps.and);
}

export function jointName({ name, inputs, spec }: Feature, { steps }: Locale): string {
  return "covariance" in spec ? steps.together(spec.covariance as Covariance, inputs.length) : name;
}
