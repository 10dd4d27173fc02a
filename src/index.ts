export type { ArrowTable } from "./doors/library/arrow.js";
export { type FitOptions, fit, fromCounts, loadModel, naiveBayes } from "./doors/library/create.js";
export type { ColumnsOf } from "./doors/library/data.js";
export {
  binned,
  type Code,
  type CustomTokeniser,
  categorical,
  counts,
  countsBernoulli,
  countsComplement,
  type FeatureOf,
  gaussian,
  kernel,
  poisson,
  type Stemmer,
  type TextSettings,
  text,
  textBernoulli,
  textComplement,
} from "./doors/library/features.js";
export type { BatchOptions, Model } from "./doors/library/model.js";
export type { Explanation, Label, Prediction, PredictionColumns, Ranked } from "./doors/library/results.js";
export type { Input, PredictOptions } from "./doors/library/scoring.js";
export { IngenuoError, type Note } from "./i18n/problem.js";
export type { CountVector } from "./model/block.js";
export type { Decision } from "./model/decide.js";
export type { Description } from "./model/description.js";
export type { Kind } from "./model/kinds.js";
export type { ModelFile } from "./model/save.js";
export type { FrequencyTable } from "./table/frequencies.js";
export type { Bins } from "./train/options.js";
