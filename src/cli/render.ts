import type { Document } from "../document/document.js";
import type { Words } from "../i18n/words.js";

/** Loads only the renderer that the format needs. */
export async function render(document: Document, format: string, words: Words): Promise<string> {
  if (format === "text") return (await import("../document/terminal.js")).toTerminal(document);
  if (format === "html") return (await import("../report/html.js")).toHtml(document, words);
  const { toLatex, toMarkdown } = await import("../document/tex.js");
  return format === "latex" ? toLatex(document) : toMarkdown(document);
}
