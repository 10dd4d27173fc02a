import type { Locale } from "../../i18n/locale.js";
import type { Document } from "../../present/document/document.js";

/** Loads only the renderer that the format needs. */
export async function render(document: Document, format: string, locale: Locale): Promise<string> {
  if (format === "text") return (await import("../../present/document/terminal.js")).toTerminal(document);
  if (format === "html") return (await import("../../present/view/html.js")).toHtml(document, locale);
  const { toLatex, toMarkdown } = await import("../../present/document/tex.js");
  return format === "latex" ? toLatex(document) : toMarkdown(document);
}
