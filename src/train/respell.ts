import type { Counts } from "../model/counts.js";
import { Categorical } from "../model/features/categorical.js";
import { respellings } from "../table/spelling.js";
import type { Plan } from "./plan.js";

/**
 * Merges the classes and levels of a file that are one value in several spellings.
 * It works on counts, so it costs the same for any number of rows. Shards of one table get the same spellings.
 */
export function respell(
  { preview, like, reading }: Pick<Plan, "preview" | "like" | "reading">,
  shards: readonly Counts[],
): Counts[] {
  if (!preview.options) return [...shards];
  const letterCase = preview.options.case ?? like?.letterCase;
  const spell = (name: string, lists: [string, number][][], established?: readonly string[], labels = false) => {
    const totals = new Map<string, number>();
    for (const [value, total] of lists.flat()) totals.set(value, (totals.get(value) ?? 0) + total);
    return respellings({ file: preview.name, name, totals, established, labels }, letterCase);
  };

  shards[0].features.forEach(({ name, spec }, j) => {
    if (spec.kind !== "categorical") return;
    const features = shards.map((shard) => shard.features[j] as Categorical);
    const model = like?.counts.features[j];
    const established = model instanceof Categorical ? model.levelTotals().map(([level]) => level) : spec.levels;
    const spelling = spell(
      name,
      features.map((feature) => feature.levelTotals()),
      established,
    );
    if (spelling.size > 0) for (const feature of features) feature.respell(spelling);
  });

  const classTotals = shards.map(({ classes, totals }) =>
    classes.map((label, c): [string, number] => [label, totals[c]]),
  );
  const spelling = spell(reading.target.name, classTotals, like?.counts.classes, true);
  return shards.map((shard) => {
    if (spelling.size === 0) return shard;
    const merged = shard.blank();
    merged.add(shard, (label) => spelling.get(label) ?? label);
    return merged;
  });
}
