/** A model's frequency and likelihood tables, for people. */

import type { Locale } from "../../i18n/locale.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Classifier } from "../../model/classifier.js";
import { isJoint } from "../../model/counts.js";
import type {
  DensityDescription,
  JointDescription,
  RankedTerm,
  TableDescription,
  TogetherDescription,
  WordsDescription,
} from "../../model/description.js";
import type { ColumnRule, ModelState } from "../../model/state.js";
import { binName } from "../../model/tables/axes.js";
import { type Cell, type Document, heading, type Passage, paragraph, table } from "../document/document.js";
import { decisionText } from "./decision.js";
import { cellName, edgeWriter, jointName, strongestCells } from "./joint.js";
import { kindName, Names } from "./names.js";

const SHOWN_ROWS = 30;
const SHOWN_CELLS = 12;
const SHOWN_WORDS = 15;

/** As data: each feature's counts, with likelihoods and weights. Inner arrays run over the classes. */
export function modelTables(classifier: Classifier, features: readonly number[]): object {
  const { classes, totals, prior, bias, settings, counts, contexts, tuning } = classifier;
  const described = features.map((j) => {
    const { name, spec } = counts.features[j];
    const description = counts.features[j].describe(contexts[j]);
    const extra =
      description.form === "table"
        ? {
            likelihoods: description.numerators.map((row) =>
              row.map((numerator, c) => numerator / description.denominators[c]),
            ),
          }
        : description.form === "words" && { top: description.top(SHOWN_WORDS) };
    return { name, ...spec, ...description, ...extra, weights: tuning && contexts[j].weights };
  });
  return { tuned: tuning !== undefined, settings, classes, totals, prior, bias: tuning && bias, features: described };
}

/** With `all`, long tables are not cut. */
export function writeModel(
  classifier: Classifier,
  { reading: { features: rules }, decision }: ModelState,
  features: readonly number[],
  locale: Locale,
  all = false,
): Document {
  const { summary, number } = locale;
  const { totals, prior, counts, contexts, tuning, settings } = classifier;
  const names = new Names(locale);
  const classes = classifier.classes.map((label) => names.level("", label));
  const tables = features.flatMap((j): Passage[] => {
    const feature = counts.features[j];
    const described = feature.describe(contexts[j]);
    const weights = contexts[j].weights.map((byClass) =>
      classes.map((label, c) => `${label} ${number(byClass[c], 3)}`).join("; "),
    );
    const display = { classes, rules: feature.at.map((at) => rules[at]), all };
    const writers = { table: writeTable, joint: writeJoint, together: writeTogether, words: writeWords };
    const body = (writers[described.form as keyof typeof writers] ?? writeParameters)(
      described as never,
      display,
      locale,
    );
    return [
      heading(
        isJoint(feature) ? jointName(feature, locale) : `${feature.name} (${kindName(feature.spec.kind, locale)})`,
      ),
      ...body,
      ...(tuning ? [paragraph(summary.weights(weights.join(" / ")))] : []),
    ];
  });
  const classRows = classes.map((label, c) => [label, number(totals[c], 12), locale.probability(prior[c])]);
  return [
    paragraph(tuning ? summary.tunedModel : summary.textbookModel(number(settings.laplace))),
    ...(decision ? [paragraph(decisionText(decision, locale))] : []),
    table([summary.class, summary.rows, summary.prior], classRows),
    ...tables,
  ];
}

interface Display {
  classes: readonly string[];
  /** Of the feature's own inputs. */
  rules: readonly ColumnRule[];
  all: boolean;
}

function writeTable(described: TableDescription, { classes, rules, all }: Display, locale: Locale): Passage[] {
  const { levels, edges, counts, totals, numerators, denominators } = described;
  const { summary, number } = locale;
  const names = new Names(locale);
  const long = !all && levels.length > SHOWN_ROWS;
  const size = long && edges ? Math.ceil(levels.length / 16) : 1;
  let groups = range(Math.ceil(levels.length / size)).map((i) =>
    range(Math.min(size, levels.length - i * size)).map((k) => i * size + k),
  );
  if (long && !edges) groups = groups.sort(([a], [b]) => sum(counts[b]) - sum(counts[a])).slice(0, SHOWN_ROWS);
  const rows = groups.map((group): Cell[] => {
    const own = classes.map((_, c) => sum(group.map((row) => counts[row][c])));
    const likelihoods = classes.map((_, c) => {
      const numerator = sum(group.map((row) => numerators[row][c]));
      return {
        math: [
          { over: number(numerator, 12), under: number(denominators[c], 12) },
          "=",
          locale.fixed(numerator / denominators[c], 4),
        ],
      };
    });
    const name = edges
      ? binName(edges, group[0], group[group.length - 1], edgeWriter(rules[0], locale), locale.listSeparator)
      : names.level("", levels[group[0]]);
    return [name, ...own.map((count) => number(count, 12)), ...likelihoods];
  });
  const head = ["", ...classes, ...classes.map((label) => `P(· | ${label})`)];
  const whole = table(head, [...rows, [summary.total, ...totals.map((total) => number(total, 12))]], 1, true);
  return long ? [whole, paragraph(summary.shortened(levels.length), "note")] : [whole];
}

function writeJoint(described: JointDescription, { classes, rules, all }: Display, locale: Locale): Passage[] {
  const { summary, number, fixed } = locale;
  const rows = (all ? described.cells : strongestCells(described, SHOWN_CELLS)).map(
    ({ levels, counts, contribution }) => [
      cellName(described.axes, levels, rules, locale),
      ...counts.map((count) => number(count, 12)),
      ...contribution.map((points) => fixed(points, 3)),
    ],
  );
  const rest =
    rows.length < described.cells.length ? [paragraph(summary.shortened(described.cells.length), "note")] : [];
  return [
    paragraph(summary.jointIntro),
    table(["", ...classes, ...classes.map((label) => `→ ${label}`)], rows),
    ...rest,
  ];
}

function writeTogether(
  { columns, means }: TogetherDescription,
  { classes, rules }: Display,
  locale: Locale,
): Passage[] {
  const rows = means.map((own, k) => [
    columns[k],
    ...own.map((mean) => (mean === null ? "–" : edgeWriter(rules[k], locale)(mean))),
  ]);
  return [paragraph(locale.summary.togetherIntro), table(["", ...classes], rows)];
}

function writeWords({ top, size }: WordsDescription, { classes }: Display, { summary, number }: Locale): Passage[] {
  const list = (terms: RankedTerm[]): string => terms.map(({ term }) => term).join(", ");
  const rows = top(SHOWN_WORDS).flatMap(({ frequent, telling }, c) => [
    [classes[c], summary.frequentWords, list(frequent)],
    ["", summary.tellingWords, list(telling)],
  ]);
  return [table([summary.class, "", summary.vocabulary(number(size, 12))], rows, 3)];
}

function writeParameters(
  { form: _, ...named }: DensityDescription,
  { classes, rules }: Display,
  locale: Locale,
): Passage[] {
  const { summary, number } = locale;
  const names: Record<string, string> = {
    totals: summary.values,
    means: summary.mean,
    deviations: summary.deviation,
    bandwidths: summary.bandwidth,
    rates: "λ",
  };
  const parameters = "parameters" in named ? { totals: named.totals, ...named.parameters } : named;
  const rows = Object.entries(parameters).map(([key, values]) => [
    names[key] ?? key,
    ...values.map((value) =>
      key === "means" && Number.isFinite(value) ? edgeWriter(rules[0], locale)(value) : number(value, 7),
    ),
  ]);
  return [table(["", ...classes], rows)];
}
