/** The search for joint terms: pairs, then triples that extend the best pairs, beside the numbers together. */
import { range } from "../../math/arrays.js";
import type { Feature } from "../../model/feature.js";
import { MOST_JOINT_ROWS } from "../../model/features/joint.js";
import { sizeOf } from "../../model/tables/axes.js";
import { rowsAlong } from "../../model/tables/table-feature.js";
import { type Candidates, type Group, residualsOf } from "./candidates.js";
import type { HeldOuts } from "./held-out.js";
import type { Component, Rivals } from "./scores.js";
import { componentsOf, type Stages } from "./stages.js";
import type { HeldOut, Trial } from "./trial.js";
import type { Fit } from "./weights.js";

const MOST = { pairs: 24, extended: 8, triples: 12 };
/** Pairs are ranked among this many of the most useful columns: more, as far as pairs × rows × classes allows. */
const COLUMNS = { least: 36, most: 100, work: 40_000_000 };
/** Up to this many columns, every triple is ranked, since one can matter where none of its pairs does. */
const ALL_TRIPLES = 10;
/** How many more components than the columns' own the search fits at once. */
export const SEARCHED_TERMS = MOST.pairs + MOST.triples + 2;
/** A term is kept if the loss would rise by this many nats without it. */
const LEAST_GAIN = 2;
/** A second round looks at what is still wrong, if the first took this share off the loss, and at least so many nats. */
const WORTH_ANOTHER = { share: 0.05, nats: 20 };
const ROUNDS = 2;

/** The indices of the columns that are frequency tables, by how much their weighted evidence favours the right class. */
function usefulColumns({ trial, singles, byColumn }: Stages, candidates: Candidates): number[] {
  const { rows, stride, classes, rowWeights, basis } = trial;
  const components = componentsOf(singles);
  const merits = singles.map(({ components: [evidence] }) => {
    let total = 0;
    for (let i = 0; i < rows; i++) total += rowWeights[i] * evidence[classes[i] * stride + i];
    return total * (byColumn.weights[components.indexOf(evidence)] + 0.1);
  });
  return range(singles.length)
    .filter((j) => basis.counts.features[j].table && sizeOf(candidates.axis(j)) > 1)
    .sort((a, b) => merits[b] - merits[a]);
}

/** The terms worth keeping, with their weights. */
export function searchJointTerms(
  stages: Stages,
  heldOuts: HeldOuts,
  candidates: Candidates,
  done: (share: number) => void = () => {},
): { terms: readonly Feature[]; fit: Fit } {
  const useful = usefulColumns(stages, candidates);
  const affordable = Math.sqrt((2 * COLUMNS.work) / stages.trial.rows / stages.trial.logPrior.length);
  const columns = useful.slice(0, Math.min(COLUMNS.most, Math.max(COLUMNS.least, affordable))).sort((a, b) => a - b);
  const pairs = columns.flatMap((a, i) => columns.slice(i + 1).map((b) => [a, b]));
  const search = new Search(stages, heldOuts, candidates);
  let promising: Group[] = pairs;
  for (let round = 0; round < ROUNDS; round++) {
    const before = search.fit.loss;
    promising = search.ranked(promising);
    search.add(uncrowded(promising, columns.length));
    done((round + 0.5) / ROUNDS);
    const triples = (columns.length <= ALL_TRIPLES ? pairs : search.bestPairs()).flatMap((pair) =>
      columns.filter((j) => !pair.includes(j)).map((j) => [...pair, j].sort((a, b) => a - b)),
    );
    search.add(search.ranked(triples).slice(0, MOST.triples), round === 0 ? candidates.together(useful) : []);
    search.prune();
    done((round + 1) / ROUNDS);
    if (before - search.fit.loss < Math.max(WORTH_ANOTHER.nats, WORTH_ANOTHER.share * before)) break;
  }
  return search;
}

/** The terms so far, fitted beside the columns' own evidence. */
class Search {
  terms: readonly Feature[] = [];
  fit: Fit;
  private readonly stages: Stages;
  private readonly heldOuts: HeldOuts;
  private readonly candidates: Candidates;
  /** Every table that has been tried. */
  private readonly groups = new Map<Feature, Group>();

  constructor(stages: Stages, heldOuts: HeldOuts, candidates: Candidates) {
    this.stages = stages;
    this.heldOuts = heldOuts;
    this.candidates = candidates;
    this.fit = stages.byColumn;
  }

  /** Those of the groups that are new and promise something, the best first. */
  ranked(groups: readonly Group[]): Group[] {
    const { stages, candidates } = this;
    const fresh = new Map(groups.map((group) => [String(group), group]));
    for (const tried of this.groups.values()) fresh.delete(String(tried));
    const residuals = residualsOf(stages.trial, this.fit.rivals);
    return [...fresh.values()]
      .filter((group) => rowsAlong(candidates.axesOf(group)) <= MOST_JOINT_ROWS)
      .map((group) => ({ group, promise: candidates.promise(group, residuals) }))
      .filter(({ promise }) => promise > 0)
      .sort((a, b) => b.promise - a.promise)
      .map(({ group }) => group);
  }

  add(groups: readonly Group[], others: readonly Feature[] = []): void {
    const tables = groups.map((group) => this.candidates.table(group));
    for (const [i, table] of tables.entries()) this.groups.set(table, groups[i]);
    this.refit([...this.terms, ...tables, ...others]);
  }

  /** The pairs of columns in the tables that have most weight. */
  bestPairs(): Group[] {
    return this.terms
      .filter((term) => this.groups.has(term))
      .sort((a, b) => this.weightOf(b) - this.weightOf(a))
      .slice(0, MOST.extended)
      .map((term) => this.groups.get(term) as Group)
      .flatMap((group) => (group.length === 2 ? [group] : group.map((_, k) => group.toSpliced(k, 1))));
  }

  /** Terms that say the same share one weight, and each then seems needless. So the weaker half goes at a time. */
  prune(): void {
    const [held, { trial }] = [this.held(), this.stages];
    const weak = this.terms
      .map((term, i) => ({
        term,
        gain:
          this.weightOf(term) &&
          (this.weightOf(term) ** 2 * spreadOf(trial, held[i].components[0], this.fit.rivals)) / 2,
      }))
      .filter(({ gain }) => gain <= LEAST_GAIN)
      .sort((a, b) => a.gain - b.gain);
    if (weak.length === 0) return;
    const idle = weak.filter(({ gain }) => gain === 0).length;
    const dropped = weak.slice(0, idle + Math.ceil((weak.length - idle) / 2)).map(({ term }) => term);
    this.refit(this.terms.filter((term) => !dropped.includes(term)));
    this.prune();
  }

  private held(): HeldOut[] {
    return this.terms.map((term) => this.heldOuts.of(term));
  }

  private weightOf(term: Feature): number {
    const at = this.terms.indexOf(term);
    return at < 0 ? 0 : this.fit.weights[this.stages.byColumn.weights.length + at];
  }

  private refit(terms: readonly Feature[]): void {
    if (terms.length === this.terms.length) return;
    const own = this.fit.weights.slice(0, this.stages.byColumn.weights.length);
    const start = { ...this.fit, weights: [...own, ...terms.map((term) => this.weightOf(term))] };
    const same =
      terms.length < this.terms.length && this.terms.every((term) => terms.includes(term) || !this.weightOf(term));
    this.terms = terms;
    this.fit = same ? start : this.stages.withJoint(this.held(), start);
  }
}

/** The first pairs, with no column in too many. */
function uncrowded(pairs: readonly Group[], columns: number): Group[] {
  const most = Math.max(4, Math.floor((2 * MOST.pairs) / columns) + 1);
  const chosen: Group[] = [];
  for (const pair of pairs) {
    const crowded = pair.some((j) => chosen.filter((other) => other.includes(j)).length >= most);
    if (!crowded && chosen.length < MOST.pairs) chosen.push(pair);
  }
  return chosen;
}

/** The loss's second derivative along a component's weight: the variance of its evidence under each row's probabilities. */
function spreadOf({ rows, stride, classes, rowWeights }: Trial, evidence: Component, rivals: Rivals): number {
  const means = new Float64Array(rows);
  let spread = 0;
  for (let c = 0, at = 0; at < rivals.rows.length; at++) {
    while (at === rivals.starts[c + 1]) c++;
    const i = rivals.rows[at];
    const lead = evidence[c * stride + i] - evidence[classes[i] * stride + i];
    means[i] += rivals.probabilities[at] * lead;
    spread += rowWeights[i] * rivals.probabilities[at] * lead * lead;
  }
  for (let i = 0; i < rows; i++) spread -= rowWeights[i] * means[i] * means[i];
  return spread;
}
