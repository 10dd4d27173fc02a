import type { JSX } from "preact";
import { table } from "../document/document.js";
import { confusionFigures } from "../evaluate/confusion.js";
import type { Evaluation } from "../evaluate/scorecard.js";
import { confusionTable, figure } from "../summary/evaluation.js";
import { Curves } from "../view/charts/curves.js";
import { PartView } from "../view/document.js";
import type { PageWords } from "./controls.js";

interface Props {
  words: PageWords;
  evaluation: Evaluation;
  sweep: number[][][];
  threshold: number;
  onThreshold(threshold: number): void;
}

const METRICS = ["accuracy", "sensitivity", "specificity", "positivePredictiveValue"] as const;

/** The trade between the two kinds of mistake. */
export function Threshold({ words, evaluation, sweep, threshold, onThreshold }: Props): JSX.Element {
  const { classes } = evaluation;
  const positive = evaluation.positive as string;
  const figures = confusionFigures(sweep[Math.round(100 - 100 * threshold)], classes.indexOf(positive));
  const rows = METRICS.map((metric) => [words.summary.metrics[metric].name, figure(figures, metric, words)]);
  return (
    <>
      <label class="slider">
        <span>{words.page.thresholdIntro(positive, words.fixed(threshold, 2))}</span>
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
          <PartView part={confusionTable(figures, classes, words)} />
        </div>
        <PartView part={table([words.summary.positive(positive), words.view.value], rows)} />
      </div>
      <Curves evaluation={evaluation} words={words} threshold={threshold} />
    </>
  );
}
