/** Reading the values of options. */
import { error } from "../../i18n/en/cli.js";
import type { Bins } from "../../model/feature.js";

/** Comma-separated items. One that holds the separator goes in double quotes. */
export function list(text: string, separator = ","): string[] {
  const items = [""];
  const balanced = text.split('"').length % 2 === 1;
  let inside = false;
  for (const character of text) {
    if (character === '"' && balanced) inside = !inside;
    if (character === separator && !inside) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim().replace(/^"(.*)"$/s, (_, inner: string) => inner.replaceAll('""', '"')));
}

export function names(values: readonly string[] | undefined): string[] | undefined {
  return values?.flatMap((value) => list(value)).filter((name) => name !== "");
}

export function number(option: string, text: string): number {
  // A lone comma can only be a decimal mark here.
  const value = text.trim() === "" ? NaN : Number(text.replace(",", "."));
  if (!Number.isFinite(value)) throw error("option-malformed", { option, value: text, form: "N" });
  return value;
}

/** `NAME=VALUE`, cut at the first `=` if the value may hold one, and at the last if the name may. */
export function pair(option: string, text: string, form: string, at: "first" | "last"): [name: string, value: string] {
  const cut = at === "first" ? text.indexOf("=") : text.lastIndexOf("=");
  if (cut < 1) throw error("option-malformed", { option, value: text, form });
  return [text.slice(0, cut), text.slice(cut + 1)];
}

export function prior(text: string): "empirical" | "uniform" | Record<string, number> {
  if (text === "empirical" || text === "uniform") return text;
  const form = "empirical | uniform | CLASS=0.3,CLASS=0.7";
  const shares = list(text).map((item) => pair("--prior", item, form, "last"));
  const entries = shares.map(([label, share]) => [list(label)[0], number("--prior", share)] as const);
  if (new Map(entries).size < entries.length) throw error("option-malformed", { option: "--prior", value: text, form });
  return Object.fromEntries(entries);
}

export function bins(text: string): Bins {
  return /^[a-z]/i.test(text) ? (text as Bins) : list(text).map((edge) => number("--bins", edge));
}

/** `ACTUAL=COST` or `ACTUAL:PREDICTED=COST`, each on its own. */
export function costs(values: readonly string[]): Record<string, number | Record<string, number>> {
  const form = "ACTUAL[:PREDICTED]=COST";
  const byActual = new Map<string, number | Record<string, number>>();
  for (const value of values) {
    const [classes, cost] = pair("--cost", value, form, "last");
    const [actual, predicted, extra] = list(classes, ":");
    const known = byActual.get(actual);
    const clash = known !== undefined && (predicted === undefined || typeof known === "number");
    if (extra !== undefined || clash) throw error("option-malformed", { option: "--cost", value, form });
    byActual.set(
      actual,
      predicted === undefined ? number("--cost", cost) : { ...(known as object), [predicted]: number("--cost", cost) },
    );
  }
  return Object.fromEntries(byActual);
}
