/** Pasted rows, and how each of their columns is taken. */

import type { JSX } from "preact";
import { NumberInput, Select } from "../controls.js";
import type { PageLocale } from "../locale.js";
import { type ColumnChoice, type Counted, KINDS, type Listed, MOST } from "./exercise.js";
import type { Column, Rows } from "./work.js";

/** Choices for columns that the rows no longer have are dropped. */
export function withColumn(data: Listed, { names }: Rows, changed: ColumnChoice): Listed {
  const columns = names.flatMap((name) => {
    const own = data.columns.find((column) => column.name === name);
    return name === changed.name ? [{ ...own, ...changed }] : (own ?? []);
  });
  return { ...data, columns };
}

interface Props {
  data: Listed;
  rows: Rows | undefined;
  counted: Counted | undefined;
  locale: PageLocale;
  onChange(data: Listed | Counted, loses?: boolean): void;
}

function CutPoints({
  column: { name, cuts },
  locale,
  onCuts,
}: {
  column: Column;
  locale: PageLocale;
  onCuts(cuts: Column["cuts"]): void;
}): JSX.Element {
  const { page } = locale;
  return (
    <div class="buttons cut-points">
      {cuts.map((cut, i) => (
        <NumberInput
          key={i}
          label={`${name}: ${page.cut(i + 1)}`}
          value={cut}
          invalid={cut === null}
          locale={locale}
          onChange={(typed) => onCuts(cuts.with(i, typed))}
        />
      ))}
      <button
        type="button"
        class="link"
        disabled={cuts.length >= MOST.values - 1}
        onClick={() => onCuts([...cuts, null])}
      >
        {page.addCut}
      </button>
      <button type="button" class="link" disabled={cuts.length < 2} onClick={() => onCuts(cuts.slice(0, -1))}>
        {page.removeCut}
      </button>
    </div>
  );
}

export function RowsEditor({ data, rows, counted, locale, onChange }: Props): JSX.Element {
  const { page, lesson } = locale;
  const control = (column: Column): JSX.Element => {
    const { name, kind, numeric } = column;
    const change = (changed: Partial<ColumnChoice>): void =>
      onChange(withColumn(data, rows as Rows, { name, ...changed }));
    const kinds = KINDS.filter((each) => numeric || (each !== "binned" && each !== "gaussian"));
    return (
      <div key={name} class={kind === "binned" ? "wide" : undefined}>
        <Select
          label={lesson.takenAs(name)}
          value={kind}
          options={kinds.map((each) => [each, page.kinds[each]])}
          onChange={(chosen) => change({ kind: chosen })}
        />
        {kind === "binned" && <CutPoints column={column} locale={locale} onCuts={(cuts) => change({ cuts })} />}
      </div>
    );
  };
  return (
    <section class="card">
      <h2>{lesson.theRows}</h2>
      <label class="field">
        <span class="lead">{lesson.rowsIntro}</span>
        <textarea
          rows={9}
          wrap="off"
          spellcheck={false}
          value={data.text}
          onInput={({ currentTarget }) => onChange({ ...data, text: currentTarget.value })}
        />
      </label>
      {rows && (
        <div class="fields">
          <Select
            label={page.target}
            value={rows.target}
            options={rows.names.map((name) => [name, name])}
            onChange={(target) => onChange({ ...data, target })}
          />
          {rows.columns.map(control)}
        </div>
      )}
      {counted && (
        <button type="button" onClick={() => onChange(counted, true)}>
          {lesson.editCounts}
        </button>
      )}
    </section>
  );
}
