// Held-out evidence is checked against counts from which the row has really been taken.
import { describe, expect, it } from "vitest";
import { Frame } from "../../../src/doors/library/data.js";
import { binned, categorical, fit, gaussian, naiveBayes, text } from "../../../src/index.js";
import { range } from "../../../src/math/arrays.js";
import { seededRandom } from "../../../src/math/random.js";
import { pickRows } from "../../../src/model/block.js";
import { Classifier } from "../../../src/model/classifier.js";
import { newBuffer, scoresAt } from "../../../src/model/loops/buffer.js";
import { observe } from "../../../src/train/copies/observations.js";
import { Labeller, rulesOf } from "../../../src/train/labelled.js";
import { HeldOuts } from "../../../src/train/tune/held-out.js";
import { basisOf, trialOf, withoutFifth } from "../../../src/train/tune/trial.js";
import { expectNear, normal, passengers, patients, times } from "../../helpers.js";

function trialFor({ state: { counts, settings, reading } }, rows) {
  const block = new Labeller(reading).label(new Frame(rows).blocks(rulesOf(reading))[0]);
  return trialOf(basisOf(counts, settings, observe(block, { names: counts.columns, spelling: String, seed: 1 })), 1);
}

/** What feature j says of a member, when every weight is 1, in a model that has counted only `amounts` of the rows. */
function retrained({ basis, members }, j, held, i, amounts) {
  const { block, settings, units } = basis;
  const counts = basis.counts.blank();
  counts.count({ ...block, weights: amounts });
  const ones = units.map(() => 1);
  const own = { fitted: held.fitted, shared: held.scales, weights: held.scales.map((scale) => units.map(() => scale)) };
  const features = counts.features.map((_, k) => (k === j ? own : { shared: [1], weights: [ones] }));
  const classifier = new Classifier(counts, settings, {
    classes: counts.classes,
    units,
    bias: ones,
    recall: [],
    features,
  });
  const buffer = newBuffer(1, units.length);
  classifier.scorers[j].score(pickRows(block, [members[i]]).columns, buffer);
  return scoresAt(buffer, 0);
}

const evidenceOf = ({ stride, logPrior }, { components }, i) =>
  logPrior.map((_, c) => components.reduce((total, part) => total + part[c * stride + i], 0));

/** Every observation that is not set aside, less one of the given row. */
const amountsOf = ({ basis, aside }, less) =>
  basis.amounts.map((amount, row) => amount * (basis.observations[row] - aside[row] - (row === less)));

function expectAsRetrained(trial, j, tolerance = 1e-5, whole = undefined) {
  const held = new HeldOuts(trial, whole).of(trial.basis.counts.features[j]);
  const all = range(trial.stride);
  const expected = all.map((i) =>
    retrained(trial, j, held, i, amountsOf(trial, i < trial.rows ? trial.members[i] : -1)),
  );
  expect(Math.max(...expected.flat().map(Math.abs))).toBeGreaterThan(0.1);
  expectNear(
    all.map((i) => evidenceOf(trial, held, i)),
    expected,
    tolerance,
  );
}

const noted = (rows) =>
  rows.map((row, i) => ({
    ...row,
    note: `only${i} ${row.outcome === "a" || i % 4 === 0 ? "cough" : "fine"} day${i % 7} cough${i % 3}`,
  }));
const rows = noted(patients(90, 1, ["a", "b", "c"]));

describe.each([
  ["plain rows", rows],
  [
    "uneven copies, and an oversampled class",
    [...rows, ...rows.slice(0, 5), ...times(2, () => rows.filter(({ outcome }) => outcome === "b")).flat()],
  ],
])("%s", (_, data) => {
  const features = {
    city: categorical(),
    age: binned([55]),
    note: text({ ngrams: 2, once: true }),
    weight: binned(times(40, (i) => 1000 + 25 * i)),
  };
  const trial = trialFor(naiveBayes({ features, target: "outcome" }).learnMany(data, { target: "outcome" }), data);

  it.each(["levels", "bins", "words and pairs"].map((name, j) => [name, j]))("%s", (_, j) =>
    expectAsRetrained(trial, j),
  );
  // Taking a row out also moves the bins' ranks a little, which the short cut ignores.
  it("smoothed bins", () => expectAsRetrained(trial, 3, 0.06));
  it("levels, with a fifth set aside", () => expectAsRetrained(withoutFifth(trial, 2), 0));
});

it("a joint table, whose rows repeat by chance and may lack a cell", () => {
  const data = passengers(400).map(({ sex, ticket, fate }) => ({ sex, ticket, fate }));
  const model = fit(data, { target: "fate" });
  expect(model.joint.map(({ name }) => name)).toEqual(["sex × ticket"]);
  expectAsRetrained(trialFor(model, data), 2);
  expectAsRetrained(withoutFifth(trialFor(model, data), 0), 2);
});

it("a density, a tenth at a time", () => {
  const trial = trialFor(
    naiveBayes({ features: { weight: gaussian() }, target: "outcome" }).learnMany(rows, { target: "outcome" }),
    rows.filter((row) => row.weight),
  );
  const held = new HeldOuts(trial).of(trial.basis.counts.features[0]);
  for (let i = 0; i < trial.rows; i++) {
    const amounts = trial.basis.amounts.map((amount, row) => (trial.members.indexOf(row) % 10 === i % 10 ? 0 : amount));
    const logs = retrained(trial, 0, held, i, amounts);
    expectNear(
      evidenceOf(trial, held, i),
      logs.map((log) => log - (logs[0] + logs[1] + logs[2]) / 3),
      1e-5,
    );
  }
});

it("the numbers together find the log odds of two correlated normals, also when the second is missing", () => {
  const random = seededRandom(1);
  const data = times(8000, (i) => {
    const x = normal(random);
    return { x: x + (i % 2), z: 0.8 * x + 0.6 * normal(random), y: i % 2 };
  });
  const term = (row) =>
    fit(data, { target: "y" })
      .explain(row)
      .terms.find(({ covariance }) => covariance === "pooled");
  const logOdds = ({ evidence }) => evidence[1] - evidence[0];
  // Σ⁻¹·(1, 0) = (1, −0.8) / 0.36, measured from the middle (0.5, 0). Alone, x has the slope 1.
  expectNear([term({ x: 1, z: -0.5 }), term({ x: 1.5 })].map(logOdds), [0.9 / 0.36, 1], 0.1);
});
