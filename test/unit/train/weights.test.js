import { expect, it } from "vitest";
import { seededRandom } from "../../../src/math/random.js";
import { Likelihood } from "../../../src/train/tune/likelihood.js";
import { rivalsUnder } from "../../../src/train/tune/scores.js";
import { fitWeights } from "../../../src/train/tune/weights.js";
import { expectNear, times } from "../../helpers.js";

it.each([
  ["a weight for each class, but one for the first component", (at) => Math.max(0, at - 2), 13],
  ["one weight for each component", (at) => Math.floor(at / 3), 5],
])("the loss's gradient is its finite differences, with %s, and rows that are only scored", (_, parameterAt, count) => {
  const random = seededRandom(1);
  const [rows, stride, classes] = [301, 320, 3];
  const problem = {
    rows,
    stride,
    classes: Int32Array.from(times(stride, () => classes * random())),
    rowWeights: Float64Array.from(times(stride, () => 0.5 + random())),
    logPrior: [0.2, 0.3, 0.5].map(Math.log),
  };
  // Sixteenths, whose differences are exact.
  const evidence = () => Math.round(32 * random() - 16) / 16;
  const components = times(5, () => Float32Array.from(times(stride * classes, evidence)));
  const parameters = Int32Array.from(times(15, parameterAt));
  const isRival = times(stride * classes, () => random() < 0.6);
  const rivals = rivalsUnder(problem, Float32Array.from(isRival));
  const likelihood = new Likelihood(problem, components, rivals, parameters, count);
  const [x, gradient] = [Float64Array.from(times(count + 3, random)), new Float64Array(count + 3)];
  const lossAt = (i, step) => likelihood.loss(x.with(i, x[i] + step), new Float64Array(count + 3));
  const byHand = times(rows, (i) => {
    const odds = problem.logPrior.map((log, c) =>
      c === problem.classes[i] || isRival[c * stride + i]
        ? Math.exp(
            components.reduce((all, e, j) => all + x[parameters[3 * j + c]] * e[c * stride + i], log + x[count + c]),
          )
        : 0,
    );
    return -problem.rowWeights[i] * Math.log(odds[problem.classes[i]] / (odds[0] + odds[1] + odds[2]));
  });
  expectNear(
    likelihood.loss(x, gradient),
    byHand.reduce((a, b) => a + b),
    1e-9,
  );
  expectNear(
    [...gradient],
    times(count + 3, (i) => (lossAt(i, 1e-5) - lossAt(i, -1e-5)) / 2e-5),
    1e-6,
  );
});

function twoClasses(classes, logPrior = [0, 0]) {
  const rows = classes.length;
  return {
    rows,
    stride: rows,
    classes: Int32Array.from(classes),
    rowWeights: new Float64Array(rows).fill(1),
    logPrior,
  };
}

const fourInFive = twoClasses(times(1000, (i) => i % 2));
const right = (i) => (i % 10 < 8 === (i % 2 === 1) ? 1 : -1);
const fitTo = (size) =>
  fitWeights(fourInFive, [Float32Array.from(times(2000, (at) => (at < 1000 ? 0 : size * right(at - 1000))))], {
    parameterOf: () => 0,
    centres: [1],
    penalty: 0,
  });

it("finds the weight that makes evidence of ±1 say 4 to 1, and gives contrary evidence none", () => {
  expectNear([fitTo(1).weights[0], fitTo(-1).weights[0]], [Math.log(4), 0], 0.005);
});

it("heeds the rows that were out of doubt at the start", () => {
  const { weights, loss } = fitTo(12);
  expectNear(12 * weights[0], Math.log(4), 0.02);
  expectNear(loss, -800 * Math.log(0.8) - 200 * Math.log(0.2), 0.05);
});

it("keeps a very rare class as rare as it is", () => {
  const rare = twoClasses(
    times(50_000, (i) => +(i < 20)),
    [0.9996, 0.0004].map(Math.log),
  );
  const { bias } = fitWeights(rare, [], { parameterOf: () => 0, centres: [], penalty: 0 });
  expect(Math.abs(bias[1] - bias[0])).toBeLessThan(0.01);
});
