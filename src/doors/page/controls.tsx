import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Note } from "../../i18n/problem.js";
import { typedNumber } from "../../present/steps/figure.js";
import { noteOf } from "./failure.js";
import type { PageLocale } from "./locale.js";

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
        {options.map(([option, text], i) => (
          <label key={i}>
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
      {options.map(([option, text], i) => (
        <button
          key={i}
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

interface NumberProps {
  label: string;
  /** Null if what is typed is not a number. */
  value: number | null;
  invalid?: boolean;
  locale: PageLocale;
  onChange(value: number | null): void;
}

/** A number in the page's language. A browser's own number field follows the browser's, and changes as the page scrolls. */
export function NumberInput({ label, value, invalid, locale, onChange }: NumberProps): JSX.Element {
  const [draft, setDraft] = useState("");
  const read = (text: string): number | null => {
    const number = typedNumber(text, locale.decimal);
    return Number.isNaN(number) ? null : number;
  };
  const text = read(draft) === value ? draft : value === null ? "" : locale.number(value, 15);
  return (
    <input
      type="text"
      class="number"
      inputMode="decimal"
      autocomplete="off"
      aria-label={label}
      aria-invalid={invalid ?? (value === null && text.trim() !== "")}
      value={text}
      onInput={({ currentTarget }) => {
        setDraft(currentTarget.value);
        onChange(read(currentTarget.value));
      }}
    />
  );
}

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

interface DownloadProps {
  label: string;
  name: string;
  locale: PageLocale;
  content(): Blob | Promise<Blob>;
}

/** A button that saves a file, and says beside itself why it could not. */
export function Download({ label, name, locale, content }: DownloadProps): JSX.Element {
  const [failure, setFailure] = useState<Note>();
  const save = async (): Promise<void> => {
    setFailure(undefined);
    try {
      const href = URL.createObjectURL(await content());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (thrown) {
      setFailure(noteOf(thrown));
    }
  };
  return (
    <>
      <button type="button" onClick={save}>
        {label}
      </button>
      {failure && (
        <p class="failure" role="alert" ref={reveal}>
          {locale.message(failure)}
        </p>
      )}
    </>
  );
}

/** Keeps its height while it is `waiting` for its content, so that the page does not jump. */
export function Steady({ waiting, children }: { waiting: boolean; children: ComponentChildren }): JSX.Element {
  const [box, height] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    if (!waiting) height.current = box.current?.getBoundingClientRect().height ?? 0;
  });
  return (
    <div
      ref={box}
      class="steady"
      aria-busy={waiting}
      style={{ minHeight: waiting ? `${height.current}px` : undefined }}
    >
      {children}
    </div>
  );
}

const LISTED = 24;

interface SearchedProps<Item> {
  items: readonly Item[];
  nameOf(item: Item): string;
  /** An item that the user has set is listed without being searched for. */
  isSet(item: Item): boolean;
  locale: PageLocale;
  children(item: Item): JSX.Element;
}

/** A field for each item, or, if there are many, for those that are searched for. */
export function Searched<Item>({ items, nameOf, isSet, locale, children }: SearchedProps<Item>): JSX.Element {
  const [query, setQuery] = useState("");
  const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = items.length > LISTED ? plain(query.trim()) : "";
  const found = items.filter((item) => plain(nameOf(item)).includes(wanted));
  const shown = found.filter((item, i) => i < LISTED || isSet(item) || plain(nameOf(item)) === wanted);
  return (
    <>
      {items.length > LISTED && (
        <div class="search">
          <label class="field">
            <span>{locale.page.search}</span>
            <input type="search" value={query} onInput={({ currentTarget }) => setQuery(currentTarget.value)} />
          </label>
          <p class="lead" role="status">
            {locale.page.showing(shown.length, items.length)}
          </p>
        </div>
      )}
      <div class="fields">{shown.map(children)}</div>
    </>
  );
}
