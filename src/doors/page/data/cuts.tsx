/** Moving cut points on a histogram by class. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ColumnSummary } from "../../../evaluate/columns.js";
import type { Exploration } from "../../../evaluate/explore.js";
import { firstNotBelow, indexOfLargest, range } from "../../../math/arrays.js";
import { sum } from "../../../math/logs.js";
import { binName } from "../../../model/tables/axes.js";
import { table } from "../../../present/document/document.js";
import { valueWriter } from "../../../present/summary/exploration.js";
import { drawnClasses, Legend } from "../../../present/view/charts/axes.js";
import { Histogram } from "../../../present/view/charts/distribution.js";
import { PassageView } from "../../../present/view/document.js";
import { Select, Steady } from "../controls.js";
import type { BenchProps } from "./notes.js";

const WIDE = { width: 640, height: 280, left: 54, right: 626, top: 26, bottom: 238 };
const NARROW = { width: 340, height: 250, left: 54, right: 326, top: 26, bottom: 208 };

export function Cuts(props: BenchProps): JSX.Element | null {
  const { locale, screen, act } = props;
  const exploration = screen.exploration.result;
  if (!exploration) return null;
  const numeric = exploration.columns.filter(({ histogram }) => histogram);
  const column = numeric.find(({ name }) => name === screen.cutColumn);
  if (!column) return <p>{locale.page.noNumbers}</p>;
  return (
    <>
      <p>{locale.page.cutsIntro}</p>
      <div class="fields">
        <Select
          label={locale.page.cutColumn}
          value={column.name}
          options={numeric.map(({ name }) => [name, name])}
          onChange={(cutColumn) => act({ type: "view", view: { cutColumn } })}
        />
      </div>
      <Editor {...props} exploration={exploration} column={column} />
    </>
  );
}

function Editor({
  locale,
  screen,
  act,
  exploration,
  column,
}: BenchProps & { exploration: Exploration; column: ColumnSummary }): JSX.Element {
  const { page } = locale;
  const { classes, totals } = exploration;
  const { from, to } = column.histogram as NonNullable<ColumnSummary["histogram"]>;
  const step = 10 ** Math.floor(Math.log10((to - from) / 40));
  const snapped = (value: number): number => Number((Math.round(value / step) * step).toPrecision(12));
  const inView = (column.cuts ?? []).filter((cut) => cut > from && cut < to).slice(0, 8);
  const suggested = inView.length > 0 ? inView : [snapped((from + to) / 2)];
  const chosen = screen.training?.cuts.find(([name]) => name === column.name)?.[1];
  const edges = chosen ?? suggested;
  const sample = screen.values.result;
  const plot = useRef<HTMLDivElement>(null);

  const commit = (next: number[] | undefined): void => act({ type: "cuts", column: column.name, edges: next });
  const move = (i: number, value: number): void => {
    const edge = snapped(Math.min(to, Math.max(from, value)));
    if (edge !== edges[i] && !(edge <= edges[i - 1]) && !(edge >= edges[i + 1])) commit(edges.with(i, edge));
  };
  const add = (): void => {
    const bounds = [from, ...edges, to];
    const widest = indexOfLargest(range(edges.length + 1).map((i) => bounds[i + 1] - bounds[i]));
    commit([...new Set(edges.toSpliced(widest, 0, snapped((bounds[widest] + bounds[widest + 1]) / 2)))]);
  };

  const box = innerWidth < 640 ? NARROW : WIDE;
  const percent = (value: number): number =>
    (100 * (box.left + ((value - from) / (to - from)) * (box.right - box.left))) / box.width;
  const valueAt = ({ clientX }: PointerEvent): number => {
    const { left, width } = (plot.current as HTMLDivElement).getBoundingClientRect();
    return from + ((((clientX - left) / width) * box.width - box.left) / (box.right - box.left)) * (to - from);
  };
  const keys: Record<string, number> = {
    ArrowLeft: -1,
    ArrowDown: -1,
    ArrowRight: 1,
    ArrowUp: 1,
    PageDown: -10,
    PageUp: 10,
  };
  const write = valueWriter(column, locale);

  const counts = range(edges.length + 1).map(() => classes.map(() => 0));
  sample?.values.forEach((value, row) => {
    if (!Number.isNaN(value) && sample.classOf[row] >= 0) counts[firstNotBelow(edges, value)][sample.classOf[row]]++;
  });
  const within = classes.map((_, c) => sum(counts.map((row) => row[c])) || 1);
  const rows = counts.map((row, bin) => [
    binName(edges, bin, bin, write, locale.listSeparator),
    ...row.map((count, c) => `${count} (${locale.percent(count / within[c])})`),
  ]);
  return (
    <>
      <Legend classes={classes} only={drawnClasses(totals)} locale={locale} />
      <div class="cutting" ref={plot}>
        <Histogram column={column} exploration={exploration} locale={locale} box={box} />
        {edges.map((edge, i) => (
          <div
            key={i}
            class="cut"
            role="slider"
            tabIndex={0}
            aria-label={page.cut(i + 1)}
            aria-valuemin={from}
            aria-valuemax={to}
            aria-valuenow={edge}
            aria-valuetext={write(edge)}
            style={{ left: `${percent(edge)}%`, bottom: `${100 - (100 * box.bottom) / box.height}%` }}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && move(i, valueAt(event))}
            onKeyDown={(event) => {
              if (!Object.hasOwn(keys, event.key)) return;
              event.preventDefault();
              move(i, edge + keys[event.key] * step);
            }}
          >
            <span>{write(edge)}</span>
          </div>
        ))}
      </div>
      <div class="buttons">
        <button type="button" onClick={add}>
          {page.addCut}
        </button>
        <button type="button" disabled={edges.length < 2} onClick={() => commit(edges.slice(0, -1))}>
          {page.removeCut}
        </button>
        <button type="button" onClick={() => commit(chosen ? undefined : edges)}>
          {chosen ? page.autoCuts : page.useCuts}
        </button>
      </div>
      <p class="lead">{chosen ? page.cutsInUse : page.cutsSuggested}</p>
      <Steady waiting={!sample}>{sample && <PassageView part={table([column.name, ...classes], rows)} />}</Steady>
    </>
  );
}
