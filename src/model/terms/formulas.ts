/**
 * The three event models for counts of terms. Each is written as
 *   evidence(class) = constant + Σ over the document's known terms of times · (base + value),
 * where `value` is zero unless the class has the term. Scoring then costs only the terms that are present.
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Context } from "../feature.js";
import type { Postings } from "./term-counts.js";

export type EventModel = "multinomial" | "bernoulli" | "complement";

/** The counts that evidence is made from. */
export interface TermTable {
  postings: Postings;
  documents: readonly number[];
  /** Each term's part (words, pairs, …), or −1 if it gives no evidence. */
  partOf: Int8Array;
  parts: number;
}

export interface TermFormula {
  constant: number[];
  /** `base[part][class]` */
  base: number[][];
  /** One for each posting. */
  values: Float64Array;
}

type Log = (x: number) => number;
type Formula = (table: TermTable, context: Context, log: Log) => TermFormula;

/** For each part: its number of terms, and the occurrences of them in each class. */
export function partSizes(table: TermTable): { terms: number; occurrences: number[] }[] {
  const { postings, partOf, parts, documents } = table;
  const sizes = range(parts).map(() => ({ terms: 0, occurrences: documents.map(() => 0) }));
  for (let id = 0; id < partOf.length; id++) {
    if (partOf[id] < 0) continue;
    const size = sizes[partOf[id]];
    size.terms++;
    for (let at = postings.starts[id]; at < postings.starts[id + 1]; at++) {
      size.occurrences[postings.classes[at]] += postings.counts[at];
    }
  }
  return sizes;
}

function valuesOf({ postings, partOf }: TermTable, value: (count: number, c: number, id: number) => number) {
  const values = new Float64Array(postings.counts.length);
  for (let id = 0; id < partOf.length; id++) {
    if (partOf[id] < 0) continue;
    for (let at = postings.starts[id]; at < postings.starts[id + 1]; at++) {
      values[at] = value(postings.counts[at], postings.classes[at], id);
    }
  }
  return values;
}

/** The multinomial's log P(term | class) for a term that the class lacks: log α / (N + α·V). */
export function unseenTerm(occurrences: number, terms: number, alpha: number, log: Log = Math.log): number {
  const denominator = occurrences + alpha * terms;
  return denominator > 0 ? log(alpha) - log(denominator) : -log(terms || 1);
}

/** What n occurrences add to that, log (n + α) / α. Small whole counts are most of any vocabulary, so they are kept. */
export function seenTerm(alpha: number, log: Log = Math.log): (count: number) => number {
  const gain = (count: number): number => log(count + alpha) - log(alpha);
  const small = Float64Array.from(range(256), gain);
  return (count) => ((count & 255) === count ? small[count] : gain(count));
}

/** P(term | class) = (n + α) / (N + α·V). Manning, Raghavan and Schütze, section 13.2. */
const multinomial: Formula = (table, { settings, shape }, log) => {
  const alphas = shape?.alphas ?? [settings.laplace];
  const gains = alphas.map((alpha) => seenTerm(alpha, log));
  return {
    constant: table.documents.map(() => 0),
    base: partSizes(table).map(({ terms, occurrences }, part) =>
      occurrences.map((total) => unseenTerm(total, terms, alphas[part], log)),
    ),
    values: valuesOf(table, (count, _, id) => gains[table.partOf[id]](count)),
  };
};

/** P(present | class) = (n + α) / (documents + 2α). The constant has every term absent; a present one swaps its factor. */
const bernoulli: Formula = (table, { settings }, log) => {
  const [{ terms }] = partSizes(table);
  // With α = 0, a class with no documents would give 0/0. Every α above zero gives it 1/2.
  const alphas = table.documents.map((documents) => settings.laplace || (documents > 0 ? 0 : 1));
  const added = settings.smoothing === "levels" ? 2 : terms;
  const absent = (count: number, c: number): number => log(Math.max(0, table.documents[c] - count) + alphas[c]);
  const odds = (count: number, c: number): number => log(count + alphas[c]) - absent(count, c);
  const constant = table.documents.map((n, c) => terms && terms * (absent(0, c) - log(n + added * alphas[c])));
  const values = valuesOf(table, (count, c) => {
    constant[c] += absent(count, c) - absent(0, c);
    return odds(count, c) - odds(0, c);
  });
  return { constant, base: [table.documents.map((_, c) => odds(0, c))], values };
};

/** −log P(term | every other class), less a part that all classes share. Rennie, Shih, Teevan and Karger, 2003. */
const complement: Formula = (table, { settings: { laplace } }) => {
  const [{ terms, occurrences }] = partSizes(table);
  const total = sum(occurrences);
  return {
    constant: occurrences.map(() => 0),
    base: [occurrences.map((own) => terms && Math.log(total - own + laplace * terms))],
    values: valuesOf(table, (count, _, id) => -Math.log1p(-count / (table.postings.totals[id] + laplace))),
  };
};

export const FORMULAS: Record<EventModel, Formula> = { multinomial, bernoulli, complement };

export function eventModelOf(kind: string): EventModel {
  return kind.endsWith("-bernoulli") ? "bernoulli" : kind.endsWith("-complement") ? "complement" : "multinomial";
}
