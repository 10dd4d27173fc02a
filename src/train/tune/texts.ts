/** Leave-one-out evidence for multinomial text, and the choice of its smoothing and length damping. */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { scramble } from "../../math/random.js";
import { exceeds } from "../../math/rounding.js";
import { pick } from "../../model/block.js";
import { type Document, tally } from "../../model/terms/document.js";
import { Gain, inUnits, sizeInUnits, unseenTerm } from "../../model/terms/formulas.js";
import { centre, lengthScale } from "../../model/terms/scorer.js";
import type { PartSize, TermCounts, Termed } from "../../model/terms/term-counts.js";
import type { TermGrid, Values } from "../../model/terms/term-grid.js";
import type { HeldOut, Trial } from "./trial.js";
import { type Component, type Fit, fitWeights, type Problem } from "./weights.js";

const ALPHAS = [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3];
const POWERS = [0, 0.2, 0.35, 0.5, 0.65, 0.8, 1];
const START = { alpha: 3, power: 4 };

/** One part of one document, with the document taken out of the counts. */
interface Left {
  /** For each term: its id, how many times it counts, and its count in the document's class. */
  terms: number[];
  /** Occurrences of terms that other documents have too. */
  known: number;
  /** The amount of the document that the counts hold, which is 0 if they never learned it. */
  amount: number;
  /** What leaving it out takes from its class's occurrences, and from the number of terms. */
  occurrences: number;
  ownTerms: number;
}

function leaveOut(document: Document, counts: TermCounts, own: number, share: number, repeats: boolean): Left[] {
  const { grid, least } = counts;
  const entries = repeats ? tally(document) : undefined;
  const [ids, times] = entries ? [[...entries.keys()], [...entries.values()]] : [document.ids];
  const length = entries ? entries.size : document.length;
  grid.touch(document.ids, 0, document.length);
  let amount = share;
  for (let i = 0; i < length && amount > 0; i++)
    if (exceeds(share * (times?.[i] ?? 1), grid.get(ids[i], own)) && grid.total(ids[i]) >= least) amount = 0;
  const parts = document.ends.map((): Left => ({ terms: [], known: 0, amount, occurrences: 0, ownTerms: 0 }));
  for (let i = 0; i < length; i++) {
    const [id, count] = [ids[i], times?.[i] ?? 1];
    const total = grid.total(id);
    if (total < least) continue;
    const part = parts[counts.partOf(id)];
    part.occurrences += amount * count;
    // A term that only this document has would be unknown without it.
    if (amount > 0 && !exceeds(total, amount * count)) part.ownTerms++;
    else {
      part.terms.push(id, count, grid.get(id, own));
      part.known += count;
    }
  }
  return parts;
}

/** Some rows of the sample, with their documents taken out of the counts. */
class Documents {
  readonly problem: Problem;
  private readonly grid: TermGrid;
  private readonly units: readonly number[];
  /** In observations. */
  private readonly sizes: readonly PartSize[];
  /** Each row's parts. A missing text has none. */
  private readonly lefts: readonly Left[][];
  private readonly computed = new Map<string, Component>();

  constructor(
    problem: Problem,
    grid: TermGrid,
    units: readonly number[],
    sizes: readonly PartSize[],
    lefts: readonly Left[][],
  ) {
    this.problem = problem;
    this.grid = grid;
    this.units = units;
    this.sizes = sizes;
    this.lefts = lefts;
  }

  /** About `most` of the rows, evenly spread. */
  some(most: number): Documents {
    const { rows, classes, rowWeights, logPrior } = this.problem;
    const kept = range(rows).filter((row) => scramble(row) / 2 ** 32 < most / rows);
    if (kept.length === rows) return this;
    const problem = {
      rows: kept.length,
      stride: kept.length,
      classes: Int32Array.from(kept, (row) => classes[row]),
      rowWeights: pick(rowWeights, kept),
      logPrior,
    };
    return new Documents(
      problem,
      this.grid,
      this.units,
      this.sizes,
      kept.map((row) => this.lefts[row]),
    );
  }

  /** One part's evidence, damped by each document's length and multiplied by `scale`. */
  evidence(part: number, alpha: number, power: number, scale: number): Component {
    const { rows } = this.problem;
    const key = `${part} ${alpha}`;
    if (!this.computed.has(key)) this.computed.set(key, this.undamped(part, alpha));
    const scales = this.lefts.map((left) => scale * lengthScale(left[0]?.known ?? 0, power));
    const component = (this.computed.get(key) as Component).slice();
    for (let start = 0; start < component.length; start += rows) {
      for (let row = 0; row < rows; row++) component[start + row] *= scales[row];
    }
    return component;
  }

  private undamped(part: number, alpha: number): Component {
    const { problem, lefts, grid, units } = this;
    const size = this.sizes[part];
    const width = size.occurrences.length;
    const gain = Gain.of(alpha);
    const values = inUnits(gain, units);
    const component = new Float32Array(problem.rows * width);
    const sums = new Float64Array(width);
    // What the other classes give a term that they lack depends only on how many terms go with the document.
    const unseen: number[][] = [];
    for (let row = 0; row < lefts.length; row++) {
      const left = lefts[row][part];
      if (!left || left.known === 0) continue;
      const { known, ownTerms } = left;
      const own = problem.classes[row];
      unseen[ownTerms] ??= size.occurrences.map((total) => unseenTerm(total, size.terms - ownTerms, gain));
      for (let c = 0; c < width; c++) sums[c] = known * unseen[ownTerms][c];
      sums[own] =
        known *
        unseenTerm(Math.max(0, size.occurrences[own] - left.occurrences / units[own]), size.terms - ownTerms, gain);
      addSeen(left, grid, own, values, sums);
      centre(sums, 0, width, 1);
      for (let c = 0; c < width; c++) component[c * problem.rows + row] = sums[c];
    }
    return component;
  }
}

function addSeen({ terms, amount }: Left, grid: TermGrid, own: number, values: Values, sums: Float64Array): void {
  let ownSum = sums[own];
  for (let i = 0; i < terms.length; i += 3) {
    const times = terms[i + 1];
    grid.addRow(terms[i], times, 0, values, sums, 0);
    ownSum += times * values.value(Math.max(0, terms[i + 2] - amount * times), own, 0);
  }
  sums[own] = ownSum;
}

/** Text evidence needs weights anywhere from 0.01 to 10, so they are only loosely held. */
const LOOSE_PENALTY = 0.5;
/** Rows × classes on which the α and the power are searched for. Three numbers need few rows. */
const SEARCHED_SCORES = 150_000;

export function heldOutFromTerms<Cell>(trial: Trial, feature: Termed<Cell>, column: readonly (Cell | null)[]): HeldOut {
  const { counts, repeats } = feature;
  const { units, amounts } = trial.basis;
  const sizes = counts.sizes(true).map((size) => sizeInUnits(size, units));
  const parts = range(sizes.length);
  const lefts = trial.members.map((row, i) => {
    const cell = column[row];
    return cell === null ? [] : leaveOut(feature.read(cell, false), counts, trial.classes[i], amounts[row], repeats);
  });
  const all = new Documents(trial, counts.grid, units, sizes, lefts);
  const searched = all.some(Math.max(500, SEARCHED_SCORES / trial.logPrior.length));
  const typicalLength = sum(lefts.map((left) => left[0]?.known ?? 0)) / trial.rows;
  const unit = (power: number): number => (1 + typicalLength) ** (power - 0.5) / parts.length;

  // A choice is each part's index into ALPHAS, then an index into POWERS. Each is walked downhill in turn.
  const attempt = (choice: number[], start?: Fit): Fit & { choice: number[] } => {
    const power = POWERS[choice[parts.length]];
    const components = parts.map((part) => searched.evidence(part, ALPHAS[choice[part]], power, unit(power)));
    const layout = { parameterOf: (part: number) => part, centres: parts.map(() => 1), penalty: LOOSE_PENALTY, start };
    return { ...fitWeights(searched.problem, components, layout), choice };
  };
  let best = attempt([...parts.map(() => START.alpha), START.power]);
  for (const axis of [...parts, parts.length]) {
    for (const direction of [1, -1]) {
      const from = best;
      for (;;) {
        const choice = best.choice.with(axis, best.choice[axis] + direction);
        const next = choice[axis] in (axis < parts.length ? ALPHAS : POWERS) ? attempt(choice, best) : undefined;
        if (!next || next.loss > best.loss - 0.5) break;
        best = next;
      }
      if (best !== from) break;
    }
  }
  const fitted = { alphas: parts.map((part) => ALPHAS[best.choice[part]]), power: POWERS[best.choice[parts.length]] };
  const scales = best.weights.map((weight) => weight * unit(fitted.power));
  return {
    fitted,
    scales,
    components: parts.map((part) => all.evidence(part, fitted.alphas[part], fitted.power, scales[part])),
  };
}
