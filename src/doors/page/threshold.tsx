import type { JSX } from "preact";
import { confusionFigures } from "../../evaluate/confusion.js";
import type { Evaluation } from "../../evaluate/scorecard.js";
import { table } from "../../present/document/document.js";
import { confusionTable, figure } from "../../present/summary/evaluation.js";
import { Curves } from "../../present/view/charts/curves.js";
import { PassageView } from "../../present/view/document.js";
import type { PageLocale } from "./locale.js";

interface Props {
  locale: PageLocale;
  evaluation: Evaluation;
  sweep: number[][][];
  threshold: number;
  onThreshold(threshold: number): void;
}

const METRICS = ["accuracy", "sensitivity", "specificity", "positivePredictiveValue"] as const;

/** The trade between the two kinds of mistake. */
export function Threshold({ locale, evaluation, sweep, threshold, onThreshold }: Props): JSX.Element {
  const { classes } = evaluation;
  const positive = evaluation.positive as string;
  const figures = confusionFigures(sweep[Math.round(100 - 100 * threshold)], classes.indexOf(positive));
  const rows = METRICS.map((metric) => [locale.summary.metrics[metric].name, figure(figures, metric, locale)]);
  return (
    <>
      <label class="slider">
        <span>{locale.page.thresholdIntro(positive, locale.fixed(threshold, 2))}</span>
        <input
          type="range"
          min="0"
          max="1"
          step="0.01"
          value={threshold}
          onInput={({ currentTarget }) => onThreshold(Number(currentTarget.value))}
        />
      </label>
      <div class="columns">
        <div class="matrix">
          <PassageView part={confusionTable(figures, classes, locale)} />
        </div>
        <PassageView part={table([locale.summary.positive(positive), locale.view.value], rows)} />
      </div>
      <Curves evaluation={evaluation} locale={locale} threshold={threshold} />
    </>
  );
}
