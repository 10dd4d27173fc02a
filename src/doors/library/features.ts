/** Factories for the kinds of feature. Each carries the type of the values that it takes. */
import type { CountVector } from "../../model/block.js";
import type { TextKind } from "../../model/features/text.js";
import type { VectorKind } from "../../model/features/vectors.js";
import type { Plugins, TextOptions } from "../../model/text/options.js";
import type { Bins, Request } from "../../train/options.js";

declare const takes: unique symbol;

export type FeatureOf<Value> = Request & { readonly [takes]?: Value };

export type RowOf<Features> = {
  [Name in keyof Features]: Features[Name] extends FeatureOf<infer Value> ? Value : never;
};

/** A function that a model file refers to by name. `loadModel` must be given it again. */
export interface Stemmer {
  name: string;
  stem(word: string): string;
}

export interface CustomTokeniser {
  name: string;
  tokenise(text: string): Iterable<string>;
}

export interface Code {
  stemmers?: readonly Stemmer[];
  tokenisers?: readonly CustomTokeniser[];
}

export interface TextSettings extends Omit<TextOptions, "stemmer" | "tokeniser"> {
  stemmer?: Stemmer;
  tokeniser?: CustomTokeniser;
}

export function pluginsFrom({ stemmers = [], tokenisers = [] }: Code): Plugins {
  return {
    stemmers: Object.fromEntries(stemmers.map((stemmer) => [stemmer.name, (word: string) => stemmer.stem(word)])),
    tokenisers: Object.fromEntries(tokenisers.map((own) => [own.name, (text: string) => own.tokenise(text)])),
  };
}

export function textOptions({ stemmer, tokeniser, ...options }: TextSettings): TextOptions & { plugins?: Plugins } {
  if (!stemmer && !tokeniser) return options;
  const plugins = pluginsFrom({ stemmers: stemmer && [stemmer], tokenisers: tokeniser && [tokeniser] });
  return { ...options, stemmer: stemmer?.name, tokeniser: tokeniser?.name, plugins };
}

/** Declared levels count in the Laplace estimator even if no row has them, as those of an R factor do. */
export function categorical(options: { levels?: readonly string[] } = {}): FeatureOf<string | number | boolean> {
  return { kind: "categorical", ...options };
}

export function binned(bins?: Bins): FeatureOf<number> {
  return { kind: "binned", bins };
}

export function gaussian(): FeatureOf<number> {
  return { kind: "gaussian" };
}

/** Values are rounded to a multiple of `step`, which bounds the model's size. */
export function kernel(options: { step?: number } = {}): FeatureOf<number> {
  return { kind: "kernel", ...options };
}

export function poisson(): FeatureOf<number> {
  return { kind: "poisson" };
}

type TextFactory = (options?: TextSettings) => FeatureOf<string>;
type CountsFactory = (options: { size: number }) => FeatureOf<CountVector>;

const textOf =
  (kind: TextKind): TextFactory =>
  (options = {}) => ({ kind, ...textOptions(options) });
const countsOf =
  (kind: VectorKind): CountsFactory =>
  (options) => ({ kind, ...options });

export const text: TextFactory = textOf("text");
export const textBernoulli: TextFactory = textOf("text-bernoulli");
export const textComplement: TextFactory = textOf("text-complement");
export const counts: CountsFactory = countsOf("counts");
export const countsBernoulli: CountsFactory = countsOf("counts-bernoulli");
export const countsComplement: CountsFactory = countsOf("counts-complement");
