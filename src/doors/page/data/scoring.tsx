/** Scoring a file of new cases with the model. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sum } from "../../../math/logs.js";
import { table } from "../../../present/document/document.js";
import { PassageView } from "../../../present/view/document.js";
import { Download, Select, Steady } from "../controls.js";
import type { PageLocale } from "../locale.js";
import { call } from "./client.js";
import { type BenchProps, Notes } from "./notes.js";
import { Opener } from "./opener.js";
import type { CsvStyle, Scored } from "./predictions.js";
import type { ModelOrigin } from "./protocol.js";
import { Reading } from "./reading.js";
import { cellText } from "./setup.js";
import type { Described } from "./study.js";

const LISTED_CLASSES = 8;

/** With two classes the probability is the positive one's, which is what the threshold is about. */
function Predictions({
  name,
  scored,
  classes,
  positive,
  locale,
}: {
  name: string;
  scored: Scored;
  classes: readonly string[];
  positive: number;
  locale: PageLocale;
}): JSX.Element {
  const { page } = locale;
  const { rows, chosen, columns, first } = scored;
  const tally = classes
    .map((label, c): [string, number] => [label, chosen[c]])
    .concat([[page.noPrediction, rows - sum(chosen)]])
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
  const listed = tally.slice(0, LISTED_CLASSES).map(([label, count]) => `${label}: ${count}`);
  const body = first.map(({ cells, choice, probabilities }) => {
    const probability = probabilities[positive < 0 ? choice : positive];
    return [
      classes[choice] ?? "–",
      probability >= 0 ? locale.percent(probability) : "–",
      ...cells.map((cell) => cellText(cell || null, locale)),
    ];
  });
  const head = [page.prediction, positive < 0 ? page.probability : `P(${classes[positive]})`, ...columns];
  return (
    <div class="rows">
      <p>{page.scored(name, rows, [...listed, ...(tally.length > LISTED_CLASSES ? ["…"] : [])].join("; "))}</p>
      <PassageView part={table(head, body, head.length)} />
    </div>
  );
}

export function Scoring(props: BenchProps & { origin: ModelOrigin; model: Described | undefined }): JSX.Element {
  const { locale, work, screen, act, origin, model } = props;
  const { page } = locale;
  const { cases, data } = work.desk;
  const { result: scored, failure } = screen.scored;
  const [chosenStyle, setStyle] = useState<CsvStyle>("own");
  const source = cases ?? (screen.table.result && data);
  const delimiter = source?.file.pasted ? undefined : (cases ? scored : screen.table.result)?.delimiter;
  const styles = (Object.entries(page.styles) as [CsvStyle, string][]).filter(
    ([style]) => delimiter || style !== "own",
  );
  const style = chosenStyle === "own" && !delimiter ? locale.decimal : chosenStyle;
  const ready = source && model && (!cases || scored);
  return (
    <section class="card scoring">
      <h2 tabIndex={-1}>{page.newCases}</h2>
      <p class="lead">{page.casesIntro}</p>
      <Opener words={page.openCases} onFile={(file) => act({ type: "open-cases", file })} />
      {cases && (
        <Reading
          locale={locale}
          table={cases}
          onReading={(reading) => act({ type: "reading", slot: "cases", reading })}
        />
      )}
      <Steady waiting={!model || (cases !== undefined && !scored && !failure)}>
        {cases && scored && model && (
          <Predictions
            name={cases.file.name}
            scored={scored}
            classes={model.classes}
            positive={model.classes.indexOf(screen.decision.positive as string)}
            locale={locale}
          />
        )}
        <Notes {...props} slot="cases" failure={failure} notes={scored?.notes} />
        {ready && !cases && <p>{page.ownRows(source.file.name)}</p>}
        {ready && (
          <div class="buttons">
            <Select label={page.style} value={style} options={styles} onChange={setStyle} />
            <Download
              key={source.file.id}
              label={page.files.predictions}
              name={`predictions.${style === "own" && delimiter === "\t" ? "tsv" : "csv"}`}
              locale={locale}
              content={() => call("predictions", [origin, screen.decision, source, style])}
            />
          </div>
        )}
      </Steady>
    </section>
  );
}
