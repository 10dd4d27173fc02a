/** What people are shown in place of the data's own names and codes. */
import type { Locale } from "../../i18n/locale.js";
import { levelFinder, looseKey } from "../../model/spelling.js";
import { formatDate } from "../../table/dates.js";

/** With no value, it names the column itself. */
export interface Label {
  column: string;
  value?: string | number | boolean | null;
  label: string;
}

export function fileName(path = ""): string {
  return path.split(/[/\\]/).findLast((part) => part !== "") ?? "";
}

export function kindName(kind: string, { summary }: Locale): string {
  return summary.featureKinds[kind] ?? kind;
}

/** A value of a numeric column. Whole digits are never rounded, since the number may be a code. */
export function numberName(value: number, dated: boolean, locale: Locale): string {
  if (dated) return formatDate(value).slice(0, 10);
  return locale.number(value, Math.min(17, Math.max(6, Math.ceil(Math.log10(Math.abs(value) + 1)))));
}

export class Names {
  private readonly columns = new Map<string, { label?: string; values: string[]; labels: string[] }>();
  private readonly finders = new Map<string, (value: string) => number>();
  private readonly truths: Map<string, string>;

  constructor(locale: Locale, labels: readonly Label[] = []) {
    this.truths = new Map(Object.entries(locale.summary.truths));
    for (const { column, value, label } of labels) {
      const own = this.columns.get(looseKey(column)) ?? { values: [], labels: [] };
      this.columns.set(looseKey(column), own);
      if ((value ?? "") === "") own.label = label;
      else {
        own.values.push(String(value));
        own.labels.push(label);
      }
    }
    for (const [column, { values }] of this.columns) this.finders.set(column, levelFinder(values));
  }

  column(name: string): string {
    return this.columns.get(looseKey(name))?.label ?? name;
  }

  /** Undefined if the value has no label. `2` finds `02`, and `true` finds `TRUE`. */
  label(column: string, value: string | number): string | undefined {
    const key = looseKey(column);
    return this.columns.get(key)?.labels[this.finders.get(key)?.(String(value)) ?? -1];
  }

  level(column: string, level: string): string {
    return this.label(column, level) ?? this.truths.get(level) ?? level;
  }
}
