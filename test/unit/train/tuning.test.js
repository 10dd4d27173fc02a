import { describe, expect, it } from "vitest";
import { evaluate, evaluateModel, explore } from "../../../src/doors/library/evaluation.js";
import { train } from "../../../src/doors/node/index.js";
import { CurveBuilder } from "../../../src/evaluate/curves.js";
import { Dealer } from "../../../src/evaluate/dealer.js";
import { holdout, kFold } from "../../../src/evaluate/splits.js";
import { categorical, fit, fromCounts, gaussian, naiveBayes, text } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { coded } from "../../../src/model/block.js";
import { observe } from "../../../src/train/copies/observations.js";
import { codeOf, csv, expectNear, patients, posteriors, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();

/** One signal that is right 75% of the time, in five copies. The best possible log loss is H(0.75) = 0.562. */
function echoes(count, seed) {
  const random = seededRandom(seed);
  return times(count, () => {
    const y = random() < 0.5;
    const signal = random() < 0.75 === y ? "up" : "down";
    return { ...times(5, () => signal), y: y ? "p" : "n" };
  });
}

describe("the default model", () => {
  it("does not count repeated evidence five times", () => {
    const { comparison } = evaluate(echoes(2000, 1), { target: "y", compare: true });
    expect(comparison.default.logLoss).toBeLessThan(0.585);
    expect(comparison.textbook.logLoss).toBeGreaterThan(1.2);
    expectNear(comparison.majority.logLoss, Math.LN2, 0.005);
  });

  it("follows numbers that are not Gaussian", () => {
    const random = seededRandom(2);
    const rows = times(3000, () => 8 * random()).map((x) => ({ x, y: Math.floor(x) % 2 }));
    expect(evaluate(rows, { target: "y" }).accuracy).toBeGreaterThan(0.97);
  });

  it("reports chance on noise, and stays near the prior", () => {
    const random = seededRandom(3);
    const word = () => `w${Math.floor(300 * random())}`;
    const noise = () => ({
      ...times(12, () => random()),
      id: word(),
      note: times(10, word).join(" "),
      y: random() < 0.3 ? "a" : "b",
    });
    const rows = times(1500, noise);
    const { rocAuc, logLoss } = evaluate(rows, { target: "y" });
    expectNear([rocAuc, logLoss], [0.5, 0.611], 0.04);
    const gaps = posteriors(fit(rows, { target: "y" }), times(300, noise)).map(([a]) => Math.abs(a - 0.3));
    expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.05);
  });

  it("stays sensible with too few rows to tune", () => {
    const model = fit(
      [
        { t: "buy cheap pills now", y: "spam" },
        { t: "see you at lunch", y: "ham" },
      ],
      { target: "y" },
    );
    expect(["cheap pills", "lunch"].map((t) => model.predict({ t }).label)).toEqual(["spam", "ham"]);
    const table = fit(
      [
        ["u", "a"],
        ["u", "a"],
        ["v", "b"],
      ].map(([x, y]) => ({ x, y })),
      { target: "y" },
    );
    expect(["u", "v"].map((x) => table.predict({ x }).label)).toEqual(["a", "b"]);
  });

  it("is as good on a large file sorted by class as on a shuffled one, rare class included", async () => {
    const rows = [
      ...patients(250_000, 4),
      ...times(60, (i) => ({ ...patients(1, i)[0], weight: 5000 + i, outcome: "rare" })),
    ];
    const test = patients(5000, 5);
    const losses = [];
    for (const order of [rows, rows.toSorted((a, b) => a.outcome.localeCompare(b.outcome))]) {
      for (const model of [
        fit(order, { target: "outcome" }),
        await train(write("large.csv", csv(order)), { target: "outcome", where: "true" }),
      ]) {
        losses.push(evaluateModel(model, test).logLoss);
        expect(model.predict({ weight: 5030 }, { balanced: true }).label).toBe("rare");
      }
    }
    expect(Math.max(...losses) - Math.min(...losses)).toBeLessThan(0.005);
  });

  it("goes on learning, new classes included, and gives the prior where there is no evidence", () => {
    const model = fit(patients(400), { target: "outcome" });
    for (let i = 0; i < 100; i++) model.learn({ city: "Manaus", smoker: "às vezes" }, "away");
    expect([model.tuned, model.predict({ city: "Manaus", smoker: "às vezes" }).label]).toEqual([true, "away"]);
    expectNear(model.predict({}).probabilities.away, 0.2, 1e-12);
  });

  it("can be made from a textbook one, with rows that it has learned or fresh ones", () => {
    const features = { ...times(4, () => categorical()), x: gaussian(), t: text() };
    const rows = (seed) =>
      echoes(1500, seed).map((row, i) => ({
        ...row,
        x: (row[0] === "up" ? 3 : 0) + (i % 10) / 10,
        t: `${row[0]} ${row[0]} w${i}`,
        4: undefined,
      }));
    for (const seed of [1, 2]) {
      const model = naiveBayes({ features, target: "y" }).learnMany(rows(1)).tune(rows(seed));
      expect(evaluateModel(model, rows(3)).logLoss).toBeLessThan(0.6);
    }
    ok("train", write("echoes.csv", csv(echoes(2000, 1))), "--target", "y", "--textbook");
    const ups = echoes(2000, 1).filter((row) => row[0] === "up");
    ok("tune", "model.json", "echoes.csv");
    expectNear(
      json("predict", "model.json", "--set", ...times(5, (j) => `${j}=up`)).probabilities.p,
      ups.filter(({ y }) => y === "p").length / ups.length,
      0.005,
    );
  });
});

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

describe("decisions", () => {
  // P(ill | positive) = 8/26, with a prior of 1/10.
  const model = fromCounts(
    { test: { positive: { ill: 8, well: 18 }, negative: { ill: 2, well: 72 } } },
    { laplace: 0 },
  );
  it.each([
    [{}, "well"],
    [{ balanced: true }, "ill"],
    [{ threshold: 0.3 }, "ill"],
    [{ threshold: 0.31 }, "well"],
    [{ threshold: 0.7, positive: "well" }, "ill"],
    [{ costs: { ill: 2.3 } }, "ill"],
    [{ costs: { ill: { well: 2.2 } } }, "well"],
    [{ abstain: 0.7 }, null],
  ])("%j chooses %s, and changes no probability", (decision, label) => {
    const prediction = model.predict({ test: "positive" }, decision);
    expect(prediction.label).toBe(label);
    expectNear(prediction.probabilities.ill, 8 / 26, 1e-15);
  });

  it("takes a wanted sensitivity from tuning", async () => {
    const sick = patients(6000, 9).filter(({ outcome }) => outcome === "sick");
    const caught = fit(patients(4000), { target: "outcome" })
      .predictMany(sick, { sensitivity: 0.9 })
      .filter(({ label }) => label === "sick");
    expectNear(caught.length / sick.length, 0.9, 0.03);
    expect(await codeOf(() => model.predict({}, { sensitivity: 0.9 }))).toBe("sensitivity-unknown");
  });
});

it("explores: leaks, dependent pairs, words, and cut points that --bins accepts", () => {
  const rows = patients(600).map((row, i) => ({
    ...row,
    twin: row.city,
    ward: `ward ${row.outcome}`,
    note: `patient ${i} ${row.outcome === "sick" && i % 2 ? "coughs" : "rests"} today`,
  }));
  const { notes, dependent, columns } = explore(rows, { target: "outcome" });
  expect(notes.map(({ details }) => details.column)).toEqual(["ward"]);
  expect(dependent.map((pair) => pair.columns.toSorted())).toEqual([["city", "twin"]]);
  expect([columns[0].words[0][0].term, columns[1].name]).toEqual(["coughs", "ward"]);
  const [, cuts] = /--bins (age=\S+)/.exec(ok("explore", write("e.csv", csv(rows)), "--target", "outcome"));
  expect(json("train", "e.csv", "--target", "outcome", "--textbook", "--bins", cuts).features[0]).toEqual({
    name: "age",
    kind: "binned",
  });
});
