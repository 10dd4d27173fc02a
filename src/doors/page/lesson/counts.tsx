/** The frequency table, with every name and count open to change. */

import type { JSX } from "preact";
import { NumberInput } from "../controls.js";
import type { PageLocale } from "../locale.js";
import {
  type Attribute,
  addAttribute,
  addClass,
  addValue,
  type Counted,
  MOST,
  removeClass,
  removeValue,
  restOf,
} from "./exercise.js";
import { isCount, isName, isTotal } from "./work.js";

interface Props {
  data: Counted;
  locale: PageLocale;
  /** A change that `loses` something can be undone. */
  onChange(data: Counted, loses?: boolean): void;
}

function Name({
  label,
  names,
  at,
  onChange,
}: {
  label: string;
  names: readonly string[];
  at: number;
  onChange(name: string): void;
}): JSX.Element {
  return (
    <input
      type="text"
      class="name"
      maxLength={MOST.name}
      aria-label={label}
      aria-invalid={!isName(names, at)}
      value={names[at]}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

/** The focus would be lost with the button, so it goes to the table. */
function Remove({ label, onClick }: { label: string; onClick(): void }): JSX.Element {
  const remove = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    currentTarget.closest<HTMLElement>(".scroll")?.focus({ preventScroll: true });
    onClick();
  };
  return (
    <button type="button" class="remove" aria-label={label} title={label} onClick={remove}>
      ×
    </button>
  );
}

function AttributeRows({ data, j, locale, onChange }: Props & { j: number }): JSX.Element {
  const { lesson } = locale;
  const { classes, totals, attributes } = data;
  const attribute = attributes[j];
  const { name, values, counts } = attribute;
  const change = (changed: Partial<Attribute>, loses?: boolean): void =>
    onChange({ ...data, attributes: attributes.with(j, { ...attribute, ...changed }) }, loses);
  const rest = restOf(attribute, totals);
  const cell = (i: number, c: number): JSX.Element =>
    i < counts.length ? (
      <NumberInput
        label={lesson.countOf(`${name} = ${values[i]}`, classes[c])}
        value={counts[i][c]}
        invalid={!isCount(counts[i][c]) || (rest[c] ?? 0) < 0}
        locale={locale}
        onChange={(count) => change({ counts: counts.with(i, counts[i].with(c, count)) })}
      />
    ) : (
      <span class="rest">{isCount(rest[c]) ? locale.number(rest[c] as number, 13) : "–"}</span>
    );
  return (
    <tbody>
      <tr class="attribute">
        <td colSpan={2}>
          <Name
            label={lesson.attributeName(j + 1)}
            names={attributes.map((each) => each.name)}
            at={j}
            onChange={(typed) => change({ name: typed })}
          />
        </td>
        <td colSpan={classes.length - 1}>
          {values.length < MOST.values && (
            <button
              type="button"
              class="link"
              aria-label={lesson.addValueTo(name)}
              onClick={() => change(addValue(attribute, totals, lesson.value))}
            >
              {lesson.addValue}
            </button>
          )}
        </td>
        <td>
          {attributes.length > 1 && (
            <Remove
              label={lesson.remove(name)}
              onClick={() => onChange({ ...data, attributes: attributes.toSpliced(j, 1) }, true)}
            />
          )}
        </td>
      </tr>
      {values.map((value, i) => (
        <tr key={i}>
          <td class="value">
            <Name
              label={lesson.valueName(i + 1, name)}
              names={values}
              at={i}
              onChange={(typed) => change({ values: values.with(i, typed) })}
            />
          </td>
          {classes.map((_, c) => (
            <td key={c}>{cell(i, c)}</td>
          ))}
          <td>
            {values.length > 2 && (
              <Remove
                label={lesson.remove(`${name} = ${value}`)}
                onClick={() => change(removeValue(attribute, i), true)}
              />
            )}
          </td>
        </tr>
      ))}
    </tbody>
  );
}

export function CountsEditor({ data, locale, onChange }: Props): JSX.Element {
  const { lesson } = locale;
  const { classes, totals, attributes } = data;
  const classRow = (head: string, cell: (c: number) => JSX.Element): JSX.Element => (
    <tr>
      {head ? <th scope="row">{head}</th> : <td />}
      {classes.map((_, c) => (
        <td key={c}>{cell(c)}</td>
      ))}
      <td />
    </tr>
  );
  return (
    <section class="card">
      <h2>{lesson.theCounts}</h2>
      <p class="lead">{lesson.countsIntro}</p>
      <div class="scroll" tabIndex={-1}>
        <table class="counts" style={{ minWidth: `${8 + 5 * classes.length}rem` }}>
          <tbody>
            {classes.length > 2 &&
              classRow("", (c) => (
                <Remove label={lesson.remove(classes[c])} onClick={() => onChange(removeClass(data, c), true)} />
              ))}
            {classRow(lesson.class, (c) => (
              <Name
                label={lesson.className(c + 1)}
                names={classes}
                at={c}
                onChange={(typed) => onChange({ ...data, classes: classes.with(c, typed) })}
              />
            ))}
            {classRow(lesson.total, (c) => (
              <NumberInput
                label={lesson.countOf(lesson.total, classes[c])}
                value={totals[c]}
                invalid={!isTotal(totals[c])}
                locale={locale}
                onChange={(total) => onChange({ ...data, totals: totals.with(c, total) })}
              />
            ))}
          </tbody>
          {attributes.map((_, j) => (
            <AttributeRows key={j} data={data} j={j} locale={locale} onChange={onChange} />
          ))}
        </table>
      </div>
      <div class="buttons">
        <button
          type="button"
          disabled={attributes.length >= MOST.attributes}
          onClick={() => onChange(addAttribute(data, lesson.attribute, [lesson.yes, lesson.no]))}
        >
          {lesson.addAttribute}
        </button>
        <button
          type="button"
          disabled={classes.length >= MOST.classes}
          onClick={() => onChange(addClass(data, lesson.class))}
        >
          {lesson.addClass}
        </button>
      </div>
    </section>
  );
}
