/** Errors and notes, each with a button for what it advises. */

import type { JSX } from "preact";
import { listed, type Note } from "../../../i18n/problem.js";
import type { PageLocale } from "../locale.js";
import { type Remedy, remediesFor } from "./advice.js";
import type { Screen } from "./screen.js";
import type { Action, Slot, Work } from "./state.js";

/** What every part of "Your data" is given. */
export interface BenchProps {
  locale: PageLocale;
  work: Work;
  screen: Screen;
  act(action: Action): void;
}

function labelOf({ advice: [option, value, columns = []] }: Remedy, locale: PageLocale): string {
  const { remedies, kinds } = locale.page;
  const names = listed(columns, 3);
  if (option === "naByColumn") return remedies.missing(String(value), names);
  if (option === "features") return remedies.kind(names, kinds[value as keyof typeof kinds]);
  if (option === "use" || option === "ignore") return remedies[option](names);
  return remedies.apply(locale.option(option, value));
}

interface Props extends BenchProps {
  slot: Slot;
  failure?: Note;
  notes?: readonly Note[];
}

export function Remedies({ locale, work, act, slot, notes = [] }: Props): JSX.Element {
  const remedies = notes.flatMap((note) => remediesFor(note, work.desk, slot, locale));
  return (
    <div class="buttons">
      {remedies.map((remedy, i) => (
        <button key={i} type="button" onClick={() => act(remedy.action)}>
          {labelOf(remedy, locale)}
        </button>
      ))}
    </div>
  );
}

export function Notes(props: Props): JSX.Element {
  const { locale, failure, notes = [] } = props;
  const shown = (note: Note, i: number): JSX.Element => (
    <div key={i} class={note === failure ? "failure" : "note"} role={note === failure ? "alert" : undefined}>
      <p>{locale.message(note)}</p>
      <Remedies {...props} notes={[note]} />
    </div>
  );
  return <>{[...(failure ? [failure] : []), ...notes].map(shown)}</>;
}
