import { expect, it } from "vitest";
import { fit, loadModel } from "../../../src/index.js";
import { codeOf, expectNear, ROOT, workspace } from "../../helpers.js";

const { ok, json } = workspace();

const rows = [
  { colour: "red", size: 1, calls: 0, y: "a" },
  { colour: "red", size: 3, calls: 0, y: "a" },
  { colour: "red", size: 1000, calls: 1, y: "b" },
  { colour: "blue", size: 1002, calls: 3, y: "b" },
];
const options = { target: "y", laplace: 0, floor: 0.001, features: { size: "gaussian", calls: "poisson" } };
const oddsOf = (model, row) => {
  const { a, b } = model.predict(row).probabilities;
  return a / b;
};

it.each([
  ["a level that a class never had", { colour: "blue" }, 0.001 / 0.5],
  ["no likelihood but a zero", { colour: "red" }, 1 / 0.5],
  // The other class has mean 1001 and variance 2.
  ["a density that vanishes", { size: 1001 }, 0.001 * Math.sqrt(4 * Math.PI)],
  ["a count where the rate is zero", { calls: 2 }, 0.001 / ((Math.exp(-2) * 2 ** 2) / 2)],
])("the floor stands in for %s, in a saved, copied or merged model too", (_, row, odds) => {
  const fitted = () => fit(rows, options);
  for (const model of [
    fitted(),
    loadModel(JSON.parse(JSON.stringify(fitted()))),
    fitted().with({ prior: "uniform" }),
    fit(rows, { ...options, floor: undefined }).with({ floor: 0.001 }),
    fit(rows.slice(0, 3), options).merge(fit(rows.slice(3), options)),
  ])
    expectNear(oddsOf(model, row), odds, 1e-12);
});

it("implies textbook mode, and must be a probability above zero", async () => {
  expect(fit(rows, { target: "y", floor: 0.01 }).tuned).toBe(false);
  for (const floor of [0, -1, 2, Number.NaN])
    expect(await codeOf(() => fit(rows, { target: "y", floor }))).toBe("option-out-of-range");
});

it("is --floor in the command line", () => {
  ok("train", "--counts", `${ROOT}examples/emails-counts.csv`, "--laplace", "0", "--floor", "0.001");
  // 0.001 · 20/100 against 8/80 · 80/100
  expectNear(json("predict", "model.json", "--set", "compra=sim").probabilities.spam, 1 / 401, 1e-12);
});
