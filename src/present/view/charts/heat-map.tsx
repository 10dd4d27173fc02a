import type { JSX } from "preact";
import type { Locale } from "../../../i18n/locale.js";
import { sum } from "../../../math/logs.js";

const WIDTH = 700;
const LARGEST = { cell: 36, font: 12, name: 34 };
/** About how wide a character is, in font sizes. */
const CHARACTER = 0.58;

const round = (x: number): number => Math.round(10 * x) / 10;

/** A confusion matrix of many classes, whole. Columns are numbered as the rows are, unless the names are short. */
export function HeatMap({
  confusion,
  classes,
  locale,
}: {
  confusion: readonly number[][];
  classes: readonly string[];
  locale: Locale;
}): JSX.Element {
  const short = classes.every(({ length }) => length <= 2);
  const cut = (label: string): string => (label.length > LARGEST.name ? `${label.slice(0, LARGEST.name - 1)}…` : label);
  const names = classes.map((label, c) => (short ? label : `${cut(label)} ${c + 1}`));
  const longest = Math.max(...names.map(({ length }) => length)) + 1;
  const cell = Math.min(LARGEST.cell, WIDTH / (classes.length + longest * CHARACTER));
  const font = Math.min(LARGEST.font, cell);
  const [left, top, side] = [longest * CHARACTER * font, 1.6 * font, cell * classes.length];
  const digits = Math.max(...confusion.map((row) => Math.max(...row.map((rows) => locale.number(rows, 12).length))));
  const small = Math.min(font, (0.9 * cell) / digits / CHARACTER);
  const every = cell < 2 * font * CHARACTER + 2 ? 5 : 1;
  return (
    <figure>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide chart must be scrollable by keyboard */}
      <div class="scroll" tabIndex={0}>
        <svg
          viewBox={`0 0 ${round(left + side + font)} ${round(top + side + 1)}`}
          role="img"
          aria-label={locale.view.confusion}
          class="heat"
          font-size={round(font)}
          style={{ maxWidth: `${Math.round(1.3 * (left + side))}px` }}
        >
          <rect class="frame" x={round(left)} y={round(top)} width={round(side)} height={round(side)} />
          {classes.map((label, actual) => {
            const [total, y] = [sum(confusion.map((row) => row[actual])), top + actual * cell];
            const baseline = (size: number): number => round(y + cell / 2 + 0.35 * size);
            return (
              <g key={actual}>
                <text x={round(left - font / 2)} y={baseline(font)} text-anchor="end">
                  {names[actual]}
                </text>
                {(actual + 1) % every === 0 && (
                  <text x={round(left + (actual + 0.5) * cell)} y={round(font)} text-anchor="middle">
                    {short ? label : actual + 1}
                  </text>
                )}
                {confusion.map(({ [actual]: rows }, predicted) => {
                  if (rows === 0) return null;
                  // By the root, or mistakes of a few per cent would not show beside the diagonal.
                  const [strength, x] = [Math.sqrt(rows / total), left + predicted * cell];
                  return (
                    <g key={predicted}>
                      <rect
                        x={round(x)}
                        y={round(y)}
                        width={round(cell)}
                        height={round(cell)}
                        fill-opacity={strength.toFixed(2)}
                      >
                        <title>{`${label} → ${classes[predicted]}: ${locale.number(rows, 12)} (${locale.percent(rows / total)})`}</title>
                      </rect>
                      {small >= 7 && (
                        <text
                          x={round(x + cell / 2)}
                          y={baseline(small)}
                          font-size={round(small)}
                          text-anchor="middle"
                          class={strength > 0.6 ? "reversed" : undefined}
                        >
                          {locale.number(rows, 12)}
                        </text>
                      )}
                    </g>
                  );
                })}
              </g>
            );
          })}
        </svg>
      </div>
      <figcaption>{locale.view.heatMap}</figcaption>
    </figure>
  );
}
