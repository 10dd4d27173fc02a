/** Results with their columns and values renamed for a reader. Notes keep the data's names, which their options need. */
import type { Evaluated } from "../../evaluate/evaluate.js";
import type { Exploration } from "../../evaluate/explore.js";
import type { GroupName } from "../../evaluate/risk.js";
import type { Locale } from "../../i18n/locale.js";
import type { Note } from "../../i18n/problem.js";
import type { Analysis, Attribute, PlacedMistake } from "./analysis.js";
import { fileName, Names, numberName } from "./names.js";

export function labelledEvaluation(evaluation: Evaluated, target: string, names: Names): Evaluated {
  const { classes, positive } = evaluation;
  return {
    ...evaluation,
    classes: classes.map((label) => names.level(target, label)),
    positive: positive && names.level(target, positive),
  };
}

export function labelledExploration<E extends Exploration>(exploration: E, names: Names): E {
  const { target, classes, featured, columns, factors, dependent } = exploration;
  const groupIn =
    (column: string) =>
    <G extends GroupName>(group: G): G => {
      const { level, interval: { from, to } = {} } = group;
      const code = from !== undefined && from === to ? names.label(column, from) : undefined;
      return { ...group, level: level === undefined ? code : names.level(column, level) };
    };
  return {
    ...exploration,
    target: target && names.column(target),
    classes: classes.map((label) => names.level(target ?? "", label)),
    featured: names.level(target ?? "", featured),
    columns: columns.map((column) => ({
      ...column,
      name: names.column(column.name),
      levels: column.levels?.map(groupIn(column.name)),
      groups: column.groups?.map(groupIn(column.name)),
    })),
    factors: factors.map(({ column, groups }) => ({
      column: names.column(column),
      groups: groups.map(groupIn(column)),
    })),
    dependent: dependent.map((pair) => ({ ...pair, columns: pair.columns.map((name) => names.column(name)) })),
  };
}

function withoutFolders(note: Note): Note {
  const { file } = note.details as { file?: string };
  return file === undefined ? note : { ...note, details: { ...note.details, file: fileName(file) } };
}

/** Every value becomes text, except those along a curve. */
export function labelled(analysis: Analysis, locale: Locale): Analysis {
  const names = new Names(locale, analysis.labels);
  const { exploration, evaluation, attributes, joint, together, featured, mistakes, notes } = analysis;
  const { target } = exploration;
  const types = new Map(attributes.map(({ name, type }) => [name, type]));
  const written = (column: string, value: string | number): string => {
    const type = types.get(column);
    if (type === "level") return names.level(column, String(value));
    if ((type !== "number" && type !== "date") || Number.isNaN(Number(value))) return String(value);
    return names.label(column, value) ?? numberName(Number(value), type === "date", locale);
  };
  const cell = ({ column, value }: PlacedMistake["cells"][number]) => ({
    column: names.column(column),
    value: written(column, value),
  });
  const attribute = ({ name, scale, ...rest }: Attribute): Attribute => ({
    ...rest,
    name: names.column(name),
    scale:
      scale?.form === "values"
        ? { ...scale, marks: scale.marks.map((mark) => ({ ...mark, value: written(name, mark.value) })) }
        : scale,
  });
  const mistake = ({ actual, reasons, cells, ...place }: PlacedMistake): PlacedMistake => ({
    ...place,
    actual: names.level(target, actual),
    cells: cells.map(cell),
    reasons: {
      ...reasons,
      classes: reasons.classes.map((label) => names.level(target, label)),
      terms: reasons.terms.map((term) => ({
        ...term,
        feature: names.column(term.feature),
        value: written(term.feature, term.value),
        inputs: term.inputs?.map(cell),
      })),
    },
  });
  return {
    ...analysis,
    exploration: labelledExploration(exploration, names),
    evaluation: labelledEvaluation(evaluation, target, names),
    attributes: attributes.map(attribute),
    joint: joint.map(({ axes, ...rest }) => ({
      ...rest,
      name: axes.map(({ column }) => names.column(column)).join(" × "),
      axes: axes.map(({ column, levels, edges }) => ({
        column: names.column(column),
        levels: levels.map((level) => names.level(column, level)),
        edges,
      })),
    })),
    together: together.map((name) => names.column(name)),
    featured: names.level(target, featured),
    mistakes: mistakes.map(mistake),
    notes: notes.map(withoutFolders),
  };
}
