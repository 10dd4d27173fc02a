import { it } from "vitest";
import { seededRandom } from "../../../src/math/random.js";
import { fitWeights, Likelihood } from "../../../src/train/tune/weights.js";
import { expectNear, times } from "../../helpers.js";

it("the loss's gradient is its finite differences, with tied weights and rows that are only scored", () => {
  const random = seededRandom(1);
  const [rows, stride, classes] = [301, 320, 3];
  const problem = {
    rows,
    stride,
    classes: Int32Array.from(times(stride, () => classes * random())),
    rowWeights: Float64Array.from(times(stride, () => 0.5 + random())),
    logPrior: [0.2, 0.3, 0.5].map(Math.log),
  };
  const components = times(5, () => Float32Array.from(times(stride * classes, () => 2 * random() - 1)));
  // The first component has one weight for all its classes.
  const parameters = Int32Array.from(times(15, (at) => Math.max(0, at - 2)));
  const likelihood = new Likelihood(problem, components, parameters, 13);
  const [x, gradient] = [Float64Array.from(times(16, random)), new Float64Array(16)];
  const lossAt = (i, step) => likelihood.loss(x.with(i, x[i] + step), new Float64Array(16));
  const byHand = times(rows, (i) => {
    const odds = problem.logPrior.map((log, c) =>
      Math.exp(
        components.reduce((score, e, j) => score + x[parameters[3 * j + c]] * e[c * stride + i], log + x[13 + c]),
      ),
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
    times(16, (i) => (lossAt(i, 1e-5) - lossAt(i, -1e-5)) / 2e-5),
    1e-6,
  );
});

it("finds the weight that makes evidence of ±1 say 4 to 1, and gives contrary evidence none", () => {
  const classes = Int32Array.from(times(1000, (i) => i % 2));
  const right = (i) => (i % 10 < 8 === (i % 2 === 1) ? 1 : -1);
  const problem = { rows: 1000, stride: 1000, classes, rowWeights: new Float64Array(1000).fill(1), logPrior: [0, 0] };
  const weightOf = (sign) =>
    fitWeights(problem, [Float32Array.from(times(2000, (at) => (at < 1000 ? 0 : sign * right(at - 1000))))], {
      parameterOf: () => 0,
      centres: [1],
      penalty: 0,
    }).weights[0];
  expectNear([weightOf(1), weightOf(-1)], [Math.log(4), 0], 0.005);
});
