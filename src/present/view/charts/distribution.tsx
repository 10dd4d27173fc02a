import type { JSX } from "preact";
import type { ColumnSummary, Exploration } from "../../../evaluate/explore.js";
import type { Locale } from "../../../i18n/locale.js";
import { sum } from "../../../math/logs.js";
import { valueWriter, wordsTable } from "../../summary/exploration.js";
import { PassageView } from "../document.js";
import { Axes, BOX, colourOf, dashesOf, drawnClasses, scale } from "./axes.js";

interface Props {
  column: ColumnSummary;
  exploration: Exploration;
  locale: Locale;
}

const SHOWN_LEVELS = 8;

/** Each class's outline, as shares of that class, so that a small class is as visible as a large one. */
export function Histogram({
  column,
  exploration,
  locale,
  box = BOX,
}: Props & { box?: typeof BOX }): JSX.Element | null {
  if (!column.histogram) return null;
  const { from, to, counts } = column.histogram;
  const shares = drawnClasses(exploration.totals).map((c) => {
    const total = sum(counts.map((row) => row[c])) || 1;
    return counts.map((row) => row[c] / total);
  });
  const [x, y] = [scale(from, to, box.left, box.right), scale(0, Math.max(...shares.flat()), box.bottom, box.top)];
  const edge = (bin: number): number => x(from + ((to - from) * bin) / counts.length);
  return (
    <Axes
      title={column.name}
      box={box}
      x={{
        scale: x,
        label: column.name,
        write: valueWriter(column, locale),
        ticks: column.kind === "date" || to > 1e5 ? 3 : 6,
      }}
      y={{ scale: y, label: locale.view.shareOfClass, write: (share) => `${locale.number(100 * share, 3)}%`, ticks: 4 }}
    >
      {shares.map((own, i) => (
        <polygon
          key={i}
          class="outline"
          stroke={colourOf(i)}
          fill={colourOf(i)}
          stroke-dasharray={dashesOf(i)}
          points={[
            `${edge(0)},${y(0)}`,
            ...own.map((share, bin) => `${edge(bin)},${y(share)} ${edge(bin + 1)},${y(share)}`),
            `${edge(own.length)},${y(0)}`,
          ].join(" ")}
        />
      ))}
    </Axes>
  );
}

export function Distribution({ column, exploration, locale }: Props): JSX.Element | null {
  const { classes, totals } = exploration;
  if (column.words) return <PassageView part={wordsTable(column, classes, locale)} />;
  if (!column.levels) return <Histogram column={column} exploration={exploration} locale={locale} />;
  const drawn = drawnClasses(totals);
  const levels =
    column.levels.length > SHOWN_LEVELS
      ? column.levels.toSorted((a, b) => sum(b.counts) - sum(a.counts)).slice(0, SHOWN_LEVELS)
      : column.levels;
  return (
    <ul class="bars grouped">
      {levels.map(({ level, counts }) => (
        <li key={level}>
          <bdi>{level}</bdi>
          <span>
            {drawn.map((c, i) => (
              <span key={c} class="thin" title={classes[c]}>
                <span style={{ width: `${((78 * counts[c]) / totals[c]).toFixed(1)}%`, background: colourOf(i) }} />
                <small>{locale.percent(counts[c] / totals[c])}</small>
              </span>
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}
