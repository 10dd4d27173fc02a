/** Trying a new case, and seeing its evidence. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Note } from "../../i18n/problem.js";
import type { Reasons } from "../../model/explain.js";
import { writeSolution } from "../../present/steps/write.js";
import { writeIgnored } from "../../present/steps/write-sum.js";
import { EvidenceBars, endsOf, Posterior, runnerUp } from "../../present/view/charts/bars.js";
import { DocumentView } from "../../present/view/document.js";
import { call } from "./client.js";
import { Failure, Select } from "./controls.js";
import type { PageLocale } from "./locale.js";
import type { CaseField } from "./protocol.js";
import type { Stretch, TriedCase } from "./study.js";

const LISTED_FIELDS = 60;

/** A text with each word tinted by the class that it favours. Those against the prediction are also underlined in dots. */
function Highlighted({
  feature,
  stretches,
  reasons,
}: {
  feature: string;
  stretches: Stretch[];
  reasons: Reasons;
}): JSX.Element {
  const rival = runnerUp(reasons);
  const ends = endsOf(reasons.classes, rival, reasons.best);
  const own = reasons.terms.filter((term) => term.feature === feature);
  const leads = new Map(
    own.map(({ value, contribution }) => [value, contribution[reasons.best] - contribution[rival]]),
  );
  const most = Math.max(1e-9, ...[...leads.values()].map(Math.abs).filter(Number.isFinite));
  return (
    <p class="highlighted" dir="auto">
      {stretches.map(([text, term], i) => {
        const lead = term === undefined ? undefined : leads.get(term);
        if (!lead) return text;
        const tint = `color-mix(in srgb, ${ends[lead > 0 ? 1 : 0].colour} ${Math.round(8 + 37 * Math.min(1, Math.abs(lead) / most))}%, transparent)`;
        return (
          <mark key={i} class={lead > 0 ? "for" : "against"} style={{ background: tint }}>
            {text}
          </mark>
        );
      })}
    </p>
  );
}

export function TryCase({ locale, fields }: { locale: PageLocale; fields: CaseField[] }): JSX.Element {
  const { page } = locale;
  const [cells, setCells] = useState(new Map<string, string>());
  const [withSteps, setWithSteps] = useState(false);
  const [{ trial, failure }, setOutcome] = useState<{ trial?: TriedCase; failure?: Note }>({});
  useEffect(() => {
    const known = [...cells].filter(([name]) => fields.some((field) => field.name === name));
    call("try", [known, withSteps]).then(
      (found) => setOutcome({ trial: found }),
      (note) => setOutcome({ failure: note }),
    );
  }, [cells, withSteps, fields]);

  const control = ({ name, type, levels }: CaseField): JSX.Element => {
    const value = cells.get(name) ?? "";
    const set = (cell: string): void => setCells(new Map(cells).set(name, cell));
    if (levels)
      return (
        <Select
          key={name}
          label={<bdi>{name}</bdi>}
          value={value}
          options={[["", page.unknown], ...levels.map((level) => [level, level] as const)]}
          onChange={set}
        />
      );
    const typed = ({ currentTarget }: { currentTarget: { value: string } }): void => set(currentTarget.value);
    const input =
      type === "date" ? (
        <input type="date" value={value} onInput={typed} />
      ) : (
        <input type="text" inputMode={type === "number" ? "decimal" : "text"} value={value} onInput={typed} />
      );
    return (
      // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below
      <label key={name} class={type === "text" ? "field wide" : "field"}>
        <bdi>{name}</bdi>
        {type === "text" ? <textarea rows={3} value={value} onInput={typed} /> : input}
      </label>
    );
  };
  const reasons = trial?.reasons;
  return (
    <>
      <p>
        {page.tryIntro} {fields.length > LISTED_FIELDS && page.moreFields(fields.length - LISTED_FIELDS)}
      </p>
      <div class="fields">{fields.slice(0, LISTED_FIELDS).map(control)}</div>
      <Failure note={failure} locale={locale} />
      {reasons && (
        <div class="outcome">
          <p class="result" aria-live="polite">
            {locale.steps.result(reasons.classes[reasons.best], locale.percent(reasons.posterior[reasons.best]))}
          </p>
          <Posterior classes={reasons.classes} posterior={reasons.posterior} locale={locale} />
          <h3>{page.evidence}</h3>
          {trial.texts.map(([feature, stretches]) => (
            <Highlighted key={feature} feature={feature} stretches={stretches} reasons={reasons} />
          ))}
          <EvidenceBars reasons={reasons} locale={locale} />
          <DocumentView
            parts={writeIgnored(
              reasons.ignored.filter(({ reason }) => reason === "unseen"),
              locale,
            )}
          />
        </div>
      )}
      <label class="check">
        <input type="checkbox" checked={withSteps} onChange={() => setWithSteps(!withSteps)} /> {page.showSteps}
      </label>
      {trial?.solution && <DocumentView parts={writeSolution(trial.solution, locale)} />}
    </>
  );
}
