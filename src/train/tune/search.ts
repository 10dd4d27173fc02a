/** The search for joint terms: pairs, then triples that extend the best pairs, beside the numbers together. */
import { range } from "../../math/arrays.js";
import type { Feature } from "../../model/feature.js";
import { MOST_JOINT_ROWS } from "../../model/features/joint.js";
import { sizeOf } from "../../model/tables/axes.js";
import { rowsAlong } from "../../model/tables/table-feature.js";
import { type Candidates, type Group, residualsOf } from "./candidates.js";
import type { HeldOuts } from "./held-out.js";
import { componentsOf, type Stages } from "./stages.js";
import type { Trial } from "./trial.js";
import type { Component, Fit } from "./weights.js";

const MOST = { columns: 36, pairs: 24, extended: 8, triples: 12 };
/** How many more components than the columns' own the search fits at once. */
export const SEARCHED_TERMS = MOST.pairs + MOST.triples + 2;
/** A term is kept if the loss would rise by this many nats without it. */
const LEAST_GAIN = 2;

/** The indices of the columns that are frequency tables, by how much their weighted evidence favours the right class. */
export function usefulColumns({ trial, singles, byColumn }: Stages, candidates: Candidates): number[] {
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

/** The terms worth keeping, out of joint tables and the given terms for the numbers together, with their weights. */
export function searchJointTerms(
  stages: Stages,
  heldOuts: HeldOuts,
  candidates: Candidates,
  together: readonly Feature[],
): { terms: Feature[]; fit: Fit } {
  const { trial, byColumn } = stages;
  const top = usefulColumns(stages, candidates)
    .slice(0, MOST.columns)
    .sort((a, b) => a - b);
  const first = byColumn.weights.length;
  let [terms, fit]: [Feature[], Fit] = [[], byColumn];
  const held = () => terms.map((term) => heldOuts.of(term));
  const refit = (next: Feature[]): void => {
    if (next.length === terms.length) return;
    const weights = [
      ...fit.weights.slice(0, first),
      ...next.map((term) => (terms.includes(term) ? fit.weights[first + terms.indexOf(term)] : 0)),
    ];
    terms = next;
    fit = stages.withJoint(held(), { weights, bias: fit.bias });
  };
  const ranked = (groups: readonly Group[]): Group[] => {
    const residuals = residualsOf(trial, stages.probabilities(held(), fit));
    return groups
      .filter((group) => rowsAlong(candidates.axesOf(group)) <= MOST_JOINT_ROWS)
      .map((group) => ({ group, promise: candidates.promise(group, residuals) }))
      .filter(({ promise }) => promise > 0)
      .sort((a, b) => b.promise - a.promise)
      .map(({ group }) => group);
  };

  const pairs = uncrowded(ranked(top.flatMap((a, i) => top.slice(i + 1).map((b) => [a, b]))), top.length);
  refit(pairs.map((pair) => candidates.table(pair)));
  const best = range(pairs.length)
    .sort((a, b) => fit.weights[first + b] - fit.weights[first + a])
    .slice(0, MOST.extended);
  const extended = best.flatMap((i) =>
    top.filter((j) => !pairs[i].includes(j)).map((j) => [...pairs[i], j].sort((a, b) => a - b)),
  );
  const triples = ranked([...new Map(extended.map((group) => [String(group), group])).values()]).slice(0, MOST.triples);
  refit([...terms, ...triples.map((triple) => candidates.table(triple)), ...together]);

  const probabilities = stages.probabilities(held(), fit);
  const gains = held().map(
    ({ components: [evidence] }, i) => (fit.weights[first + i] ** 2 * spreadOf(trial, evidence, probabilities)) / 2,
  );
  refit(terms.filter((_, i) => gains[i] > LEAST_GAIN));
  return { terms, fit };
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
function spreadOf({ rows, stride, rowWeights }: Trial, evidence: Component, probabilities: Component): number {
  let spread = 0;
  for (let i = 0; i < rows; i++) {
    let [mean, squares] = [0, 0];
    for (let at = i; at < evidence.length; at += stride) {
      mean += probabilities[at] * evidence[at];
      squares += probabilities[at] * evidence[at] ** 2;
    }
    spread += rowWeights[i] * (squares - mean * mean);
  }
  return spread;
}
