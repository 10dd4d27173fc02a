/** ROC and precision-recall curves of one class against the rest. */
import { firstNotBelow, withRoom } from "../math/arrays.js";
import { sum } from "../math/logs.js";

/** What happens when the class is chosen at or above a probability. */
export interface CurvePoint {
  threshold: number;
  truePositives: number;
  falsePositives: number;
}

export interface Curve {
  positives: number;
  negatives: number;
  /** Areas under the ROC curve and, as average precision, the precision-recall curve. */
  rocAuc: number | null;
  averagePrecision: number | null;
  /** From the highest threshold down, thinned to a few hundred. */
  points: CurvePoint[];
}

const SHOWN_POINTS = 400;

/** Collects scores. Past `room` different ones their log odds are rounded, so memory does not grow with the rows. */
export class CurveBuilder {
  private scores = new Float64Array(64);
  /** Positive for a row of the class, negative for another's. */
  private weights = new Float64Array(64);
  private length = 0;
  private readonly room: number;
  private resolution = 0;

  constructor(room: number) {
    this.room = room;
  }

  add(score: number, signedWeight: number): void {
    if (this.length === this.scores.length) {
      if (this.length >= this.room) this.coarsen();
      this.scores = withRoom(this.scores, this.length + 1);
      this.weights = withRoom(this.weights, this.length + 1);
    }
    this.scores[this.length] = this.resolution > 0 ? this.rounded(score) : score;
    this.weights[this.length++] = signedWeight;
  }

  /** Every point of the curve. */
  points(): CurvePoint[] {
    const { values, positive, negative } = this.grouped();
    const points: CurvePoint[] = [];
    for (let at = values.length - 1, truePositives = 0, falsePositives = 0; at >= 0; at--) {
      truePositives += positive[at];
      falsePositives += negative[at];
      points.push({ threshold: values[at], truePositives, falsePositives });
    }
    return points;
  }

  curve(): Curve {
    const all = this.points();
    const { truePositives: positives = 0, falsePositives: negatives = 0 } = all.at(-1) ?? {};
    const before = (i: number): CurvePoint => all[i - 1] ?? { threshold: 1, truePositives: 0, falsePositives: 0 };
    const area = sum(
      all.map(
        (p, i) => ((p.falsePositives - before(i).falsePositives) * (p.truePositives + before(i).truePositives)) / 2,
      ),
    );
    const precision = sum(
      all.map(
        (p, i) =>
          ((p.truePositives - before(i).truePositives) * p.truePositives) / (p.truePositives + p.falsePositives),
      ),
    );
    // A point is kept each time the curve or the threshold has moved a step.
    const progress = (p: CurvePoint): number =>
      Math.floor(
        ((p.truePositives / (positives || 1) + p.falsePositives / (negatives || 1) + 1 - p.threshold) * SHOWN_POINTS) /
          3,
      );
    const points = all.filter(
      (p, i) => all.length <= SHOWN_POINTS || i === all.length - 1 || progress(p) !== progress(all[i + 1]),
    );
    return {
      positives,
      negatives,
      rocAuc: positives > 0 && negatives > 0 ? area / positives / negatives : null,
      averagePrecision: positives > 0 ? precision / positives : null,
      points,
    };
  }

  private rounded(score: number): number {
    const logOdds = Math.max(-40, Math.min(40, Math.log(score / (1 - score))));
    return 1 / (1 + Math.exp(-Math.round(logOdds * this.resolution) / this.resolution));
  }

  private coarsen(): void {
    if (this.resolution === 0) {
      this.resolution = Math.min(256, this.room / 400);
      this.scores = this.scores.map((score) => this.rounded(score));
    }
    const { values, positive, negative } = this.grouped();
    this.length = 0;
    values.forEach((value, at) => {
      for (const weight of [positive[at], -negative[at]]) {
        this.scores[this.length] = value;
        if (weight !== 0) this.weights[this.length++] = weight;
      }
    });
  }

  private grouped(): { values: Float64Array; positive: Float64Array; negative: Float64Array } {
    const values = this.scores
      .slice(0, this.length)
      .sort()
      .filter((score, i, sorted) => i === 0 || score !== sorted[i - 1]);
    const [positive, negative] = [new Float64Array(values.length), new Float64Array(values.length)];
    for (let i = 0; i < this.length; i++) {
      (this.weights[i] > 0 ? positive : negative)[firstNotBelow(values, this.scores[i])] += Math.abs(this.weights[i]);
    }
    return { values, positive, negative };
  }
}
