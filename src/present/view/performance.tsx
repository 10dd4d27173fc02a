/** How well the model predicts: the headline, the matrix and the metrics. */
import type { JSX } from "preact";
import { table } from "../document/document.js";
import {
  balancedParts,
  byClassTable,
  comparisonTable,
  confusionsParts,
  confusionTable,
  figure,
  fitsMatrix,
  metricsFor,
} from "../summary/evaluation.js";
import { HeatMap } from "./charts/heat-map.js";
import { DocumentView, PassageView } from "./document.js";
import type { ViewProps } from "./props.js";

/** As many as fit across a page. */
const BY_CLASS = ["sensitivity", "specificity", "positivePredictiveValue", "f1", "prevalence"] as const;

export function Figures({ analysis: { evaluation }, locale }: ViewProps): JSX.Element {
  const { metrics } = locale.summary;
  const { positive } = evaluation;
  const shares =
    positive === null ? (["accuracy", "meanRecall"] as const) : (["accuracy", "sensitivity", "specificity"] as const);
  return (
    <dl class="headline">
      {shares.map((metric) => (
        <div key={metric}>
          <dt>
            {metrics[metric].name}
            {positive !== null && metric !== "accuracy" && <bdi> {locale.view.aboutClass(positive)}</bdi>}
          </dt>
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

export function Performance({ analysis: { evaluation }, locale }: ViewProps): JSX.Element {
  const { view, summary } = locale;
  const { classes, confusion, positive, comparison, threshold, abstained, rows } = evaluation;
  const head = [
    positive === null ? summary.meanOfClasses : summary.positive(positive),
    locale.steps.meaning,
    view.value,
  ];
  const metrics = metricsFor(classes).map((metric) => [
    summary.metrics[metric].name,
    summary.metrics[metric].sentence,
    figure(evaluation, metric, locale),
  ]);
  return (
    <>
      <h3>{view.confusion}</h3>
      {threshold !== undefined && <p>{summary.threshold(locale.number(threshold))}</p>}
      {abstained > 0 && <p>{summary.abstained(locale.number(abstained, 12), locale.percent(abstained / rows))}</p>}
      {fitsMatrix(classes) ? (
        <div class="matrix">
          <PassageView part={confusionTable(evaluation, classes, locale)} />
        </div>
      ) : (
        <>
          <HeatMap confusion={confusion} classes={classes} locale={locale} />
          <DocumentView parts={confusionsParts(evaluation, classes, locale)} />
        </>
      )}
      <h3>{view.metrics}</h3>
      <div class="metrics">
        <PassageView part={table(head, metrics, 2)} />
      </div>
      {classes.length > 2 && <h3>{view.byClass}</h3>}
      {classes.length > 2 && <PassageView part={byClassTable(evaluation, classes, locale, BY_CLASS)} />}
      <DocumentView parts={balancedParts(evaluation, locale)} />
      {comparison && <h3>{summary.comparisonTitle}</h3>}
      {comparison && <PassageView part={comparisonTable(comparison, locale)} />}
    </>
  );
}
