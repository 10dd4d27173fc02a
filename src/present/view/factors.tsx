/** Risk factors: a table for each attribute, with its rates drawn as bars. */

import type { JSX } from "preact";
import { factorsIntro, groupNamer, ratioText } from "../summary/factors.js";
import { PassageView } from "./document.js";
import { Name } from "./name.js";
import type { ViewProps } from "./props.js";

const SHOWN_FACTORS = 16;

export function Factors({ analysis: { exploration }, locale }: ViewProps): JSX.Element {
  const { summary, view } = locale;
  const { factors } = exploration;
  if (factors.length === 0) return <p>{view.noFactors}</p>;
  const shown = factors.slice(0, SHOWN_FACTORS);
  const most = Math.max(...shown.flatMap(({ groups }) => groups.map(({ rate }) => rate))) || 1;
  return (
    <>
      <PassageView part={factorsIntro(exploration, locale)} />
      <div class="figures factors">
        {shown.map(({ column, groups }, j) => (
          <figure key={j}>
            <h3>
              <bdi>{column}</bdi>
            </h3>
            <table>
              <thead>
                <tr>
                  <td />
                  {[summary.rows, summary.rate, summary.riskRatio].map((name) => (
                    <th key={name} scope="col" class="figure">
                      {name.replace(/\(.*\)/, (aside) => aside.replaceAll(" ", "\u00a0"))}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {groups.map((group, i) => (
                  <tr key={i}>
                    <th scope="row">
                      <Name text={groupNamer(exploration, column, locale)(group)} />
                    </th>
                    <td class="figure">{locale.count(group.rows)}</td>
                    <td class="figure rate">
                      {locale.percent(group.rate)}
                      <span class="track">
                        <span style={{ width: `${((100 * group.rate) / most).toFixed(1)}%` }} />
                      </span>
                    </td>
                    <td class="figure">
                      {ratioText(group, group.riskRatio, locale)
                        .split(" ")
                        .map((part) => (
                          <span key={part}> {part}</span>
                        ))}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </figure>
        ))}
      </div>
      {shown.length < factors.length && <p class="note">{view.mostImportant(shown.length, factors.length)}</p>}
    </>
  );
}
