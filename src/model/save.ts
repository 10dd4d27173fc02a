import { checksumOf } from "./checksum.js";
import type { Settings } from "./context.js";
import { isJoint } from "./counts.js";
import type { Decision } from "./decide.js";
import type { Feature, Saved } from "./feature.js";
import type { Spec } from "./kinds.js";
import type { ColumnRule, ModelState } from "./state.js";
import type { Tuning } from "./tuning.js";

export const FORMAT = "ingenuo";
export const VERSION = 2;

export interface ModelContent {
  format: typeof FORMAT;
  version: number;
  target: ColumnRule;
  weight?: ColumnRule;
  labelType: ModelState["labelType"];
  letterCase?: ModelState["letterCase"];
  settings: Settings;
  classes: readonly string[];
  totals: readonly number[];
  features: { column: ColumnRule; spec: Spec; counts: Saved }[];
  joint?: { name: string; inputs: readonly string[]; spec: Spec; counts: Saved }[];
  tuning?: Tuning;
  independent?: boolean;
  decision?: Decision;
  ranges?: ModelState["ranges"];
  messages?: ModelState["messages"];
}

export interface ModelFile extends ModelContent {
  checksum: string;
}

export function saveState(state: ModelState): ModelFile {
  const { reading, labelType, letterCase, counts, settings, tuning, independent, decision, ranges, messages } = state;
  const saved = (feature: Feature) => ({ spec: feature.spec as Spec, counts: feature.save() });
  const features = counts
    .withoutJoint()
    .features.map((feature) => ({ column: reading.features[feature.at[0]], ...saved(feature) }));
  const joint = counts.features
    .filter(isJoint)
    .map((feature) => ({ name: feature.name, inputs: feature.inputs, ...saved(feature) }));
  const { target, weight } = reading;
  const content: ModelContent = {
    format: FORMAT,
    version: VERSION,
    target,
    weight,
    labelType,
    letterCase,
    settings,
    classes: counts.classes,
    totals: [...counts.totals],
    features,
    joint: joint.length > 0 ? joint : undefined,
    tuning,
    independent,
    decision,
    ranges: ranges?.some(Boolean) ? ranges : undefined,
    messages,
  };
  return { ...content, checksum: checksumOf(content) };
}
