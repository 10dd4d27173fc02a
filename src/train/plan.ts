/** Decides, from a table's preview and the options, which columns are features and of what kind. */
import { error, note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import { range } from "../math/arrays.js";
import type { Columns } from "../model/block.js";
import type { Settings } from "../model/context.js";
import type { Counts } from "../model/counts.js";
import type { Defaults } from "../model/feature.js";
import { COLUMN_KINDS, definitionOf, type Kind, type Request } from "../model/kinds.js";
import { checkChoice, checkNumber } from "../model/options.js";
import type { ModelState, Reading } from "../model/state.js";
import type { Plugins } from "../model/text/options.js";
import { parseNumber } from "../table/numbers.js";
import type { Profile } from "../table/profile.js";
import { RuleMaker } from "../table/rules.js";
import type { ColumnPreview, Preview } from "../table/table.js";
import { isTextbook, settingsOf, type TrainOptions } from "./options.js";
import { spellingPredicts } from "./text/phrases.js";

export interface Plan {
  /** The rules for this table. */
  reading: Reading;
  /** One for each of its input columns, unless `like` has settled the features. */
  requests: readonly Request[];
  plugins: Plugins;
  settings: Settings;
  tuned: boolean;
  /** Whether tuning may add joint terms. */
  joint: boolean;
  options: TrainOptions;
  seed: number;
  preview: Preview;
  /** Features taken as categorical because the preview showed nothing, or only 0 and 1. */
  tentative: readonly string[];
  notes: Note[];
  /** The model whose features are being counted again, if that is the job. */
  like?: ModelState;
}

/** A numeric target with more values than this is a quantity, not a class. */
const MOST_NUMERIC_CLASSES = 200;

/** Names and short phrases are text only in a tuned model, or in a plan that is to be set beside one. */
export function planFor(preview: Preview, options: TrainOptions, shortTexts = !isTextbook(options)): Plan {
  const { columns, name: file } = preview;
  const maker = new RuleMaker(preview);
  const targetName = options.target ?? preview.target;
  if (targetName === undefined) throw error("option-target-needed", { columns: columns.map(({ name }) => name) });
  const target = maker.indexOf(targetName);
  const { holds, distinct, binary } = maker.profile(target);
  if (holds === "nothing" && preview.complete && !columns[target].declared)
    throw error("no-rows", { file, column: columns[target].name });
  if (holds === "number" && !binary && distinct >= MOST_NUMERIC_CLASSES) {
    throw error("numeric-target", { file, column: columns[target].name, distinct });
  }
  checkSampling(options);
  const tuned = !isTextbook(options);
  if (options.independent && !tuned) throw error("option-conflict", { options: ["independent", "textbook"] });
  const weightName = options.weight ?? preview.weight;
  const weight = weightName === undefined ? -1 : maker.indexOf(weightName);
  const used = options.use && new Set(options.use.flatMap(maker.indicesOf));
  const ignored = new Set(options.ignore?.flatMap(maker.indicesOf));
  const typed = new Map(
    Object.entries(options.features ?? {}).flatMap(([name, request]) => maker.indicesOf(name).map((j) => [j, request])),
  );
  const leaks = sourcesOf(columns, target);

  const left = { identifiers: [] as string[], empty: [] as string[], leaks: [] as string[], codes: [] as string[] };
  const tentative: string[] = [];
  const offered = range(columns.length).filter(
    (j) =>
      j !== target && j !== weight && !ignored.has(j) && (typed.has(j) || (used ? used.has(j) : !columns[j].origin)),
  );
  const isAlone = (j: number): boolean =>
    weight < 0 && offered.every((k) => k === j || (maker.profile(k).identifier && !maker.profile(k).phrases));
  const isShortText = (j: number): boolean =>
    shortTexts && maker.profile(j).phrases === true && (isAlone(j) || spellingPredicts(columns[j], columns[target]));
  const features = offered.flatMap((j) => {
    const column = columns[j];
    const { name, declared } = column;
    const profile = maker.profile(j);
    const leave = (names: string[]): [] => {
      names.push(name);
      return [];
    };
    if (!typed.has(j) && !used && leaks.has(name)) return leave(left.leaks);
    const asked = typed.get(j) ?? declared?.kind ?? (isShortText(j) ? "text" : undefined);
    if (!asked) {
      if (profile.identifier && !used) return leave(left.identifiers);
      if (profile.holds === "nothing" && preview.complete) return leave(left.empty);
      if (profile.holds === "nothing" || profile.binary) tentative.push(name);
      if (profile.codes && !tuned && !options.bins) left.codes.push(name);
    }
    const request = completed(asked ?? inferred(column, profile, options), { ...options, tuned, declared });
    const input = inputOf(request);
    const dated = input === "number" && (profile.holds === "date" || declared?.type === "date");
    return [{ request, rule: maker.rule(j, dated ? "date" : input) }];
  });
  if (features.length === 0)
    throw error("no-features", { file, leftOut: [...left.identifiers, ...left.empty, ...left.leaks] });

  const notes = [
    left.identifiers.length > 0 && note("identifiers-left-out", { columns: left.identifiers }),
    left.empty.length > 0 && note("empty-left-out", { columns: left.empty }),
    left.leaks.length > 0 && note("sources-left-out", { columns: left.leaks, target: columns[target].name }),
    left.codes.length > 0 && note("maybe-codes", { columns: left.codes }),
  ].filter((found) => found !== false);
  const reading = {
    features: features.map(({ rule }) => rule),
    target: maker.rule(target, "level"),
    weight: weight < 0 ? undefined : maker.rule(weight, "number"),
  };
  const requests = features.map(({ request }) => request);
  return {
    reading,
    requests,
    plugins: pluginsOf(requests),
    settings: settingsOf(options),
    tuned,
    joint: tuned && !options.independent,
    options,
    seed: options.seed ?? 1,
    preview,
    tentative,
    notes,
  };
}

function inferred({ declared }: ColumnPreview, profile: Profile, options: TrainOptions): Kind {
  const numeric = declared?.type ? profile.holds !== "nothing" : profile.holds === "number" || profile.holds === "date";
  if (numeric && !profile.binary) return numericKind(options);
  return profile.holds === "text" ? "text" : "categorical";
}

export function checkSampling({ seed = 1, weightsAre = "counts" }: TrainOptions): void {
  checkChoice("weightsAre", weightsAre, ["counts", "sampling"]);
  checkNumber("seed", seed, 0, 2 ** 31, true);
}

/** If the rows outside the preview show that a tentative feature is numeric after all, the plan that says so. */
export function revised({ preview, tentative, options }: Plan, counts: Counts): Plan | undefined {
  const numeric = counts.features.filter(({ name, levels }) => {
    if (preview.complete || !levels || !tentative.includes(name)) return false;
    const values = levels.totals().map(([level]) => parseNumber(level.replace(",", ".")));
    return !values.some(Number.isNaN) && values.some((x) => x !== 0 && x !== 1);
  });
  if (numeric.length === 0) return undefined;
  const kinds = Object.fromEntries(numeric.map(({ name }) => [name, numericKind(options)]));
  return planFor(preview, { ...options, features: { ...options.features, ...kinds } });
}

export function noRows({ preview, reading }: Plan): Error {
  return error("no-rows", { file: preview.name, column: reading.target.name });
}

function numericKind(options: TrainOptions): Kind {
  return isTextbook(options) && !options.bins ? "gaussian" : "binned";
}

export function inputOf(request: Request): keyof Columns {
  return definitionOf(request).input as keyof Columns;
}

/** Fills in what the options, the mode and the format say about a kind. */
export function completed(asked: Request | Kind, defaults: Defaults): Request {
  const request = (typeof asked === "string" ? { kind: asked } : asked) as Request;
  checkChoice("features", request?.kind, COLUMN_KINDS);
  const { complete = () => request } = definitionOf(request);
  return defined(complete(defined(request), { ...defaults, text: defined(defaults.text ?? {}) })) as Request;
}

function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

export function pluginsOf(requests: readonly Request[]): Plugins {
  const all = requests.flatMap((request) => ("plugins" in request && request.plugins ? [request.plugins] : []));
  return {
    stemmers: Object.assign({}, ...all.map(({ stemmers }) => stemmers)),
    tokenisers: Object.assign({}, ...all.map(({ tokenisers }) => tokenisers)),
  };
}

/** The columns that the target is computed from, and any others that are computed from those or from it. */
function sourcesOf(columns: readonly ColumnPreview[], target: number): Set<string> {
  const names = new Set([columns[target].name]);
  for (const name of names)
    for (const used of columns.find((column) => column.name === name)?.define?.uses ?? []) names.add(used);
  for (const { name, define } of columns) if (define?.uses.some((used) => names.has(used))) names.add(name);
  return names;
}
