/** The few plain sentences that open a report: what was predicted, how well against guessing, and what matters most. */
import type { Evaluation } from "../../evaluate/scorecard.js";
import type { Locale } from "../../i18n/locale.js";
import { indexOfLargest } from "../../math/arrays.js";
import type { Analysis } from "./analysis.js";
import { groupNamer } from "./factors.js";

/** An attribute is named if it moves an average row by this many log odds, and by this share of what the first does. */
const MATTERS = { points: 0.05, share: 0.1, most: 3 };

function subject({ exploration, attributes, file }: Analysis, { view, count, percent }: Locale): string[] {
  const { target, rows, classes, totals, featured } = exploration;
  const c = classes.length > 2 ? indexOfLargest(totals) : classes.indexOf(featured);
  const share = percent(totals[c] / rows);
  return [
    view.overview.what(target, attributes.length, count(rows), file),
    classes.length > 2
      ? view.overview.classes(classes.length, classes[c], share)
      : view.overview.prevalence(share, classes[c]),
  ];
}

function performance(evaluation: Evaluation, { view: { overview }, summary, percent, count }: Locale): string[] {
  const { accuracy, noInformationRate, noInformationP, classes, byClass, positive, abstained, rows } = evaluation;
  const said = abstained > 0 ? [summary.abstained(count(abstained), percent(abstained / rows))] : [];
  if (accuracy === null) return said;
  const largest = classes[indexOfLargest(byClass.map(({ prevalence }) => prevalence ?? 0))];
  said.unshift(overview.accuracy(percent(accuracy), largest, percent(noInformationRate as number)));
  if (noInformationP >= 0.05) said.push(overview.noBetter);
  const { sensitivity, detectionPrevalence, positivePredictiveValue, meanRecall } = evaluation;
  if (positive === null) {
    const present = byClass.filter(({ prevalence }) => prevalence).length;
    return [...said, overview.meanRecall(percent(meanRecall as number), percent(1 / present))];
  }
  if (sensitivity === null) return said;
  if (positivePredictiveValue === null) return [...said, overview.neverFlags(positive)];
  const caught = overview.caught(percent(sensitivity), positive, percent(detectionPrevalence as number));
  return [...said, caught, overview.precision(percent(positivePredictiveValue))];
}

function reasons({ attributes, exploration }: Analysis, locale: Locale): string[] {
  const { view, percent } = locale;
  const least = Math.max(MATTERS.points, MATTERS.share * (attributes[0]?.importance ?? 0));
  const names = attributes
    .filter(({ importance }) => importance >= least)
    .map(({ name }) => name)
    .slice(0, MATTERS.most);
  if (names.length === 0) return [view.overview.nothingMatters];
  const { columns, factors, classes, featured } = exploration;
  const said = attributes.length > 1 ? [view.overview.matters(names)] : [];
  const words = columns.find(({ name }) => name === names[0])?.words?.[classes.indexOf(featured)];
  if (words?.length)
    return [
      ...said,
      view.overview.words(
        featured,
        words
          .slice(0, 5)
          .map(({ term }) => term)
          .join(", "),
      ),
    ];

  // The group that is most surely unlike the reference, upwards if any is.
  const groups = factors.find(({ column }) => column === names[0])?.groups ?? [];
  const sureness = groups.map(({ rest, riskRatio }) => {
    const [low, high] = (!rest && riskRatio?.interval) || [1, 1];
    return low > 1 ? low : Math.max(0, 1 - high);
  });
  const [at, reference] = [indexOfLargest(sureness), groups.find((group) => group.reference)];
  if (!reference || sureness[at] === 0) return said;
  const [name, own] = [groupNamer(exploration, names[0], locale), groups[at]];
  return [
    ...said,
    view.overview.contrast(names[0], name(own), percent(own.rate), featured, name(reference), percent(reference.rate)),
  ];
}

/** One paragraph for each question. */
export function overviewOf(analysis: Analysis, locale: Locale): string[] {
  return [subject(analysis, locale), performance(analysis.evaluation, locale), reasons(analysis, locale)]
    .map((sentences) => sentences.join(" "))
    .filter((text) => text !== "");
}
