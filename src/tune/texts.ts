/** Leave-one-out evidence for multinomial text, and the choice of its smoothing and length damping. */
import { range } from "../math/arrays.js";
import { sum } from "../math/logs.js";
import { exceeds } from "../model/feature.js";
import { type Document, tally } from "../model/terms/document.js";
import { partSizes, seenTerm, type TermTable, unseenTerm } from "../model/terms/formulas.js";
import { centre, lengthScale } from "../model/terms/scorer.js";
import type { TermFeature } from "../model/terms/term-feature.js";
import { type HeldOut, leftOut, type Trial } from "./held-out.js";
import { type Component, type Fit, fitWeights } from "./weights.js";

const ALPHAS = [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3];
const POWERS = [0, 0.2, 0.35, 0.5, 0.65, 0.8, 1];
const START = { alpha: 3, power: 4 };

/** One part of one document, with the document taken out of the counts. */
interface Left {
  /** Where its terms' postings start and end, and how many times each term counts. */
  terms: number[];
  /** Occurrences of terms that other documents have too. */
  known: number;
  /** The amount of the document that the counts hold, which is 0 if they never learned it. */
  amount: number;
  /** What leaving it out takes from its class's occurrences, and from the number of terms. */
  occurrences: number;
  ownTerms: number;
}

function leaveOut(document: Document, table: TermTable, own: number, share: number, repeats: boolean): Left[] {
  const { starts, classes, counts, totals } = table.postings;
  const entries = repeats ? [...tally(document)].flat() : undefined;
  const length = entries ? entries.length / 2 : document.length;
  const idAt = (i: number): number => (entries ? entries[2 * i] : document.ids[i]);
  const timesAt = (i: number): number => (entries ? entries[2 * i + 1] : 1);
  let amount = share;
  for (let i = 0; i < length && amount > 0; i++) {
    const id = idAt(i);
    if (table.partOf[id] < 0) continue;
    let at = starts[id];
    while (at < starts[id + 1] && classes[at] !== own) at++;
    if (at === starts[id + 1] || exceeds(share * timesAt(i), counts[at])) amount = 0;
  }
  const parts = range(table.parts).map((): Left => ({ terms: [], known: 0, amount, occurrences: 0, ownTerms: 0 }));
  for (let i = 0; i < length; i++) {
    const [id, times] = [idAt(i), timesAt(i)];
    if (table.partOf[id] < 0) continue;
    const part = parts[table.partOf[id]];
    part.occurrences += amount * times;
    // A term that only this document has would be unknown without it.
    if (amount > 0 && !exceeds(totals[id], amount * times)) part.ownTerms++;
    else {
      part.terms.push(starts[id], starts[id + 1], times);
      part.known += times;
    }
  }
  return parts;
}

/** One part's evidence for every row under one α, centred and not yet damped. */
function evidenceOf(
  trial: Trial,
  table: TermTable,
  lefts: (Left | undefined)[],
  size: PartSize,
  alpha: number,
): Component {
  const { classes, counts } = table.postings;
  const width = size.occurrences.length;
  const gain = seenTerm(alpha);
  const component = new Float32Array(trial.rows * width);
  const sums = new Float64Array(width);
  lefts.forEach((left, row) => {
    if (!left || left.known === 0) return;
    const { terms, known, amount } = left;
    const own = trial.classes[row];
    for (let c = 0; c < width; c++) {
      const occurrences = size.occurrences[c] - (c === own ? left.occurrences : 0);
      sums[c] = known * unseenTerm(Math.max(0, occurrences), size.terms - left.ownTerms, alpha);
    }
    for (let i = 0; i < terms.length; i += 3) {
      const times = terms[i + 2];
      for (let at = terms[i], end = terms[i + 1]; at < end; at++) {
        sums[classes[at]] += times * gain(classes[at] === own ? Math.max(0, counts[at] - amount * times) : counts[at]);
      }
    }
    centre(sums, 0, width, 1);
    for (let c = 0; c < width; c++) component[c * trial.rows + row] = sums[c];
  });
  return component;
}

type PartSize = ReturnType<typeof partSizes>[number];

/** Text evidence needs weights anywhere from 0.01 to 10, so they are only loosely held. */
const LOOSE_PENALTY = 0.5;

export function heldOutFromTerms<Cell>(trial: Trial, j: number, feature: TermFeature<Cell>, repeats: boolean): HeldOut {
  const table = feature.table(true);
  const sizes = partSizes(table);
  const parts = range(table.parts);
  const lefts = (trial.block.columns[j] as readonly (Cell | null)[]).map((cell, row) =>
    cell === null ? [] : leaveOut(feature.read(cell, false), table, trial.classes[row], leftOut(trial, row), repeats),
  );
  const computed = new Map<number, Component>();
  const damped = (part: number, alpha: number, power: number, scale: number): Component => {
    const key = part * ALPHAS.length + alpha;
    if (!computed.has(key)) {
      computed.set(
        key,
        evidenceOf(
          trial,
          table,
          lefts.map((left) => left[part]),
          sizes[part],
          ALPHAS[alpha],
        ),
      );
    }
    const scales = lefts.map((left) => scale * lengthScale(left[0]?.known ?? 0, POWERS[power]));
    const component = (computed.get(key) as Component).slice();
    for (let start = 0; start < component.length; start += trial.rows) {
      for (let row = 0; row < trial.rows; row++) component[start + row] *= scales[row];
    }
    return component;
  };
  const typicalLength = sum(lefts.map((left) => left[0]?.known ?? 0)) / trial.rows;

  // A choice is each part's index into ALPHAS, then an index into POWERS. Each is walked downhill in turn.
  const unit = (power: number): number => (1 + typicalLength) ** (POWERS[power] - 0.5) / parts.length;
  const attempt = (choice: number[], start?: Fit): Fit & { choice: number[] } => {
    const components = parts.map((part) =>
      damped(part, choice[part], choice[parts.length], unit(choice[parts.length])),
    );
    const layout = { parameterOf: (part: number) => part, centres: parts.map(() => 1), penalty: LOOSE_PENALTY, start };
    return { ...fitWeights(trial, components, layout), choice };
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
  const power = best.choice[parts.length];
  const scales = best.weights.map((weight) => weight * unit(power));
  const components = parts.map((part) => damped(part, best.choice[part], power, scales[part]));
  const shape = { alphas: parts.map((part) => ALPHAS[best.choice[part]]), power: POWERS[power] };
  return { shape, components, scales };
}
