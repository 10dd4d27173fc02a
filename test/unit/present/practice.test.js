import { expect, it } from "vitest";
import { steps } from "../../../src/doors/library/steps.js";
import { fit, fromCounts } from "../../../src/index.js";
import { Marker } from "../../../src/present/steps/practice.js";

// With α = 1, spam has 5/22 · 11/22 · 20/100 = 0.0227273, and ham 2/82 · 15/82 · 80/100 = 0.0035693.
const pair = (spam, ham) => ({ yes: { spam, ham }, no: { spam: 20 - spam, ham: 80 - ham } });
const TABLE = { viagra: pair(4, 1), money: pair(10, 14), buy: pair(0, 8) };
const solved = (options, email = { viagra: "yes", money: "yes" }) => steps(fromCounts(TABLE, options), email);
const [HAM, SPAM] = [0, 1];

/** `earlier` is the rest of the sheet, by step and class. */
const markOf = (step, typed, { solution = solved({}), earlier = {}, decimal = "." } = {}) =>
  new Marker(solution, (at, c) => (at === step && c === SPAM ? typed : (earlier[at]?.[c] ?? "")), decimal).mark(
    step,
    SPAM,
  );

it.each([
  [
    0,
    "right",
    ["5/22", " 10 / 44 ", "(4 + 1) / (20 + 2)", "0.23", "0,227", ".2273", "22.7%", "2.3e-1", "2,27 × 10^-1"],
  ],
  [0, "no-laplace", ["4/20", "0.2", "20%"]],
  [0, "denominator", ["5/20", "5/21", "5/100", "0.25", "1", "5/37"]],
  [0, "other-class", ["2/82", "0.024"]],
  [0, "rounding", ["0.22", "0.228"]],
  [0, "wrong", ["0.3", "7/22", "-0.23", "227"]],
  [0, "unreadable", ["five", "5/0", "5/", "1/2/3"]],
  [0, "blank", [" "]],
  ["prior", "right", ["0.2", "1/5"]],
  ["prior", "denominator", ["20/80"]],
  ["product", "right", ["1/44", "0.023"]],
  ["product", "no-prior", ["0.114", "5/44"]],
  ["product", "no-laplace", ["0.020", "1/50"]],
  ["posterior", "right", ["0.86", "86.4%"]],
  ["posterior", "no-prior", ["0.962"]],
  ["posterior", "no-laplace", ["0.92"]],
  ["posterior", "not-normalised", ["0.0227"]],
  ["posterior", "other-class", ["0.136"]],
  ["posterior", "rounding", ["0.9"]],
])("step %s is marked %s for %j", (step, mark, answers) => {
  expect(answers.map((typed) => markOf(step, typed))).toEqual(answers.map(() => mark));
});

it("lets a student go on from rounded figures, and tells a carried mistake from a new one", () => {
  expect(markOf("product", "0.0230")).toBe("wrong");
  expect(markOf("product", "0.0230", { earlier: { 0: { [SPAM]: "0.23" } } })).toBe("right");
  expect(markOf("product", "0.025", { earlier: { 0: { [SPAM]: "5/20" } } })).toBe("carried");
  expect(markOf("posterior", "0.865", { earlier: { product: { [SPAM]: "0.023", [HAM]: "0.0036" } } })).toBe("right");
});

it("knows an estimator that was not asked for, a zero, and a word that repeats", () => {
  const solution = solved({ laplace: 0 }, { viagra: "yes", buy: "yes" });
  expect([
    markOf(0, "5/22", { solution }),
    markOf(1, "0", { solution }),
    markOf("posterior", "0/20", { solution }),
  ]).toEqual(["laplace-unasked", "right", "right"]);
  const texts = fit(
    [
      { t: "c", y: "u" },
      { t: "a a b", y: "v" },
    ],
    { target: "y", textbook: true, features: { t: "text" } },
  );
  const twice = { solution: steps(texts, { t: "a a" }) };
  expect([markOf(0, "9/36", twice), markOf(0, "(3/6)^2", twice), markOf(0, "3/6", twice)]).toEqual([
    "right",
    "right",
    "no-power",
  ]);
});

it("reads thousands in a fraction as the student's language has them", () => {
  const solution = steps(fromCounts({ test: { "+": { a: 1, b: 900 }, "-": { a: 9, b: 100 } } }, { laplace: 0 }), {
    test: "+",
  });
  expect(markOf(0, "900/1.000", { solution, decimal: "," })).toBe("right");
  expect(markOf(0, "900/1,000", { solution })).toBe("right");
});
