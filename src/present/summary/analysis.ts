/** Everything that a report shows, as plain data. The page's worker sends the same thing. */
import { featuredOf } from "../../evaluate/classes.js";
import type { Evaluated, Judged } from "../../evaluate/evaluate.js";
import { type Exploration, exploreAs } from "../../evaluate/explore.js";
import { riskFactors } from "../../evaluate/risk.js";
import type { Mistake } from "../../evaluate/scorecard.js";
import { distinctNotes, type Note } from "../../i18n/problem.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { Classifier } from "../../model/classifier.js";
import { isJoint } from "../../model/counts.js";
import type { JointDescription } from "../../model/description.js";
import { levelFinder } from "../../model/spelling.js";
import type { ColumnRule, ModelState } from "../../model/state.js";
import type { Source } from "../../train/engine.js";
import type { TrainOptions } from "../../train/options.js";
import type { Job } from "../../train/passes.js";
import { planLike } from "../../train/plan-like.js";
import { drawSample } from "../../train/sample.js";
import { trainBy } from "../../train/train.js";
import { importancesOf, pointsFor, type Scale, scaleOf } from "./evidence.js";
import { effectOf, strongestCells } from "./joint.js";
import { fileName, type Label } from "./names.js";

export interface Attribute {
  name: string;
  kind: string;
  type: ColumnRule["type"];
  /** How far, in an average test row, its weighted evidence sets the classes apart, in log odds. */
  importance: number;
  /** Only the most important have one. */
  scale?: Scale;
}

/** A joint table's strongest cells, each with the log odds that it adds for the featured class. */
export interface JointScale {
  name: string;
  axes: JointDescription["axes"];
  rules: ColumnRule[];
  cells: { levels: number[]; points: number }[];
}

/** A mistake, with the way to find its row again. */
export interface PlacedMistake extends Pick<Mistake, "actual" | "reasons"> {
  /** From 1. A cluster's rows have no order. */
  row?: number;
  line?: number;
  /** The most important first. */
  cells: { column: string; value: string | number }[];
}

export interface Analysis {
  /** Files are named without their folders, since a report is handed on. */
  file: string;
  testFile: string;
  /** Rows are numbered among those that a condition kept. */
  filtered: boolean;
  tuned: boolean;
  exploration: Exploration & { target: string };
  evaluation: Evaluated;
  mistakes: PlacedMistake[];
  /** The most important first. */
  attributes: Attribute[];
  /** The strongest first. */
  joint: JointScale[];
  /** The columns that are also read as numbers together. */
  together: readonly string[];
  /** The class that the scales are about: the positive one, or else the largest. */
  featured: string;
  /** Names for columns and codes, which the views show in their place. */
  labels?: readonly Label[];
  notes: Note[];
}

const SCALED_ATTRIBUTES = 10;
const JOINT_CELLS = 6;

/** `source` has the training rows, or the rows on which a saved model was judged. */
export function* analyse(
  source: Source,
  options: Pick<TrainOptions, "target"> & { where?: string; testWhere?: string },
  judged: Judged,
): Job<{ analysis: Analysis; state: ModelState }> {
  const { evaluation, card, plan, trained, testedOn, drawn } = judged;
  const { state, notes } = trained ?? (yield* trainBy(source, plan));
  const target = state.reading.target.name;
  const explored = judged.explored ?? (yield* exploreAs(source, plan));
  const { rows: sample } = yield* drawSample(source, planLike(state, source.preview, plan.options));
  const classifier = new Classifier(state.counts, state.settings, state.tuning);
  const featuredIn = (known: Pick<Exploration, "classes" | "totals">): number => {
    const { positive } = evaluation;
    return featuredOf(known, positive !== null && levelFinder(known.classes)(positive) >= 0 ? positive : undefined);
  };
  const [featured, risked] = [featuredIn(classifier), featuredIn(explored)];
  const rules = state.reading.features;
  const importances = importancesOf(card, rules.length);
  const ranked = range(rules.length).sort((a, b) => importances[b] - importances[a]);
  const ranks = new Map(ranked.map((j, rank) => [plan.reading.features[j].name, rank]));
  const factors = explored.classes.length > 1 ? riskFactors(explored, risked) : [];
  const exploration = {
    ...explored,
    target,
    featured: explored.classes[risked],
    factors: factors.sort((a, b) => (ranks.get(a.column) as number) - (ranks.get(b.column) as number)),
  };
  const attributes = ranked.map((j, rank) => ({
    name: plan.reading.features[j].name,
    kind: state.counts.features[j].spec.kind,
    type: rules[j].type,
    importance: importances[j],
    scale: rank < SCALED_ATTRIBUTES ? scaleOf(classifier, j, featured, sample, exploration) : undefined,
  }));
  const { preview, engine } = testedOn;
  const mistakes = card.mistakes().map(({ actual, reasons, position, cells }) => ({
    actual,
    reasons,
    row: engine?.aggregate ? undefined : position + 1,
    line: preview.complete && !engine ? preview.locate?.(position).line : undefined,
    cells: ranked.flatMap((j) =>
      typeof cells[j] === "object" ? [] : [{ column: rules[j].name, value: cells[j] as string | number }],
    ),
  }));
  const analysis = {
    file: fileName(source.preview.name),
    testFile: fileName(preview.name),
    filtered: !drawn && (options.where ?? options.testWhere) !== undefined,
    tuned: state.tuning !== undefined,
    exploration,
    evaluation,
    mistakes,
    attributes,
    ...jointScales(classifier, rules, featured),
    featured: classifier.classes[featured],
    notes: distinctNotes([...notes, ...evaluation.notes, ...exploration.notes]),
  };
  return { analysis, state };
}

function jointScales(
  { counts, contexts, prior }: Classifier,
  rules: readonly ColumnRule[],
  featured: number,
): Pick<Analysis, "joint" | "together"> {
  const terms = counts.features.flatMap((feature, j) =>
    isJoint(feature) ? [{ feature, described: feature.describe(contexts[j]) }] : [],
  );
  const effect = ({ described }: (typeof terms)[number]) =>
    described.form === "joint" ? sum(described.cells.map(effectOf)) : 0;
  const joint = terms
    .toSorted((a, b) => effect(b) - effect(a))
    .flatMap(({ feature: { name, at }, described }): JointScale[] => {
      if (described.form !== "joint") return [];
      const cells = strongestCells(described, JOINT_CELLS).map(({ levels, contribution }) => ({
        levels,
        points: pointsFor(featured, contribution, prior),
      }));
      return [{ name, axes: described.axes, rules: at.map((j) => rules[j]), cells }];
    });
  return { joint, together: terms.find(({ described }) => described.form === "together")?.feature.inputs ?? [] };
}
