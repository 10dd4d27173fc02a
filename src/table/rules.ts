import { error } from "../i18n/en/model.js";
import type { ColumnRule, DecimalMark } from "../model/state.js";
import { CellReader, clean, DEFAULT_MISSING } from "./cells.js";
import { columnFinder, columnsFinder } from "./names.js";
import { type Profile, profile } from "./profile.js";
import type { ColumnPreview, Preview } from "./table.js";

/** A table is planned for many times in one job, and a whole column takes long to judge. */
const profiles = new WeakMap<ColumnPreview, Map<string, Profile>>();

/** Settles how each column of one table is read: by the options, then its own cells, then the rest of the file. */
export class RuleMaker {
  readonly preview: Preview;
  readonly indexOf: (name: string) => number;
  /** The same for a name that may have `*` in it. */
  readonly indicesOf: (pattern: string) => number[];
  private readonly ownMarks: Map<number, readonly string[]>;
  private marksSeen: Set<DecimalMark | undefined> | undefined;

  constructor(preview: Preview) {
    this.preview = preview;
    const names = preview.columns.map(({ name }) => name);
    this.indexOf = columnFinder(names, preview.name, preview.sheets);
    this.indicesOf = columnsFinder(names, preview.name, preview.sheets);
    this.ownMarks = new Map();
    for (const [pattern, marks] of Object.entries(preview.options?.naByColumn ?? {}))
      for (const j of this.indicesOf(pattern)) this.ownMarks.set(j, [...(this.ownMarks.get(j) ?? []), ...marks]);
  }

  profile(j: number, missing = this.missing(j)): Profile {
    const rule = {
      name: this.preview.columns[j].name,
      type: "number",
      missing,
      decimal: this.preview.options?.decimal,
    } as const;
    const column = this.preview.columns[j];
    const known = profiles.get(column) ?? new Map<string, Profile>();
    const key = `${rule.decimal} ${missing === DEFAULT_MISSING ? "" : JSON.stringify(missing)}`;
    if (!known.has(key)) profiles.set(column, known.set(key, profile(column, new CellReader(rule), this.preview)));
    return known.get(key) as Profile;
  }

  /** The rule for reading column j of this table as the given type. `saved` is a model's rule for the column. */
  rule(j: number, type: ColumnRule["type"], saved?: ColumnRule): ColumnRule {
    const { name, define, declared } = this.preview.columns[j];
    const { options } = this.preview;
    const rule: ColumnRule = { name, type, missing: this.missing(j, saved), define: define?.sql };
    const fault = declared?.faults?.find(({ value }) => new CellReader(rule).string(value) !== null);
    if (fault) throw error("broken-cell", { file: this.preview.name, column: name, ...fault });
    if (type === "number") rule.decimal = declared?.decimal ?? options?.decimal ?? this.decimal(j, rule, saved);
    if (type === "date") {
      const { dates, doubtful, holds } = this.profile(j, rule.missing);
      const stated = dates === "year-first" ? undefined : options?.dates;
      rule.dates = stated ?? (holds === "date" ? dates : undefined) ?? saved?.dates;
      const unsettled = doubtful && holds === "date" && (rule.dates ?? "year-first") === "year-first";
      if (unsettled) throw error("doubtful-date", { ...this.placeOf(j, doubtful), column: name, value: doubtful });
    }
    return rule;
  }

  /** The one decimal mark that the file's columns show, if there is one. */
  sharedDecimal(): DecimalMark | undefined {
    const { columns } = this.preview;
    this.marksSeen ??= new Set(columns.map((column, k) => (isWritten(column) ? this.profile(k).decimal : undefined)));
    const seen = [...this.marksSeen].filter((mark) => mark !== undefined);
    return seen.length === 1 ? seen[0] : undefined;
  }

  private missing(j: number, saved?: ColumnRule): readonly string[] | undefined {
    const { options, columns } = this.preview;
    if (!options) return saved?.missing;
    const own = this.ownMarks.get(j);
    const declared = columns[j].declared?.levels;
    const stated = (own ?? options.na)?.map(clean);
    if (!stated)
      return (
        saved?.missing ?? (declared ? DEFAULT_MISSING.filter((mark) => !declared.includes(mark)) : DEFAULT_MISSING)
      );
    // Stated marks replace the default ones. Among numbers, though, `NA` can mean nothing else.
    const both = [...new Set([...stated, ...DEFAULT_MISSING])];
    return ["number", "date"].includes(this.profile(j, both).holds) || saved?.type === "number" ? both : stated;
  }

  private decimal(j: number, { name, missing }: ColumnRule, saved?: ColumnRule): DecimalMark | undefined {
    const { columns, semicolons, complete } = this.preview;
    if (columns[j].cells instanceof Float64Array) return undefined;
    const { decimal, doubtful, grouped, holds } = this.profile(j, missing);
    if (decimal || (complete && holds === "number" && !doubtful)) return decimal;
    const settled = this.sharedDecimal() ?? saved?.decimal;
    if (settled || !doubtful || (doubtful.includes(".") && !semicolons && !grouped)) return settled;
    throw error("doubtful-decimal", { ...this.placeOf(j, doubtful), column: name, value: doubtful });
  }

  private placeOf(j: number, value: string) {
    const { name: file, columns, locate } = this.preview;
    const { cells } = columns[j];
    if (cells instanceof Float64Array || !locate) return { file };
    return locate(cells.codes.indexOf(cells.levels.findIndex((cell) => clean(cell) === value)));
  }
}

/** Whether its numbers are as a person or a program chose to write them. */
export function isWritten({ cells, declared }: ColumnPreview): boolean {
  return !(cells instanceof Float64Array) && !declared?.decimal;
}
