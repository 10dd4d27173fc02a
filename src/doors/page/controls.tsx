import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Note } from "../../i18n/problem.js";
import type { PageLocale } from "./locale.js";
import { MOST_MEGABYTES } from "./protocol.js";

export type Options<Value> = readonly (readonly [value: Value, label: string])[];

interface Picker<Value> {
  label: ComponentChildren;
  value: Value;
  options: Options<Value>;
  onChange(value: Value): void;
}

/** Radio buttons that look like one switch. */
export function Switch<Value>({ label, value, options, onChange }: Picker<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-labelledby={name}>
      <span id={name}>{label}</span>
      <span class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </span>
    </div>
  );
}

export function Select<Value>({ label, value, options, onChange }: Picker<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onChange(options[Number(event.currentTarget.value)][0])}
      >
        {options.map(([, text], i) => (
          <option key={i} value={i}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Tabs<Value>({ label, value, options, onChange }: Picker<Value> & { label: string }): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={text}
          type="button"
          aria-current={option === value ? "true" : undefined}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </nav>
  );
}

export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept: string;
  onFile(file: File): void;
}): JSX.Element {
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return (
    <label class="file">
      <input type="file" accept={accept} onChange={chosen} />
      <span>{label}</span>
    </label>
  );
}

export function Failure({ note, locale }: { note: Note | undefined; locale: PageLocale }): JSX.Element | null {
  if (!note) return null;
  const own: Record<string, () => string> = {
    "too-large": () => locale.page.tooLarge(MOST_MEGABYTES),
    unexpected: () => locale.page.failed(note.message),
  };
  return (
    <p class="failure" role="alert">
      {own[note.code]?.() ?? locale.message(note)}
    </p>
  );
}
