import { it } from "vitest";
import { minimise } from "../../../src/math/minimise.js";
import { whitener } from "../../../src/math/triangles.js";
import { expectNear } from "../../helpers.js";

const rosenbrock = ([x, y], gradient) => {
  gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
  return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
};

it.each([
  ["with no bound", [0, 0], -Infinity, [1, 1]],
  ["at its bound", [3, 1], 2, [2, 4]],
])("finds the minimum of Rosenbrock's valley %s", (_, start, least, expected) => {
  const search = {
    start: Float64Array.from(start),
    lower: Float64Array.of(least, -Infinity),
    curvature: Float64Array.of(800, 200),
    tolerance: 1e-14,
  };
  expectNear([...minimise(rosenbrock, search)], expected, 1e-5);
});

it("inverts a Cholesky factor", () => {
  // L = (2; 6 1; −8 5 3)
  expectNear([...whitener([4, 12, 37, -16, -43, 98], 3)], [1 / 2, -3, 1, 19 / 3, -5 / 3, 1 / 3], 1e-12);
});
