/** The worksheet on which a student types each step, and is told which are wrong. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { factorName } from "../../../present/steps/notation.js";
import { Marker, type Step } from "../../../present/steps/practice.js";
import type { Product, Solution } from "../../../present/steps/solution.js";
import { writeVerdict } from "../../../present/steps/write.js";
import { DocumentView } from "../../../present/view/document.js";
import type { PageLocale } from "../locale.js";
import { recall, remember } from "../session.js";

/** What was typed, and whether it has been checked since, by step and class. It belongs to one question. */
interface Attempt {
  question: string;
  cells: Record<string, { text: string; checked: boolean }>;
}

export function Practice({ solution, locale }: { solution: Solution; locale: PageLocale }): JSX.Element {
  const { practice } = locale.lesson;
  const { classes } = solution;
  const { factors, priors } = solution.product as Product;
  const question = JSON.stringify([priors, factors.map(({ logs }) => logs)]);
  const [attempt, setAttempt] = useState(() => recall<Attempt>("practice"));
  const cells = attempt?.question === question ? attempt.cells : {};
  const change = (changed: Attempt["cells"]): void => {
    setAttempt({ question, cells: changed });
    remember("practice", { question, cells: changed });
  };
  const keyOf = (step: Step, c: number): string => `${step}-${c}`;
  const marker = new Marker(solution, (step, c) => cells[keyOf(step, c)]?.text ?? "", locale.decimal);
  const markOf = (step: Step, c: number) => (cells[keyOf(step, c)]?.checked ? marker.mark(step, c) : undefined);
  const marks = marker.steps.flatMap((step) => classes.map((_, c) => markOf(step, c)));
  const right = marks.filter((mark) => mark === "right").length;
  const check = (event: Event): void => {
    event.preventDefault();
    change(Object.fromEntries(Object.entries(cells).map(([key, { text }]) => [key, { text, checked: true }])));
  };
  const field = (step: Step, title: string, c: number): JSX.Element => {
    const [key, mark] = [keyOf(step, c), markOf(step, c)];
    const wrong = mark !== undefined && mark !== "right" && mark !== "blank";
    return (
      <div key={c} class="field">
        <bdi aria-hidden="true">{classes[c]}</bdi>
        <input
          type="text"
          autocomplete="off"
          maxLength={100}
          aria-label={`${title}, ${classes[c]}`}
          aria-describedby={`mark-${key}`}
          aria-invalid={wrong}
          value={cells[key]?.text ?? ""}
          onInput={({ currentTarget }) => change({ ...cells, [key]: { text: currentTarget.value, checked: false } })}
        />
        <small id={`mark-${key}`} class={wrong ? "wrong" : "right"}>
          {mark && mark !== "blank" && `${wrong ? "✗" : "✓"} ${practice.marks[mark]}`}
        </small>
      </div>
    );
  };
  return (
    <form class="card practice" onSubmit={check}>
      <h2>{practice.title}</h2>
      <p class="lead">{practice.intro}</p>
      {marker.steps.map((step) => {
        const title =
          typeof step === "number" ? practice.likelihood(factorName(factors[step], locale)) : practice[step];
        return (
          <fieldset key={step}>
            <legend>{title}</legend>
            <div class="fields">{classes.map((_, c) => field(step, title, c))}</div>
          </fieldset>
        );
      })}
      <div class="buttons">
        <button type="submit" class="primary">
          {practice.check}
        </button>
        <button type="button" onClick={() => change({})}>
          {practice.clear}
        </button>
      </div>
      <div role="status">
        {marks.some(Boolean) && <p>{practice.score(right, marks.length)}</p>}
        {right === marks.length && <DocumentView parts={writeVerdict(solution, locale)} />}
      </div>
    </form>
  );
}
