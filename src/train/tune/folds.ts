/** Held-out evidence for kinds with no formula for leaving out one row. */
import { range } from "../../math/arrays.js";
import { pick, pickRows } from "../../model/block.js";
import { compileFeature } from "../../model/classifier.js";
import { textbookContext } from "../../model/context.js";
import { Counts } from "../../model/counts.js";
import type { Feature } from "../../model/feature.js";
import { newBuffer, scoresAt } from "../../model/loops/buffer.js";
import { scorerOf } from "../../model/predictor.js";
import { centre } from "../../model/terms/scorer.js";
import type { HeldOut, Trial } from "./trial.js";

const FOLDS = 10;
/** Gaussian evidence has no bound, and one wild row should not set a weight. */
const MOST_EVIDENCE = 50;

/** Subtracts an observation of a tenth of the rows at a time, and scores them. Rows that the counts never held are scored as they are. */
export function heldOutByFolds({ basis, members, rows }: Trial, feature: Feature): HeldOut {
  const { block, counts, settings, units, amounts } = basis;
  const classes = counts.classes.length;
  const component = new Float32Array(rows * classes);
  const same = range(classes);
  const context = { ...textbookContext(settings, counts.totals, counts.columns.length), units };
  const blank = (): Counts => {
    const one = new Counts([feature], counts.plugins);
    one.include(counts.classes);
    return one;
  };
  const [rest] = blank().features;
  rest.add(feature, same, 1);
  for (let fold = 0; fold < Math.min(FOLDS, rows); fold++) {
    const own = range(rows).filter((i) => i % FOLDS === fold);
    const picked = own.map((i) => members[i]);
    const part = pickRows({ ...block, columns: feature.at.map((j) => block.columns[j]) }, picked);
    const taken = blank();
    taken.count({ ...part, weights: pick(amounts, picked) });
    const held = rest.covers(taken.features[0], same);
    if (held) rest.add(taken.features[0], same, -1);
    const buffer = newBuffer(own.length, classes);
    scorerOf(compileFeature(rest, context), counts.plugins).score(part.columns, buffer);
    if (held) rest.add(taken.features[0], same, 1);
    own.forEach((row, i) => {
      const evidence = scoresAt(buffer, i);
      const best = Math.max(...evidence);
      const bounded = evidence.map((value) => (value > best - MOST_EVIDENCE ? value - best : -MOST_EVIDENCE));
      centre(bounded, 0, classes, 1);
      for (const c of same) component[c * rows + row] = bounded[c];
    });
  }
  return { components: [component], scales: [1] };
}
