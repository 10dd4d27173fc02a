/** Reading another table as an existing model reads. */
import { error } from "../i18n/en/model.js";
import type { ColumnRule, ModelState, Reading } from "../model/state.js";
import { clean } from "../table/cells.js";
import { RuleMaker } from "../table/rules.js";
import type { Preview } from "../table/table.js";
import type { UpdateOptions } from "./options.js";
import { checkSampling, type Plan } from "./plan.js";

function has({ preview }: RuleMaker, name: string): boolean {
  return preview.columns.some((column) => clean(column.name).toLowerCase() === clean(name).toLowerCase());
}

function fitted(maker: RuleMaker, saved: ColumnRule): ColumnRule {
  const { define, name: column } = saved;
  if (define && !has(maker, column)) throw error("define-needed", { file: maker.preview.name, column, sql: define });
  return maker.rule(maker.indexOf(column), saved.type, saved);
}

/** A model's own reading, fitted to another table. */
export function fittedFeatures({ reading, counts }: ModelState, maker: RuleMaker): Reading["features"] {
  return reading.features.map((saved, j) => {
    const rule = fitted(maker, saved);
    if (saved.missing || !rule.missing || rule.type !== "level") return rule;
    // A model made in a program may have a level such as "NA", which in a file is then that level.
    return { ...rule, missing: rule.missing.filter((mark) => !counts.features[j]?.levels?.has(mark)) };
  });
}

/** A plan to count a table in the features of an existing model. */
export function planLike(state: ModelState, preview: Preview, options: UpdateOptions): Plan {
  checkSampling(options);
  const maker = new RuleMaker(preview);
  const { target, weight } = state.reading;
  const targetName = options.target ?? (has(maker, target.name) || target.define ? undefined : preview.target);
  const weightName = options.weight ?? preview.weight ?? (weight && has(maker, weight.name) ? weight.name : undefined);
  const reading = {
    features: fittedFeatures(state, maker),
    target: fitted(maker, targetName === undefined ? target : { ...target, name: targetName, define: undefined }),
    weight: weightName === undefined ? undefined : maker.rule(maker.indexOf(weightName), "number"),
  };
  const { settings, counts } = state;
  return {
    reading,
    requests: [],
    plugins: counts.plugins,
    settings,
    tuned: false,
    joint: false,
    options,
    seed: options.seed ?? 1,
    preview,
    tentative: [],
    notes: [],
    like: state,
  };
}
