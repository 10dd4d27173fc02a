/** The entry `ingenuo/score`: opening a saved model, to predict and explain with it. */
import type { Code } from "./features.js";
import type { Label } from "./results.js";
import { ScoringModel, stateOf } from "./scoring.js";

export { IngenuoError } from "../../i18n/problem.js";
export type { Decision } from "../../model/decide.js";
export type { Explanation, Label, Prediction, Ranked } from "./results.js";
export type { Input, PredictOptions, ScoringModel } from "./scoring.js";

/** Opens a model from its JSON, as text or parsed. A model with a stemmer or a custom tokeniser needs it in `code`. */
export function loadModel<Row extends object = Record<string, unknown>, L extends Label = string>(
  json: unknown,
  code: Code = {},
): ScoringModel<Row, L> {
  return new ScoringModel(stateOf(json, code));
}
