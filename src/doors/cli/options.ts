/** From the command line's strings to the options of `ingenuo/node`. */
import { error as cliError } from "../../i18n/en/cli.js";
import { error } from "../../i18n/en/model.js";
import type { Decision } from "../../model/decide.js";
import type { Bins } from "../../model/feature.js";
import { COLUMN_KINDS, definitionOf, type Kind, type Request } from "../../model/kinds.js";
import { checkChoice } from "../../model/options.js";
import type { Progress, SourceOptions } from "../../sources/source.js";
import type { TextSettings } from "../library/features.js";
import type { EvaluateOptions } from "../node/evaluate.js";
import type { Cases } from "../node/predict.js";
import type { FileTrainOptions } from "../node/train.js";
import type { Flags } from "./flags.js";
import { bins, costs, list, names, number, pair, prior } from "./values.js";

export function numberFlag(flags: Flags, name: keyof Flags): number | undefined {
  const value = flags[name];
  return value === undefined
    ? undefined
    : number(`--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`, value as string);
}

export function readingOptions(flags: Flags, progress?: Progress): SourceOptions {
  const { encoding, delimiter, decimal, dates, zero, sheet, header, quotes, where, define, na = [] } = flags;
  const everywhere = na.filter((marks) => !marks.includes("="));
  const byColumn = new Map<string, string[]>();
  for (const [columns, marks] of na
    .filter((each) => each.includes("="))
    .map((each) => pair("--na", each, "[COL=]MARKS", "first"))) {
    for (const column of list(columns)) byColumn.getOrInsert(column, []).push(...list(marks));
  }
  return {
    encoding,
    delimiter: delimiter === "tab" || delimiter === "\\t" ? "\t" : delimiter,
    decimal: decimal === "comma" ? "," : decimal === "point" ? "." : decimal,
    dates,
    na: everywhere.length > 0 ? everywhere.flatMap((marks) => list(marks)) : undefined,
    naByColumn: Object.fromEntries(byColumn),
    zero,
    sheet,
    skip: numberFlag(flags, "skip"),
    lines: flags.lines,
    header,
    quotes,
    columns: names(flags.columns),
    case: flags.case,
    where,
    define:
      define &&
      Object.fromEntries(
        define.map((each) => pair("--define", each, "NAME=SQL", "first")).map(([name, sql]) => [name.trim(), sql]),
      ),
    seed: numberFlag(flags, "seed"),
    progress,
  } as SourceOptions;
}

const FILE_KINDS = COLUMN_KINDS.filter((kind) => definitionOf({ kind }).input !== "vector");

function kindsOf({ type = [], bins: cuts = [] }: Flags): { features?: Record<string, Request | Kind>; bins?: Bins } {
  const features = new Map<string, Request | Kind>();
  let everywhere: Bins | undefined;
  for (const [columns, kind] of type.map((each) => pair("--type", each, "COL=KIND", "last"))) {
    checkChoice("--type", kind, FILE_KINDS);
    for (const column of list(columns)) features.set(column, kind as Kind);
  }
  for (const each of cuts) {
    const [columns, rule] = each.includes("=") ? pair("--bins", each, "[COL=]BINS", "last") : [undefined, each];
    if (columns === undefined) everywhere = bins(rule);
    else for (const column of list(columns)) features.set(column, { kind: "binned", bins: bins(rule) });
  }
  return { features: features.size > 0 ? Object.fromEntries(features) : undefined, bins: everywhere };
}

async function textSettings(flags: Flags): Promise<TextSettings> {
  const language = async (option: string, name: string | undefined) => {
    if (name === undefined) return undefined;
    checkChoice(option, name, ["en", "pt"]);
    return Object.values(await import("../library/languages.js")).find((each) => each.name === name);
  };
  return {
    ngrams: numberFlag(flags, "ngrams"),
    minCount: numberFlag(flags, "minCount"),
    maxTerms: numberFlag(flags, "maxTerms"),
    foldAccents: flags.foldAccents,
    words: names(flags.words),
    stemmer: await language("--stem", flags.stem),
    stopWords: (await language("--stop-words", flags.stopWords))?.stopWords,
  };
}

export async function trainingOptions(flags: Flags, progress?: Progress): Promise<FileTrainOptions> {
  const { target, textbook, independent, smoothing, variance, weight, weightsAre, like } = flags;
  return {
    ...readingOptions(flags, progress),
    ...({ target, textbook, independent, smoothing, variance, weight, weightsAre, like } as FileTrainOptions),
    ...kindsOf(flags),
    ...decisionOptions(flags),
    laplace: numberFlag(flags, "laplace"),
    floor: numberFlag(flags, "floor"),
    prior: flags.prior === undefined ? undefined : prior(flags.prior),
    use: names(flags.use),
    ignore: names(flags.ignore),
    text: await textSettings(flags),
  } as FileTrainOptions;
}

export function decisionOptions(flags: Flags): Decision {
  return {
    balanced: flags.balanced,
    threshold: numberFlag(flags, "threshold"),
    sensitivity: numberFlag(flags, "sensitivity"),
    abstain: numberFlag(flags, "abstain"),
    familiar: numberFlag(flags, "familiar"),
    costs: flags.cost && costs(flags.cost),
    positive: flags.positive,
  } as Decision;
}

export async function evaluationOptions(flags: Flags, progress?: Progress): Promise<EvaluateOptions> {
  const split = {
    folds: numberFlag(flags, "folds"),
    holdout: numberFlag(flags, "holdout"),
    test: flags.test,
    testWhere: flags.testWhere,
    group: flags.group,
    byTime: flags.byTime,
    model: flags.model,
    compare: flags.compare,
    strict: flags.strict,
  };
  return { ...(await trainingOptions(flags, progress)), ...split };
}

/** DATA, or the one case that `--set` gives. */
export function casesOf(data: string | undefined, { set }: Flags): Cases {
  if (data !== undefined && set) throw error("option-conflict", { options: ["DATA", "--set"] });
  if (data === undefined && !set) throw cliError("option-data-needed", { instead: "--set COL=VALUE" });
  return data ?? Object.fromEntries((set as string[]).map((each) => pair("--set", each, "COL=VALUE", "first")));
}
