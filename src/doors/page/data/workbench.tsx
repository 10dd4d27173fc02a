/** From a student's own file to a model, its views, its predictions and its downloads. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { protocolName } from "../../../present/summary/evaluation.js";
import { reportHtml } from "../../../present/view/html.js";
import { Download, FileButton, Steady } from "../controls.js";
import { noteOf } from "../failure.js";
import type { PageLocale } from "../locale.js";
import { call, interrupt } from "./client.js";
import { DecisionPicker } from "./decision.js";
import { recallWork, rememberWork } from "./memory.js";
import { type BenchProps, Notes } from "./notes.js";
import { Opener, uploadOf } from "./opener.js";
import { keyOf } from "./protocol.js";
import { Reading } from "./reading.js";
import { ResultsView } from "./results.js";
import { Scoring } from "./scoring.js";
import { type Screen, screenOf } from "./screen.js";
import { FirstRows, Setup } from "./setup.js";
import { type Action, type Answer, type Desk, type Request, reduce, type Work } from "./state.js";
import { TryCase } from "./trial.js";

/** Sends the screen's requests one at a time, so that those overtaken by a later choice are never sent. Gives the progress. */
function useWorker({ desk }: Work, { next }: Screen, act: (action: Action) => void): number {
  const running = useRef<{ request: Request; file: string | undefined }>(undefined);
  const [share, setShare] = useState(0);
  useLayoutEffect(() => {
    const file = desk.data?.file.id;
    // Work on a table that has been put aside is not waited for.
    if (running.current && running.current.file !== file && keyOf(running.current.request) !== keyOf(next)) {
      running.current = undefined;
      interrupt();
    }
    if (running.current || !next) return;
    const started = { request: next, file };
    const finish = (outcome: object): void => {
      if (running.current !== started) return;
      running.current = undefined;
      setShare(0);
      act({ type: "answer", answer: { request: next, ...outcome } as Answer });
    };
    running.current = started;
    call(next.job, next.args, setShare).then(
      (result) => finish({ result }),
      (thrown) => finish({ failure: noteOf(thrown) }),
    );
  });
  return share;
}

const nameOf = ({ model, data }: Desk): string => (typeof model === "object" ? model : data?.file)?.name ?? "";

/** Where the last file went, and the ways to take that back. */
function Detour({ locale: { page }, work: { desk, earlier }, screen, act }: BenchProps): JSX.Element {
  const button = (label: string, onClick: () => void): JSX.Element => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  const rerouted = desk.cases?.rerouted && desk.cases.file.name;
  return (
    <div role="status">
      {rerouted && (
        <div class="note">
          <p>{page.rerouted(rerouted, nameOf(desk))}</p>
          <div class="buttons">
            {button(page.seePredictions, () => document.querySelector<HTMLElement>(".scoring h2")?.focus())}
            {button(page.trainInstead, () => act({ type: "train-instead" }))}
          </div>
        </div>
      )}
      {earlier && (
        <div class="buttons">
          {button(page.goBack(nameOf(earlier.desk)), () => act({ type: "go-back", needs: screen.needs }))}
          {earlier.needs &&
            desk.data &&
            !desk.model &&
            button(page.scoreInstead(nameOf(earlier.desk)), () => act({ type: "score-instead" }))}
        </div>
      )}
    </div>
  );
}

function Downloads({
  locale,
  screen: {
    origin,
    decision,
    model,
    analysis: { result: analysis },
  },
}: BenchProps): JSX.Element {
  const { files, downloads } = locale.page;
  return (
    <section class="card">
      <h2>{downloads}</h2>
      <div class="buttons">
        {origin && model.result && (
          <Download
            label={files.model}
            name="model.json"
            locale={locale}
            content={() => call("model", [origin, decision])}
          />
        )}
        {analysis && (
          <Download
            label={files.report}
            name="report.html"
            locale={locale}
            content={() =>
              new Blob([reportHtml(analysis, protocolName({}, locale), undefined, locale)], { type: "text/html" })
            }
          />
        )}
      </div>
    </section>
  );
}

export function Workbench({ locale }: { locale: PageLocale }): JSX.Element {
  const { page } = locale;
  const [work, act] = useReducer(reduce, undefined, recallWork);
  const screen = useMemo(() => screenOf(work), [work]);
  const share = useWorker(work, screen, act);
  useLayoutEffect(() => void rememberWork(work), [work.desk, work.view]);
  const { data, model: chosen } = work.desk;
  const { table, training, origin, model, needs, next } = screen;
  const props = { locale, work, screen, act };
  const opened = typeof chosen === "object" ? chosen : undefined;
  const stage = next && page.stages[next.job as keyof typeof page.stages];
  return (
    <div class="bench" aria-busy={next !== undefined}>
      <h1>{page.dataTitle}</h1>
      <p class="lead">{page.dataIntro}</p>
      <section class="card table">
        <Opener words={page.openTable} onFile={(file) => act({ type: "open-table", file, needs })} />
        <p class="quiet">
          {page.or}{" "}
          <FileButton
            label={page.loadModel}
            accept=".json"
            onFile={(file) => act({ type: "open-model", file: uploadOf(file), needs })}
          />
        </p>
        {opened && <Notes {...props} slot="cases" failure={model.failure} />}
        <Detour {...props} />
        {data && (
          <Reading
            locale={locale}
            table={data}
            onReading={(reading) => act({ type: "reading", slot: "data", reading })}
          />
        )}
        <Steady waiting={next?.job === "read"}>
          {data && table.result && <FirstRows name={data.file.name} glimpse={table.result} locale={locale} />}
          <Notes {...props} slot="data" failure={table.failure} notes={table.result?.notes} />
        </Steady>
      </section>
      {training && table.result && <Setup {...props} training={training} columns={table.result.columns} />}
      {opened && model.result && <p class="result">{page.modelLoaded(opened.name, model.result.target)}</p>}
      <DecisionPicker {...props} />
      {origin && !opened && <ResultsView {...props} />}
      {opened && model.result && (
        <section class="card">
          <h2>{page.tryCase}</h2>
          <TryCase {...props} fields={model.result.fields} />
        </section>
      )}
      {origin && !model.failure && (
        <>
          <Scoring {...props} origin={origin} model={model.result} />
          <Downloads {...props} />
        </>
      )}
      {stage && (
        <label class="busy">
          {stage} <progress value={share} />
        </label>
      )}
    </div>
  );
}
