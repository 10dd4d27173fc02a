import type { ComponentChildren, JSX } from "preact";
import type { Locale } from "../../../i18n/locale.js";
import { range } from "../../../math/arrays.js";
import { largest } from "../../shorten.js";
import { Name } from "../name.js";

/** Okabe and Ito's colours, which colour-blind readers can tell apart, are `--class0` to `--class6`. */
export const COLOURS = 7;
/** Of more classes than that, a chart draws this many. */
const SELECTED = 4;

export function colourOf(c: number): string {
  return `var(--class${c % COLOURS})`;
}

/** Classes differ in their dashes too, so that a print in grey still reads. */
export function dashesOf(c: number): string | undefined {
  return [undefined, "6 3", "2 3", "9 3 2 3", "14 4", "2 7", "7 3 2 3 2 3"][c % COLOURS];
}

interface Scale {
  (value: number): number;
  from: number;
  to: number;
}

/** Values are halved, since the distance between two huge ones may overflow. */
export function scale(from: number, to: number, start: number, end: number): Scale {
  return Object.assign(
    (value: number) =>
      Math.round(10 * (start + ((value / 2 - from / 2) / (to / 2 - from / 2 || 0.5)) * (end - start))) / 10,
    { from, to },
  );
}

/** A few round values within a scale. */
function ticksOf({ from, to }: Scale, about: number | number[] = 5): number[] {
  if (Array.isArray(about)) return about;
  const rough = to / about - from / about;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((multiple) => multiple * power >= rough * 0.999) ?? 10);
  const first = Math.ceil(from / step - 1e-9);
  return rough > 0 && step < Infinity
    ? range(Math.floor(to / step + 1e-9) - first + 1).map((i) => (first + i) * step)
    : [];
}

export const BOX = { width: 340, height: 250, left: 54, right: 326, top: 10, bottom: 208 };

interface Axis {
  scale: Scale;
  label: string;
  write(value: number): string;
  /** About how many, or the very values. */
  ticks?: number | number[];
}

/** How many labels fit along an axis that ends at this value. */
export function ticksAcross(to: number, dated: boolean): number {
  return dated || Math.abs(to) > 1e5 ? 3 : 6;
}

export function Axes({
  title,
  x,
  y,
  box = BOX,
  children,
}: {
  title: string;
  x: Axis;
  y: Axis;
  box?: typeof BOX;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <svg viewBox={`0 0 ${box.width} ${box.height}`} role="img" aria-label={title} class="chart">
      {ticksOf(y.scale, y.ticks).map((tick) => (
        <g key={tick}>
          <line class="grid" x1={box.left} x2={box.right} y1={y.scale(tick)} y2={y.scale(tick)} />
          <text x={box.left - 6} y={y.scale(tick) + 4} text-anchor="end">
            {y.write(tick)}
          </text>
        </g>
      ))}
      {ticksOf(x.scale, x.ticks).map((tick) => (
        <text key={tick} x={x.scale(tick)} y={box.bottom + 16} text-anchor="middle">
          {x.write(tick)}
        </text>
      ))}
      <text x={(box.left + box.right) / 2} y={box.height - 6} text-anchor="middle">
        {x.label}
      </text>
      <text transform={`translate(11 ${(box.top + box.bottom) / 2}) rotate(-90)`} text-anchor="middle">
        {y.label}
      </text>
      {children}
    </svg>
  );
}

/** With a `locale`, it says when the classes are only some of them. */
export function Legend({
  classes,
  only,
  locale,
}: {
  classes: readonly string[];
  only?: readonly number[];
  locale?: Locale;
}): JSX.Element {
  return (
    <ul class="legend">
      {(only ?? range(classes.length)).map((c, i) => (
        <li key={c}>
          <svg viewBox="0 0 30 8" width="30" height="8" aria-hidden="true">
            <line x1="0" x2="30" y1="4" y2="4" stroke={colourOf(i)} stroke-width="2.5" stroke-dasharray={dashesOf(i)} />
          </svg>
          <Name text={classes[c]} />
        </li>
      ))}
      {locale && only && only.length < classes.length && (
        <li>
          <small>({locale.view.largestClasses(only.length, classes.length)})</small>
        </li>
      )}
    </ul>
  );
}

/** The classes that a chart has colours for: all of them, or the largest. */
export function drawnClasses(totals: readonly number[]): number[] {
  return largest(totals, totals.length > COLOURS ? SELECTED : COLOURS);
}
