/** The case that an exercise asks about. */

import type { JSX } from "preact";
import { NumberInput, type Options, Select, Switch } from "../controls.js";
import type { PageLocale } from "../locale.js";
import { type Exercise, MOST } from "./exercise.js";
import { withColumn } from "./rows.js";
import type { Column, Rows } from "./work.js";

interface Props {
  data: Exercise["data"];
  rows: Rows | undefined;
  locale: PageLocale;
  onChange(data: Exercise["data"]): void;
}

/** Values whose names are longer than this together do not fit side by side. */
const SWITCH_CHARACTERS = 22;

export function CaseEditor({ data, rows, locale, onChange }: Props): JSX.Element {
  const { page, lesson } = locale;
  const picker = <Value,>(
    name: string,
    value: Value | null,
    values: Options<Value>,
    set: (value: Value | null) => void,
  ): JSX.Element => {
    const Picker =
      values.length <= 3 && values.flatMap(([, text]) => [...text]).length <= SWITCH_CHARACTERS ? Switch : Select;
    return (
      <Picker<Value | null>
        label={<bdi>{name}</bdi>}
        value={value}
        options={[...values, [null, page.unknown]]}
        onChange={set}
      />
    );
  };
  const field = ({ name, kind, levels, answer }: Column, set: (answer: Column["answer"]) => void): JSX.Element => {
    if (kind === "categorical")
      return picker(
        name,
        answer,
        levels.map((level) => [level, level]),
        set,
      );
    if (kind === "text")
      return (
        <label class="field">
          <bdi>{name}</bdi>
          <textarea
            rows={2}
            maxLength={MOST.story}
            value={answer ?? ""}
            onInput={({ currentTarget }) => set(currentTarget.value)}
          />
        </label>
      );
    return (
      <div class="switch">
        <bdi>{name}</bdi>
        <NumberInput label={name} value={answer as number | null} locale={locale} onChange={set} />
      </div>
    );
  };
  const controls =
    data.form === "counts"
      ? data.attributes.map((attribute, j) =>
          picker(
            attribute.name,
            attribute.answer,
            attribute.values.map((value, i) => [i, value]),
            (answer) => onChange({ ...data, attributes: data.attributes.with(j, { ...attribute, answer }) }),
          ),
        )
      : (rows?.columns ?? [])
          .filter(({ kind }) => kind !== "ignore")
          .map((column) =>
            field(column, (answer) => onChange(withColumn(data, rows as Rows, { name: column.name, answer }))),
          );
  return (
    <section class="card case">
      <h2>{lesson.theCase}</h2>
      <p class="lead">{lesson.caseIntro}</p>
      {controls}
    </section>
  );
}
