import type { JSX } from "preact";
import type { Curve, CurvePoint } from "../../../evaluate/curves.js";
import type { Evaluation } from "../../../evaluate/scorecard.js";
import type { Locale } from "../../../i18n/locale.js";
import { Axes, BOX, colourOf, dashesOf, drawnClasses, Legend, scale } from "./axes.js";

const [X, Y] = [scale(0, 1, BOX.left, BOX.right), scale(0, 1, BOX.bottom, BOX.top)];

type Position = (point: CurvePoint, curve: Curve) => [x: number, y: number];

const roc: Position = (point, { positives, negatives }) => [
  point.falsePositives / (negatives || 1),
  point.truePositives / (positives || 1),
];
const precisionRecall: Position = ({ truePositives, falsePositives }, { positives }) => [
  truePositives / (positives || 1),
  truePositives / (truePositives + falsePositives),
];

/** ROC, precision-recall and reliability. If the decision has a threshold, its point is marked on the curves. */
export function Curves({ evaluation, locale }: { evaluation: Evaluation; locale: Locale }): JSX.Element {
  const { view } = locale;
  const { classes, positive, curves, reliability, threshold } = evaluation;
  const drawn =
    positive === null ? drawnClasses(curves.map(({ positives }) => positives)) : [classes.indexOf(positive)];
  const path = (points: [number, number][]): string => points.map(([x, y]) => `${X(x)},${Y(y)}`).join(" ");
  const diagonal = <line class="guide" x1={X(0)} y1={Y(0)} x2={X(1)} y2={Y(1)} />;
  const lines = (position: Position, start: [number, number][]): JSX.Element[] =>
    drawn.map((c, i) => {
      const chosen =
        threshold === undefined ? undefined : curves[c].points.findLast((point) => point.threshold >= threshold);
      const [x, y] = chosen ? position(chosen, curves[c]) : [];
      return (
        <g key={c}>
          <polyline
            class="curve"
            stroke={colourOf(i)}
            stroke-dasharray={dashesOf(i)}
            points={path([...start, ...curves[c].points.map((point) => position(point, curves[c]))])}
          />
          {chosen && <circle class="point" cx={X(x as number)} cy={Y(y as number)} r="5" />}
        </g>
      );
    });
  const most = Math.max(...reliability.map(({ rows }) => rows));
  const plots = {
    roc: [diagonal, ...lines(roc, [[0, 0]])],
    precisionRecall: lines(precisionRecall, []),
    reliability: [
      diagonal,
      <polyline
        key="line"
        class="curve"
        stroke={colourOf(0)}
        points={path(reliability.map(({ predicted, observed }) => [predicted, observed]))}
      />,
      ...reliability.map((bin) => (
        <circle
          key={bin.from}
          cx={X(bin.predicted)}
          cy={Y(bin.observed)}
          r={(2.5 + 5 * Math.sqrt(bin.rows / most)).toFixed(1)}
          fill={colourOf(0)}
        />
      )),
    ],
  };
  return (
    <div class="figures">
      {(Object.keys(plots) as (keyof typeof plots)[]).map((name) => {
        const { title, x, y, caption } = view.plots[name];
        return (
          <figure key={name}>
            <h3>{title}</h3>
            <Axes
              title={title}
              x={{ scale: X, label: x, write: locale.number }}
              y={{ scale: Y, label: y, write: locale.number }}
            >
              {plots[name]}
            </Axes>
            {name !== "reliability" && (
              <Legend classes={classes} only={drawn} locale={positive === null ? locale : undefined} />
            )}
            <figcaption>{caption}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}
