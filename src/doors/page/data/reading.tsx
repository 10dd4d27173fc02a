/** Saying how one file is to be read. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DEFAULT_MISSING } from "../../../table/cells.js";
import type { ReadOptions } from "../../../table/read.js";
import { type Options, Select } from "../controls.js";
import type { PageLocale } from "../locale.js";
import type { TableFile } from "./protocol.js";

interface Props {
  locale: PageLocale;
  table: TableFile;
  onReading(reading: ReadOptions): void;
}

export function Reading({ locale: { page }, table: { file, reading }, onReading }: Props): JSX.Element {
  const { choices } = page;
  const set = (name: keyof ReadOptions, value: unknown): void =>
    onReading(
      Object.fromEntries(Object.entries({ ...reading, [name]: value }).filter(([, each]) => each !== undefined)),
    );
  const select = <Name extends keyof typeof page.reading>(
    name: Name,
    options: Options<ReadOptions[Name]>,
  ): JSX.Element => (
    <Select<ReadOptions[Name] | undefined>
      label={page.reading[name]}
      value={reading[name]}
      options={[[undefined, name === "encoding" ? "UTF-8" : page.automatic], ...options]}
      onChange={(value) => set(name, value)}
    />
  );
  const typed = (name: "sheet" | "skip" | "na" | "zero", read: (text: string) => unknown): JSX.Element => (
    // biome-ignore lint/a11y/noLabelWithoutControl: Entry is one
    <label class="field">
      <span>{page.reading[name]}</span>
      <Entry
        value={[reading[name] ?? []].flat().join(", ")}
        placeholder={page.automatic}
        onChange={(text) => set(name, text.trim() === "" ? undefined : read(text.trim()))}
      />
    </label>
  );
  const marked = Object.entries(reading.naByColumn ?? {});
  return (
    <details key={file.id}>
      <summary>{page.readingOptions(file.name)}</summary>
      <div class="fields">
        {select("encoding", [
          ["windows-1252", "windows-1252 (Excel)"],
          ["utf-16le", "UTF-16"],
        ])}
        {select("delimiter", [
          [",", ","],
          [";", ";"],
          ["\t", choices.tab],
          ["|", "|"],
        ])}
        {select("decimal", [
          [".", "1234.5"],
          [",", "1234,5"],
        ])}
        {select("dates", [
          ["day-first", choices["day-first"]],
          ["month-first", choices["month-first"]],
        ])}
        {select("case", [
          ["merge", choices.merge],
          ["keep", choices.keep],
        ])}
        {select("header", [
          [true, choices.names],
          [false, choices.data],
        ])}
        {select("quotes", [[false, choices.plain]])}
        {select("lines", [
          [true, choices.lines],
          [false, choices.cells],
        ])}
        {typed("sheet", (text) => text)}
        {typed("skip", (text) => Math.max(0, Number.parseInt(text, 10) || 0))}
        {typed("na", (text) => text.split(/\s*,\s*/))}
        {typed("zero", (text) => text)}
      </div>
      <div class="buttons">
        {marked.map(([column, marks]) => (
          <button
            key={column}
            type="button"
            onClick={() => set("naByColumn", Object.fromEntries(marked.filter(([other]) => other !== column)))}
          >
            {page.unmark(marks.filter((mark) => !DEFAULT_MISSING.includes(mark)).join(", "), column)}
          </button>
        ))}
      </div>
    </details>
  );
}

/** Text that takes effect when it is left, or on Enter, since reading a file again may be slow. */
function Entry({
  value,
  placeholder,
  onChange,
}: {
  value: string;
  placeholder: string;
  onChange(text: string): void;
}): JSX.Element {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      type="text"
      placeholder={placeholder}
      value={draft ?? value}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => {
        setDraft(undefined);
        onChange(currentTarget.value);
      }}
    />
  );
}
