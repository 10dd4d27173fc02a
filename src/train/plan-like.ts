/** Reading another table as an existing model reads. */
import type { Spec } from "../model/feature.js";
import type { Categorical } from "../model/features/categorical.js";
import type { ModelState, Reading } from "../model/state.js";
import { RuleMaker } from "../table/rules.js";
import type { Preview } from "../table/table.js";
import type { Request, TrainOptions } from "./options.js";
import type { Plan } from "./plan.js";

/** A model's own reading, fitted to another table. */
export function fittedFeatures({ reading, counts }: ModelState, maker: RuleMaker): Reading["features"] {
  return reading.features.map((saved, j) => {
    const rule = maker.fitted(saved);
    if (saved.missing || !rule.missing || rule.type !== "level") return rule;
    // A model made in a program may have a level such as "NA", which in a file is then that level.
    const { grid } = counts.features[j] as Categorical;
    return { ...rule, missing: rule.missing.filter((mark) => grid.find(mark) < 0) };
  });
}

/** A plan to count a table in the features of an existing model. */
export function planLike(
  state: ModelState,
  preview: Preview,
  options: Pick<TrainOptions, "target" | "weight" | "seed">,
): Plan {
  const maker = new RuleMaker(preview);
  const { target, weight } = state.reading;
  const targetName = options.target ?? (maker.has(target.name) || target.define ? undefined : preview.target);
  const weightName = options.weight ?? (weight && maker.has(weight.name) ? weight.name : undefined);
  const reading = {
    features: fittedFeatures(state, maker),
    target: maker.fitted(targetName === undefined ? target : { ...target, name: targetName, define: undefined }),
    weight: weightName === undefined ? undefined : maker.rule(maker.indexOf(weightName), "number"),
  };
  const { settings, counts } = state;
  const requests = counts.features.map(({ spec }) => requestOf(spec));
  return {
    reading,
    requests,
    plugins: counts.plugins,
    settings,
    tuned: false,
    seed: options.seed ?? 1,
    preview,
    tentative: [],
    notes: [],
    like: state,
  };
}

function requestOf(spec: Spec): Request {
  return spec.kind === "binned" ? { kind: "binned", bins: spec.edges } : spec;
}
