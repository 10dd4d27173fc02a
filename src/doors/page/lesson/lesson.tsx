/** Any exercise: set it, see it worked, or practise it. */

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { writeSolution } from "../../../present/steps/write.js";
import { colourOf } from "../../../present/view/charts/axes.js";
import { Bars } from "../../../present/view/charts/bars.js";
import { DocumentView } from "../../../present/view/document.js";
import type { Address } from "../address.js";
import { Steady, Switch } from "../controls.js";
import type { PageLocale } from "../locale.js";
import { CaseEditor } from "./case.js";
import { CountsEditor } from "./counts.js";
import { examplesIn } from "./examples.js";
import { type Exercise, fitsLink, MOST } from "./exercise.js";
import { Handout, questionParts } from "./handout.js";
import { Practice } from "./practice.js";
import { RowsEditor } from "./rows.js";
import { type Worked, work } from "./work.js";

interface Props {
  locale: PageLocale;
  address: Address;
  onChange(changed: Partial<Address>): void;
}

interface PartProps {
  exercise: Exercise;
  locale: PageLocale;
  onChange(changed: Partial<Exercise>): void;
}

const BLANK: Exercise = {
  title: "",
  story: "",
  laplace: 1,
  smoothing: "levels",
  data: { form: "rows", text: "", columns: [] },
};

function Estimator({ exercise: { laplace, smoothing }, locale, onChange }: PartProps): JSX.Element {
  const { lesson } = locale;
  return (
    <section class="card">
      <h2>{lesson.smoothing}</h2>
      <label class="slider">
        <span>
          {lesson.alpha}: <b>{locale.number(laplace)}</b>
        </span>
        <input
          type="range"
          min="0"
          max={MOST.laplace}
          step="0.1"
          value={laplace}
          onInput={({ currentTarget }) => onChange({ laplace: Number(currentTarget.value) })}
        />
      </label>
      <Switch<Exercise["smoothing"]>
        label={lesson.convention}
        value={smoothing}
        options={[
          ["levels", lesson.conventions.levels],
          ["attributes", lesson.conventions.attributes],
        ]}
        onChange={(chosen) => onChange({ smoothing: chosen })}
      />
    </section>
  );
}

function Wording({ exercise: { title, story }, locale: { lesson }, onChange }: PartProps): JSX.Element {
  return (
    <section class="card">
      <h2>{lesson.wording}</h2>
      <label class="field">
        <span>{lesson.title}</span>
        <input
          type="text"
          maxLength={2 * MOST.name}
          value={title}
          onInput={({ currentTarget }) => onChange({ title: currentTarget.value })}
        />
      </label>
      <label class="field">
        <span>{lesson.story}</span>
        <textarea
          rows={3}
          maxLength={MOST.story}
          value={story}
          onInput={({ currentTarget }) => onChange({ story: currentTarget.value })}
        />
      </label>
    </section>
  );
}

/** A problem is laid over the bars, so that nothing below moves while a count is being retyped. */
function Answer({
  worked: { solution, problem },
  classes,
  locale,
}: {
  worked: Worked;
  classes: readonly string[];
  locale: PageLocale;
}): JSX.Element {
  const known = solution && solution.likeliest.length > 0;
  const bars = (solution?.classes ?? classes).map((label, c) => ({
    label,
    value: known ? solution.posterior[c] : 0,
    text: known ? locale.percent(solution.posterior[c]) : "–",
    colour: colourOf(c),
  }));
  return (
    <section class={bars.length > 3 ? "card answer" : "card answer pinned"} aria-live="polite">
      <h2>{locale.lesson.answer}</h2>
      <Bars most={1} bars={bars} />
      {problem && <p class="failure">{problem}</p>}
    </section>
  );
}

export function Lesson({ locale, address, onChange }: Props): JSX.Element {
  const { lesson } = locale;
  const { exercise, practice, damaged } = address;
  const { data } = exercise;
  const [undone, setUndone] = useState<Exercise[]>([]);
  const worked = useMemo(() => work(exercise, locale), [exercise, locale]);
  const { rows, solution, counted } = worked;
  const change = (changed: Partial<Exercise>, loses = false): void => {
    if (loses) setUndone([...undone, exercise]);
    onChange({ exercise: { ...exercise, ...changed } });
  };
  const changeData = (changed: Exercise["data"], loses?: boolean): void => change({ data: changed }, loses);
  const undo = (): void => {
    onChange({ exercise: undone[undone.length - 1] });
    setUndone(undone.slice(0, -1));
  };
  return (
    <div class="lesson">
      <div class="toolbar">
        {!practice && (
          <nav class="buttons examples" aria-label={lesson.startFrom}>
            <span>{lesson.startFrom}</span>
            {[...examplesIn(locale.language)].map(([name, example]) => (
              <button key={name} type="button" class="link" onClick={() => change(example, true)}>
                {lesson.examples[name as keyof typeof lesson.examples].label}
              </button>
            ))}
            <button type="button" class="link" onClick={() => change(BLANK, true)}>
              {lesson.pastedRows}
            </button>
            <button type="button" disabled={undone.length === 0} onClick={undo}>
              {lesson.undo}
            </button>
          </nav>
        )}
        <Switch
          label={lesson.mode}
          value={practice}
          options={[
            [false, lesson.modes.worked],
            [true, lesson.modes.practice],
          ]}
          onChange={(chosen) => onChange({ practice: chosen })}
        />
      </div>
      {damaged && (
        <p class="failure" role="alert">
          {lesson.damagedLink}
        </p>
      )}
      <h1 dir="auto">{exercise.title.trim() || lesson.untitled}</h1>
      <p class="lead story" dir="auto">
        {exercise.story}
      </p>
      {practice && !solution && <p class="failure">{worked.problem}</p>}
      {practice && solution && (
        <div class="halves">
          <section class="card question">
            <h2>{lesson.theExercise}</h2>
            <DocumentView parts={questionParts(rows, solution, locale)} />
          </section>
          <Practice solution={solution} locale={locale} />
        </div>
      )}
      {!practice && (
        <div class="split">
          <div class="inputs">
            {(data.form === "counts" || rows) && (
              <CaseEditor data={data} rows={rows} locale={locale} onChange={changeData} />
            )}
            <Estimator exercise={exercise} locale={locale} onChange={change} />
            {data.form === "counts" ? (
              <CountsEditor data={data} locale={locale} onChange={changeData} />
            ) : (
              <RowsEditor
                data={data}
                rows={rows}
                counted={counted && fitsLink({ ...exercise, data: counted }) ? counted : undefined}
                locale={locale}
                onChange={changeData}
              />
            )}
            <Wording exercise={exercise} locale={locale} onChange={change} />
          </div>
          <Answer worked={worked} classes={data.form === "counts" ? data.classes : ["", ""]} locale={locale} />
          <Steady waiting={!solution}>
            {solution && (
              <section class="card worked">
                <h2>{lesson.steps}</h2>
                <DocumentView parts={writeSolution(solution, locale)} />
              </section>
            )}
          </Steady>
        </div>
      )}
      <Handout address={address} rows={rows} solution={solution} locale={locale} />
    </div>
  );
}
