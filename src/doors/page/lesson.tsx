/** The spam example of the textbook, with every number open to change. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IngenuoError } from "../../i18n/problem.js";
import type { Settings } from "../../model/context.js";
import { type Solution, solve } from "../../present/steps/solution.js";
import { writeSolution } from "../../present/steps/write.js";
import { Posterior } from "../../present/view/charts/bars.js";
import { DocumentView } from "../../present/view/document.js";
import { fromCounts } from "../library/create.js";
import { Switch } from "./controls.js";
import type { PageLocale } from "./locale.js";

interface Exercise {
  /** As typed. Each pair is not spam, then spam: first the totals, then the e-mails that have each word. */
  counts: string[][];
  answers: (boolean | undefined)[];
  laplace: number;
  smoothing: Settings["smoothing"];
}

const EXAMPLE: Exercise = {
  counts: [
    ["80", "20"],
    ["1", "4"],
    ["14", "10"],
    ["8", "0"],
    ["23", "12"],
  ],
  answers: [true, false, false, true],
  laplace: 0,
  smoothing: "levels",
};

function isValid({ counts }: Exercise, row: number, c: number): boolean {
  const [count, total] = [Number(counts[row][c]), Number(counts[0][c])];
  return counts[row][c].trim() !== "" && count <= 1e12 && (row === 0 ? count > 0 : count >= 0 && count <= total);
}

/** The solution, or why there is none. */
function work(exercise: Exercise, locale: PageLocale): Solution | string {
  const { spam, ham, yes, no, words: names } = locale.page.example;
  if (!exercise.counts.every((pair, row) => pair.every((_, c) => isValid(exercise, row, c))))
    return locale.page.badCounts;
  const [totals, ...present] = exercise.counts.map((pair) => pair.map(Number));
  const table = present.map(([inHam, inSpam], j) => [
    names[j],
    { [yes]: { [spam]: inSpam, [ham]: inHam }, [no]: { [spam]: totals[1] - inSpam, [ham]: totals[0] - inHam } },
  ]);
  const model = fromCounts(Object.fromEntries(table), { laplace: exercise.laplace, smoothing: exercise.smoothing });
  const row = Object.fromEntries(
    exercise.answers.map((answer, j) => [names[j], answer === undefined ? null : answer ? yes : no]),
  );
  try {
    return solve(model.compiled.classifier, model.blockOf(row));
  } catch (failure) {
    if (failure instanceof IngenuoError) return locale.page.impossible;
    throw failure;
  }
}

export function Lesson({ locale }: { locale: PageLocale }): JSX.Element {
  const { page } = locale;
  const [exercise, setExercise] = useState(EXAMPLE);
  const change = (changed: Partial<Exercise>): void => setExercise({ ...exercise, ...changed });
  const { counts, answers, laplace, smoothing } = exercise;
  const solution = work(exercise, locale);
  const classes = [page.example.ham, page.example.spam];
  const countRow = (name: string, row: number): JSX.Element => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {classes.map((label, c) => (
        <td key={label} class="figure">
          <input
            type="number"
            min="0"
            aria-label={page.countOf(name, label)}
            aria-invalid={!isValid(exercise, row, c)}
            value={counts[row][c]}
            onInput={({ currentTarget }) =>
              change({ counts: counts.with(row, counts[row].with(c, currentTarget.value)) })
            }
          />
        </td>
      ))}
    </tr>
  );
  return (
    <>
      <h1>{page.lessonTitle}</h1>
      <p class="lead">{page.lessonIntro}</p>
      <div class="split">
        <div class="inputs">
          <section class="card">
            <h2>{page.theEmail}</h2>
            <p class="lead">{page.hasWord}</p>
            {page.example.words.map((word, j) => (
              <Switch
                key={j}
                label={word}
                value={answers[j]}
                options={[
                  [true, page.example.yes],
                  [false, page.example.no],
                  [undefined, page.unknown],
                ]}
                onChange={(answer) => change({ answers: answers.with(j, answer) })}
              />
            ))}
          </section>
          <section class="card">
            <h2>{page.smoothing}</h2>
            <label class="slider">
              <span>
                {page.alpha}: <b>{locale.number(laplace)}</b>
              </span>
              <input
                type="range"
                min="0"
                max="5"
                step="0.1"
                value={laplace}
                onInput={({ currentTarget }) => change({ laplace: Number(currentTarget.value) })}
              />
            </label>
            <Switch<Settings["smoothing"]>
              label={page.convention}
              value={smoothing}
              options={[
                ["levels", page.conventions.levels],
                ["attributes", page.conventions.attributes],
              ]}
              onChange={(chosen) => change({ smoothing: chosen })}
            />
          </section>
          <section class="card">
            <h2>{page.theCounts}</h2>
            <p class="lead">{page.countsIntro}</p>
            <table class="footed counts">
              <thead>
                <tr>
                  <th scope="col">{page.word}</th>
                  {classes.map((label) => (
                    <th key={label} scope="col" class="figure">
                      {label}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {page.example.words.map((word, j) => countRow(word, j + 1))}
                {countRow(page.emails, 0)}
              </tbody>
            </table>
            <button type="button" onClick={() => setExercise(EXAMPLE)}>
              {page.reset}
            </button>
          </section>
        </div>
        <section class="card answer" aria-live="polite">
          <h2>{page.answer}</h2>
          {typeof solution === "string" ? (
            <p class="failure">{solution}</p>
          ) : (
            <Posterior classes={solution.classes} posterior={solution.posterior} locale={locale} />
          )}
        </section>
        {typeof solution !== "string" && (
          <section class="card worked">
            <h2>{page.steps}</h2>
            <DocumentView parts={writeSolution(solution, locale)} />
          </section>
        )}
      </div>
    </>
  );
}
