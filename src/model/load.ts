import { getDotPath, is, safeParse } from "valibot";
import { error } from "../i18n/en/model.js";
import { checksumOf } from "./checksum.js";
import { Counts, isJoint } from "./counts.js";
import { checkDecision } from "./decide.js";
import { MODEL_FILES } from "./file-schema.js";
import { definitionOf } from "./kinds.js";
import { checkSettings } from "./options.js";
import { packedTerms } from "./packed/terms.js";
import { FORMAT, type ModelContent, type ModelFile, VERSION } from "./save.js";
import { need } from "./schemas.js";
import type { ColumnRule, ModelState } from "./state.js";
import type { Plugins } from "./text/options.js";
import { type FeatureWeights, independentOf, type Tuning } from "./tuning.js";

/** Reads parsed JSON. Nothing in it is ever run, and nothing is trusted until it has been checked. */
export function loadState(json: unknown, plugins: Plugins): ModelState {
  const { format, version } = Object(json) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) throw error("not-a-model", {});
  if (typeof version === "number" && version > VERSION) throw error("model-too-new", { version, known: VERSION });
  need(typeof version === "number" && version in MODEL_FILES, "version");
  const { issues } = safeParse(MODEL_FILES[version as number], json, { abortEarly: true });
  if (issues) throw error("model-damaged", { part: getDotPath(issues[0]) ?? "" });
  const { checksum, ...file } = json as ModelFile;
  if (checksum !== checksumOf(file)) throw error("model-edited", {});
  need(file.target.type === "level" && (file.weight?.type ?? "number") === "number", "target");

  const { features, settings, target, weight, labelType, letterCase, independent, decision, ranges, messages } = file;
  need(!ranges || (ranges.length === features.length && ranges.every((ends) => !ends || ends.length === 2)), "ranges");
  checkDecision(decision ?? {});
  checkSettings(settings);
  const counts = countsIn(file, plugins);
  const tuning = file.tuning && version === 1 ? fromFormat1(file.tuning) : file.tuning;
  need(counts.features.some(isJoint) === (tuning?.independent !== undefined), "tuning");
  if (tuning) {
    need(settings.laplace > 0, "settings");
    checkTuning(tuning, counts);
    checkTuning(independentOf(tuning), counts.withoutJoint());
  }
  const reading = { features: features.map(({ column }) => column), target, weight };
  return { reading, labelType, letterCase, counts, settings, tuning, independent, decision, ranges, messages };
}

function countsIn({ classes, totals, features, joint = [] }: ModelContent, plugins: Plugins): Counts {
  const typeOf = ({ type }: ColumnRule): string => (type === "date" ? "number" : type);
  const types = new Map(features.map(({ column }) => [column.name, typeOf(column)]));
  need(types.size === features.length, "features");
  for (const [j, { column, spec }] of features.entries())
    need(typeOf(column) === definitionOf(spec).input, `features.${j}.column`);
  for (const [j, { inputs, spec }] of joint.entries()) {
    const wanted = definitionOf(spec).inputsOf?.(spec, inputs.length) ?? [];
    const distinct = new Set(inputs).size;
    need(
      distinct > 1 && distinct === wanted.length && inputs.every((input, k) => types.get(input) === wanted[k]),
      `joint.${j}.inputs`,
    );
  }
  need(new Set(joint.map(({ name, inputs }) => JSON.stringify([name, inputs]))).size === joint.length, "joint");
  const all = [...features.map((feature) => ({ ...feature, name: feature.column.name })), ...joint];
  const counts = new Counts(all, plugins);
  // Room is made for every class in every row of a table, so the file must first show that it has those numbers.
  for (const [j, { table }] of counts.features.entries()) {
    const held = all[j].counts.numbers.reduce((total, row) => total + row.length, 0);
    need(held >= (table?.grid.rows ?? 0) * classes.length, `features.${j}.counts`);
  }
  counts.include(classes);
  need(totals.length === classes.length && classes.every((label, c) => label === counts.classes[c]), "classes");
  counts.totals = [...totals];
  for (const [j, feature] of counts.features.entries()) need(feature.load(all[j].counts), `features.${j}.counts`);
  return counts;
}

function checkTuning({ classes, units, bias, recall, features, refined }: Tuning, counts: Counts): void {
  const perClass = (values: readonly unknown[]): boolean => values.length === classes.length;
  need([units, bias, recall].every(perClass) && features.length === counts.features.length, "tuning");
  features.forEach(({ fitted, shared, weights }, j) => {
    const feature = counts.features[j];
    const schema = definitionOf(feature.spec).schema.fitted;
    const parts =
      fitted === undefined || (schema && is(schema, fitted)) ? feature.partsWith(fitted, classes.length) : -1;
    need(shared.length === parts && weights.length === parts && weights.every(perClass), `tuning.features.${j}`);
  });
  if (!refined) return;
  const sized = [refined.totals, refined.bias, refined.recall].every(perClass);
  need(sized && refined.features.length === features.length, "tuning.refined");
  refined.features.forEach(({ termWeights }, j) => {
    if (!termWeights) return;
    need(counts.features[j].spelled !== undefined && features[j].fitted !== undefined, "tuning.refined");
    for (const table of [termWeights.terms, termWeights.runs]) if (table) packedTerms(table, classes.length + 1);
  });
}

/** Format 1 took every row as one observation, and kept a second weight for a density, where there must be only one. */
function fromFormat1(tuning: Omit<Tuning, "units">): Tuning {
  const features = (tuning.features as readonly (FeatureWeights & { shape?: unknown })[]).map(
    ({ shape, shared, weights }) =>
      shape ? { fitted: shape, shared, weights } : { shared: weights.map(([weight]) => weight), weights },
  );
  return { ...tuning, units: tuning.classes.map(() => 1), features };
}
