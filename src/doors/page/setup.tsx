/** Picking the target and correcting the kinds of columns. */

import type { JSX } from "preact";
import { Select, Switch } from "./controls.js";
import type { PageLocale } from "./locale.js";
import type { Choices, ColumnKind } from "./protocol.js";

export interface Opened {
  name: string;
  rows: number;
  columns: string[];
}

interface Props {
  locale: PageLocale;
  table: Opened;
  choices: Choices;
  kinds: [string, ColumnKind][];
  busy: boolean;
  onChoices(choices: Choices): void;
  onTrain(): void;
}

const LISTED_COLUMNS = 120;

export function Setup({ locale, table, choices, kinds, busy, onChoices, onTrain }: Props): JSX.Element {
  const { page } = locale;
  const retype = (column: string, kind: ColumnKind): void => {
    const others = <T,>(entries: [string, T][]) => entries.filter(([name]) => name !== column);
    onChoices({ ...choices, kinds: [...others(choices.kinds), [column, kind]], cuts: others(choices.cuts) });
  };
  return (
    <section class="card">
      <h2>{page.setup}</h2>
      <p class="lead">{page.shape(table.name, locale.number(table.rows, 12), table.columns.length)}</p>
      <div class="fields main">
        <Select
          label={page.target}
          value={choices.target}
          options={table.columns.map((name) => [name, name])}
          onChange={(target) => onChoices({ ...choices, target })}
        />
        <Switch
          label={page.mode}
          value={choices.mode}
          options={Object.entries(page.modes) as [Choices["mode"], string][]}
          onChange={(mode) => onChoices({ ...choices, mode })}
        />
      </div>
      <div class="fields">
        {kinds.slice(0, LISTED_COLUMNS).map(([column, kind]) => (
          <Select
            key={column}
            label={<bdi>{column}</bdi>}
            value={kind}
            options={Object.entries(page.kinds) as [ColumnKind, string][]}
            onChange={(chosen) => retype(column, chosen)}
          />
        ))}
      </div>
      {kinds.length > LISTED_COLUMNS && <p class="lead">{page.moreColumns(kinds.length - LISTED_COLUMNS)}</p>}
      <button type="button" class="primary" disabled={busy} onClick={onTrain}>
        {page.train}
      </button>
    </section>
  );
}
