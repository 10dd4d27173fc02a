import { getDotPath, safeParse } from "valibot";
import { error } from "../i18n/en/model.js";
import { Counts } from "./counts.js";
import type { Plugins, Spec } from "./feature.js";
import { inputOf } from "./kinds.js";
import { checkSettings } from "./options.js";
import { checksumOf, FORMAT, type ModelFile, VERSION } from "./save.js";
import { MODEL_FILE } from "./schemas.js";
import type { ModelState } from "./state.js";

/** Reads parsed JSON. Nothing in it is ever run, and nothing is trusted until it has been checked. */
export function loadState(json: unknown, plugins: Plugins): ModelState {
  const { format, version } = Object(json) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) throw error("not-a-model", {});
  if (typeof version === "number" && version > VERSION) throw error("model-too-new", { version, known: VERSION });
  const { issues } = safeParse(MODEL_FILE, json, { abortEarly: true });
  if (issues) throw error("model-damaged", { part: getDotPath(issues[0]) ?? "" });
  const { checksum, ...file } = json as ModelFile;
  if (checksum !== checksumOf(file)) throw error("model-edited", {});
  const need = (holds: boolean, part: string): void => {
    if (!holds) throw error("model-damaged", { part });
  };
  need(version === VERSION, "version");
  need(file.target.type === "level" && (file.weight?.type ?? "number") === "number", "target");

  const { classes, totals, features, settings, tuning, target, weight, labelType, letterCase } = file;
  checkSettings(settings);
  const counts = new Counts(
    features.map(({ column, spec }) => ({ name: column.name, spec })),
    plugins,
  );
  counts.include(classes);
  need(totals.length === classes.length && classes.every((label, c) => label === counts.classes[c]), "classes");
  need(new Set(features.map(({ column }) => column.name)).size === features.length, "features");
  counts.totals = [...totals];
  features.forEach(({ column, spec, counts: saved }, j) => {
    need((column.type === "date" ? "number" : column.type) === inputOf(spec.kind), `features.${j}.column`);
    need(counts.features[j].load(saved), `features.${j}.counts`);
  });
  if (tuning) {
    const perClass = (values: readonly unknown[]): boolean => values.length === tuning.classes.length;
    need(perClass(tuning.bias) && perClass(tuning.recall) && tuning.features.length === features.length, "tuning");
    tuning.features.forEach(({ shape, shared, weights }, j) => {
      const parts = shape?.alphas ? partsOf(features[j].spec) : 1;
      const complete = [shared, weights, shape?.alphas ?? shared].every((list) => list.length === parts);
      need(complete && weights.every(perClass) && settings.laplace > 0, `tuning.features.${j}`);
    });
  }
  const reading = { features: features.map(({ column }) => column), target, weight };
  return { reading, labelType, letterCase, counts, settings, tuning };
}

/** How many parts a multinomial feature has when tuned. No other kind has them. */
function partsOf(spec: Spec): number {
  return spec.kind === "text" ? (spec.ngrams ?? 1) : spec.kind === "counts" ? 1 : -1;
}
