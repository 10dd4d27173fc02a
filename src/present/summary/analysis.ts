/** Everything that a report shows, as plain data. The page's worker sends the same thing. */
import { meanOf } from "../../evaluate/confusion.js";
import { type Exploration, exploreSource } from "../../evaluate/explore.js";
import type { Evaluated } from "../../evaluate/from-source.js";
import type { Mistake, Scorecard } from "../../evaluate/scorecard.js";
import type { Note } from "../../i18n/problem.js";
import { firstNotBelow, indexOfLargest, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { quantiles } from "../../math/moments.js";
import { type Column, coded, type Labelled } from "../../model/block.js";
import { Classifier } from "../../model/classifier.js";
import { type Kind, newBuffer, scoresAt } from "../../model/feature.js";
import type { ModelState } from "../../model/state.js";
import { formatDate } from "../../table/dates.js";
import type { Source } from "../../train/engine.js";
import { drawSample, trainOn } from "../../train/from-source.js";
import type { TrainOptions } from "../../train/options.js";
import { planLike } from "../../train/plan-like.js";
import { distributionOf } from "../../train/tune/edges.js";

export interface Attribute {
  name: string;
  kind: Kind;
  /** How far, in an average test row, its weighted evidence sets the classes apart, in log odds. */
  importance: number;
  /** Typical values, each with the log odds that it adds for the featured class. */
  scale: { value: string | number; points: number }[];
}

export interface Analysis {
  file: string;
  tuned: boolean;
  exploration: Exploration;
  evaluation: Evaluated;
  mistakes: Mistake[];
  /** The most important first. */
  attributes: Attribute[];
  /** The class that the scales are about: the positive one, or else the largest. */
  featured: string;
  notes: Note[];
}

const SCALED_ATTRIBUTES = 10;
const SCALE_VALUES = 6;
/** An impossible class, or a wild outlier, counts as this many log odds. */
const MOST_POINTS = 20;

export async function analyse(
  source: Source,
  options: TrainOptions,
  judged: { evaluation: Evaluated; card: Scorecard },
  like?: ModelState,
): Promise<{ analysis: Analysis; state: ModelState; sample: Labelled }> {
  const { evaluation, card } = judged;
  const { state, notes } = await trainOn(source, options, like);
  const exploration = await exploreSource(source, { ...options, target: state.reading.target.name });
  const { uniform: sample } = await drawSample(source, planLike(state, source.preview, options));
  const classifier = new Classifier(state.counts, state.settings, state.tuning);
  const { classes, totals } = classifier;
  const featured = classes.includes(evaluation.positive as string)
    ? classes.indexOf(evaluation.positive as string)
    : indexOfLargest(totals);
  // On the rows that it was counted from, a column of nearly unique values would seem the most telling of all.
  const spreads = (j: number): number[] =>
    card.kept.flatMap(({ classifier: fold, rows }) =>
      evidenceOf(fold, j, rows.columns[j], rows.length).map((row) => -Math.min(...row)),
    );
  const importances = state.counts.features.map((_, j) => meanOf(spreads(j)) ?? 0);
  const attributes = range(importances.length)
    .sort((a, b) => importances[b] - importances[a])
    .map((j, rank): Attribute => {
      const { name, spec } = state.counts.features[j];
      const values = rank < SCALED_ATTRIBUTES ? typicalValues(exploration, name, sample.columns[j]) : [];
      const column =
        sample.columns[j] instanceof Float64Array
          ? Float64Array.from(values as number[])
          : spec.kind === "categorical"
            ? coded(values as string[])
            : (values as string[]);
      const scale = evidenceOf(classifier, j, column, values.length).map((row, i) => ({
        value: state.reading.features[j].type === "date" ? formatDate(values[i] as number).slice(0, 10) : values[i],
        points: row[featured] - (sum(row) - row[featured]) / Math.max(1, row.length - 1),
      }));
      return { name, kind: spec.kind, importance: importances[j], scale };
    });
  const distinct = new Map([...notes, ...evaluation.notes, ...exploration.notes].map((note) => [note.message, note]));
  const analysis = {
    file: source.preview.name ?? "",
    tuned: state.tuning !== undefined,
    exploration,
    evaluation,
    mistakes: card.mistakes(),
    attributes,
    featured: classes[featured],
    notes: [...distinct.values()],
  };
  return { analysis, state, sample };
}

/** One feature's weighted evidence for each row, measured down from the class that it favours most. */
function evidenceOf({ evidence, classes }: Classifier, j: number, column: Column, length: number): number[][] {
  const buffer = newBuffer(length, classes.length);
  evidence[j].score(column, buffer);
  return range(length).map((row) => {
    const scores = scoresAt(buffer, row);
    const best = Math.max(...scores);
    return scores.map((score) => (score > best - MOST_POINTS ? score - best : -MOST_POINTS));
  });
}

function typicalValues({ columns, classes }: Exploration, name: string, column: Column): (string | number)[] {
  if (column instanceof Float64Array) {
    const distribution = distributionOf(column);
    const marks = distribution.values.length > 0 ? quantiles(distribution, [0.05, 0.25, 0.5, 0.75, 0.95]) : [];
    return [...new Set(marks.map((mark) => distribution.values[firstNotBelow(distribution.values, mark)]))];
  }
  const { levels, words = [] } = columns.find((summary) => summary.name === name) ?? {};
  if (levels)
    return levels
      .toSorted((a, b) => sum(b.counts) - sum(a.counts))
      .slice(0, SCALE_VALUES)
      .map(({ level }) => level);
  return [
    ...new Set(
      words.flatMap((terms) => terms.slice(0, Math.ceil(SCALE_VALUES / classes.length)).map(({ term }) => term)),
    ),
  ].slice(0, SCALE_VALUES);
}
