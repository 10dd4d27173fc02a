/** From a student's own file to a model, its views and its downloads. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { optionsIn } from "../../i18n/locale.js";
import type { Note } from "../../i18n/problem.js";
import { protocolName } from "../../present/summary/evaluation.js";
import { reportHtml } from "../../present/view/html.js";
import { call } from "./client.js";
import { Failure } from "./controls.js";
import type { PageLocale } from "./locale.js";
import { Opener } from "./opener.js";
import { type CaseField, type Choices, type ColumnKind, MOST_MEGABYTES, type ReadingChoices } from "./protocol.js";
import { ResultsView } from "./results.js";
import { type Opened, Setup } from "./setup.js";
import type { Results } from "./study.js";
import { TryCase } from "./trial.js";

interface Work {
  file?: File;
  reading: ReadingChoices;
  table?: Opened;
  choices?: Choices;
  kinds: [string, ColumnKind][];
  results?: Results;
  loaded?: { name: string; fields: CaseField[] };
  threshold?: number;
  busy?: { stage: "reading" | "training"; share: number };
  failure?: Note;
}

function save(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Workbench({ locale }: { locale: PageLocale }): JSX.Element {
  const { page } = locale;
  const [work, setWork] = useState<Work>({ reading: {}, kinds: [] });
  const { file, reading, table, choices, kinds, results, loaded, threshold, busy, failure } = work;
  const change = (changed: Partial<Work>): void => setWork((current) => ({ ...current, ...changed }));
  const attempt = (job: () => Promise<unknown>): void => {
    change({ failure: undefined });
    job().then(
      () => change({ busy: undefined }),
      (note: Note) => change({ busy: undefined, failure: note }),
    );
  };
  const during = (stage: "reading" | "training"): ((share: number) => void) => {
    change({ busy: { stage, share: 0 } });
    return (share) => change({ busy: { stage, share } });
  };
  const checkSize = ({ size }: File): void => {
    if (size > MOST_MEGABYTES * 1e6) throw { code: "too-large", details: {}, message: "" } satisfies Note;
  };

  const choose = async (chosen: Choices): Promise<void> => {
    change({ choices: chosen });
    change({ kinds: await call("kinds", [chosen]) });
  };
  const open = (chosen: File, how: ReadingChoices): void =>
    attempt(async () => {
      change({ file: chosen, reading: how, table: undefined, results: undefined, kinds: [], threshold: undefined });
      checkSize(chosen);
      const { target, ...shape } = await call("open", [chosen, how], during("reading"));
      change({ table: { name: chosen.name, ...shape } });
      await choose({ target, mode: choices?.mode ?? "tuned", kinds: [], cuts: [] });
    });
  const train = (chosen: Choices): void =>
    attempt(async () => {
      const progress = during("training");
      await choose(chosen);
      const trained = await call("train", [chosen], progress);
      change({ results: trained, loaded: undefined, threshold: trained.sweep && threshold });
    });
  const loadModel = (chosen: File): void =>
    attempt(async () => {
      checkSize(chosen);
      change({
        loaded: { name: chosen.name, fields: await call("loadModel", [chosen]) },
        results: undefined,
        threshold: undefined,
      });
    });
  const cut = (column: string, edges: number[] | undefined): void => {
    const others = (choices as Choices).cuts.filter(([name]) => name !== column);
    train({ ...(choices as Choices), cuts: edges ? [...others, [column, edges]] : others });
  };

  const download = (label: string, name: string, content: () => Promise<Blob>): JSX.Element => (
    <button type="button" onClick={() => attempt(async () => save(name, await content()))}>
      {label}
    </button>
  );
  const report = async ({ analysis }: Results): Promise<Blob> =>
    new Blob([reportHtml(analysis, protocolName({}, locale), undefined, locale)], { type: "text/html" });
  return (
    <>
      <h1>{page.dataTitle}</h1>
      <p class="lead">{page.dataIntro}</p>
      <Opener
        locale={locale}
        reading={reading}
        troubled={
          failure !== undefined &&
          optionsIn(failure, locale).some((option) => option in page.reading || option === "naByColumn")
        }
        onReading={(how) => (file ? open(file, how) : change({ reading: how }))}
        onFile={(chosen) => open(chosen, reading)}
        onModel={loadModel}
      />
      {table && choices && (
        <Setup
          locale={locale}
          table={table}
          choices={choices}
          kinds={kinds}
          busy={busy !== undefined}
          onChoices={(chosen) => attempt(() => choose(chosen))}
          onTrain={() => train(choices)}
        />
      )}
      <Failure note={failure} locale={locale} />
      {busy && (
        <label class="busy">
          {page.stages[busy.stage]} <progress value={busy.share} />
        </label>
      )}
      {results && (
        <ResultsView
          locale={locale}
          results={results}
          cuts={choices?.cuts ?? []}
          threshold={threshold ?? 0.5}
          onThreshold={(value) => change({ threshold: value })}
          onCuts={cut}
        />
      )}
      {loaded && (
        <section class="card">
          <h2>{page.tryCase}</h2>
          <p class="lead">{page.modelLoaded(loaded.name)}</p>
          <TryCase locale={locale} fields={loaded.fields} />
        </section>
      )}
      {(results || (loaded && table)) && (
        <section class="card">
          <h2>{page.downloads}</h2>
          <div class="buttons">
            {results && download(page.files.model, "model.json", () => call("model", []))}
            {download(page.files.predictions, "predictions.csv", () => call("predictions", [threshold]))}
            {results && download(page.files.report, "report.html", () => report(results))}
          </div>
        </section>
      )}
    </>
  );
}
