/** Risk factors, for people. */
import type { Exploration } from "../../evaluate/explore.js";
import type { GroupName, Ratio, RiskGroup } from "../../evaluate/risk.js";
import type { Locale } from "../../i18n/locale.js";
import { type Passage, paragraph, table } from "../document/document.js";
import { numberName } from "./names.js";

export function groupName({ level, interval = {}, rest }: GroupName, dated: boolean, locale: Locale): string {
  if (rest) return locale.summary.rest[rest];
  if (level !== undefined) return level;
  const { from, above, to, below } = interval;
  const write = (sign: string, end?: number) => (end === undefined ? "" : sign + numberName(end, dated, locale));
  if (from !== undefined && from === to) return write("", from);
  const closed = (from ?? above) !== undefined && (to ?? below) !== undefined;
  const low = write(closed ? "" : "≥\u00a0", from) || write(">\u00a0", above);
  const high = write(closed ? "" : "≤\u00a0", to) || write("<\u00a0", below);
  return closed ? locale.summary.span(low, high) : low + high;
}

/** Names the groups of one of an exploration's columns. */
export function groupNamer({ columns }: Exploration, column: string, locale: Locale): (group: GroupName) => string {
  const dated = columns.find(({ name }) => name === column)?.kind === "date";
  return (group) => groupName(group, dated, locale);
}

export function ratioText({ reference }: RiskGroup, ratio: Ratio | null, locale: Locale): string {
  if (!ratio) return reference ? locale.summary.reference : "–";
  const write = (x: number): string =>
    x > 0 && x < 0.01 ? locale.number(x, 1) : locale.fixed(x, x < 10 ? 2 : x < 100 ? 1 : 0);
  return write(ratio.value) + (ratio.interval ? ` (${ratio.interval.map(write).join("–")})` : "");
}

export function factorsIntro({ featured, classes }: Exploration, { summary, option }: Locale): Passage {
  const choice = classes.length > 2 ? ` ${summary.otherClass(option("positive"))}` : "";
  return paragraph(summary.factorsIntro(featured) + choice);
}

export function factorTables(exploration: Exploration, most: number, locale: Locale): Passage[] {
  const { summary, number, percent } = locale;
  return exploration.factors.slice(0, most).map(({ column, groups }) => {
    const name = groupNamer(exploration, column, locale);
    return table(
      [column, summary.rows, exploration.featured, summary.rate, summary.riskRatio, summary.oddsRatio],
      groups.map((group) => [
        name(group),
        number(group.rows, 12),
        number(group.cases, 12),
        percent(group.rate),
        ratioText(group, group.riskRatio, locale),
        ratioText(group, group.oddsRatio, locale),
      ]),
    );
  });
}
