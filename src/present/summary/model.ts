/** A model's frequency and likelihood tables, for people. */

import type { Locale } from "../../i18n/locale.js";
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Classifier } from "../../model/classifier.js";
import type { Description, RankedTerm } from "../../model/feature.js";
import { binName } from "../../model/features/binned.js";
import type { ColumnRule } from "../../model/state.js";
import { formatDate } from "../../table/dates.js";
import { type Cell, type Document, heading, type Passage, paragraph, table } from "../document/document.js";

const SHOWN_ROWS = 30;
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
            likelihoods: description.counts.map((row) =>
              row.map((count, c) => (count + settings.laplace) / description.denominators[c]),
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
  rules: readonly ColumnRule[],
  features: readonly number[],
  locale: Locale,
  all = false,
): Document {
  const { summary, number } = locale;
  const { classes, totals, prior, counts, contexts, tuning, settings } = classifier;
  const tables = features.flatMap((j): Passage[] => {
    const { name, spec } = counts.features[j];
    const described = counts.features[j].describe(contexts[j]);
    const weights = contexts[j].weights.map((byClass) =>
      classes.map((label, c) => `${label} ${number(byClass[c], 3)}`).join("; "),
    );
    const edges = spec.kind === "binned" ? spec.edges : undefined;
    const show = (value: number): string => (rules[j].type === "date" ? formatDate(value) : number(value, 7));
    const body =
      described.form === "table"
        ? writeTable(described, classifier, locale, { edges, show, all })
        : [writeParameters(described, classes, locale)];
    return [
      heading(`${name} (${spec.kind})`),
      ...body,
      ...(tuning ? [paragraph(summary.weights(weights.join(" / ")))] : []),
    ];
  });
  const classRows = classes.map((label, c) => [label, number(totals[c], 12), locale.probability(prior[c])]);
  return [
    paragraph(tuning ? summary.tunedModel : summary.textbookModel(number(settings.laplace))),
    table([summary.class, summary.rows, summary.prior], classRows),
    ...tables,
  ];
}

interface Display {
  edges?: readonly number[];
  show(edge: number): string;
  all: boolean;
}

function writeTable(
  described: Description & { form: "table" },
  { classes, settings }: Classifier,
  locale: Locale,
  { edges, show, all }: Display,
): Passage[] {
  const { levels, counts, totals, denominators } = described;
  const { summary, number } = locale;
  const long = !all && levels.length > SHOWN_ROWS;
  const size = long && edges ? Math.ceil(levels.length / 16) : 1;
  let groups = range(Math.ceil(levels.length / size)).map((i) =>
    range(Math.min(size, levels.length - i * size)).map((k) => i * size + k),
  );
  if (long && !edges) groups = groups.sort(([a], [b]) => sum(counts[b]) - sum(counts[a])).slice(0, SHOWN_ROWS);
  const rows = groups.map((group): Cell[] => {
    const own = classes.map((_, c) => sum(group.map((row) => counts[row][c])));
    const likelihoods = own.map((count, c) => {
      const numerator = count + settings.laplace * group.length;
      return {
        math: [
          { over: number(numerator, 12), under: number(denominators[c], 12) },
          "=",
          locale.fixed(numerator / denominators[c], 4),
        ],
      };
    });
    const name = edges
      ? binName(edges, group[0], group[group.length - 1], show, locale.listSeparator)
      : levels[group[0]];
    return [name, ...own.map((count) => number(count, 12)), ...likelihoods];
  });
  const head = ["", ...classes, ...classes.map((label) => `P(· | ${label})`)];
  const whole = table(head, [...rows, [summary.total, ...totals.map((total) => number(total, 12))]], 1, true);
  return long ? [whole, paragraph(summary.shortened(levels.length), "note")] : [whole];
}

function writeParameters(
  described: Exclude<Description, { form: "table" }>,
  classes: readonly string[],
  locale: Locale,
): Passage {
  const { summary, number } = locale;
  if (described.form === "words") {
    const list = (terms: RankedTerm[]): string => terms.map(({ term }) => term).join(", ");
    const rows = described.top(SHOWN_WORDS).flatMap(({ frequent, telling }, c) => [
      [classes[c], summary.frequentWords, list(frequent)],
      ["", summary.tellingWords, list(telling)],
    ]);
    return table([summary.class, "", summary.vocabulary(number(described.size, 12))], rows, 3);
  }
  const named: [string, number[]][] =
    described.form === "poisson"
      ? [["λ", described.rates]]
      : [
          [summary.mean, described.means],
          described.form === "gaussian"
            ? [summary.deviation, described.deviations]
            : [summary.bandwidth, described.bandwidths],
        ];
  const rows = [[summary.values, described.totals] as const, ...named].map(([name, values]) => [
    name,
    ...values.map((value) => number(value, 7)),
  ]);
  return table(["", ...classes], rows);
}
