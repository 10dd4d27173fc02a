/** Choosing a file, or pasting cells. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PORTABLE_EXTENSIONS } from "../../../table/formats.js";
import { FileButton } from "../controls.js";
import type { PageLocale } from "../locale.js";
import type { Upload } from "./protocol.js";

const ACCEPTED = [...PORTABLE_EXTENSIONS, "txt", "data"].map((extension) => `.${extension}`).join();

export function uploadOf(content: File, pasted = false): Upload {
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    name: content.name,
    size: content.size,
    pasted,
    content,
  };
}

interface Props {
  words: PageLocale["page"]["openTable"];
  onFile(file: Upload): void;
}

export function Opener({ words, onFile }: Props): JSX.Element {
  const [pasted, setPasted] = useState("");
  const [over, setOver] = useState(false);
  const drag = (entering: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(entering);
    if (event.type === "drop" && event.dataTransfer?.files[0]) onFile(uploadOf(event.dataTransfer.files[0]));
  };
  return (
    <div class="opener">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the file button inside does the same by keyboard */}
      <div class={over ? "drop over" : "drop"} onDragOver={drag(true)} onDragLeave={drag(false)} onDrop={drag(false)}>
        <p>{words.drop}</p>
        <FileButton label={words.choose} accept={ACCEPTED} onFile={(file) => onFile(uploadOf(file))} />
      </div>
      <div>
        <label class="field">
          <span>{words.paste}</span>
          <textarea
            rows={3}
            wrap="off"
            value={pasted}
            onInput={({ currentTarget }) => setPasted(currentTarget.value)}
          />
        </label>
        <button
          type="button"
          disabled={pasted.trim() === ""}
          onClick={() => onFile(uploadOf(new File([pasted], words.pastedName), true))}
        >
          {words.usePasted}
        </button>
      </div>
    </div>
  );
}
