/** The views of an analysis, which the report prints in order and the page shows one at a time. */
import type { JSX } from "preact";
import type { Locale } from "../../i18n/locale.js";
import { table } from "../document/document.js";
import type { Analysis } from "../summary/analysis.js";
import {
  balancedParts,
  byClassTable,
  comparisonTable,
  confusionTable,
  figure,
  METRICS,
} from "../summary/evaluation.js";
import { classTable, DETAILED_COLUMNS, dependentParts } from "../summary/exploration.js";
import { cellName } from "../summary/joint.js";
import { drawnClasses, Legend } from "./charts/axes.js";
import { Bars, EvidenceBars, endsOf, Sides, SignedBars } from "./charts/bars.js";
import { Curves } from "./charts/curves.js";
import { Distribution } from "./charts/distribution.js";
import { DocumentView, PassageView } from "./document.js";

interface ViewProps {
  analysis: Analysis;
  locale: Locale;
  threshold?: number;
}

const LISTED_ATTRIBUTES = 20;

export function Headline({ analysis: { evaluation }, locale }: ViewProps): JSX.Element {
  const { metrics } = locale.summary;
  const shares =
    evaluation.positive === null
      ? (["accuracy", "balancedAccuracy"] as const)
      : (["accuracy", "sensitivity", "specificity"] as const);
  return (
    <dl class="headline">
      {shares.map((metric) => (
        <div key={metric}>
          <dt>{metrics[metric].name}</dt>
          <dd>{evaluation[metric] === null ? "–" : locale.percent(evaluation[metric])}</dd>
        </div>
      ))}
      <div>
        <dt>{metrics.logLoss.name}</dt>
        <dd>{locale.fixed(evaluation.logLoss, 3)}</dd>
      </div>
    </dl>
  );
}

function Data({ analysis: { exploration, attributes, notes, tuned, file }, locale }: ViewProps): JSX.Element {
  const { view, summary } = locale;
  const missing = new Map(exploration.columns.map((column) => [column.name, column.missing]));
  const rows = attributes
    .slice(0, 3 * LISTED_ATTRIBUTES)
    .map(({ name, kind }) => [name, kind, locale.percent(missing.get(name) ?? 0)]);
  return (
    <>
      <p>
        {view.dataIntro(file, locale.number(exploration.rows, 12), attributes.length, exploration.target)}{" "}
        {tuned ? view.tuned : view.textbook}
      </p>
      {notes.map((note) => (
        <p key={note.message} class="note">
          {locale.message(note)}
        </p>
      ))}
      <div class="columns">
        <PassageView part={classTable(exploration, locale)} />
        <PassageView part={table([summary.column, summary.kind, summary.missing], rows, 2)} />
      </div>
      {rows.length < attributes.length && <p class="note">{view.mostImportant(rows.length, attributes.length)}</p>}
    </>
  );
}

function Performance({ analysis: { evaluation }, locale }: ViewProps): JSX.Element {
  const { view, summary } = locale;
  const { classes, positive, comparison, threshold, abstained, rows } = evaluation;
  const metrics = METRICS.map((metric) => [
    summary.metrics[metric].name,
    summary.metrics[metric].sentence,
    figure(evaluation, metric, locale),
  ]);
  return (
    <>
      <h3>{view.confusion}</h3>
      {threshold !== undefined && <p>{summary.threshold(locale.number(threshold))}</p>}
      {abstained > 0 && <p>{summary.abstained(locale.number(abstained, 12), locale.percent(abstained / rows))}</p>}
      <div class="matrix">
        <PassageView part={confusionTable(evaluation, classes, locale)} />
      </div>
      <h3>{view.metrics}</h3>
      <div class="metrics">
        <PassageView
          part={table(
            [positive === null ? summary.meanOfClasses : summary.positive(positive), locale.steps.meaning, view.value],
            metrics,
            2,
          )}
        />
      </div>
      {classes.length > 2 && <PassageView part={byClassTable(evaluation, classes, locale)} />}
      <DocumentView parts={balancedParts(evaluation, locale)} />
      {comparison && <h3>{summary.comparisonTitle}</h3>}
      {comparison && <PassageView part={comparisonTable(comparison, locale)} />}
    </>
  );
}

function Plots({ analysis, locale, threshold }: ViewProps): JSX.Element {
  return <Curves evaluation={analysis.evaluation} locale={locale} threshold={threshold} />;
}

function Importance({
  analysis: { attributes, joint, together, featured, exploration },
  locale,
}: ViewProps): JSX.Element {
  const { view } = locale;
  const scaled = attributes.filter(({ scale }) => scale.length > 0);
  const most = Math.max(
    0.1,
    ...[...scaled.flatMap(({ scale }) => scale), ...joint.flatMap(({ cells }) => cells)].map(({ points }) =>
      Math.abs(points),
    ),
  );
  const { classes } = exploration;
  const own = classes.indexOf(featured);
  const [other, right] = endsOf(classes, classes.length === 2 ? 1 - own : own, own);
  const ends = [classes.length === 2 ? other : { ...other, name: view.otherClasses }, right] as const;
  const figure = (name: string, bars: { label: string; value: number }[]) => (
    <figure key={name}>
      <h4>
        <bdi>{name}</bdi>
      </h4>
      <SignedBars most={most} ends={ends} locale={locale} bars={bars} />
    </figure>
  );
  return (
    <>
      <p>{view.importanceIntro}</p>
      <Bars
        bars={attributes
          .slice(0, LISTED_ATTRIBUTES)
          .map(({ name, importance }) => ({ label: name, value: importance, text: locale.fixed(importance, 2) }))}
      />
      <h3>{view.nomogram}</h3>
      <p>{view.nomogramIntro(featured)}</p>
      <Sides ends={ends} locale={locale} />
      <div class="figures">
        {scaled.map(({ name, scale }) =>
          figure(
            name,
            scale.map(({ value, points }) => ({
              label: typeof value === "number" ? locale.number(value, 8) : value,
              value: points,
            })),
          ),
        )}
      </div>
      {joint.length + together.length > 0 && <h3>{view.joint}</h3>}
      {joint.length > 0 && <p>{view.jointIntro(featured)}</p>}
      {joint.map(({ name, axes, rules, cells }) =>
        figure(
          name,
          cells.map(({ levels, points }) => ({ label: cellName(axes, levels, rules, locale), value: points })),
        ),
      )}
      {together.length > 0 && <p>{view.togetherIntro(together.join(", "))}</p>}
    </>
  );
}

function Distributions({ analysis: { exploration }, locale }: ViewProps): JSX.Element {
  const shown = exploration.columns.slice(0, DETAILED_COLUMNS);
  return (
    <>
      <p>{locale.view.distributionsIntro}</p>
      <Legend classes={exploration.classes} only={drawnClasses(exploration.totals)} />
      <div class="figures">
        {shown.map((column) => (
          <figure key={column.name} class={column.words ? "wide" : undefined}>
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

function Mistakes({ analysis: { mistakes }, locale }: ViewProps): JSX.Element {
  return (
    <>
      <p>{mistakes.length > 0 ? locale.view.mistakesIntro : locale.view.noMistakes}</p>
      {mistakes.map(({ actual, reasons }, i) => (
        <figure key={i}>
          <h3>
            {locale.view.mistake(
              reasons.classes[reasons.best],
              locale.percent(reasons.posterior[reasons.best]),
              actual,
            )}
          </h3>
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

export const VIEWS = {
  data: Data,
  performance: Performance,
  plots: Plots,
  importance: Importance,
  distributions: Distributions,
  mistakes: Mistakes,
};

export type ViewName = keyof typeof VIEWS;
