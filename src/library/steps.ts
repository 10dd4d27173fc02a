/** The entry `ingenuo/steps`: worked solutions, as data and written out. */
import { toTerminal } from "../document/terminal.js";
import { toLatex, toMarkdown } from "../document/tex.js";
import { wordsIn } from "../i18n/all.js";
import type { Language } from "../i18n/words.js";
import { checkChoice } from "../model/options.js";
import { toHtml } from "../report/html.js";
import { type Solution, solve } from "../steps/solution.js";
import { writeSolution } from "../steps/write.js";
import type { Input, Model } from "./model.js";
import type { Label } from "./results.js";

export type { Factor } from "../steps/factors.js";
export type { Product, Ratio, Solution, Sum } from "../steps/solution.js";

const RENDERERS = { text: toTerminal, markdown: toMarkdown, latex: toLatex, html: toHtml };

/** Every count, fraction and product on the way to a row's posterior. */
export function steps<Row extends object, L extends Label>(model: Model<Row, L>, row: Input<Row>): Solution {
  return solve(model.compiled.classifier, model.blockOf(row));
}

export function renderSteps(
  solution: Solution,
  options: { format?: keyof typeof RENDERERS; language?: Language } = {},
): string {
  const { format = "text", language } = options;
  checkChoice("format", format, Object.keys(RENDERERS));
  const words = wordsIn(language);
  return RENDERERS[format](writeSolution(solution, words), words);
}
