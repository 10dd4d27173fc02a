// Expected values come from scikit-learn and R, through the scripts beside the fixtures.
import { describe, it } from "vitest";
import { evaluate, explore } from "../../../src/doors/library/evaluation.js";
import { confusionFigures } from "../../../src/evaluate/confusion.js";
import { binned, fit, kernel, poisson } from "../../../src/index.js";
import R from "../../fixtures/r.json";
import SK from "../../fixtures/sklearn.json";
import { expectNear, posteriors } from "../../helpers.js";

describe("scikit-learn", () => {
  const check = (rowOf, options, expected) => {
    const rows = SK.y.map((y, i) => ({ ...rowOf(i), ...(options.weight && { w: SK.weights[i] }), y }));
    expectNear(
      posteriors(fit(rows.slice(0, SK.train), { target: "y", ...options }), rows.slice(SK.train)),
      expected,
      1e-9,
    );
  };
  const numbers = (i) => ({ ...SK.numbers[i] });
  const levels = (i) => ({ ...SK.codes[i].map((code) => `v${code}`) });
  const text = (i) => ({ text: SK.texts[i] });

  it("GaussianNB", () => check(numbers, { variance: "population" }, SK.gaussian));
  it("GaussianNB with weights", () => check(numbers, { variance: "population", weight: "w" }, SK.gaussianWeighted));
  it("CategoricalNB", () => check(levels, { laplace: 0.5 }, SK.categorical));
  it("CategoricalNB with weights", () => check(levels, { laplace: 0.5, weight: "w" }, SK.categoricalWeighted));
  it("n-grams", () => check(text, { laplace: 0.7, features: { text: { kind: "text", ngrams: 3 } } }, SK.pairs));
  it("a list of words", () =>
    check(
      text,
      { laplace: 0.7, features: { text: { kind: "text-bernoulli", words: ["w1", "W5", "never"] } } },
      SK.listed,
    ));

  describe.each(["multinomial", "bernoulli", "complement"])("%s", (family) => {
    const kind = (base) => (family === "multinomial" ? base : `${base}-${family}`);
    const sparse = (vector) => ({
      indices: [...vector.keys()].filter((j) => vector[j] > 0),
      values: vector.filter(Boolean),
    });
    it("on text", () => check(text, { laplace: 0.7, features: { text: kind("text") } }, SK.text[family]));
    it("on dense counts", () =>
      check((i) => ({ v: SK.vectors[i] }), { laplace: 0.7, features: { v: kind("counts") } }, SK.counts[family]));
    it("on sparse counts", () =>
      check(
        (i) => ({ v: sparse(SK.vectors[i]) }),
        { laplace: 0.7, features: { v: { kind: kind("counts"), size: 41 } } },
        SK.counts[family],
      ));
  });

  it.each(SK.scores.map((scores, i) => [i + 2, scores]))(
    "metrics with %i classes",
    (classes, { levels: cells, y, expected, information }) => {
      const rows = y.map((label, i) => ({ a: `v${cells[i][0]}`, b: `v${cells[i][1]}`, y: label }));
      const found = evaluate(rows.slice(0, 250), {
        target: "y",
        textbook: true,
        test: rows.slice(250),
        positive: classes === 2 ? 1 : undefined,
      });
      expectNear(
        Object.keys(expected).map((name) => found[name]),
        Object.values(expected),
        1e-9,
      );
      const { columns } = explore(rows, { target: "y" });
      expectNear(
        ["a", "b"].map((name) => columns.find((column) => column.name === name).information),
        information,
        1e-9,
      );
    },
  );
});

describe("R", () => {
  const PLAIN = ["size", "mass", "colour", "flag"];
  const check = (options, expected, tolerance = 1e-9) => {
    const model = fit(R.rows.slice(0, R.train), { target: "y", textbook: true, use: PLAIN, ...options });
    expectNear(posteriors(model, R.rows.slice(R.train)), expected, tolerance);
  };
  const cut = (bins) => ({ use: ["size", "flag"], features: { size: binned(bins) } });

  it("e1071, on mixed columns with missing values", () => check({}, R.e1071));
  it("e1071, unsmoothed", () => check({ laplace: 0 }, R.unsmoothed));
  it("naivebayes", () => check({}, R.naivebayes));
  it("naivebayes, with a prior", () => check({ prior: { c: 0.7, a: 0.1, b: 0.2 } }, R.prior));
  it("naivebayes, with Poisson", () => check({ features: { visits: poisson() } }, R.poisson));
  // R interpolates its density on a grid, and we sum the kernels exactly.
  it("naivebayes, with kernels", () => check({ features: { size: kernel(), mass: kernel() } }, R.kernel, 1e-5));
  it("cut, at given points", () => check(cut(R.givenEdges), R.given));
  it("cut, at quantiles", () => check(cut("quantile:4"), R.quantile));
  it("cut, in equal widths", () => check(cut("width:4"), R.width));

  it.each(R.caret)("caret's confusionMatrix", ({ counts, overall, byClass }) => {
    const found = confusionFigures(counts, counts.length === 2 ? 0 : undefined);
    const { accuracy, kappa, accuracyInterval, noInformationRate, noInformationP, mcnemarP } = found;
    expectNear(
      [accuracy, kappa, accuracyInterval, noInformationRate, noInformationP, mcnemarP],
      Object.values(overall),
      1e-7,
    );
    const names = {
      sensitivity: "Sensitivity",
      specificity: "Specificity",
      positivePredictiveValue: "Pos Pred Value",
      negativePredictiveValue: "Neg Pred Value",
      f1: "F1",
      prevalence: "Prevalence",
      detectionRate: "Detection Rate",
      detectionPrevalence: "Detection Prevalence",
      balancedAccuracy: "Balanced Accuracy",
    };
    for (const [c, row] of byClass.entries())
      expectNear(
        Object.keys(names).map((name) => found.byClass[c][name]),
        Object.values(names).map((name) => row[name]),
        1e-12,
      );
  });
});
