/** What the state shows, and what must be asked of the worker next for it to show the rest. */
import { confusionFigures } from "../../../evaluate/confusion.js";
import type { Exploration } from "../../../evaluate/explore.js";
import { type Decision, decisionOf } from "../../../model/decide.js";
import { typedNumber } from "../../../present/steps/figure.js";
import type { Analysis, PlacedMistake } from "../../../present/summary/analysis.js";
import type { Scored } from "./predictions.js";
import { keyOf, type ModelOrigin, type Training } from "./protocol.js";
import type { Answer, Desk, Job, Needs, Outcome, Request, Typed, Work } from "./state.js";
import type { CaseField, Classes, Described, Planned, Results, TriedCase } from "./study.js";
import type { Glimpse } from "./tables.js";

/** An outcome has neither a result nor a failure while it is awaited, or is not wanted. */
export interface Screen {
  table: Outcome<Glimpse>;
  /** The choices that apply to the table as it is now read. */
  training?: Training;
  plan: Outcome<Planned>;
  origin?: ModelOrigin;
  /** With the decision applied. */
  analysis: Outcome<Analysis>;
  model: Outcome<Described>;
  classes?: Classes;
  /** The one decision that everything follows. */
  decision: Decision;
  /** It is `stale` for the moment between a keystroke and its answer, and is then always of the same model. */
  tried: Outcome<TriedCase> & { stale?: boolean };
  scored: Outcome<Scored>;
  exploration: Outcome<Exploration>;
  cutColumn?: string;
  values: Outcome<NonNullable<Answer<"values">["result"]>>;
  needs?: Needs;
  next?: Request;
}

/** Choices are by name, and are kept while a reading option hides their columns. */
function trainingOf(
  { data, target, mode, kinds, cuts }: Desk,
  { columns, target: offered }: Glimpse,
): Training | undefined {
  const chosen = target !== undefined && columns.includes(target) ? target : offered;
  const applies = ([column]: [string, unknown]): boolean => column !== chosen && columns.includes(column);
  return data && { data, target: chosen, mode, kinds: kinds.filter(applies), cuts: cuts.filter(applies) };
}

/** A choice of the user's replaces a saved rule, even where it only names the positive class. */
function decisionFor({ decision }: Desk, { classes, positive }: Classes, saved: Decision | undefined): Decision {
  if (decision && classes.length === 2 && classes.includes(decision.positive))
    return decisionOf(saved, { ...decision, balanced: saved && false });
  return saved ? { positive, ...saved } : { positive };
}

function decided({ analysis, sweep }: Results, { threshold }: Decision): Analysis {
  if (!sweep || threshold === undefined) return analysis;
  const { evaluation, mistakes, notes } = analysis;
  const stands = ({ reasons: { classes, posterior, best } }: PlacedMistake): boolean => {
    const positive = classes.indexOf(evaluation.positive as string);
    return posterior[positive] >= threshold === (best === positive);
  };
  const figures = confusionFigures(
    sweep[Math.round(100 - 100 * threshold)],
    evaluation.classes.indexOf(evaluation.positive as string),
  );
  return {
    ...analysis,
    evaluation: { ...evaluation, ...figures, threshold, balanced: undefined },
    mistakes: mistakes.filter(stands),
    notes: notes.filter(({ code }) => code !== "rare-class-missed"),
  };
}

/**
 * A typed number is read as the column's own were. Where those were all whole, `5.200` is thousands if either the rest
 * of the file or the user's language says so.
 */
export function numberIn({ decimal, fileDecimal }: CaseField, [, text, own]: Typed): number {
  const readings = (decimal ? [decimal] : [own, fileDecimal ?? own]).map((mark) => typedNumber(text, mark));
  return readings.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
}

/** What was typed for a field, if the field can show it. */
export function typedIn(field: CaseField, typed: readonly Typed[]): Typed | undefined {
  const fits = (text: string): boolean =>
    field.levels?.includes(text) ?? (field.type !== "date" || /^\d{4}-\d\d-\d\d$/.test(text));
  return typed.find(([name, text]) => name === field.name && text !== "" && fits(text));
}

/** Undefined while a number is not one. */
function cellsOf(fields: readonly CaseField[], typed: readonly Typed[]): [string, string][] | undefined {
  const cells: [string, string][] = [];
  for (const field of fields) {
    const cell = typedIn(field, typed);
    if (!cell || cell[1].trim() === "") continue;
    const value = field.type === "number" ? numberIn(field, cell) : cell[1];
    if (Number.isNaN(value)) return undefined;
    cells.push([field.name, String(value)]);
  }
  return cells;
}

export function screenOf({ desk, view, answers }: Work): Screen {
  const screen: Screen = {
    table: {},
    plan: {},
    analysis: {},
    model: {},
    decision: {},
    tried: {},
    scored: {},
    exploration: {},
    values: {},
  };
  const ask = <J extends Job>(job: J, ...args: Request<J>["args"]): Outcome<NonNullable<Answer<J>["result"]>> => {
    const answer = answers[job] as Answer<J> | undefined;
    if (answer && keyOf(answer.request.args) === keyOf(args)) return answer as Outcome<never>;
    screen.next ??= { job, args };
    return {};
  };

  if (desk.data) screen.table = ask("read", desk.data);
  const training = screen.table.result && trainingOf(desk, screen.table.result);
  // What does not depend on the cut points stays while they are moved.
  const uncut = training && { ...training, cuts: [] };
  if (uncut) screen.plan = ask("plan", uncut);
  screen.training = training;

  const planned = screen.plan.result;
  if (desk.model === "trained" && training && uncut && planned) {
    screen.classes = planned;
    screen.decision = decisionFor(desk, planned, undefined);
    if (view.tab === "cuts") {
      screen.exploration = ask("explore", uncut);
      const { columns = [], classes = [] } = screen.exploration.result ?? {};
      const numeric = columns.filter(({ histogram }) => histogram).map(({ name }) => name);
      screen.cutColumn = numeric.find((name) => name === view.cutColumn) ?? numeric[0];
      if (screen.cutColumn !== undefined) screen.values = ask("values", uncut, screen.cutColumn, classes);
    }
    const { result, failure } = ask("judge", training, screen.decision.positive as string | undefined);
    screen.analysis = { result: result && decided(result, screen.decision), failure };
    screen.origin = training;
  } else if (typeof desk.model === "object") screen.origin = desk.model;

  const { origin } = screen;
  if (origin) screen.model = ask("describe", origin);
  const model = screen.model.result;
  if (!origin || !model) return screen;
  const { fields, target } = model;
  screen.classes ??= model;
  screen.decision = decisionFor(desk, screen.classes, model.decision);
  screen.needs = {
    attributes: fields.map(({ name }) => name),
    target,
    oneText: fields.length === 1 && fields[0].type === "text",
  };
  const cells = cellsOf(fields, desk.typed);
  if (cells) {
    screen.tried = ask("try", origin, screen.decision, cells, view.withSteps);
    const last = answers.try;
    const awaited = !screen.tried.result && !screen.tried.failure;
    if (awaited && last && screen.next?.job === "try" && keyOf(last.request.args[0]) === keyOf(origin))
      screen.tried = { result: last.result, stale: true };
  }
  if (desk.cases) screen.scored = ask("score", origin, screen.decision, desk.cases);
  return screen;
}
