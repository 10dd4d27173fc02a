import type { Note } from "../i18n/problem.js";
import type { Language } from "../i18n/words.js";
import { withSource } from "../sources/open.js";
import { type EvaluateOptions, judge } from "./evaluate.js";
import { resolved } from "./train.js";

export interface ReportOptions extends EvaluateOptions {
  language?: Language;
  /** Shown at the end, as the way to make the report again. */
  command?: string;
}

/** One self-contained HTML file about the data and a model of it. */
export async function report(data: string, options: ReportOptions = {}): Promise<{ html: string; notes: Note[] }> {
  const [{ wordsIn }, { reportHtml }, { analyse }, { protocolName }] = await Promise.all([
    import("../i18n/all.js"),
    import("../report/html.js"),
    import("../summary/analysis.js"),
    import("../summary/evaluation.js"),
  ]);
  const words = wordsIn(options.language);
  const { training, like } = await resolved(options);
  const { analysis } = await withSource(data, options, {}, async (source) =>
    analyse(source, training, await judge(source, options), like),
  );
  return { html: reportHtml(analysis, protocolName(options, words), options.command, words), notes: analysis.notes };
}
