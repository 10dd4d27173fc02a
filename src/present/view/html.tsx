/** Whole HTML files, which need no network and run no script. */
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Locale } from "../../i18n/locale.js";
import type { Document } from "../document/document.js";
import type { Analysis } from "../summary/analysis.js";
import { Headline, VIEWS, type ViewName } from "./analysis.js";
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
export function reportHtml(analysis: Analysis, protocol: string, command: string | undefined, locale: Locale): string {
  const { view, summary } = locale;
  const title = view.reportTitle(analysis.exploration.target);
  const sections = (Object.keys(VIEWS) as ViewName[]).map((name) => {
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
      <p class="lead">
        {summary.tested(protocol, locale.number(analysis.evaluation.rows, 12))}{" "}
        {analysis.evaluation.positive !== null && view.positiveIs(analysis.evaluation.positive)}
      </p>
      <Headline analysis={analysis} locale={locale} />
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
