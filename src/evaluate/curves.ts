/** ROC and precision-recall curves of one class against the rest. */
import { firstNotBelow } from "../math/arrays.js";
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

/** Log odds beyond this are rounded to it. */
const MOST_LOG_ODDS = 40;

/** The weight of the class's rows, and of the others', at each of some rising scores. */
interface Grouped {
  values: Float64Array;
  positive: Float64Array;
  negative: Float64Array;
}

/** Collects scores. Past `room` of them their log odds are rounded down and tallied, so memory does not grow with the rows. */
export class CurveBuilder {
  private readonly scores: number[] = [];
  /** Positive for a row of the class, negative for another's. */
  private readonly weights: number[] = [];
  private readonly room: number;
  /** Steps in one unit of log odds. */
  private readonly resolution: number;
  private rounded: Grouped | undefined;

  constructor(room: number) {
    this.room = room;
    this.resolution = Math.floor(room / 256);
  }

  add(score: number, signedWeight: number): void {
    if (this.rounded) {
      const logOdds = Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, Math.log(score / (1 - score))));
      tally(this.rounded, ((logOdds + MOST_LOG_ODDS) * this.resolution) | 0, signedWeight);
      return;
    }
    this.weights.push(signedWeight);
    if (this.scores.push(score) <= this.room) return;
    const steps = new Float64Array(2 * MOST_LOG_ODDS * this.resolution + 1);
    this.rounded = groupsAt(steps.map((_, step) => step && 1 / (1 + Math.exp(MOST_LOG_ODDS - step / this.resolution))));
    const weights = this.weights.splice(0);
    for (const [i, held] of this.scores.splice(0).entries()) this.add(held, weights[i]);
  }

  /** Every point of the curve. */
  points(): CurvePoint[] {
    const { values, positive, negative } = this.rounded ?? this.grouped();
    const points: CurvePoint[] = [];
    for (let at = values.length - 1, truePositives = 0, falsePositives = 0; at >= 0; at--) {
      if (positive[at] + negative[at] === 0) continue;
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

  private grouped(): Grouped {
    const { scores, weights } = this;
    const groups = groupsAt(new Float64Array(scores).sort());
    for (let i = 0; i < scores.length; i++) tally(groups, firstNotBelow(groups.values, scores[i]), weights[i]);
    return groups;
  }
}

function groupsAt(values: Float64Array): Grouped {
  return { values, positive: new Float64Array(values.length), negative: new Float64Array(values.length) };
}

function tally({ positive, negative }: Grouped, at: number, signedWeight: number): void {
  (signedWeight > 0 ? positive : negative)[at] += Math.abs(signedWeight);
}
