/** Decides, from a table's preview and the options, which columns are features and of what kind. */
import { error, note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import type { Kind, Plugins, Settings, TextOptions } from "../model/feature.js";
import { inputOf, KIND_NAMES } from "../model/kinds.js";
import { checkChoice, checkNumber } from "../model/options.js";
import type { ModelState, Reading } from "../model/state.js";
import type { Profile } from "../table/profile.js";
import { RuleMaker } from "../table/rules.js";
import type { ColumnPreview, Preview } from "../table/table.js";
import { isTextbook, type Request, settingsOf, type TrainOptions } from "./options.js";

export interface Plan {
  /** The rules for this table. */
  reading: Reading;
  /** One for each feature. */
  requests: readonly Request[];
  plugins: Plugins;
  settings: Settings;
  tuned: boolean;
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
const TUNED_TEXT: TextOptions = { ngrams: 2, once: true, punctuation: true, numberLengths: true };

export function planFor(preview: Preview, options: TrainOptions): Plan {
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
  const seed = options.seed ?? 1;
  checkNumber("seed", seed, 0, 2 ** 31, true);
  const tuned = !isTextbook(options);
  const weight = options.weight === undefined ? -1 : maker.indexOf(options.weight);
  const used = options.use && new Set(options.use.map(maker.indexOf));
  const ignored = new Set(options.ignore?.map(maker.indexOf));
  const typed = new Map(
    Object.entries(options.features ?? {}).map(([name, request]) => [maker.indexOf(name), request]),
  );
  const leaks = sourcesOf(columns, target);

  const left = { identifiers: [] as string[], empty: [] as string[], leaks: [] as string[], codes: [] as string[] };
  const tentative: string[] = [];
  const features = columns.flatMap((column, j) => {
    const { name, declared } = column;
    const asked = typed.get(j);
    if (j === target || j === weight || ignored.has(j) || (!asked && (used ? !used.has(j) : column.origin))) return [];
    const profile = maker.profile(j);
    const leave = (names: string[]): [] => {
      names.push(name);
      return [];
    };
    if (!asked && !used && leaks.has(name)) return leave(left.leaks);
    if (!asked && !declared?.kind) {
      if (profile.identifier && !used) return leave(left.identifiers);
      if (profile.holds === "nothing" && preview.complete) return leave(left.empty);
      if (profile.holds === "nothing" || profile.binary) tentative.push(name);
      if (profile.codes && !tuned && !options.bins) left.codes.push(name);
    }
    const request = completed(asked ?? inferred(column, profile, tuned, options), column, tuned, options);
    const input = inputOf(request.kind);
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
    seed,
    preview,
    tentative,
    notes,
  };
}

function inferred({ declared }: ColumnPreview, profile: Profile, tuned: boolean, { bins }: TrainOptions): Kind {
  if (declared?.kind) return declared.kind;
  const numeric = declared?.type ? profile.holds !== "nothing" : profile.holds === "number" || profile.holds === "date";
  if (numeric && !profile.binary) return tuned || bins ? "binned" : "gaussian";
  return profile.holds === "text" ? "text" : "categorical";
}

/** Fills in what the options, the mode and the format say about a kind. */
export function completed(
  asked: Request | Kind,
  { declared }: Partial<ColumnPreview>,
  tuned: boolean,
  options: TrainOptions,
): Request {
  const request = (typeof asked === "string" ? { kind: asked } : asked) as Request;
  checkChoice("features", request?.kind, KIND_NAMES);
  switch (inputOf(request.kind)) {
    case "text": {
      const own = { ...defined(options.text ?? {}), ...defined(request) } as Request & TextOptions;
      return tuned && own.kind === "text" && !own.words ? { ...TUNED_TEXT, ...own } : own;
    }
    case "level":
      return defined({ levels: declared?.levels, ...defined(request) });
    case "vector":
      return { size: declared?.size, ...defined(request) } as Request;
    default:
      return defined(request.kind === "binned" ? { ...request, bins: request.bins ?? options.bins } : request);
  }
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
