/** The passes that draw samples. An engine only narrows the rows down: the sampler still chooses among them. */
import { filterRows, joinRows, type Labelled } from "../model/block.js";
import type { Counts } from "../model/counts.js";
import { levelFinder, looseKey } from "../model/spelling.js";
import type { Drawn, Engine, Source } from "./engine.js";
import { Labeller } from "./labelled.js";
import { type Job, resultOf, type Visitor } from "./passes.js";
import { noRows, type Plan } from "./plan.js";
import { Sampler, sampleSize } from "./sampler.js";
import { affordableRows, RARE_ROWS } from "./tune/trial.js";

export interface Sample {
  rows: Labelled;
  /** Whether they are the whole input. */
  complete: boolean;
}

/** Where many rows have no label, an engine is asked for up to this many times the rows that are wanted. */
const MOST_OVERDRAW = 20;

function visitorOf(sampler: Sampler): Visitor<Sample | undefined> {
  return { visit: (block) => sampler.add(block), end: () => sampler.finish() };
}

/** Every row has the same chance. */
export function* drawSample(source: Source, plan: Plan): Job<Sample> {
  const { reading, seed } = plan;
  const size = sampleSize(reading.features.length);
  const shortcut = async (engine: Engine, asked = size): Promise<Sample | undefined> => {
    const drawn = await engine.draw(reading, asked, seed);
    const rows = new Labeller(reading).label(drawn);
    if (!drawn.complete && rows.length < Math.min(size, drawn.length) && asked < MOST_OVERDRAW * size)
      return shortcut(engine, Math.ceil(Math.min(MOST_OVERDRAW * size, (1.1 * asked * size) / rows.length)));
    const sampler = new Sampler(size, seed);
    sampler.add(rows);
    const sample = sampler.finish();
    return sample && { rows: sample.rows, complete: sample.complete && drawn.complete };
  };
  const sample = yield* resultOf({ source, reading, begin: () => visitorOf(new Sampler(size, seed)), shortcut });
  if (!sample) throw noRows(plan);
  return sample;
}

/** The one rule for rare classes: one with fewer rows in the sample than tuning can use is drawn again on its own. */
export function* drawRareClasses(
  source: Source,
  plan: Plan,
  sample: Sample,
  counts: Counts,
): Job<Labelled | undefined> {
  if (sample.complete) return undefined;
  const { reading, seed } = plan;
  const { labels, weights, length } = sample.rows;
  const classOf = labels.levels.map(levelFinder(counts.classes));
  const sampled = counts.classes.map(() => ({ rows: 0, weight: 0 }));
  for (let row = 0; row < length; row++) {
    const tally = sampled[classOf[labels.codes[row]]] ?? { rows: 0, weight: 0 };
    tally.rows++;
    tally.weight += weights?.[row] ?? 1;
  }
  const enough = Math.min(RARE_ROWS, affordableRows(counts.columns.length, sampled.length) / sampled.length);
  const rare = counts.classes.filter((_, c) => sampled[c].rows < enough && sampled[c].weight < counts.totals[c]);
  if (rare.length === 0) return undefined;
  const begin = () => visitorOf(new Sampler(RARE_ROWS, seed, rare.length, levelFinder(rare)));
  const among = (drawn: Drawn): Sample | undefined => {
    const { visit, end } = begin();
    visit(new Labeller(reading).label(drawn));
    return end(0);
  };
  const shortcut = (engine: Engine) => engine.drawClasses(reading, rare, RARE_ROWS, seed).then(among);
  return (yield* resultOf({ source, reading, begin, shortcut }))?.rows;
}

/** The rows, with those of each rare class replaced by its own sample. */
export function withRareClasses(rows: Labelled, rare: Labelled): Labelled {
  const redrawn = new Set(Array.from(new Set(rare.labels.codes), (code) => looseKey(rare.labels.levels[code])));
  const common = rows.labels.levels.map((label) => !redrawn.has(looseKey(label)));
  return joinRows([filterRows(rows, (row) => common[rows.labels.codes[row]]), rare]);
}
