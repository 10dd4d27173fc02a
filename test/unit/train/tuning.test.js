import { describe, expect, it } from "vitest";
import { evaluate, evaluateModel } from "../../../src/doors/library/evaluation.js";
import { categorical, fit, gaussian, naiveBayes, text } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { csv, expectNear, mean, normal, passengers, patients, posteriors, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();

/** One signal that is right 75% of the time, in five copies. The best possible log loss is H(0.75) = 0.562. */
function echoes(count, seed, copies = 5) {
  const random = seededRandom(seed);
  return times(count, () => {
    const y = random() < 0.5;
    const signal = random() < 0.75 === y ? "up" : "down";
    return { ...times(copies, () => signal), y: y ? "p" : "n" };
  });
}

describe("the default model", () => {
  it("does not count repeated evidence five times", () => {
    const { comparison } = evaluate(echoes(2000, 1), { target: "y", compare: true });
    expect(comparison.default.logLoss).toBeLessThan(0.585);
    expect(comparison.textbook.logLoss).toBeGreaterThan(1.2);
    expectNear(comparison.majority.logLoss, Math.LN2, 0.005);
  });

  it("does not take a few patterns for copies because forty columns echo each other", () => {
    expect(evaluateModel(fit(echoes(2000, 1, 40), { target: "y" }), echoes(4000, 2, 40)).logLoss).toBeLessThan(0.585);
  });

  it("follows numbers that are not Gaussian", () => {
    const random = seededRandom(2);
    const rows = times(3000, () => 8 * random()).map((x) => ({ x, y: Math.floor(x) % 2 }));
    expect(evaluate(rows, { target: "y" }).accuracy).toBeGreaterThan(0.97);
  });

  it.each([1, 2, 3, 4, 5, 6])("finds a pattern that shows only from one value to the next (seed %s)", (seed) => {
    const random = seededRandom(seed);
    const rows = (count) =>
      times(count, () => Math.floor(250 * random())).map((x) => ({
        x,
        noise: random(),
        y: (x + (random() < 0.3)) % 2,
      }));
    // Knowing the rule, 0.7 is the best that can be done.
    expect(evaluateModel(fit(rows(3000), { target: "y", independent: true }), rows(1000)).accuracy).toBeGreaterThan(
      0.6,
    );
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

const lossOf = (rows, test, options) => evaluateModel(fit(rows, { target: "y", ...options }), test).logLoss;

describe.each([{}, { independent: true }])("is never confidently wrong: %j", (options) => {
  it.each([
    [20, 5, 30],
    [20, 200, 30],
    [50, 200, 6],
    [200, 50, 3],
  ])("on %i rows of %i columns of noise", (rows, columns, seeds) => {
    const excess = times(seeds, (seed) => {
      const random = seededRandom(seed);
      const row = () => ({
        ...times(columns, (j) => (j % 2 ? normal(random) : `v${Math.floor(4 * random())}`)),
        y: random() < 0.5,
      });
      const [training, test] = [times(rows, row), times(100, row)];
      const share = mean(training.map(({ y }) => +y));
      return lossOf(training, test, options) - mean(test.map(({ y }) => -Math.log(y ? share : 1 - share)));
    });
    expect(mean(excess)).toBeLessThan(0.06);
  });

  it.each([
    [50, 3, 0],
    [200, 3, 10],
    [100, 10, 0],
  ])("on %i rows of %i shifted normal columns and %i of noise", (rows, shifted, noise) => {
    const excess = times(8, (seed) => {
      const random = seededRandom(seed);
      const row = (i) => ({ ...times(shifted + noise, (j) => normal(random) + (j < shifted ? i % 2 : 0)), y: i % 2 });
      const [training, test] = [times(rows, row), times(500, row)];
      return lossOf(training, test, options) - lossOf(training, test, { textbook: true });
    });
    expect(mean(excess)).toBeLessThan(0.05);
  });
});

it("says so when nothing predicts, and not otherwise", () => {
  const codes = (signal) =>
    fit(
      times(60, (i) => ({ x: signal ? i % 2 : (i >> 1) % 3, y: i % 2 })),
      { target: "y" },
    ).notes.map(({ code }) => code);
  expect([codes(false), codes(true)]).toEqual([["nothing-predicts"], []]);
});

describe("each part of tuning earns its place", () => {
  const INDEPENDENT = { independent: true };

  it("bins share their counts, so a smooth trend is found from a value a bin", () => {
    const rows = (count, seed) => {
      const random = seededRandom(seed);
      return times(count, (i) => ({ x: normal(random) + 2 * (i % 2), y: i % 2 }));
    };
    // The least possible log loss for two normals 2 apart is 0.356, and guessing has 0.693.
    expect(lossOf(rows(250, 1), rows(4000, 2), INDEPENDENT)).toBeLessThan(0.39);
  });

  it("long texts are damped, so that a text which repeats one message is no surer than a short one", () => {
    const rows = (count, seed) => {
      const random = seededRandom(seed);
      return times(count, (i) => {
        const y = random() < 0.5;
        const topic = random() < 0.8 === y ? "up" : "down";
        return { t: times(i % 2 ? 3 : 90, () => `${topic}${Math.floor(150 * random())}x`).join(" "), y };
      });
    };
    const model = fit(rows(1500, 1), { target: "y", features: { t: "text" } });
    // The topic is right 80% of the time, however many words it has: H(0.8) = 0.500.
    expect(evaluateModel(model, rows(3000, 2)).logLoss).toBeLessThan(0.53);
  });

  it("weights differ by class, so that a signal which is echoed for one class counts once for it", () => {
    const rows = (count, seed) => {
      const random = seededRandom(seed);
      return times(count, () => {
        const y = Math.floor(3 * random());
        const [echo, sign] = [random() < (y === 0 ? 0.8 : 0.2), (c) => random() < (y === c ? 0.8 : 0.2)];
        // Column k is the echoed sign of class 0 beside a fresh sign of class 1.
        return { ...times(5, () => `${echo} ${sign(1)}`), y };
      });
    };
    const model = fit(rows(6000, 1), { target: "y", ...INDEPENDENT });
    const { weight } = model.explain({ 0: "true true" }).terms[0];
    expect(weight[1]).toBeGreaterThan(2 * weight[0]);
  });
});

it("tells its progress in rising shares, up to 1", () => {
  const shares = [];
  fit(passengers(300), { target: "fate", progress: (share, step) => step === "tuning" && shares.push(share) });
  expect(shares.length).toBeGreaterThan(5);
  expect([shares, shares.at(-1)]).toEqual([shares.toSorted((a, b) => a - b), 1]);
});
