import type { JSX } from "preact";
import type { ColumnSummary } from "../../../evaluate/columns.js";
import type { Exploration } from "../../../evaluate/explore.js";
import type { Locale } from "../../../i18n/locale.js";
import { sum } from "../../../math/logs.js";
import { valueWriter, wordsTable } from "../../summary/exploration.js";
import { groupName } from "../../summary/factors.js";
import { PassageView } from "../document.js";
import { Name } from "../name.js";
import { Axes, BOX, colourOf, dashesOf, drawnClasses, Legend, scale, ticksAcross } from "./axes.js";

/** A histogram with this share of its rows in one bar shows nothing, and gives way to the intervals. */
const LOPSIDED = 0.8;

interface Props {
  column: ColumnSummary;
  exploration: Exploration;
  locale: Locale;
}

/** Each class's outline, as shares of that class, so that a small class is as visible as a large one. */
export function Histogram({
  column,
  exploration,
  locale,
  box = BOX,
}: Props & { box?: typeof BOX }): JSX.Element | null {
  if (!column.histogram) return null;
  const { from, to, counts } = column.histogram;
  const shares = drawnClasses(exploration.totals).map((c) => counts.map((row) => row[c] / exploration.totals[c]));
  const [x, y] = [scale(from, to, box.left, box.right), scale(0, Math.max(...shares.flat()), box.bottom, box.top)];
  const edge = (bin: number): number => x(from * (1 - bin / counts.length) + to * (bin / counts.length));
  return (
    <Axes
      title={column.name}
      box={box}
      x={{
        scale: x,
        label: column.name,
        write: valueWriter(column, locale),
        ticks: ticksAcross(to, column.kind === "date"),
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

/** What a histogram leaves out: for each of two classes, or else for all together. */
function notDrawn(
  { absent, histogram }: ColumnSummary,
  { classes, totals, rows }: Exploration,
  locale: Locale,
): string {
  const shares = (counts: readonly number[]): string =>
    classes.length === 2
      ? `(${classes.map((label, c) => `${label} ${locale.percent(counts[c] / totals[c])}`).join(locale.listSeparator)})`
      : locale.percent(sum(counts) / rows);
  const parts = [
    [locale.summary.missing, absent],
    [locale.view.outside, histogram?.outside ?? []],
  ] as const;
  const said = parts.filter(([, counts]) => sum(counts) > 0).map(([name, counts]) => `${name} ${shares(counts)}`);
  return said.length > 0 ? locale.view.notDrawn(said.join("; ")) : "";
}

/** Bars that add up to the whole of each class. Each has its class's name beside it, and so needs no colour. */
function Shares({ column, exploration: { classes, totals }, locale }: Props): JSX.Element {
  const drawn = drawnClasses(totals);
  return (
    <>
      <ul class="bars grouped">
        {column.groups?.map((group, k) => (
          <li key={k}>
            <Name text={groupName(group, column.kind === "date", locale)} />
            <span>
              {drawn.map((c, i) => (
                <span key={c} class="thin">
                  <span style={{ width: `${((50 * group.counts[c]) / totals[c]).toFixed(1)}%`, color: colourOf(i) }} />
                  <small>
                    {locale.percent(group.counts[c] / totals[c])} <bdi>{classes[c]}</bdi>
                  </small>
                </span>
              ))}
            </span>
          </li>
        ))}
      </ul>
      {drawn.length < classes.length && (
        <figcaption>({locale.view.largestClasses(drawn.length, classes.length)})</figcaption>
      )}
    </>
  );
}

export function Distribution(props: Props): JSX.Element {
  const { column, exploration, locale } = props;
  const { classes, totals } = exploration;
  if (column.words) return <PassageView part={wordsTable(column, classes, locale)} />;
  const spans = column.groups?.some(
    ({ interval }) => interval && (interval.from === undefined || interval.from !== interval.to),
  );
  const bars = column.histogram?.counts.map(sum) ?? [];
  if (!spans || Math.max(0, ...bars) >= LOPSIDED * sum(bars)) return <Shares {...props} />;
  const omitted = notDrawn(column, exploration, locale);
  return (
    <>
      <Histogram {...props} />
      <Legend classes={classes} only={drawnClasses(totals)} locale={locale} />
      {omitted && <figcaption>{omitted}</figcaption>}
    </>
  );
}
