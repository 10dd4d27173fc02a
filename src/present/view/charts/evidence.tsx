import type { JSX } from "preact";
import type { Locale } from "../../../i18n/locale.js";
import { range } from "../../../math/arrays.js";
import type { Scale } from "../../summary/evidence.js";
import { numberName } from "../../summary/names.js";
import { Axes, BOX, scale, ticksAcross } from "./axes.js";
import type { Ends } from "./bars.js";

const LOW_BOX = { ...BOX, height: 200, bottom: 158 };
/** The vertical axis reaches at least this far each way, so that a curve with no evidence looks flat. */
const LEAST_POINTS = 0.5;
/** Amounts whose greatest is so many times their lower quartile go on a log scale. */
const LONG_TAIL = 100;

/** The evidence of a number, over its range. */
export function EvidenceCurve({
  name,
  marks,
  dated,
  ends: [against, featured],
  locale,
}: {
  name: string;
  marks: Scale["marks"];
  dated: boolean;
  ends: Ends;
  locale: Locale;
}): JSX.Element {
  const { view } = locale;
  const { left, right, top, bottom } = LOW_BOX;
  const [values, points] = [marks.map(({ value }) => value as number), marks.map((mark) => mark.points)];
  const [from, to, positive] = [values[0], values[values.length - 1], values.filter((value) => value > 0)];
  const logged = !dated && from >= 0 && to > LONG_TAIL * positive[Math.floor(positive.length / 4)];
  const along = (value: number): number => (logged ? Math.log1p(value / positive[0]) : value);
  const linear = scale(along(from), along(to), left, right);
  const x = Object.assign((value: number) => linear(along(value)), { from, to });
  const y = scale(Math.min(-LEAST_POINTS, ...points), Math.max(LEAST_POINTS, ...points), bottom, top);
  return (
    <>
      <Axes
        title={name}
        box={LOW_BOX}
        x={{
          scale: x,
          label: logged ? `${name} (${view.logScale})` : name,
          write: (value) => numberName(value, dated, locale),
          ticks: logged ? powersOfTen(positive[0], to) : ticksAcross(to, dated),
        }}
        y={{ scale: y, label: view.logOdds, write: (value) => locale.number(value, 3).replace("-", "−"), ticks: 4 }}
      >
        <line class="guide" x1={left} x2={right} y1={y(0)} y2={y(0)} />
        <polyline
          class="curve"
          stroke={featured.colour}
          points={values.map((value, i) => `${x(value)},${y(points[i])}`).join(" ")}
        />
      </Axes>
      <figcaption>
        ↑ {view.favours(featured.name)} · ↓ {view.favours(against.name)}
      </figcaption>
    </>
  );
}

/** As many as there is room to write. */
function powersOfTen(from: number, to: number): number[] {
  const [first, last] = [Math.ceil(Math.log10(from)), Math.floor(Math.log10(to))];
  const step = Math.ceil((last - first + 1) / (last > 4 ? 4 : 5));
  return range(Math.floor((last - first) / step) + 1).map((i) => 10 ** (first + i * step));
}
