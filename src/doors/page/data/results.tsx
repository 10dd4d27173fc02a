/** A trained model's views, one at a time. */

import type { JSX } from "preact";
import { protocolName } from "../../../present/summary/evaluation.js";
import { Opening, VIEWS, type ViewName } from "../../../present/view/analysis.js";
import { Steady, Tabs } from "../controls.js";
import { Cuts } from "./cuts.js";
import { type BenchProps, Notes, Remedies } from "./notes.js";
import { TryCase } from "./trial.js";

export function ResultsView(props: BenchProps): JSX.Element {
  const { locale, work, screen, act } = props;
  const { page, view } = locale;
  const { result: analysis, failure } = screen.analysis;
  // A table that is too small to test on still gives a model to try.
  const tab = failure ? "try" : work.view.tab;
  const titles: Record<string, string> = { ...view.sections, cuts: page.cuts, try: page.tryCase };
  const order = new Set(failure ? ["try"] : ["performance", "try", "plots", "cuts", ...Object.keys(VIEWS)]);
  const body = (): JSX.Element | undefined => {
    if (tab === "try") return screen.model.result && <TryCase {...props} fields={screen.model.result.fields} />;
    if (tab === "cuts") return <Cuts {...props} />;
    const View = VIEWS[tab as ViewName];
    return (
      analysis && (
        <>
          <View analysis={analysis} locale={locale} />
          {tab === "data" && <Remedies {...props} slot="data" notes={analysis.exploration.quality} />}
        </>
      )
    );
  };
  const shownAbove = new Set(
    [screen.table, screen.plan].flatMap(({ result }) => result?.notes.map(({ code }) => code) ?? []),
  );
  const waiting = !analysis && !failure;
  return (
    <section class="results">
      <h2>{page.results}</h2>
      <Steady waiting={waiting}>
        {analysis && <Opening analysis={analysis} protocol={protocolName({}, locale)} locale={locale} />}
        <Notes
          {...props}
          slot="data"
          failure={failure}
          notes={analysis?.notes.filter(({ code }) => !shownAbove.has(code))}
        />
      </Steady>
      <Tabs
        label={page.results}
        value={tab}
        options={[...order].map((name) => [name, titles[name]])}
        onChange={(chosen) => act({ type: "view", view: { tab: chosen } })}
      />
      <div class="card">
        <Steady waiting={waiting}>{body()}</Steady>
      </div>
    </section>
  );
}
