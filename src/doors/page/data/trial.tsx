/** Trying a new case, and seeing its evidence. */

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Reasons } from "../../../model/explain.js";
import { verdictOf } from "../../../present/steps/solution.js";
import { writeSolution, writeVerdict } from "../../../present/steps/write.js";
import { localTerms, writeIgnored } from "../../../present/steps/write-sum.js";
import { EvidenceBars, endsOf, Posterior, runnerUp } from "../../../present/view/charts/bars.js";
import { DocumentView } from "../../../present/view/document.js";
import { Searched, Select, Steady } from "../controls.js";
import type { PageLocale } from "../locale.js";
import type { BenchProps } from "./notes.js";
import { numberIn, typedIn } from "./screen.js";
import type { CaseField, Stretch, TriedCase } from "./study.js";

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

function Field({ locale, work, act, field }: BenchProps & { field: CaseField }): JSX.Element {
  const { page } = locale;
  const { name, type, levels } = field;
  const id = useId();
  const cell = typedIn(field, work.desk.typed);
  const value = cell?.[1] ?? "";
  const set = (text: string): void => act({ type: "type", cell: [name, text, locale.decimal] });
  if (levels)
    return (
      <Select
        label={<bdi>{name}</bdi>}
        value={value}
        options={[["", page.unknown], ...levels.map((level) => [level, level] as const)]}
        onChange={set}
      />
    );
  const number = type === "number" && cell && value.trim() !== "" ? numberIn(field, cell) : undefined;
  const invalid = Number.isNaN(number);
  // A mark before three digits can be read two ways, so the user is told which.
  const told = number !== undefined && /[.,]\d{3}(?!\d)/.test(value) && page.readAs(locale.number(number, 15));
  const common = {
    id,
    value,
    "aria-invalid": invalid,
    "aria-describedby": `${id}-hint`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => set(currentTarget.value),
  };
  const control = (): JSX.Element => {
    if (type === "text") return <textarea rows={3} {...common} />;
    if (type === "date") return <input type="date" {...common} />;
    return <input type="text" inputMode={type === "number" ? "decimal" : "text"} {...common} />;
  };
  return (
    <div class={type === "text" ? "field wide" : "field"}>
      <label for={id}>
        <bdi>{name}</bdi>
      </label>
      {control()}
      <small id={`${id}-hint`} class={invalid ? "hint wrong" : "hint"}>
        {invalid ? page.notANumber : told}
      </small>
    </div>
  );
}

function Evidence({
  tried: { reasons, numeric, texts },
  locale,
}: {
  tried: TriedCase;
  locale: PageLocale;
}): JSX.Element {
  const unseen = reasons.ignored.filter(({ reason }) => reason === "unseen");
  return (
    <>
      <Posterior classes={reasons.classes} posterior={reasons.posterior} locale={locale} />
      <h3>{locale.page.evidence}</h3>
      {texts.map(([feature, stretches]) => (
        <Highlighted key={feature} feature={feature} stretches={stretches} reasons={reasons} />
      ))}
      <EvidenceBars reasons={{ ...reasons, terms: localTerms({ ...reasons, numeric }, locale) }} locale={locale} />
      <DocumentView parts={writeIgnored(unseen, locale)} />
    </>
  );
}

export function TryCase(props: BenchProps & { fields: CaseField[] }): JSX.Element {
  const { locale, work, screen, act, fields } = props;
  const { page } = locale;
  const { result: tried, failure, stale } = screen.tried;
  const { withSteps } = work.view;
  return (
    <div class="trial">
      <p>{page.tryIntro}</p>
      <Searched
        items={fields}
        nameOf={({ name }) => name}
        isSet={(field) => typedIn(field, work.desk.typed) !== undefined}
        locale={locale}
      >
        {(field) => <Field key={field.name} {...props} field={field} />}
      </Searched>
      <Steady waiting={!tried && !failure}>
        {failure && (
          <p class="failure" role="alert">
            {locale.message(failure)}
          </p>
        )}
        {tried && (
          <div class={stale ? "outcome stale" : "outcome"}>
            <div aria-live="polite">
              <DocumentView parts={writeVerdict(verdictOf(tried.reasons), locale)} />
            </div>
            {tried.reasons.best >= 0 && <Evidence tried={tried} locale={locale} />}
          </div>
        )}
      </Steady>
      <label class="check">
        <input
          type="checkbox"
          checked={withSteps}
          onChange={() => act({ type: "view", view: { withSteps: !withSteps } })}
        />{" "}
        {page.showSteps}
      </label>
      {tried?.solution && (
        <div class={stale ? "stale" : undefined}>
          <DocumentView parts={writeSolution(tried.solution, locale)} />
        </div>
      )}
    </div>
  );
}
