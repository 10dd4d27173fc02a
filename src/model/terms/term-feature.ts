import { byCodePoint, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import type { Context, Evidence, Item, RankedTerm, Rows, ScoreBuffer, Spec, WordsDescription } from "../feature.js";
import { type Document, tally } from "./document.js";
import { type EventModel, eventModelOf } from "./formulas.js";
import { Scorer } from "./scorer.js";
import type { TermCounts } from "./term-counts.js";

/** What text and count vectors share, which is everything after a cell has become a document. */
export abstract class TermFeature<Cell> {
  readonly name: string;
  readonly eventModel: EventModel;
  abstract counts: TermCounts;

  constructor(name: string, spec: Spec) {
    this.name = name;
    this.eventModel = eventModelOf(spec.kind);
  }

  /** The result is only valid until the next call. With `grow`, unknown terms join the vocabulary. */
  abstract read(cell: Cell, grow: boolean): Document;
  protected abstract spell(id: number): string;
  protected abstract idOf(term: string): number;
  /** The cell's terms that are not in the vocabulary at all. */
  protected abstract strangers(cell: Cell): string[];

  count(column: readonly (Cell | null)[], { length, classes, weights }: Rows): void {
    for (let i = 0; i < length; i++) {
      const cell = column[i];
      if (cell !== null) this.counts.count(this.read(cell, true), classes[i], weights ? weights[i] : 1);
    }
  }

  reclass(order: readonly number[]): void {
    this.counts.reclass(order);
  }

  compile(context: Context): Evidence<never> {
    const scorer = new Scorer(this.counts, this.eventModel, context);
    const score = (column: readonly (Cell | null)[], { from, length, stride, scores, informed }: ScoreBuffer): void => {
      for (let i = 0; i < length; i++) {
        const cell = column[from + i];
        if (cell !== null && scorer.addTo(scores, i * stride, this.read(cell, false))) informed[i] = 1;
      }
    };
    const itemise = (column: readonly (Cell | null)[], row: number): Item[] =>
      this.itemise(column[row] as Cell, scorer);
    return { terms: { form: "words" }, score, itemise };
  }

  describe(): WordsDescription {
    const { grid, documents, least } = this.counts;
    const [{ terms, occurrences }] = this.counts.sizes(false);
    return {
      form: "words",
      totals: [...documents],
      occurrences,
      size: terms,
      countsOf: (term) => occurrences.map((_, c) => grid.get(this.idOf(term), c)),
      terms: () =>
        range(grid.terms)
          .filter((id) => grid.total(id) >= least)
          .map((id) => this.spell(id)),
      top: (most) => this.top(occurrences, most),
    };
  }

  private itemise(cell: Cell, scorer: Scorer): Item[] {
    const document = this.read(cell, false);
    scorer.score(document);
    const items = [...tally(document)].map(
      ([id, times]): Item => ({ value: this.spell(id), times, ...scorer.itemOf(id, times) }),
    );
    if (this.eventModel === "bernoulli") {
      items.push({ value: "", part: 0, times: 1, evidence: scorer.evidenceOfAbsent(), absent: true });
    }
    return [...items, ...this.strangers(cell).map((value) => ({ value, part: 0, times: 1 }))];
  }

  /** A term is telling by the z-score of its log odds against the other classes (Monroe, Colaresi and Quinn, 2008). */
  private top(occurrences: number[], most: number) {
    const total = sum(occurrences);
    const leaders = occurrences.map(() => ({ frequent: new Leaders(most), telling: new Leaders(most) }));
    const { grid, least } = this.counts;
    const offer = (id: number, c: number, count: number): void => {
      const [here, elsewhere] = [count + 1, inAll - count + 1];
      const odds = Math.log(here / (occurrences[c] + 1) / (elsewhere / (total - occurrences[c] + 1)));
      leaders[c].frequent.offer(id, count, count);
      if (odds > 0) leaders[c].telling.offer(id, count, odds / Math.sqrt(1 / here + 1 / elsewhere));
    };
    let inAll = 0;
    for (let id = 0; id < grid.terms; id++) {
      inAll = grid.total(id);
      if (inAll >= least) grid.each(id, offer);
    }
    const spell = (id: number): string => this.spell(id);
    return leaders.map(({ frequent, telling }) => ({ frequent: frequent.list(spell), telling: telling.list(spell) }));
  }
}

/** Keeps the terms with the highest merit. */
class Leaders {
  private readonly most: number;
  private readonly entries: { id: number; count: number; merit: number }[] = [];

  constructor(most: number) {
    this.most = most;
  }

  offer(id: number, count: number, merit: number): void {
    if (merit <= (this.entries[this.most - 1]?.merit ?? -Infinity)) return;
    this.entries.push({ id, count, merit });
    this.entries.sort((a, b) => b.merit - a.merit).splice(this.most);
  }

  list(spell: (id: number) => string): RankedTerm[] {
    const named = this.entries.map(({ id, count, merit }) => ({ term: spell(id), count, merit }));
    return named
      .sort((a, b) => b.merit - a.merit || byCodePoint(a.term, b.term))
      .map(({ term, count }) => ({ term, count }));
  }
}
