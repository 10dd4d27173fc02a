/**
 * The numbers together: how near a row is to each class's centre, given how the columns vary with each other.
 * It counts nothing: tuning fits it to the sample. With the pooled covariance the density is a normal, and with each
 * class's own a Student t. The columns before the first missing one are read, under their exact marginal density.
 */
import * as v from "valibot";
import { range, withRoom } from "../../math/arrays.js";
import { multiply, rowStart } from "../../math/triangles.js";
import type { Column } from "../block.js";
import type { Context } from "../context.js";
import type { Covariance, Description } from "../description.js";
import { Feature, type KindDefinition, type Saved, type SqlTerm, type SqlWriter, type Tuner } from "../feature.js";
import { byFours, heightsOfPlanes, whitenedDistances } from "../loops/distances.js";
import { HUGE, numbers } from "../schemas.js";

export interface TogetherSpec {
  kind: "together";
  covariance: Covariance;
}

/** A column is clipped to `low` and `high`, and then measured from `centre` in steps of `scale`. */
export type Scaling = readonly [low: number, high: number, centre: number, scale: number];

export interface TogetherFit {
  scalings: readonly Scaling[];
  /** For each class. */
  means: readonly (readonly number[])[];
  /** Of the pooled covariance, or of each class's. */
  whiteners: readonly (readonly number[])[];
}

export interface TogetherEvidence extends TogetherFit {
  covariance: Covariance;
  tunedAs: readonly number[];
  weights: readonly number[];
}

export const MOST_TOGETHER = 32;
const DEGREES = 8;
/** No class falls further behind the best than this, so that one odd row cannot be sure of itself. */
const MOST_GAP = 20;

export const TOGETHER: KindDefinition<TogetherSpec, TogetherEvidence> = {
  input: "several",
  schema: {
    spec: { covariance: v.picklist(["pooled", "own"]) },
    fitted: v.strictObject({
      scalings: v.array(numbers()),
      means: v.array(numbers(-HUGE, HUGE)),
      whiteners: v.array(numbers(-HUGE, HUGE)),
    }),
  },
  inputsOf: (_, count) => range(count).map(() => "number"),
  create: (binding, spec) => new Together(binding, spec),
  scorer(evidence, { at, inputs }) {
    const { covariance, tunedAs, weights } = evidence;
    const densities = new Densities(evidence, covariance);
    const [size, weighed] = [at.length, Float64Array.from(weights)];
    let points = new Float64Array(0);
    return {
      score(columns, { from, length, classes, stride, scores, informed }) {
        points = withRoom(points, length * size);
        writePoints(points, columns, at, evidence.scalings, from, length);
        const { gaps } = densities;
        for (let i = 0; i < length; i++) {
          if (densities.read(points, i * size) === 0) continue;
          informed[i] = 1;
          // A class learned after tuning has no density, and is taken to fit as well as the best.
          for (let c = 0; c < classes; c++)
            if (tunedAs[c] >= 0) scores[i * stride + c] += weighed[c] * gaps[tunedAs[c]];
        }
      },
      cellsRead: (columns) => ({
        covariance,
        inputs: range(densities.read(writePoints(new Float64Array(size), columns, at, evidence.scalings, 0, 1), 0)).map(
          (k) => ({
            column: inputs[k],
            value: String((columns[at[k]] as Float64Array)[0]),
          }),
        ),
      }),
    };
  },
};

export function scaled(x: number, scaling: Scaling): number {
  return ((x < scaling[0] ? scaling[0] : Math.min(x, scaling[1])) - scaling[2]) / scaling[3];
}

/** The scaled numbers of some rows, one row after another. */
export function writePoints(
  points: Float64Array,
  columns: readonly Column[],
  at: readonly number[],
  scalings: readonly Scaling[],
  from: number,
  length: number,
): Float64Array {
  for (let k = 0; k < at.length; k++)
    writeScaled(points, k, at.length, (columns[at[k]] as Float64Array).subarray(from, from + length), scalings[k]);
  return points;
}

function writeScaled(points: Float64Array, first: number, step: number, column: Float64Array, scaling: Scaling): void {
  for (let i = 0, to = first; i < column.length; i++, to = (to + step) | 0) points[to] = scaled(column[i], scaling);
}

/** For each class: its whitener W, its whitened mean, and log |W| over the first 0, 1, 2, … columns. */
function shapesOf({ means, whiteners }: TogetherFit) {
  const matrices = whiteners.map((matrix) => Float64Array.from(matrix));
  return means.map((mean, c) => {
    const matrix = matrices[c] ?? matrices[0];
    const heights = [0];
    for (let k = 0; k < mean.length; k++) heights.push(heights[k] + Math.log(matrix[rowStart(k) + k]));
    return { matrix, centre: multiply(matrix, mean, mean.length, new Float64Array(mean.length)), heights };
  });
}

export class Densities {
  /** The last row's evidence: each class's log density, less the best. */
  readonly gaps: Float64Array;
  private readonly shapes: ReturnType<typeof shapesOf>;
  private readonly columns: number;
  private readonly centres: Float64Array[] = [];
  private readonly matrices: Float64Array[] = [];
  /** With the pooled covariance, for each number of columns that has been read. */
  private readonly planes: Float64Array[][] = [];

  constructor(fit: TogetherFit, covariance: Covariance) {
    this.shapes = shapesOf(fit);
    this.columns = fit.scalings.length;
    this.gaps = new Float64Array(4 * Math.ceil(this.shapes.length / 4));
    if (covariance === "pooled") return;
    this.centres = byFours(this.shapes.map(({ centre }) => centre));
    this.matrices = byFours(this.shapes.map(({ matrix }) => matrix));
  }

  /** Fills `gaps` for the point that starts at `from`, and returns how many columns were read. */
  read(points: Float64Array, from: number): number {
    const { shapes, centres, gaps } = this;
    let size = 0;
    while (size < this.columns && !Number.isNaN(points[from + size])) size++;
    if (centres.length === 0) {
      const planes = this.planes[size] ?? this.planesFor(size);
      for (let k = 0; k < planes.length; k++) heightsOfPlanes(points, from, size, planes[k], gaps, 4 * k);
    } else {
      // First the square of Mahalanobis's distance.
      for (let k = 0; k < centres.length; k++)
        whitenedDistances(points, from, size, this.matrices[k], centres[k], gaps, 4 * k);
      for (let c = 0; c < shapes.length; c++)
        gaps[c] = shapes[c].heights[size] - ((DEGREES + size) / 2) * Math.log(1 + gaps[c] / DEGREES);
    }
    let best = gaps[0];
    for (let c = 1; c < shapes.length; c++) best = Math.max(best, gaps[c]);
    for (let c = 0; c < shapes.length; c++) gaps[c] = Math.max(gaps[c] - best, -MOST_GAP);
    return size;
  }

  /** −|Wx − m|² / 2 = (Wᵀm)·x − |m|² / 2, less a part that all classes share. So each class's log density is a plane. */
  private planesFor(size: number): Float64Array[] {
    const planes = this.shapes.map(({ matrix, centre }) => {
      const plane = new Float64Array(1 + size);
      for (let k = 0; k < size; k++) {
        plane[0] -= centre[k] ** 2 / 2;
        for (let j = 0; j <= k; j++) plane[1 + j] += matrix[rowStart(k) + j] * centre[k];
      }
      return plane;
    });
    this.planes[size] = byFours(planes);
    return this.planes[size];
  }
}

export function togetherSql(evidence: TogetherEvidence, cells: readonly string[], sql: SqlWriter): SqlTerm {
  const { scalings, covariance, tunedAs, weights } = evidence;
  const point = scalings.map((scaling, k) => {
    const [x, [low, high, centre, scale]] = [cells[k], scaling.map(sql.number)];
    return sql.named(
      `(CASE WHEN ${x} < ${low} THEN ${low} WHEN ${x} > ${high} THEN ${high} ELSE ${x} END - ${centre}) / ${scale}`,
    );
  });
  const size = sql.named(
    `CASE ${point.map((x, k) => `WHEN ${x} IS NULL THEN ${k || "NULL"}`).join(" ")} ELSE ${point.length} END`,
  );
  const logs = shapesOf(evidence).map(({ matrix, centre, heights }) => {
    const squares = point.map((_, k) => {
      const whitened = sql.sum(range(k + 1).map((j) => `${sql.number(matrix[rowStart(k) + j])} * ${point[j]}`));
      return `coalesce(power(${covariance === "pooled" ? sql.named(whitened) : whitened} - ${sql.number(centre[k])}, 2), 0)`;
    });
    const [q, degrees] = [`(${sql.sum(squares)})`, sql.number(DEGREES)];
    if (covariance === "pooled") return sql.named(`-${q} / 2`);
    return sql.named(`${sql.item(heights.slice(1), size)} - (${degrees} + ${size}) / 2 * ln(1 + ${q} / ${degrees})`);
  });
  const best = sql.named(sql.greatest(logs));
  const gap = (c: number): string => sql.greatest([`${logs[tunedAs[c]]} - ${best}`, sql.number(-MOST_GAP)]);
  return { subject: size, evidence: (c) => (tunedAs[c] < 0 ? "0" : `${sql.number(weights[c])} * ${gap(c)}`) };
}

class Together extends Feature<TogetherSpec, TogetherEvidence> {
  override readonly aggregations = [];

  count(): void {}
  reclass(): void {}
  add(): void {}

  covers(): boolean {
    return true;
  }

  override heldOut<HeldOut>(tuner: Tuner<HeldOut>): HeldOut {
    return tuner.together(this.spec.covariance);
  }

  override partsWith(fit: TogetherFit | undefined, classes: number): number {
    const size = this.inputs.length;
    const sound =
      size <= MOST_TOGETHER &&
      fit?.scalings.length === size &&
      fit.scalings.every(
        (scaling) =>
          scaling.length === 4 && Math.abs(scaled(-Infinity, scaling)) + Math.abs(scaled(Infinity, scaling)) < 1e20,
      ) &&
      fit.means.length === classes &&
      fit.means.every((mean) => mean.length === size && mean.every((x) => Math.abs(x) < 1e20)) &&
      fit.whiteners.length === (this.spec.covariance === "pooled" ? 1 : classes) &&
      fit.whiteners.every(
        (matrix) => matrix.length === rowStart(size) && range(size).every((k) => matrix[rowStart(k) + k] > 0),
      );
    return sound && classes > 0 ? 1 : -1;
  }

  compile({ fitted, tunedAs, weights }: Context<TogetherFit>): TogetherEvidence | undefined {
    return fitted && { ...fitted, covariance: this.spec.covariance, tunedAs, weights: weights[0] };
  }

  describe({ fitted, tunedAs, classTotals }: Context<TogetherFit>): Description {
    const means = (fitted?.scalings ?? []).map(([, , centre, scale], k) =>
      tunedAs.map((c) => (fitted?.means[c] ? centre + scale * fitted.means[c][k] : null)),
    );
    return {
      form: "together",
      covariance: this.spec.covariance,
      columns: this.inputs,
      totals: [...classTotals],
      means,
    };
  }

  save(): Saved {
    return { numbers: [] };
  }

  load(saved: Saved): boolean {
    return saved.numbers.length === 0;
  }
}
