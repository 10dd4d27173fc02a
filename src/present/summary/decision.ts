import type { Locale } from "../../i18n/locale.js";
import type { Decision } from "../../model/decide.js";

/** A model's saved decision, as the options that would ask for it. */
export function decisionText({ costs = {}, ...rest }: Decision, { summary, option }: Locale): string {
  const priced = Object.entries(costs).flatMap(([actual, cost]) =>
    typeof cost === "number"
      ? [`${actual}=${cost}`]
      : Object.entries(cost).map(([predicted, each]) => `${actual}:${predicted}=${each}`),
  );
  const others = Object.entries(rest).flatMap(([name, value]) =>
    value === undefined || value === false ? [] : option(name, value === true ? value : String(value)),
  );
  return summary.decision([...priced.map((cost) => option("costs", cost)), ...others].join(" "));
}
