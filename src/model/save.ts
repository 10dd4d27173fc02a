import type { Tuning } from "./classifier.js";
import type { Saved, Settings, Spec } from "./feature.js";
import type { ColumnRule, ModelState } from "./state.js";

export const FORMAT = "ingenuo";
export const VERSION = 1;

export interface ModelContent {
  format: typeof FORMAT;
  version: typeof VERSION;
  target: ColumnRule;
  weight?: ColumnRule;
  labelType: ModelState["labelType"];
  letterCase?: ModelState["letterCase"];
  settings: Settings;
  classes: readonly string[];
  totals: readonly number[];
  features: { column: ColumnRule; spec: Spec; counts: Saved }[];
  tuning?: Tuning;
}

export interface ModelFile extends ModelContent {
  checksum: string;
}

export function saveState({ reading, labelType, letterCase, counts, settings, tuning }: ModelState): ModelFile {
  const features = counts.features.map((feature, j) => ({
    column: reading.features[j],
    spec: feature.spec,
    counts: feature.save(),
  }));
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
    tuning,
  };
  return { ...content, checksum: checksumOf(content) };
}

/** Hashes the values rather than the text, so that reformatting the JSON or reordering its keys is not an edit. */
export function checksumOf(content: object): string {
  const float = new DataView(new ArrayBuffer(8));
  let hash = 0;
  const mix = (bits: number): void => {
    hash = Math.imul(hash ^ bits, 0x2c1b3c6d);
    hash ^= hash >>> 15;
  };
  const visit = (value: unknown): void => {
    if (typeof value === "number") {
      float.setFloat64(0, value + 0);
      mix(float.getInt32(0));
      mix(float.getInt32(4));
    } else if (Array.isArray(value)) {
      for (let i = 0; i < value.length; i++) visit(value[i]);
      mix(value.length);
    } else if (typeof value === "object" && value !== null) {
      const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
      visit(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    } else {
      const text = String(value);
      for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i));
      mix(~text.length);
    }
  };
  visit(content);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
