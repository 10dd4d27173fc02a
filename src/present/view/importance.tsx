/** What the model relies on, and what it makes of each value. */
import type { ComponentChildren, JSX } from "preact";
import { cellName } from "../summary/joint.js";
import { Bars, type Ends, endsOf, Sides, SignedBars } from "./charts/bars.js";
import { EvidenceCurve } from "./charts/evidence.js";
import type { ViewProps } from "./props.js";

const LISTED_ATTRIBUTES = 20;
const LISTED_TERMS = 5;

function Titled({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <figure>
      <h4>
        <bdi>{name}</bdi>
      </h4>
      {children}
    </figure>
  );
}

export function Importance({ analysis, locale }: ViewProps): JSX.Element {
  const { attributes, joint, together, featured, evaluation } = analysis;
  const { view } = locale;
  const barred = attributes.flatMap(({ scale }) => (scale && scale.form !== "curve" ? scale.marks : []));
  const most = Math.max(
    0.1,
    ...[...barred, ...joint.flatMap(({ cells }) => cells)].map(({ points }) => Math.abs(points)),
  );
  const { classes } = evaluation;
  const own = classes.indexOf(featured);
  const ends: Ends =
    classes.length === 2
      ? endsOf(classes, 1 - own, own)
      : [
          { name: view.otherClasses, colour: "var(--soft)" },
          { name: featured, colour: "var(--accent)" },
        ];
  const signed = (bars: { label: string; value: number }[]) => (
    <>
      <Sides ends={ends} locale={locale} />
      <SignedBars most={most} ends={ends} locale={locale} bars={bars} />
    </>
  );
  const listed = attributes.slice(0, LISTED_ATTRIBUTES);
  const scaled = attributes.flatMap(({ scale, ...rest }) => (scale?.marks.length ? [{ ...rest, ...scale }] : []));
  return (
    <>
      {listed.length > 1 && (
        <>
          <p>{view.importanceIntro}</p>
          <Bars
            bars={listed.map(({ name, importance }) => ({
              label: name,
              value: importance,
              text: locale.fixed(importance, 2),
            }))}
          />
        </>
      )}
      {listed.length < attributes.length && <p class="note">{view.mostImportant(listed.length, attributes.length)}</p>}
      <h3>{view.nomogram}</h3>
      <p>
        {view.nomogramIntro(featured)}{" "}
        {scaled.length < attributes.length && view.mostImportant(scaled.length, attributes.length)}
      </p>
      <div class="figures roomy">
        {scaled.map(({ name, type, form, marks }, j) => (
          <Titled key={j} name={name}>
            {form === "curve" ? (
              <EvidenceCurve name={name} marks={marks} dated={type === "date"} ends={ends} locale={locale} />
            ) : (
              signed(marks.map(({ value, points }) => ({ label: String(value), value: points })))
            )}
            {form === "words" && <figcaption>{view.wordAlone}</figcaption>}
          </Titled>
        ))}
      </div>
      {joint.length + together.length > 0 && <h3>{view.joint}</h3>}
      {joint.length > 0 && <p>{view.jointIntro(featured)}</p>}
      <div class="wordy">
        {joint.slice(0, LISTED_TERMS).map(({ name, axes, rules, cells }, j) => (
          <Titled key={j} name={name}>
            {signed(
              cells.map(({ levels, points }) => ({ label: cellName(axes, levels, rules, locale), value: points })),
            )}
          </Titled>
        ))}
      </div>
      {joint.length > LISTED_TERMS && <p class="note">{view.strongestTerms(LISTED_TERMS, joint.length)}</p>}
      {together.length > 0 && <p>{view.togetherIntro(together.join(", "))}</p>}
    </>
  );
}
