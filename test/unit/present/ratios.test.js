import { expect, it } from "vitest";
import { workspace } from "../../helpers.js";

const { write, ok, json } = workspace();

it("show, the steps and predict agree on a class with no values, where α = 0 would give 0/0", () => {
  ok("train", write("t.csv", "x,y\nu,a\nu,a\nv,a\n,b\n"), "--target", "y", "--laplace", "0");
  expect(json("show", "model.json").features[0].likelihoods).toEqual([
    [2 / 3, 1 / 2],
    [1 / 3, 1 / 2],
  ]);
  expect(ok("show", "model.json")).toContain("1/2 = 0.5000");
  expect(json("explain", "model.json", "--set", "x=u", "--steps").product.factors[0].ratios).toEqual([
    [2, 3],
    [1, 2],
  ]);
  expect(json("predict", "model.json", "--set", "x=u").probabilities.a).toBeCloseTo(0.8, 12);
});
