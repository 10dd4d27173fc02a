import { DEFAULT_SETTINGS } from "../model/classifier.js";
import type { Kind, Plugins, Settings, Spec, TextKind, TextOptions, VectorKind } from "../model/feature.js";
import { checkSettings } from "../model/options.js";

/** Cut points, or how to choose them from the data. */
export type Bins = readonly number[] | `width:${number}` | `quantile:${number}` | "mdl";

/** A feature as it is asked for. What it leaves open is settled from the data. */
export type Request =
  | Exclude<Spec, { kind: "binned" | TextKind | VectorKind }>
  | { kind: "binned"; bins?: Bins }
  | ({ kind: TextKind; plugins?: Plugins } & TextOptions)
  | { kind: VectorKind; size?: number };

export interface SettingsOptions {
  /** α in the Laplace estimator. Default 1. */
  laplace?: number;
  smoothing?: Settings["smoothing"];
  variance?: Settings["variance"];
  prior?: "empirical" | "uniform" | Readonly<Record<string, number>>;
}

export interface TrainOptions<Name extends string = string> extends SettingsOptions {
  /** The column that holds the classes. */
  target?: Name;
  /** Plain Naive Bayes, with no tuning. `laplace`, `smoothing` and `variance` imply it. */
  textbook?: boolean;
  /** Tuned, but with one attribute at a time and no joint terms. */
  independent?: boolean;
  /** Kinds for some of the columns. The others' are inferred. */
  features?: { readonly [N in Name]?: Request | Kind };
  /** Bins for every numeric column that has no kind of its own. */
  bins?: Bins;
  /** Options for every text column. */
  text?: TextOptions & { plugins?: Plugins };
  use?: readonly Name[];
  ignore?: readonly Name[];
  /** A column that says how many rows each row stands for. */
  weight?: Name;
  /** What a weight means. By default it is a count on a row that chance would repeat, and else a sampling weight. */
  weightsAre?: "counts" | "sampling";
  seed?: number;
}

export function settingsOf(options: SettingsOptions, base: Settings = DEFAULT_SETTINGS): Settings {
  const { laplace = base.laplace, smoothing = base.smoothing, variance = base.variance, prior } = options;
  const shares = typeof prior === "object" ? Object.entries(prior ?? {}) : (prior ?? base.prior);
  const settings = { laplace, smoothing, variance, prior: shares };
  checkSettings(settings);
  return settings;
}

export function isTextbook({ textbook, laplace, smoothing, variance }: TrainOptions): boolean {
  return textbook === true || [laplace, smoothing, variance].some((setting) => setting !== undefined);
}
