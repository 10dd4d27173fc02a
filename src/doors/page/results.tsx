/** A trained model's views, one at a time. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { protocolName } from "../../present/summary/evaluation.js";
import { Headline, VIEWS, type ViewName } from "../../present/view/analysis.js";
import { Tabs } from "./controls.js";
import { Cuts } from "./cuts.js";
import type { PageLocale } from "./locale.js";
import type { Choices } from "./protocol.js";
import type { Results } from "./study.js";
import { Threshold } from "./threshold.js";
import { TryCase } from "./trial.js";

interface Props {
  locale: PageLocale;
  results: Results;
  cuts: Choices["cuts"];
  threshold: number;
  onThreshold(threshold: number): void;
  onCuts(column: string, edges: number[] | undefined): void;
}

type Tab = ViewName | "cuts" | "try";

export function ResultsView({
  locale,
  results: { analysis, sweep, fields },
  cuts,
  threshold,
  onThreshold,
  onCuts,
}: Props): JSX.Element {
  const { page, view, summary } = locale;
  const { evaluation, exploration } = analysis;
  const [tab, setTab] = useState<Tab>("performance");
  const titles: Record<Tab, string> = {
    ...view.sections,
    plots: sweep ? page.threshold : view.sections.plots,
    cuts: page.cuts,
    try: page.tryCase,
  };
  const order: Tab[] = ["performance", "try", "plots", "cuts", "importance", "distributions", "mistakes", "data"];
  const body = (): JSX.Element => {
    if (tab === "try") return <TryCase locale={locale} fields={fields} />;
    if (tab === "cuts") return <Cuts locale={locale} exploration={exploration} chosen={cuts} onCuts={onCuts} />;
    if (tab === "plots" && sweep)
      return (
        <Threshold
          locale={locale}
          evaluation={evaluation}
          sweep={sweep}
          threshold={threshold}
          onThreshold={onThreshold}
        />
      );
    const View = VIEWS[tab];
    return <View analysis={analysis} locale={locale} />;
  };
  return (
    <section class="results">
      <h2>{page.results}</h2>
      <p class="lead">
        {summary.tested(protocolName({}, locale), locale.number(evaluation.rows, 12))}{" "}
        {evaluation.positive !== null && view.positiveIs(evaluation.positive)}
      </p>
      <Headline analysis={analysis} locale={locale} />
      <Tabs label={page.results} value={tab} options={order.map((name) => [name, titles[name]])} onChange={setTab} />
      <div class="card">{body()}</div>
    </section>
  );
}
