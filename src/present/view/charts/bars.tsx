/** Bar charts. They are HTML rather than SVG, so that long names wrap and the figures can be read out. */

import type { JSX } from "preact";
import type { Locale } from "../../../i18n/locale.js";
import { type Reasons, strengthOf } from "../../../model/explain.js";
import { termName } from "../../steps/write-sum.js";
import { Name } from "../name.js";
import { COLOURS, colourOf } from "./axes.js";

interface Bar {
  label: string;
  value: number;
  text: string;
  colour?: string;
}

export function Bars({
  bars,
  most = Math.max(...bars.map(({ value }) => value)),
}: {
  bars: readonly Bar[];
  most?: number;
}): JSX.Element {
  return (
    <ul class="bars">
      {bars.map(({ label, value, text, colour = "var(--soft)" }, i) => (
        <li key={i}>
          <Name text={label} />
          <span class="track">
            <span style={{ width: `${((100 * value) / (most || 1)).toFixed(1)}%`, background: colour }} />
          </span>
          <span class="figure">{text}</span>
        </li>
      ))}
    </ul>
  );
}

/** The two ends of a signed chart, each in its class's colour. */
export type Ends = readonly [left: End, right: End];
type End = { name: string; colour: string };

export function endsOf(classes: readonly string[], left: number, right: number): Ends {
  const colour = left % COLOURS === right % COLOURS ? "var(--soft)" : colourOf(left);
  return [
    { name: classes[left], colour },
    { name: classes[right], colour: colourOf(right) },
  ];
}

interface Signed {
  bars: readonly { label: string; value: number }[];
  ends: Ends;
  most?: number;
  locale: Locale;
}

/** Bars that run left for negative values and right for positive ones. */
export function SignedBars({ bars, ends, most, locale }: Signed): JSX.Element {
  const reach = most ?? Math.max(0.1, ...bars.map(({ value }) => Math.abs(value)).filter(Number.isFinite));
  return (
    <ul class="bars">
      {bars.map(({ label, value }, i) => {
        const width = Math.min(50, (50 * Math.abs(value)) / reach);
        const style = {
          width: `${width.toFixed(1)}%`,
          marginLeft: `${(value < 0 ? 50 - width : 50).toFixed(1)}%`,
          background: ends[value < 0 ? 0 : 1].colour,
        };
        return (
          <li key={i}>
            <Name text={label} />
            <span class="track signed">
              <span style={style} />
            </span>
            <span class="figure">{`${value > 0 ? "+" : ""}${locale.fixed(value, 2).replace("-", "−")}`}</span>
          </li>
        );
      })}
    </ul>
  );
}

export function Sides({ ends: [left, right], locale }: Pick<Signed, "ends" | "locale">): JSX.Element {
  return (
    <p class="sides">
      <span>
        <i style={{ background: left.colour }} />← {locale.view.favours(left.name)}
      </span>
      <span>
        {locale.view.favours(right.name)} →<i style={{ background: right.colour }} />
      </span>
    </p>
  );
}

export function Posterior({
  classes,
  posterior,
  locale,
}: {
  classes: readonly string[];
  posterior: readonly number[];
  locale: Locale;
}): JSX.Element {
  const all = classes.map((label, c) => ({
    label,
    value: posterior[c],
    text: locale.percent(posterior[c]),
    colour: colourOf(c),
  }));
  return <Bars most={1} bars={all.length > 6 ? all.sort((a, b) => b.value - a.value).slice(0, 6) : all} />;
}

/** The class that came second. */
export function runnerUp({ posterior, scores, best }: Reasons): number {
  return scores.reduce(
    (second, score, c) => (c !== best && (second === best || score > scores[second]) ? c : second),
    posterior.length > 1 && best === 0 ? 1 : 0,
  );
}

/** What each term does to the log odds of the predicted class against a rival. */
export function EvidenceBars({
  reasons,
  rival = runnerUp(reasons),
  most = 8,
  locale,
}: {
  reasons: Reasons;
  rival?: number;
  most?: number;
  locale: Locale;
}): JSX.Element {
  const { classes, best, prior, bias, terms } = reasons;
  const lead = (values: readonly number[]): number => values[best] - values[rival] || 0;
  const ranked = terms.toSorted(
    (a, b) =>
      strengthOf({ contribution: [0, lead(b.contribution)] }) -
        strengthOf({ contribution: [0, lead(a.contribution)] }) || 0,
  );
  const rest = ranked.slice(most);
  const ends = endsOf(classes, rival, best);
  const bars = [
    { label: locale.summary.prior, value: lead(prior.map(Math.log)) + lead(bias) },
    ...ranked.slice(0, most).map((term) => ({ label: termName(term, locale), value: lead(term.contribution) })),
    ...(rest.length > 0
      ? [
          {
            label: locale.steps.others(rest.length),
            value: rest.reduce((total, term) => total + lead(term.contribution), 0),
          },
        ]
      : []),
  ];
  return (
    <>
      <Sides ends={ends} locale={locale} />
      <SignedBars bars={bars} ends={ends} locale={locale} />
    </>
  );
}
