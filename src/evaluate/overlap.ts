/** Noticing that the test rows were taken from the training rows, as when one month is tested on a model of the year. */
import { looseKey } from "../model/spelling.js";
import type { ModelState } from "../model/state.js";
import { Fingerprints } from "../train/copies/fingerprints.js";
import type { Source } from "../train/engine.js";
import type { UpdateOptions } from "../train/options.js";
import { eachBlock, type Job } from "../train/passes.js";
import { planLike } from "../train/plan-like.js";
import { drawSample } from "../train/sample.js";

const LEAST_ROWS = 20;

/**
 * In a table of few combinations, fresh rows are all found in training too, but many times each. Where fresh rows are
 * mostly found once, about as many are not found at all. So chance passes this test about once in 2^LEAST_ROWS.
 */
export function* isTakenFrom(state: ModelState, test: Source, training: Source, options: UpdateOptions): Job<boolean> {
  // Rows do not leave a cluster.
  if (training.engine?.aggregate) return false;
  const { rows } = yield* drawSample(test, planLike(state, test.preview, options));
  const matches = new Map(Array.from(new Fingerprints(looseKey).of(rows), (key) => [key, 0]));
  const fingerprints = new Fingerprints(looseKey);
  yield* eachBlock(training, planLike(state, training.preview, options).reading, (block) => {
    for (const key of fingerprints.of(block)) {
      const found = matches.get(key);
      if (found !== undefined) matches.set(key, found + 1);
    }
  });
  const counts = [...matches.values()];
  const once = counts.filter((found) => found === 1).length;
  return !counts.includes(0) && once >= Math.max(LEAST_ROWS, counts.length / 2);
}
