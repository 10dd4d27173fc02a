import type { Language } from "../../i18n/locale.js";
import { asFlag, type Note } from "../../i18n/problem.js";
import { withSource } from "../../sources/open.js";
import { run } from "../../train/passes.js";
import { type EvaluateOptions, judge } from "./evaluate.js";
import { resolved } from "./train.js";

export interface ReportOptions extends EvaluateOptions {
  language?: Language;
  /** Shown at the end, as the way to make the report again. */
  command?: string;
}

/** One self-contained HTML file about the data and a model of it. */
export async function report(data: string, options: ReportOptions = {}): Promise<{ html: string; notes: Note[] }> {
  const [{ localeIn }, { reportHtml }, { analyse }, { protocolName }] = await Promise.all([
    import("../../i18n/all.js"),
    import("../../present/view/html.js"),
    import("../../present/summary/analysis.js"),
    import("../../present/summary/evaluation.js"),
  ]);
  const locale = localeIn(options.language, options.command === undefined ? undefined : asFlag);
  const { training, like } = await resolved(options);
  const { analysis } = await withSource(data, options, {}, async (source) =>
    run(analyse(source, training, await judge(source, options), like)),
  );
  return { html: reportHtml(analysis, protocolName(options, locale), options.command, locale), notes: analysis.notes };
}
