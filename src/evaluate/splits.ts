/** Ways to deal rows into parts, class by class, so that each part has its share of every class. */
import { error } from "../i18n/en/model.js";
import { range } from "../math/arrays.js";
import { seededRandom } from "../math/random.js";
import type { Labelled } from "../model/block.js";
import { checkNumber } from "../model/options.js";

export interface SplitOptions {
  /** Stratified folds. Default 5. */
  folds?: number;
  /** Instead, test once on this share of the rows. */
  holdout?: number;
  /** No value of this column is in two folds. */
  group?: string;
  /** Each fold is tested on rows that are later, by this column, than those it was trained on. */
  byTime?: string;
  seed?: number;
}

/** How one table's rows are dealt into parts, and which parts each fold's model may see. */
export interface Folding {
  /** The parts that are tested. A fold has the number of its part. */
  tested: readonly number[];
  trains(fold: number, part: number): boolean;
  /** Visits each part of each block of one pass. Every pass is dealt alike. */
  dealing(visit: (part: number, block: Labelled) => void): (block: Labelled) => void;
  /** The first moment that is tested, in a split by time. */
  from?: string | number;
}

export const DEFAULT_FOLDS = 5;

export interface Split {
  /** Each part's share of the rows. */
  shares: readonly number[];
  /** Parts below this index are each tested once. The others are only trained on. */
  tested: number;
  /** Starts a deal, which is the same every time. It takes a class's tally of rows by part, and gives the next row's. */
  deal(): (held: number[]) => number;
}

export function checkSplit({ folds, holdout: share, group, byTime }: SplitOptions): void {
  if (group !== undefined && byTime !== undefined) throw error("option-conflict", { options: ["group", "byTime"] });
  if (folds !== undefined && share !== undefined) throw error("option-conflict", { options: ["folds", "holdout"] });
  checkNumber("folds", folds ?? DEFAULT_FOLDS, 2, 100, true);
  checkNumber("holdout", share ?? 0.5, 0.001, 0.999);
}

export function splitOf({ folds, holdout: share, seed = 1 }: SplitOptions): Split {
  return share === undefined ? kFold(folds ?? DEFAULT_FOLDS, seed) : holdout(share, seed);
}

/** Each row goes to a fold that has fewest of its class, then fewest rows, then by lot. */
export function kFold(folds: number, seed: number): Split {
  const deal = () => {
    const random = seededRandom(seed);
    const sizes = range(folds).fill(0);
    return (held: number[]): number => {
      let [best, ties] = [0, 1];
      for (let fold = 1; fold < folds; fold++) {
        const excess = held[fold] - held[best] || sizes[fold] - sizes[best];
        if (excess < 0) [best, ties] = [fold, 1];
        else if (excess === 0 && random() * ++ties < 1) best = fold;
      }
      sizes[best]++;
      return best;
    };
  };
  return { shares: range(folds).map(() => 1 / folds), tested: folds, deal };
}

/** A row's chance of being held out is how far its class is behind its share, so it never falls a whole row behind. */
export function holdout(share: number, seed: number): Split {
  const deal = () => {
    const random = seededRandom(seed);
    return ([test, train]: number[]): number => (random() < share * (test + train + 1) - test ? 0 : 1);
  };
  return { shares: [share, 1 - share], tested: 1, deal };
}
