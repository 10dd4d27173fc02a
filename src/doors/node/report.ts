import type { Language } from "../../i18n/locale.js";
import { asFlag, type Note } from "../../i18n/problem.js";
import type { Label } from "../../present/summary/names.js";
import { run } from "../../train/passes.js";
import { type EvaluateOptions, withJudged } from "./evaluate.js";

export interface ReportOptions extends EvaluateOptions {
  language?: Language;
  title?: string;
  /** Names for columns and codes: a table `column,value,label`, or its rows. */
  labels?: string | readonly Label[];
  /** Shown at the end, as the way to make the report again. */
  command?: string;
}

/** One self-contained HTML file about the data and a model of it. */
export async function report(data: string, options: ReportOptions = {}): Promise<{ html: string; notes: Note[] }> {
  const [{ localeIn }, { reportHtml }, { analyse }, { protocolName }, { checkLabels, labelsOf }, { Names }] =
    await Promise.all([
      import("../../i18n/all.js"),
      import("../../present/view/html.js"),
      import("../../present/summary/analysis.js"),
      import("../../present/summary/evaluation.js"),
      import("./labels.js"),
      import("../../present/summary/names.js"),
    ]);
  const { language, command, title, group, byTime } = options;
  const locale = localeIn(language, command === undefined ? undefined : asFlag);
  const labels = await labelsOf(options.labels ?? []);
  const names = new Names(locale, labels);
  return withJudged(data, { ...options, thorough: true }, async (judged, source) => {
    const { analysis } = await run(analyse(source, options, judged));
    const notes = [...analysis.notes, ...checkLabels(labels, analysis, source.preview)];
    const keys = { group: group && names.column(group), byTime: byTime && names.column(byTime) };
    const protocol = protocolName({ ...options, ...keys }, locale, analysis.evaluation.split);
    return { html: reportHtml({ ...analysis, labels }, protocol, command, locale, title), notes };
  });
}
