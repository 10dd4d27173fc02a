/** What is shown to people, as data. The terminal, Markdown, LaTeX and HTML each render it, and escape its text. */

/** A formula. Strings are numbers or operators; users' text is always `{ text }`. */
export type Formula =
  | string
  | readonly Formula[]
  | { text: string }
  | { symbol: string }
  | { over: Formula; under: Formula }
  | { base: Formula; power: Formula }
  | { root: Formula };

export type Cell = string | { math: Formula };

export interface TablePassage {
  type: "table";
  head: readonly Cell[];
  rows: readonly (readonly Cell[])[];
  /** How many leading columns are words. The others are figures, and align right. */
  labels: number;
  /** The last row is a total or a result. */
  footer?: boolean;
}

export type Passage =
  | { type: "heading"; text: string }
  | { type: "paragraph"; text: string; tone?: "note" | "result" }
  | { type: "formula"; lines: readonly Formula[] }
  | TablePassage;

export type Document = readonly Passage[];

export const heading = (text: string): Passage => ({ type: "heading", text });
export const paragraph = (text: string, tone?: "note" | "result"): Passage => ({ type: "paragraph", text, tone });
export const formulas = (...lines: Formula[]): Passage => ({ type: "formula", lines });

export function table(head: TablePassage["head"], rows: TablePassage["rows"], labels = 1, footer = false): Passage {
  return { type: "table", head, rows, labels, footer };
}

interface Renderer<T> {
  token(token: string): T;
  row(parts: T[]): T;
  text(text: string): T;
  symbol(name: string): T;
  fraction(over: T, under: T, compound: [over: boolean, under: boolean]): T;
  power(base: T, power: T): T;
  root(inside: T): T;
}

export function renderFormula<T>(formula: Formula, renderer: Renderer<T>): T {
  const render = (inner: Formula): T => renderFormula(inner, renderer);
  if (typeof formula === "string") return renderer.token(formula);
  if (Array.isArray(formula)) return renderer.row(formula.map(render));
  if ("text" in formula) return renderer.text(formula.text);
  if ("symbol" in formula) return renderer.symbol(formula.symbol);
  if ("root" in formula) return renderer.root(render(formula.root));
  if ("base" in formula) return renderer.power(render(formula.base), render(formula.power));
  const { over, under } = formula as { over: Formula; under: Formula };
  return renderer.fraction(render(over), render(under), [Array.isArray(over), Array.isArray(under)]);
}

/** Makes control characters visible, so that a user's text cannot move the cursor, break a line or reverse the rest. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being replaced
  return text.replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (unit) =>
    /\s/.test(unit) ? " " : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
