/** The entry `ingenuo/steps`: worked solutions, as data and written out. */

import { localeIn } from "../../i18n/all.js";
import type { Language } from "../../i18n/locale.js";
import { type Decision, decisionOf } from "../../model/decide.js";
import { checkChoice } from "../../model/options.js";
import { toTerminal } from "../../present/document/terminal.js";
import { toLatex, toMarkdown } from "../../present/document/tex.js";
import { questionOf } from "../../present/steps/question.js";
import { type Solution, solve } from "../../present/steps/solution.js";
import { writeSolution } from "../../present/steps/write.js";
import { writeQuestion } from "../../present/steps/write-question.js";
import { toHtml } from "../../present/view/html.js";
import type { Model } from "./model.js";
import type { Label } from "./results.js";
import type { Case } from "./scoring.js";

export type { Ratio } from "../../model/context.js";
export type { Factor } from "../../present/steps/factors.js";
export type { Product, Solution, Sum } from "../../present/steps/solution.js";

const RENDERERS = { text: toTerminal, markdown: toMarkdown, latex: toLatex, html: toHtml };

/** Every count, fraction and product on the way to a row's posterior. */
export function steps<Row extends object, L extends Label>(
  model: Model<Row, L>,
  row: Case<Row>,
  decision?: Decision,
): Solution {
  return solve(model.compiled.classifier, model.blockOf(row), decisionOf(model.state.decision, decision));
}

/** With `question`, the exercise without its answer. */
export function renderSteps(
  solution: Solution,
  options: { format?: keyof typeof RENDERERS; language?: Language; question?: boolean } = {},
): string {
  const { format = "text", language, question } = options;
  checkChoice("format", format, Object.keys(RENDERERS));
  const locale = localeIn(language);
  const document = question ? writeQuestion(questionOf(solution), locale) : writeSolution(solution, locale);
  return RENDERERS[format](document, locale);
}
