/** Choosing a file, and saying how to read it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PORTABLE_EXTENSIONS } from "../../table/formats.js";
import { FileButton, type Options, Select } from "./controls.js";
import type { PageLocale } from "./locale.js";
import type { ReadingChoices } from "./protocol.js";

const ACCEPTED = [...PORTABLE_EXTENSIONS, "txt", "data"].map((extension) => `.${extension}`).join();

interface Props {
  locale: PageLocale;
  reading: ReadingChoices;
  /** Opens the reading options, as when the file could not be read. */
  troubled: boolean;
  onReading(reading: ReadingChoices): void;
  onFile(file: File): void;
  onModel(file: File): void;
}

export function Opener({ locale: { page }, reading, troubled, onReading, onFile, onModel }: Props): JSX.Element {
  const [pasted, setPasted] = useState("");
  const [over, setOver] = useState(false);
  const drag = (entering: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(entering);
    if (event.type === "drop" && event.dataTransfer?.files[0]) onFile(event.dataTransfer.files[0]);
  };
  // Messages name the command line's options, so each control shows the one that it stands for.
  const titled = (name: keyof typeof page.reading): JSX.Element => (
    <>
      {page.reading[name]} <code>--{name === "quotes" ? "no-quotes" : name}</code>
    </>
  );
  const select = <Name extends keyof typeof page.reading>(
    name: Name,
    options: Options<ReadingChoices[Name]>,
  ): JSX.Element => (
    <Select<ReadingChoices[Name] | undefined>
      label={titled(name)}
      value={reading[name]}
      options={[[undefined, name === "encoding" ? "UTF-8" : page.automatic], ...options]}
      onChange={(value) => onReading({ ...reading, [name]: value })}
    />
  );
  const typed = (name: "sheet" | "skip" | "na" | "zero", read: (text: string) => unknown): JSX.Element => (
    <label class="field">
      <span>{titled(name)}</span>
      <input
        type="text"
        placeholder={page.automatic}
        onChange={({ currentTarget: { value } }) =>
          onReading({ ...reading, [name]: value === "" ? undefined : read(value) })
        }
      />
    </label>
  );
  const { choices } = page;
  return (
    <section class="card">
      <div class="opener">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the file button inside does the same by keyboard */}
        <div class={over ? "drop over" : "drop"} onDragOver={drag(true)} onDragLeave={drag(false)} onDrop={drag(false)}>
          <p>{page.drop}</p>
          <FileButton label={page.choose} accept={ACCEPTED} onFile={onFile} />
        </div>
        <div>
          <label class="field">
            <span>{page.pasteLabel}</span>
            <textarea
              rows={4}
              wrap="off"
              value={pasted}
              onInput={({ currentTarget }) => setPasted(currentTarget.value)}
            />
          </label>
          <button
            type="button"
            disabled={pasted.trim() === ""}
            onClick={() => onFile(new File([pasted], page.pastedName))}
          >
            {page.usePasted}
          </button>
        </div>
      </div>
      <details open={troubled || undefined}>
        <summary>{page.readingOptions}</summary>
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
          {typed("sheet", (text) => text)}
          {typed("skip", (text) => Number.parseInt(text, 10) || 0)}
          {typed("na", (text) => text.split(","))}
          {typed("zero", (text) => text.trim())}
        </div>
      </details>
      <p class="quiet">
        {page.or} <FileButton label={page.loadModel} accept=".json" onFile={onModel} />
      </p>
    </section>
  );
}
