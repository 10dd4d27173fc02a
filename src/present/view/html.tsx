/** Whole HTML files, which need no network and run no script. */
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Locale } from "../../i18n/locale.js";
import type { Document } from "../document/document.js";
import type { Analysis } from "../summary/analysis.js";
import { labelled } from "../summary/labelled.js";
import { Opening, VIEWS, type ViewName } from "./analysis.js";
import { DocumentView } from "./document.js";
import { STYLE } from "./style.js";

function file(title: string, { language }: Locale, body: ComponentChildren): string {
  const page = (
    <html lang={language}>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <main class="narrow">{body}</main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

export function toHtml(document: Document, locale: Locale): string {
  return file(
    "ingenuo",
    locale,
    <div class="card">
      <DocumentView parts={document} />
    </div>,
  );
}

/** `protocol` says how the test rows were chosen, and `command` how to make the report again. */
export function reportHtml(
  analysis: Analysis,
  protocol: string,
  command: string | undefined,
  locale: Locale,
  given?: string,
): string {
  const { view } = locale;
  const { exploration } = labelled(analysis, locale);
  const title = given || view.reportTitle(exploration.target);
  const names = (Object.keys(VIEWS) as ViewName[]).filter(
    (name) => name !== "factors" || exploration.factors.length > 0,
  );
  const sections = names.map((name) => {
    const View = VIEWS[name];
    return (
      <section key={name} class="card">
        <h2>{view.sections[name]}</h2>
        <View analysis={analysis} locale={locale} />
      </section>
    );
  });
  return file(
    title,
    locale,
    <>
      <h1>{title}</h1>
      <Opening analysis={analysis} protocol={protocol} locale={locale} />
      {sections}
      {command !== undefined && (
        <section class="card">
          <h2>{view.command}</h2>
          <pre>
            <code>{command}</code>
          </pre>
        </section>
      )}
    </>,
  );
}
