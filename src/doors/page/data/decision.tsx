/** The positive class and the threshold, which every result follows. */

import type { JSX } from "preact";
import { Select } from "../controls.js";
import type { BenchProps } from "./notes.js";

const OTHER_RULES = ["balanced", "sensitivity", "costs", "abstain", "familiar"] as const;

export function DecisionPicker({ locale, work, screen, act }: BenchProps): JSX.Element | null {
  const { page } = locale;
  const { decision, classes: known } = screen;
  if (!known) return null;
  const { classes, positive: offered } = known;
  const [positive, { threshold }] = [String(decision.positive), decision];
  const rules = OTHER_RULES.flatMap((name) => {
    const value = decision[name];
    return value ? [page.rules[name](typeof value === "number" ? locale.percent(value) : "", positive)] : [];
  });
  const ruled = Boolean(decision.balanced || decision.costs) || decision.sensitivity !== undefined;
  const chosen = threshold === undefined ? undefined : page.thresholdIntro(positive, locale.number(threshold));
  const saved = [...(offered === undefined && chosen ? [chosen] : []), ...rules];
  if (offered === undefined && saved.length === 0) return null;
  return (
    <section class="card decision">
      <h2>{page.decision}</h2>
      {saved.length > 0 && <p class="note">{page.savedRules(saved.join("; "))}</p>}
      {offered !== undefined && (
        <div class="fields main">
          <Select
            label={page.positive}
            value={positive}
            options={[offered, ...classes.filter((label) => label !== offered)].map((label) => [label, label])}
            onChange={(label) => act({ type: "decide", decision: { positive: label } })}
          />
          <label class="slider">
            <span>
              {page.threshold}: <b>{chosen ?? (ruled ? page.savedRule : page.likeliest)}</b>
            </span>
            <input
              type="range"
              min="0"
              max="1"
              step="0.01"
              value={threshold ?? 0.5}
              onInput={({ currentTarget }) =>
                act({ type: "decide", decision: { positive, threshold: Number(currentTarget.value) } })
              }
            />
          </label>
          <div>
            <button
              type="button"
              disabled={!work.desk.decision}
              onClick={() => act({ type: "decide", decision: undefined })}
            >
              {page.resetDecision}
            </button>
          </div>
        </div>
      )}
    </section>
  );
}
