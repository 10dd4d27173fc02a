/** Dealing rows into parts, class by class, so that each part has its share of every class. */
import { range } from "../math/arrays.js";
import { seededRandom } from "../math/random.js";
import { type Labelled, pickRows } from "../model/block.js";
import { looseKey } from "../model/spelling.js";

export interface Split {
  parts: number;
  /** Parts below this index are each tested once. The others are only trained on. */
  tested: number;
  /** Starts a deal, which is the same every time. It takes a class's tally of rows by part, and gives the next row's. */
  deal(): (held: number[]) => number;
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
  return { parts: folds, tested: folds, deal };
}

/** A row's chance of being held out is how far its class is behind its share, so it never falls a whole row behind. */
export function holdout(share: number, seed: number): Split {
  const deal = () => {
    const random = seededRandom(seed);
    return ([test, train]: number[]): number => (random() < share * (test + train + 1) - test ? 0 : 1);
  };
  return { parts: 2, tested: 1, deal };
}

/** Visits each part of each block of one pass. */
export function dealing(split: Split, visit: (part: number, block: Labelled) => void): (block: Labelled) => void {
  const next = split.deal();
  const byClass = new Map<string, number[]>();
  return (block) => {
    const tallies = block.labels.levels.map(looseKey).map((key) => {
      if (!byClass.has(key)) byClass.set(key, range(split.parts).fill(0));
      return byClass.get(key) as number[];
    });
    const rows = range(split.parts).map((): number[] => []);
    for (let row = 0; row < block.length; row++) {
      const held = tallies[block.labels.codes[row]];
      const part = next(held);
      held[part]++;
      rows[part].push(row);
    }
    for (const [part, own] of rows.entries()) if (own.length > 0) visit(part, pickRows(block, own));
  };
}
