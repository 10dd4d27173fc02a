/** What the command line does with files, as functions. */

export type { Evaluated } from "../../evaluate/evaluate.js";
export type { Exploration } from "../../evaluate/explore.js";
export type { Label } from "../../present/summary/names.js";
export type { SourceOptions } from "../../sources/source.js";
export { type EvaluateOptions, evaluate, explore } from "./evaluate.js";
export { type ExplainOptions, explain, steps } from "./explain.js";
export { openModel, saveModel } from "./files.js";
export { filter } from "./filter.js";
export { type Cases, type PredictOptions, predict } from "./predict.js";
export { type ReportOptions, report } from "./report.js";
export { type ExportOptions, exportSql, predictInto } from "./sql.js";
export {
  type FileTrainOptions,
  type LearnOptions,
  learn,
  merge,
  train,
  trainFromCounts,
  tune,
  type Updated,
  unlearn,
} from "./train.js";
