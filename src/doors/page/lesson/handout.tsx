/** An exercise on paper, in a file or as a link. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Document, heading, paragraph, table } from "../../../present/document/document.js";
import { toLatex, toMarkdown } from "../../../present/document/tex.js";
import { questionOf } from "../../../present/steps/question.js";
import type { Solution } from "../../../present/steps/solution.js";
import { writeSolution } from "../../../present/steps/write.js";
import { writeQuestion } from "../../../present/steps/write-question.js";
import { DocumentView } from "../../../present/view/document.js";
import { type Address, fragmentOf } from "../address.js";
import { Download, Switch } from "../controls.js";
import type { PageLocale } from "../locale.js";
import type { Rows } from "./work.js";

interface Props {
  address: Address;
  rows: Rows | undefined;
  /** Without one the controls stay, disabled, so that the page does not jump while a count is being retyped. */
  solution: Solution | undefined;
  locale: PageLocale;
}

type Paper = "question" | "key";

export function questionParts(rows: Rows | undefined, solution: Solution, locale: PageLocale): Document {
  return [
    ...(rows ? [table(rows.names, rows.cells, rows.names.length)] : []),
    ...writeQuestion(questionOf(solution), locale),
  ];
}

/** Its `printed` part is all that the lesson prints. */
export function Handout({ address, rows, solution, locale }: Props): JSX.Element {
  const { handout } = locale.lesson;
  const [chosen, setChosen] = useState<Paper>("question");
  const [copied, setCopied] = useState<{ of: Address; done: boolean }>();
  const paper = address.practice ? "question" : chosen;
  const { title, story } = address.exercise;
  const parts = solution && [
    ...(title.trim() ? [heading(title)] : []),
    ...story.split("\n").flatMap((line) => (line.trim() ? [paragraph(line.trim())] : [])),
    ...questionParts(rows, solution, locale),
    ...(paper === "key" ? [heading(handout.key), ...writeSolution(solution, locale)] : []),
  ];
  const download = (label: string, extension: string, write: (parts: Document) => string): JSX.Element => (
    <Download
      label={label}
      name={`${handout.files[paper]}.${extension}`}
      locale={locale}
      content={() => new Blob([write(parts as Document)], { type: "text/plain" })}
    />
  );
  const copy = async (practice: boolean): Promise<void> => {
    try {
      await navigator.clipboard.writeText(new URL(fragmentOf({ ...address, practice }), location.href).href);
      setCopied({ of: address, done: true });
    } catch {
      setCopied({ of: address, done: false });
    }
  };
  return (
    <>
      <section class="card handout">
        <h2>{handout.title}</h2>
        {!address.practice && (
          <Switch<Paper>
            label={handout.what}
            value={paper}
            options={[
              ["question", handout.question],
              ["key", handout.key],
            ]}
            onChange={setChosen}
          />
        )}
        <fieldset class="buttons" disabled={!parts}>
          <button type="button" onClick={() => print()}>
            {handout.print}
          </button>
          {download("Markdown", "md", toMarkdown)}
          {download("LaTeX", "tex", toLatex)}
          <button type="button" onClick={() => copy(paper === "question")}>
            {handout.link}
          </button>
        </fieldset>
        <p class="lead" role="status">
          {copied?.of === address && (copied.done ? handout.copied : handout.notCopied)}
        </p>
      </section>
      {parts && (
        <div class="printed">
          <DocumentView parts={parts} />
        </div>
      )}
    </>
  );
}
