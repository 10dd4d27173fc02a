/** The table as it was read, its target, and the kinds of its columns. */

import type { JSX } from "preact";
import { table } from "../../../present/document/document.js";
import { shortened } from "../../../present/shorten.js";
import { PassageView } from "../../../present/view/document.js";
import { Searched, Select, Switch } from "../controls.js";
import type { PageLocale } from "../locale.js";
import { type BenchProps, Notes } from "./notes.js";
import type { Choices, ColumnKind, Training } from "./protocol.js";
import type { Glimpse, Shown } from "./tables.js";

const SHOWN_CHARACTERS = 60;

export function cellText(cell: Shown, locale: PageLocale): string {
  if (typeof cell !== "string") return cell === null ? "–" : locale.number(cell, 15);
  return shortened(cell, SHOWN_CHARACTERS);
}

export function FirstRows({
  name,
  glimpse: { rows, columns, first },
  locale,
}: {
  name: string;
  glimpse: Glimpse;
  locale: PageLocale;
}): JSX.Element {
  const shown = columns.slice(0, first[0]?.length);
  return (
    <div class="rows">
      <p>{locale.page.shape(name, rows, columns.length)}</p>
      <PassageView
        part={table(
          shown,
          first.map((cells) => cells.map((cell) => cellText(cell, locale))),
          shown.length,
        )}
      />
      <p class="lead">{locale.page.firstRows(shown.length < columns.length ? shown.length : undefined)}</p>
    </div>
  );
}

export function Setup(props: BenchProps & { training: Training; columns: readonly string[] }): JSX.Element {
  const { locale, work, screen, act, training, columns } = props;
  const { page } = locale;
  const { result: plan, failure } = screen.plan;
  const [planned, chosen, cut] = [new Map(plan?.kinds), new Map(training.kinds), new Map(training.cuts)];
  const kindOf = (column: string): ColumnKind => {
    const own = cut.has(column) ? "binned" : (chosen.get(column) ?? "use");
    return own === "use" && plan ? (planned.get(column) ?? "ignore") : own;
  };
  const kinds = Object.entries(page.kinds) as [ColumnKind, string][];
  return (
    <section class="card setup">
      <h2>{page.setup}</h2>
      <div class="fields main">
        <Select
          label={page.target}
          value={training.target}
          options={columns.map((name) => [name, name])}
          onChange={(target) => act({ type: "target", target })}
        />
        <Switch
          label={page.mode}
          value={training.mode}
          options={Object.entries(page.modes) as [Choices["mode"], string][]}
          onChange={(mode) => act({ type: "mode", mode })}
        />
        <div>
          <button type="button" class="primary" onClick={() => act({ type: "train" })}>
            {page.train}
          </button>
        </div>
      </div>
      <Notes {...props} slot="data" failure={failure} notes={plan?.notes} />
      <Searched
        items={columns.filter((name) => name !== training.target)}
        nameOf={String}
        isSet={(name) => chosen.has(name)}
        locale={locale}
      >
        {(column) => (
          <Select<ColumnKind>
            key={column}
            label={<bdi>{column}</bdi>}
            value={kindOf(column)}
            options={kindOf(column) === "use" ? [...kinds, ["use", page.automatic]] : kinds}
            onChange={(kind) => act({ type: "kinds", columns: [column], kind })}
          />
        )}
      </Searched>
      {!work.desk.model && !failure && <p class="lead">{page.untrained}</p>}
    </section>
  );
}
