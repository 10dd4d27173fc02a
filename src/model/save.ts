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
  decision?: Decision;
  ranges?: ModelState["ranges"];
}

export interface ModelFile extends ModelContent {
  checksum: string;
}

export function saveState(state: ModelState): ModelFile {
  const { reading, labelType, letterCase, counts, settings, tuning, decision, ranges } = state;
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
    decision,
    ranges: ranges?.some(Boolean) ? ranges : undefined,
  };
  return { ...content, checksum: checksumOf(content) };
}

/** Hashes the values rather than the text, so that reformatting the JSON or reordering its keys is not an edit. */
export function checksumOf(content: object): string {
  return (hashOf(content, 0) >>> 0).toString(16).padStart(8, "0");
}

const float = new DataView(new ArrayBuffer(8));

function mix(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}

function hashOfNumber(value: number, hash: number): number {
  float.setFloat64(0, value + 0);
  return mix(mix(hash, float.getInt32(0)), float.getInt32(4));
}

function hashOf(value: unknown, before: number): number {
  let hash = before | 0;
  if (typeof value === "number") return hashOfNumber(value, hash);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) {
      const item = value[i];
      hash = typeof item === "number" ? hashOfNumber(item, hash) : hashOf(item, hash) | 0;
    }
    return mix(hash, value.length);
  }
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return hashOf(
      entries.sort(([a], [b]) => (a < b ? -1 : 1)),
      hash,
    );
  }
  const text = String(value);
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return mix(hash, ~text.length);
}
