/** Counting in a cluster. It only compresses rows into weighted distinct values, or moments; the features count those. */
import { range } from "../../math/arrays.js";
import { combine, type Moments, NO_MOMENTS } from "../../math/moments.js";
import { type Coded, type Column, pick } from "../../model/block.js";
import type { Counts } from "../../model/counts.js";
import type { Aggregation, Feature } from "../../model/feature.js";
import type { ColumnRule, Reading } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import { checkWeight } from "../../train/labelled.js";
import { number } from "../sql/dialect.js";
import { TRINO } from "../sql/dialects/trino.js";
import type { Cells, CellType, Typed } from "../sql/view.js";

interface CountJob {
  /** The rows, as it would follow FROM. */
  from: string;
  /** A column's cells: as they are for a level, and parsed for a number. */
  cells(rule: ColumnRule): Typed;
  /** A value that the column has, from which deviations are summed so that a large mean costs no digits. */
  typical(rule: ColumnRule): number;
  run(sql: string, types: readonly CellType[]): Promise<Cells[]>;
}

/** Trino holds a table for each grouping set, and limits a query's length, so a wide model takes several scans. */
const FEATURES_A_SCAN = 100;

/** Returns how many rows had no label, and the labels as the table spells them. */
export async function countInSql(
  job: CountJob,
  reading: Reading,
  counts: Counts,
): Promise<{ unlabelled: number; labels: Cells }> {
  const all = counts.features.filter(({ aggregations }) => aggregations?.length);
  let found = { unlabelled: 0, labels: new Float64Array(0) as Cells };
  for (let from = 0; from === 0 || from < all.length; from += FEATURES_A_SCAN) {
    const scan = new Scan(job, reading, counts, all.slice(from, from + FEATURES_A_SCAN));
    const result = await job.run(scan.sql, scan.types);
    if (from === 0) found = { unlabelled: scan.addClasses(result), labels: result[LABEL] };
    scan.addFeatures(result);
  }
  return found;
}

// The result's first columns. `part` is a feature's index, or −1 on the rows that have a class's totals and moments.
const [LABEL, PART, LEVEL, VALUE, WEIGHT, ROWS, LEAST_WEIGHT, MOMENTS] = range(8);
const TOTALS = -1;

/** What a column is grouped by: the fewest different values that leave the feature's counts unchanged. */
function keyOf(x: string, aggregation: Aggregation): string {
  if (aggregation.by === "rounding") {
    const step = number(aggregation.step, TRINO);
    return `floor(${x} / ${step} + 5e-1) * ${step}`;
  }
  if (aggregation.by !== "bin") return x;
  // A bin's upper edge is in the bin.
  const { edges } = aggregation;
  return edges.length === 0
    ? `${x} * 0`
    : `${TRINO.numbers([...edges, Number.MAX_VALUE])}[1 + ${TRINO.edgesBelow(edges, x)}]`;
}

/** A feature with what it is grouped by: its one input's key, or a JSON list of all their keys. */
interface Keyed extends Typed {
  feature: Feature;
  /** Its index in the scan. */
  j: number;
  /** Of its inputs. */
  types: CellType[];
}

function aggregationsOf({ aggregations }: Feature): readonly Aggregation[] {
  return aggregations ?? [];
}

/** The values of each input in some of a result's rows. All features' levels share a dictionary, so each takes only its own. */
function inputsIn(keys: Cells, { types }: Keyed): (Float64Array | (string | null)[])[] {
  if (keys instanceof Float64Array) return [keys];
  const texts = Array.from(keys.codes, (code) => keys.levels[code] ?? null);
  if (types.length === 1) return [texts];
  const lists = texts.map((text) => JSON.parse(text as string) as (string | null)[]);
  return types.map((type, k) =>
    type === "number" ? Float64Array.from(lists, (list) => Number(list[k] ?? NaN)) : lists.map((list) => list[k]),
  );
}

class Scan {
  readonly sql: string;
  readonly types: CellType[];
  private readonly reading: Reading;
  private readonly counts: Counts;
  private readonly grouped: Keyed[];
  private readonly summed: (Keyed & { origin: number })[];

  constructor(job: CountJob, reading: Reading, counts: Counts, features: readonly Feature[]) {
    const cells = new Map(features.flatMap(({ at }) => at).map((at) => [at, job.cells(reading.features[at])]));
    const label = job.cells(reading.target);
    const keyed = features.map((feature, j): Keyed => {
      const keys = feature.at.map((at, k) => keyOf(`cell${at}`, aggregationsOf(feature)[k]));
      const types = feature.at.map((at) => (cells.get(at) as Typed).type);
      if (keys.length === 1) return { feature, j, types, sql: keys[0], type: types[0] };
      const list = `ARRAY[${keys.map((key) => `CAST(${key} AS VARCHAR)`).join(", ")}]`;
      return { feature, j, types, sql: `json_format(CAST(${list} AS JSON))`, type: "string" };
    });
    const isSummed = ({ feature }: Keyed): boolean => aggregationsOf(feature)[0].by === "moments";
    this.reading = reading;
    this.counts = counts;
    this.grouped = keyed.filter((key) => !isSummed(key));
    this.summed = keyed
      .filter(isSummed)
      .map((key) => ({ ...key, origin: job.typical(reading.features[key.feature.at[0]]) }));

    const weight = reading.weight ? [`${job.cells(reading.weight).sql} AS w`] : [];
    const values = [`${label.sql} AS label`, ...weight, ...Array.from(cells, ([at, { sql }]) => `${sql} AS cell${at}`)];
    const keys = ["label", ...weight.map(() => "w"), ...keyed.map(({ j, sql }) => `${sql} AS x${j}`)];
    const double = (sql: string): string => `CAST(${sql} AS DOUBLE)`;
    const [noText, noNumber] = [`CAST(NULL AS VARCHAR)`, double("NULL")];
    const total = double(reading.weight ? "sum(w)" : "count(*)");
    const moments = this.summed.flatMap(({ j, origin }) => {
      const gap = `(x${j} - ${number(origin, TRINO)})`;
      if (!reading.weight) return [double(`count(x${j})`), `avg(${gap})`, `var_pop(x${j})`, `min(x${j})`];
      const filled = `sum(CASE WHEN x${j} IS NOT NULL THEN w END)`;
      const mean = `sum(w * ${gap}) / NULLIF(${filled}, 0)`;
      return [
        filled,
        mean,
        `CASE WHEN min(x${j}) = max(x${j}) THEN 0 ELSE sum(w * ${gap} * ${gap}) / NULLIF(${filled}, 0) - power(${mean}, 2) END`,
        `min(x${j})`,
      ];
    });
    const byClass = [
      "label",
      `${TOTALS}e0`,
      noText,
      noNumber,
      total,
      double("count(*)"),
      reading.weight ? "CASE WHEN count(w) = count(*) THEN min(w) END" : "1e0",
      ...moments,
    ];
    const groupedBy = (keys: readonly Keyed[]): string => {
      const firstOf = (type: CellType, none: string): string =>
        `coalesce(${[...keys.filter((key) => key.type === type).map(({ j }) => `x${j}`), none, none].join(", ")})`;
      const part = `CASE ${keys.map(({ j }) => `WHEN x${j} IS NOT NULL THEN ${j}e0`).join(" ")} END`;
      const columns = [
        "label",
        part,
        firstOf("string", noText),
        firstOf("number", noNumber),
        total,
        ...byClass.slice(ROWS).map(() => noNumber),
      ];
      return `SELECT ${columns.join(", ")} FROM t GROUP BY GROUPING SETS (${keys.map(({ j }) => `(label, x${j})`).join(", ")})`;
    };
    const branches = [`SELECT ${byClass.join(", ")} FROM t GROUP BY label`];
    if (this.grouped.length > 0) branches.push(groupedBy(this.grouped));
    const rows = `SELECT ${keys.join(", ")} FROM (SELECT ${values.join(", ")} FROM ${job.from}) AS cells`;
    this.sql = `WITH t AS (${rows})\n${branches.join("\nUNION ALL\n")}`;
    this.types = [label.type, "number", "string", ...byClass.slice(VALUE).map((): CellType => "number")];
  }

  addClasses(result: Cells[]): number {
    const [labels, parts, rows, least] = [
      this.labelsOf(result),
      ...[PART, ROWS, LEAST_WEIGHT].map((k) => result[k] as Float64Array),
    ];
    let unlabelled = 0;
    parts.forEach((part, row) => {
      if (part === TOTALS && labels.codes[row] < 0) unlabelled += rows[row];
      else if (part === TOTALS) checkWeight(least[row], this.reading);
    });
    const totals = this.rowsByPart(result).get(TOTALS) ?? [];
    this.counts.countClasses(pick(labels, totals), pick(result[WEIGHT] as Float64Array, totals));
    return unlabelled;
  }

  addFeatures(result: Cells[]): void {
    const { counts, reading } = this;
    const [labels, weights, rowsByPart] = [
      this.labelsOf(result),
      result[WEIGHT] as Float64Array,
      this.rowsByPart(result),
    ];
    for (const keyed of this.grouped) {
      const { feature, j, type } = keyed;
      const own = rowsByPart.get(j) ?? [];
      const columns: Column[] = [];
      for (const [k, values] of inputsIn(pick(result[type === "string" ? LEVEL : VALUE], own), keyed).entries()) {
        const rule = reading.features[feature.at[k]];
        columns[feature.at[k]] = rule.type === "level" ? new CellReader(rule).column(values, () => ({})) : values;
      }
      feature.check?.(columns);
      feature.count(columns, counts.classify(pick(labels, own), pick(weights, own)));
    }
    this.summed.forEach(({ feature, origin }, k) => {
      const [filled, gaps, variances, least] = result.slice(MOMENTS + 4 * k) as Float64Array[];
      const byClass = counts.classes.map(() => NO_MOMENTS);
      for (const row of (rowsByPart.get(TOTALS) ?? []).filter((at) => filled[at] > 0)) {
        // A sum of many equal values drifts, so a constant's mean is taken from the constant.
        const constant = Math.sqrt(Math.max(0, variances[row])) <= 1e-14 * Math.abs(least[row]);
        const moments: Moments = constant
          ? { weight: filled[row], mean: least[row], squares: 0 }
          : { weight: filled[row], mean: origin + gaps[row], squares: variances[row] * filled[row] };
        const c = counts.indexOf(labels.levels[labels.codes[row]]);
        byClass[c] = combine(byClass[c], moments);
      }
      (aggregationsOf(feature)[0] as Aggregation & { by: "moments" }).add(byClass);
    });
  }

  private labelsOf(result: Cells[]): Coded {
    return new CellReader(this.reading.target).column(result[LABEL], () => ({})) as Coded;
  }

  /** The rows of each part that have a label and some weight. */
  private rowsByPart(result: Cells[]): Map<number, number[]> {
    const { codes } = this.labelsOf(result);
    const rows = new Map<number, number[]>();
    (result[PART] as Float64Array).forEach((part, row) => {
      if (codes[row] >= 0 && (result[WEIGHT] as Float64Array)[row] > 0) rows.getOrInsert(part, []).push(row);
    });
    return rows;
  }
}
