import { describe, expect, it } from "vitest";
import { evaluate } from "../../../src/doors/library/evaluation.js";
import { CurveBuilder } from "../../../src/evaluate/curves.js";
import { Dealer } from "../../../src/evaluate/dealer.js";
import { holdout, kFold } from "../../../src/evaluate/splits.js";
import { fit } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { coded } from "../../../src/model/block.js";
import { observe } from "../../../src/train/copies/observations.js";
import { codeOf, csv, expectNear, passengers, patients, times, workspace } from "../../helpers.js";

const { write, ok, json, run } = workspace();

describe("evaluation", () => {
  const dealt = (split, labels) => {
    const parts = split.shares.map(() => []);
    const rows = { length: labels.length, columns: [], labels: coded(labels), positions: 0 };
    new Dealer(split, observe(rows, { names: [], spelling: String, seed: 1 }), String).dealing((part, block) =>
      parts[part].push(...Array.from(block.labels.codes, (code) => block.labels.levels[code])),
    )(rows);
    return parts.map((part) => ["a", "b"].map((label) => part.filter((each) => each === label).length));
  };

  it("stratifies", () => {
    const labels = [...times(10, () => "a"), ...times(90, () => "b")];
    expect(dealt(kFold(5, 1), labels)).toEqual(times(5, () => [2, 18]));
    expect(dealt(holdout(0.3, 1), labels)).toEqual([
      [3, 27],
      [7, 63],
    ]);
  });

  it("is repeatable, and follows the seed", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => evaluate(patients(200), { target: "outcome", seed }).logLoss);
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  it("lets nothing of a test row reach the model: each fold equals training without it", () => {
    const rows = patients(60).map((row, i) => ({
      ...row,
      note: `seen only here w${i} ${row.outcome === "sick" && i % 2 ? "cough" : "fine"}`,
    }));
    for (const options of [
      { bins: "quantile:4", textbook: true },
      { bins: "mdl", textbook: true },
      { independent: true },
      {},
    ]) {
      const losses = rows.map(
        (row, i) =>
          -Math.log(
            fit(rows.toSpliced(i, 1), { target: "outcome", ...options }).predict(row).probabilities[row.outcome],
          ),
      );
      expectNear(
        evaluate(rows, { target: "outcome", folds: 60, ...options }).logLoss,
        losses.reduce((a, b) => a + b) / 60,
        1e-9,
      );
    }
  });

  it("gives the same from a file, in memory or through DuckDB, and names the rarer class", () => {
    const rows = patients(500);
    const expected = evaluate(rows, { target: "outcome" });
    expect(expected.positive).toBe("sick");
    for (const more of [[], ["--where", "true"]])
      expectNear(
        json("evaluate", write("p.csv", csv(rows)), "--target", "outcome", ...more).logLoss,
        expected.logLoss,
        1e-9,
      );
    expect(ok("evaluate", "p.csv", "--target", "outcome")).toMatch(/predicted ↓ actual →[\s\S]*positive class: sick/);
  });

  it("shows the balanced rule where a rare class is missed, and meets a wanted sensitivity", () => {
    const rows = patients(3000)
      .filter((row, i) => row.outcome === "well" || i % 40 === 0)
      .map(({ city, smoker, outcome }) => ({ city, smoker, outcome }));
    const { sensitivity, balanced, notes } = evaluate(rows, { target: "outcome" });
    expect([sensitivity, notes.at(-1).code]).toEqual([0, "rare-class-missed"]);
    expect(balanced.sensitivity).toBeGreaterThan(0.4);
    expect(evaluate(rows, { target: "outcome", sensitivity: 0.9 }).sensitivity).toBeGreaterThanOrEqual(0.9);
  });

  it("keeps a curve's area when it rounds to save memory", () => {
    const [random, exact, bounded] = [seededRandom(1), new CurveBuilder(Infinity), new CurveBuilder(8192)];
    for (const score of times(100_000, random)) {
      const weight = random() < score ? 1 : -1;
      for (const builder of [exact, bounded]) builder.add(score, weight);
    }
    expectNear([exact.curve().rocAuc, bounded.curve().rocAuc], [5 / 6, 5 / 6], 0.005);
    expect(bounded.points().length).toBeLessThan(4096);
    // A rounded threshold catches at least the rows that the curve says it does.
    const { threshold, truePositives } = bounded.points().find((point) => point.truePositives > 40_000);
    expect(exact.points().findLast((point) => point.threshold >= threshold).truePositives).toBe(truePositives);
  });
});

it("keeps a fold's rows from the search for joint terms too", () => {
  const rows = passengers(60, 1, { measurements: 0, missing: 0 }).map((row, i) => ({ ...row, age: row.age + i / 100 }));
  const models = rows.map((_, i) => fit(rows.toSpliced(i, 1), { target: "fate" }));
  expect(models.filter(({ joint }) => joint.length > 0).length).toBeGreaterThan(30);
  const losses = models.map((model, i) => -Math.log(model.predict(rows[i]).probabilities[rows[i].fate]));
  expectNear(evaluate(rows, { target: "fate", folds: 60 }).logLoss, losses.reduce((a, b) => a + b) / 60, 1e-9);
});

describe("copies never straddle the folds", () => {
  const random = seededRandom(1);
  const word = () => `w${Math.floor(5000 * random())}x`;
  const NOISE = {
    table: times(200, () => ({ ...times(8, () => `v${Math.floor(40 * random())}`), y: random() < 0.5 })),
    text: times(200, () => ({ t: times(12, word).join(" "), y: random() < 0.5 })),
  };
  // A model that has seen a row's copy gets nearly every row right.
  it.each(
    Object.keys(NOISE).flatMap((kind) => [{}, { textbook: true }, { holdout: 0.4 }].map((options) => [kind, options])),
  )("%s, %j", (kind, options) => {
    const rows = [...NOISE[kind], ...NOISE[kind].toReversed(), ...NOISE[kind].slice(0, 150)];
    expect(evaluate(rows, { target: "y", ...options }).accuracy).toBeLessThan(0.65);
  });

  it("but the rows that a frequency table counts are shared among them", () => {
    const table = [
      ["u", "a", 80],
      ["u", "b", 20],
      ["v", "a", 20],
      ["v", "b", 80],
    ].map(([x, y, n]) => ({ x, y, n }));
    const { confusion, logLoss } = evaluate(table, { target: "y", weight: "n", laplace: 0 });
    expect(confusion).toEqual([
      [80, 20],
      [20, 80],
    ]);
    expectNear(logLoss, -0.8 * Math.log(0.8) - 0.2 * Math.log(0.2), 1e-12);
  });
});

it("compares the default with the independent model, textbook mode and the majority", () => {
  const { comparison, logLoss } = evaluate(passengers(600), { target: "fate", independent: true, compare: true });
  expect(comparison.independent.logLoss).toBe(logLoss);
  expect(comparison.default.accuracy).toBeGreaterThan(comparison.independent.accuracy + 0.1);
  expect(ok("evaluate", write("c.csv", csv(passengers(100))), "--target", "fate", "--compare")).toMatch(
    /default.*\n\s+independent.*\n\s+textbook.*\n\s+always/,
  );
});

it("blames the very row that every class rules out, past rows with no label", () => {
  const rows = times(60, (i) => ({ a: i % 2 ? "u" : "v", b: i % 2 ? "p" : "q", y: i < 3 ? null : i % 2 }));
  rows[41].b = "q";
  expect(() => evaluate(rows, { target: "y", laplace: 0 })).toThrow(/^row 42:/);
  for (const more of [[], ["--where", "true"]])
    expect(run(["evaluate", write("z.csv", csv(rows)), "--target", "y", "--laplace", "0", ...more]).stderr).toContain(
      "row 42:",
    );
});

it("refuses a test set together with folds, as the command line does", async () => {
  expect(await codeOf(() => evaluate(patients(30), { target: "outcome", test: patients(9), folds: 3 }))).toBe(
    "option-conflict",
  );
});
