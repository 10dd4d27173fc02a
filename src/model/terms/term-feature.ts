/** What text and count vectors share, which is everything after a cell has become a document. */
import * as v from "valibot";
import { byCodePoint, range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { median } from "../../math/moments.js";
import type { Column, Rows } from "../block.js";
import { type Context, laplaceRatio } from "../context.js";
import type { Item, RankedTerm, WordsDescription } from "../description.js";
import { type AnySpec, type Binding, Feature, type Scorer, type Tuner } from "../feature.js";
import type { ScoreBuffer } from "../loops/buffer.js";
import { HUGE, number, numbers } from "../schemas.js";
import { type Document, tally } from "./document.js";
import { type EventModel, FORMULAS, Gain, presenceLevels, sizeInUnits, zeroCounter } from "./formulas.js";
import { type TermEvidence, TermScorer } from "./scorer.js";
import type { TermCounts, Termed } from "./term-counts.js";

export interface TermFit {
  /** The smoothing of words, of pairs, and so on. */
  alphas: readonly number[];
  /** The evidence is divided by (1 + known words) to this power. */
  power: number;
  /** The smoothing of runs of characters, if they help. Their weights are the last part. */
  runs?: number;
  /** Whether this is the text by which a row is familiar or not. */
  measured?: boolean;
}

export const TERM_FIT: v.GenericSchema = v.strictObject({
  alphas: numbers(1 / HUGE, HUGE),
  power: number(0, 1),
  runs: v.optional(number(1 / HUGE, HUGE)),
  measured: v.optional(v.boolean()),
});

/** How a kind's cells become documents, and its terms get their names. */
export interface TermReader<Cell> {
  /** The result is only valid until the next call. With `grow`, unknown terms join the vocabulary. */
  read(cell: Cell, grow: boolean): Document;
  spell(id: number): string;
  idOf(term: string): number;
  /** How many words a term has. */
  orderOf(id: number): number;
  /** The different words of the last cell, known or not. */
  words(): string[];
}

/** Evidence about the reader's last document besides that of its counts, which was damped by `scale`. */
export interface Refiner {
  /** Adds to row i, and says whether it knew anything. */
  addTo(buffer: ScoreBuffer, i: number, document: Document, scale: number): boolean;
  amend(items: readonly Item[], document: Document, scale: number): Item[];
}

export function termScorer<Cell>(evidence: TermEvidence, reader: TermReader<Cell>, at: number, more?: Refiner): Scorer {
  const scorer = new TermScorer(evidence);
  return {
    score(columns, buffer) {
      const { from, length, stride, scores, informed } = buffer;
      const column = columns[at] as readonly (Cell | null)[];
      for (let i = 0; i < length; i++) {
        const cell = column[from + i];
        if (cell === null) continue;
        const document = reader.read(cell, false);
        if (scorer.addTo(scores, i * stride, document)) informed[i] = 1;
        if (more?.addTo(buffer, i, document, scorer.scale)) informed[i] = 1;
      }
    },
    itemise(columns) {
      const [cell] = columns[at] as readonly Cell[];
      const document = reader.read(cell, false);
      scorer.score(document);
      const items = [...tally(document)]
        .map(
          ([id, times]): Item => ({ value: reader.spell(id), times, ...scorer.itemOf(id, times, reader.orderOf(id)) }),
        )
        .filter((item) => item.evidence);
      const known = new Set(items.map(({ value }) => value));
      if (evidence.eventModel === "bernoulli")
        items.push({ value: "", part: 0, times: 1, evidence: scorer.evidenceOfAbsent(), absent: true });
      for (const value of reader.words()) if (!known.has(value)) items.push({ value, part: 0, times: 1 });
      return more?.amend(items, document, scorer.scale) ?? items;
    },
  };
}

export abstract class TermFeature<Spec extends AnySpec, Evidence, Cell>
  extends Feature<Spec, Evidence>
  implements Termed<Cell>
{
  override readonly complement: boolean;
  abstract readonly repeats: boolean;
  abstract counts: TermCounts;
  protected abstract reader: TermReader<Cell>;
  protected readonly eventModel: EventModel;

  constructor(binding: Binding, spec: Spec, eventModel: EventModel) {
    super(binding, spec);
    this.eventModel = eventModel;
    this.complement = eventModel === "complement";
  }

  read(cell: Cell, grow: boolean): Document {
    return this.reader.read(cell, grow);
  }

  count(columns: readonly Column[], { length, classes, weights }: Rows): void {
    const column = columns[this.at[0]] as readonly (Cell | null)[];
    for (let i = 0; i < length; i++) {
      const cell = column[i];
      if (cell === null) continue;
      const [document, weight] = [this.reader.read(cell, true), weights ? weights[i] : 1];
      this.counts.count(document, classes[i], weight);
      this.counted?.(document, classes[i], weight);
    }
  }

  /** Called after each document. */
  protected counted?(document: Document, c: number, weight: number): void;

  reclass(order: readonly number[]): void {
    this.counts.reclass(order);
  }

  override heldOut<HeldOut>(tuner: Tuner<HeldOut>): HeldOut {
    return this.eventModel === "multinomial" ? tuner.terms(this) : tuner.byFolds();
  }

  override partsWith(fitted: TermFit | undefined): number {
    if (!fitted) return 1;
    const { parts } = this.counts;
    if (this.eventModel !== "multinomial" || fitted.alphas.length !== parts) return -1;
    return fitted.runs === undefined ? parts : this.spelled ? parts + 1 : -1;
  }

  describe({ settings }: Context): WordsDescription {
    const { grid, documents, least } = this.counts;
    const [{ terms, occurrences }] = this.counts.sizes(false);
    const presence = this.eventModel === "bernoulli";
    const [below, k] = presence ? [[...documents], presenceLevels(settings, terms)] : [occurrences, terms];
    return {
      form: "words",
      totals: [...documents],
      occurrences,
      size: terms,
      presence,
      countsOf: (term) => occurrences.map((_, c) => grid.get(this.reader.idOf(term), c)),
      ratiosOf: (counts) => counts.map((count, c) => laplaceRatio(count, below[c], settings.laplace, k)),
      terms: () =>
        range(grid.terms)
          .filter((id) => grid.total(id) >= least)
          .map((id) => this.reader.spell(id)),
      top: (most) => this.top(occurrences, most),
    };
  }

  /** A tuned multinomial counts each class in observations. The other formulas add a typical observation as their α. */
  protected termEvidence({ fitted, settings, units: own, weights }: Context<TermFit>): TermEvidence {
    const { counts, eventModel } = this;
    const { grid, documents, least } = counts;
    const [alphas, units] = fitted ? [fitted.alphas, own] : [[settings.laplace * median(own)], own.map(() => 1)];
    const sizes = counts.sizes(fitted !== undefined).map((size) => sizeInUnits(size, units));
    const formula = (part: number, gain: Gain) => ({
      alpha: gain.alpha,
      ...FORMULAS[eventModel].sums(sizes[part], gain, counts, settings),
    });
    const formulas = alphas.map((alpha, part) => formula(part, Gain.of(alpha)));
    const zeros = alphas[0] === 0 ? formula(0, zeroCounter()) : undefined;
    // A zero over n has been read as 1 over n.
    const { floor } = settings;
    const below = eventModel === "bernoulli" ? documents : sizes[0].occurrences;
    const floors = zeros && floor ? below.map((n) => Math.log(floor * (n || 1))) : undefined;
    return { eventModel, grid, documents, units, least, formulas, zeros, floors, power: fitted?.power, weights };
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
    const spell = (id: number): string => this.reader.spell(id);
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
