/** The views of an analysis, which the report prints in order and the page shows one at a time. */

import type { JSX } from "preact";
import { paragraph, table } from "../document/document.js";
import { shortened } from "../shorten.js";
import type { PlacedMistake } from "../summary/analysis.js";
import { classTable, DETAILED_COLUMNS, dependentParts, qualityParts } from "../summary/exploration.js";
import { labelled } from "../summary/labelled.js";
import { kindName } from "../summary/names.js";
import { overviewOf } from "../summary/overview.js";
import { EvidenceBars } from "./charts/bars.js";
import { Curves } from "./charts/curves.js";
import { Distribution } from "./charts/distribution.js";
import { DocumentView, PassageView } from "./document.js";
import { Factors } from "./factors.js";
import { Importance } from "./importance.js";
import { Figures, Performance } from "./performance.js";
import type { ViewProps } from "./props.js";

const LISTED_ATTRIBUTES = 60;
const SHOWN_CELLS = { columns: 12, characters: 400 };

/** A view that shows the labels of columns and codes in place of their names. */
function withLabels(View: (props: ViewProps) => JSX.Element): (props: ViewProps) => JSX.Element {
  return (props) => <View {...props} analysis={labelled(props.analysis, props.locale)} />;
}

/** Drift is told here too, since it puts all of the figures in doubt. */
function Sentences({ analysis, locale }: ViewProps): JSX.Element {
  const drift = analysis.notes.filter(({ code }) => code.startsWith("drift-"));
  return (
    <div class="overview">
      {overviewOf(analysis, locale).map((text) => (
        <p key={text}>{text}</p>
      ))}
      <DocumentView parts={drift.map((note) => paragraph(locale.message(note), "note"))} />
    </div>
  );
}

function Data({ analysis: { exploration, attributes, notes, tuned, file }, locale }: ViewProps): JSX.Element {
  const { view, summary } = locale;
  const missing = new Map(exploration.columns.map((column) => [column.name, column.missing]));
  const rows = attributes
    .slice(0, LISTED_ATTRIBUTES)
    .map(({ name, kind }) => [name, kindName(kind, locale), locale.percent(missing.get(name) ?? 0)]);
  return (
    <>
      <p>
        {view.dataIntro(file, locale.count(exploration.rows), attributes.length, exploration.target)}{" "}
        {tuned ? view.tuned : view.textbook}
      </p>
      <DocumentView parts={notes.map((note) => paragraph(locale.message(note), "note"))} />
      <div class="columns">
        <PassageView part={classTable(exploration, locale)} />
        <PassageView part={table([summary.column, summary.kind, summary.missing], rows, 2)} />
      </div>
      {rows.length < attributes.length && <p class="note">{view.mostImportant(rows.length, attributes.length)}</p>}
      <DocumentView parts={qualityParts(exploration, locale)} />
    </>
  );
}

function Plots({ analysis, locale }: ViewProps): JSX.Element {
  return <Curves evaluation={analysis.evaluation} locale={locale} />;
}

function Distributions({ analysis: { exploration }, locale }: ViewProps): JSX.Element {
  const shown = exploration.columns.slice(0, DETAILED_COLUMNS);
  return (
    <>
      <p>{locale.view.distributionsIntro}</p>
      <div class="figures">
        {shown.map((column, j) => (
          <figure key={j} class={column.words ? "wide" : undefined}>
            <h3>
              <bdi>{column.name}</bdi>
            </h3>
            <Distribution column={column} exploration={exploration} locale={locale} />
          </figure>
        ))}
      </div>
      {shown.length < exploration.columns.length && (
        <p class="note">{locale.view.mostImportant(shown.length, exploration.columns.length)}</p>
      )}
      <DocumentView parts={dependentParts(exploration, locale)} />
    </>
  );
}

function cellsText(cells: PlacedMistake["cells"]): string {
  const { columns, characters } = SHOWN_CELLS;
  const shown = cells
    .slice(0, columns)
    .map(({ column, value }) => `${column}: ${shortened(String(value), characters)}`);
  return [...shown, ...(cells.length > columns ? ["…"] : [])].join(" · ");
}

function Mistakes({ analysis: { mistakes, evaluation, testFile, filtered }, locale }: ViewProps): JSX.Element {
  const { view, percent } = locale;
  const none = evaluation.accuracy === 1 ? view.noMistakes : view.noConfidentMistakes;
  return (
    <>
      <p>{mistakes.length > 0 ? view.mistakesIntro : none}</p>
      {mistakes.map(({ actual, reasons, row, line, cells }, i) => (
        <figure key={i} class="wordy">
          <h3>{view.mistake(reasons.classes[reasons.best], percent(reasons.posterior[reasons.best]), actual)}</h3>
          <p class="cells">
            {row !== undefined && (
              <b>
                {view.rowPlace(String(row), testFile, filtered)}
                {line !== undefined && ` (${view.linePlace(String(line))})`}.{" "}
              </b>
            )}
            <bdi>{cellsText(cells)}</bdi>
          </p>
          <EvidenceBars
            reasons={reasons}
            rival={reasons.classes.includes(actual) ? reasons.classes.indexOf(actual) : undefined}
            most={6}
            locale={locale}
          />
        </figure>
      ))}
    </>
  );
}

/** What comes before the views. `protocol` says how the test rows were chosen. */
export function Opening({ protocol, locale, analysis: given }: ViewProps & { protocol: string }): JSX.Element {
  const analysis = labelled(given, locale);
  const { rows, positive } = analysis.evaluation;
  return (
    <>
      <Sentences analysis={analysis} locale={locale} />
      <Figures analysis={analysis} locale={locale} />
      <p class="lead">
        {locale.summary.tested(protocol, locale.count(rows))} {positive !== null && locale.view.positiveIs(positive)}
      </p>
    </>
  );
}

/** In the report's order: what a manager asks first, and then what an analyst does. */
export const VIEWS = {
  factors: withLabels(Factors),
  importance: withLabels(Importance),
  performance: withLabels(Performance),
  plots: withLabels(Plots),
  distributions: withLabels(Distributions),
  mistakes: withLabels(Mistakes),
  data: withLabels(Data),
};

export type ViewName = keyof typeof VIEWS;
