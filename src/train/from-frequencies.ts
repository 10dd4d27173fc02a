import { error, note } from "../i18n/en/model.js";
import { sum } from "../math/logs.js";
import { coded } from "../model/block.js";
import { checkCompiles } from "../model/classifier.js";
import { Counts } from "../model/counts.js";
import type { FrequencyTable } from "../table/frequencies.js";
import { type SettingsOptions, settingsOf } from "./options.js";
import type { Trained } from "./train.js";

/** A class has as many rows as its best-filled attribute has. In the others, the rest are missing values. */
export function fromFrequencies(
  table: FrequencyTable,
  options: SettingsOptions & { target?: string },
  missing?: readonly string[],
): Trained {
  const attributes = Object.entries(table).map(([name, byValue]) => {
    const cells = Object.entries(byValue).flatMap(([value, byClass]) =>
      Object.entries(byClass).map(([label, count = 0]) => ({ value, label, count })),
    );
    const bad = cells.find(({ count }) => !(typeof count === "number" && count >= 0 && count < 1e18));
    if (bad) throw error("bad-weight", { column: name, value: bad.count });
    const spec = { kind: "categorical", levels: Object.keys(byValue).sort() } as const;
    return { name, spec, cells: cells.filter(({ count }) => count > 0) };
  });
  const counts = new Counts(attributes);
  counts.include(attributes.flatMap(({ cells }) => cells.map(({ label }) => label)));
  if (counts.classes.length === 0) throw error("nothing-learned", {});
  const filled = attributes.map(({ cells }, j) => {
    const rows = counts.classify(
      coded(cells.map(({ label }) => label)),
      Float64Array.from(cells, ({ count }) => count),
    );
    const values = coded(cells.map(({ value }) => value));
    counts.features[j].count(
      attributes.map(() => values),
      rows,
    );
    return counts.classes.map((label) => sum(cells.filter((cell) => cell.label === label).map(({ count }) => count)));
  });
  counts.totals = counts.classes.map((_, c) => Math.max(...filled.map((totals) => totals[c])));
  const uneven = attributes.filter((_, j) => filled[j].some((total, c) => total < counts.totals[c] * (1 - 1e-9)));
  const rule = (name: string, levels: readonly string[]) =>
    ({ name, type: "level", missing: missing?.filter((mark) => !levels.includes(mark)) }) as const;
  const features = attributes.map(({ name, spec }) => rule(name, spec.levels));
  const reading = { features, target: rule(options.target ?? "class", counts.classes) };
  const state = { reading, labelType: "string", counts, settings: settingsOf(options) } as const;
  checkCompiles(state);
  return {
    state,
    notes: uneven.length > 0 ? [note("uneven-totals", { columns: uneven.map(({ name }) => name) })] : [],
  };
}
