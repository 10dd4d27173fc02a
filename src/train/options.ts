import { DEFAULT_SETTINGS, type Settings } from "../model/context.js";
import type { Decision } from "../model/decide.js";
import type { Bins } from "../model/feature.js";
import type { Kind, Request } from "../model/kinds.js";
import { checkSettings } from "../model/options.js";
import type { Plugins, TextOptions } from "../model/text/options.js";

export type { Bins, Request };

export interface SettingsOptions {
  /** α in the Laplace estimator. Default 1. */
  laplace?: number;
  /** What a likelihood of zero becomes, as with `threshold` in R. */
  floor?: number;
  smoothing?: Settings["smoothing"];
  variance?: Settings["variance"];
  prior?: "empirical" | "uniform" | Readonly<Record<string, number>>;
}

export interface TrainOptions<Name extends string = string> extends SettingsOptions, Decision {
  /** The column that holds the classes. */
  target?: Name;
  /** Plain Naive Bayes, with no tuning. `laplace`, `floor`, `smoothing` and `variance` imply it. */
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
  /** Told how much of the current step is done, from 0 to 1. A step is a pass over the data unless it is tuning. */
  progress?: (share: number, step?: "tuning") => void;
}

export type UpdateOptions = Pick<TrainOptions, "target" | "weight" | "weightsAre" | "seed" | "progress"> & {
  /** Refuse to learn rows that have drifted from those that the model has. */
  strict?: boolean;
};

export function settingsOf(options: SettingsOptions, base: Settings = DEFAULT_SETTINGS): Settings {
  const { laplace = base.laplace, smoothing = base.smoothing, variance = base.variance, prior } = options;
  const { floor = base.floor } = options;
  const shares = typeof prior === "object" ? Object.entries(prior ?? {}) : (prior ?? base.prior);
  const settings = { laplace, smoothing, variance, prior: shares, ...(floor !== undefined && { floor }) };
  checkSettings(settings);
  return settings;
}

export function isTextbook({ textbook, laplace, floor, smoothing, variance }: TrainOptions): boolean {
  return textbook === true || [laplace, floor, smoothing, variance].some((setting) => setting !== undefined);
}
