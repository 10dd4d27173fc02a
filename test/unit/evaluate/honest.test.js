import { describe, expect, it } from "vitest";
import { evaluate, evaluateModel } from "../../../src/doors/library/evaluation.js";
import { fit } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { codeOf, csv, expectNear, mean, parseCsv, patients, times, workspace } from "../../helpers.js";

const { write, ok, json, run } = workspace();

/** The mean log loss of models that are each fitted to the first rows of a pair, and tried on the second. */
function lossOf(pairs, options) {
  return mean(
    pairs.flatMap(([training, test]) => {
      const found = fit(training, options).predictMany(test);
      return test.map((row, i) => -Math.log(found[i].probabilities[row[options.target]]));
    }),
  );
}

describe("by group", () => {
  // A patient's visits share a class and a quirk, and nothing else tells the class.
  const visits = (count) => {
    const random = seededRandom(3);
    return times(count / 10, (p) => [p, random() < 0.5]).flatMap(([p, ill]) =>
      times(10, () => ({ patient: `p${p}`, quirk: `q${p}`, noise: random(), ill })),
    );
  };

  it.each([
    [1500, {}],
    [1500, { holdout: 0.3 }],
    [40_000, {}],
  ])("keeps each group out of its own training: %i rows, %j", (count, more) => {
    const [rows, options] = [visits(count), { target: "ill", textbook: true, ...more }];
    expect(evaluate(rows, options).accuracy).toBeGreaterThan(0.95);
    const grouped = evaluate(rows, { ...options, group: "patient" });
    expect(grouped.accuracy).toBeLessThan(0.65);
    expectNear(grouped.rows / count, more.holdout ?? 1, 0.02);
  });

  it("leaves out one group at a time if they are few, and does not read the column", () => {
    const rows = patients(300).map((row, i) => ({
      ...row,
      site: row.outcome === "sick" && i % 2 ? "a" : "abc"[i % 3],
    }));
    const pairs = [..."abc"].map((site) => [false, true].map((is) => rows.filter((row) => (row.site === site) === is)));
    const options = { target: "outcome", textbook: true };
    const result = evaluate(rows, { ...options, group: "site" });
    expect(result.split.folds).toBe(3);
    expectNear(result.logLoss, lossOf(pairs, { ...options, ignore: ["site"] }), 1e-9);
    const file = write("sites.csv", csv(rows));
    expect(ok("evaluate", file, "--target", "outcome", "--group", "site")).toContain(
      "3-fold cross-validation, with no site in two folds",
    );
  });
});

describe("by time", () => {
  const dayOf = (i) => new Date(Date.UTC(2024, (i * 7) % 6, 1)).toISOString().slice(0, 10);
  const rows = patients(600).map((row, i) => ({ ...row, day: dayOf(i) }));
  const months = [...new Set(rows.map(({ day }) => day))].sort();
  const pairs = months
    .slice(1)
    .map((month) => [rows.filter(({ day }) => day < month), rows.filter(({ day }) => day === month)]);

  it.each([[{}], [{ textbook: true }]])("tests each period on a model of the earlier ones alone: %j", (mode) => {
    const result = evaluate(rows, { target: "outcome", byTime: "day", ...mode });
    expect([result.rows, result.split]).toEqual([500, { folds: 5, from: "2024-02-01" }]);
    expectNear(result.logLoss, lossOf(pairs, { target: "outcome", ignore: ["day"], ...mode }), 1e-9);
  });

  it("reads the column if use names it, holds out the last rows, and counts those with no time", () => {
    const numbered = rows.map((row, i) => ({ ...row, day: i < 6 ? null : i }));
    const options = { target: "outcome", textbook: true, use: ["day", "age"] };
    const result = evaluate(numbered, { ...options, byTime: "day", holdout: 1 / 3 });
    expectNear(result.logLoss, lossOf([[numbered.slice(6, 402), numbered.slice(402)]], options), 1e-9);
    expect(result.notes).toContainEqual(
      expect.objectContaining({ code: "rows-untimed", details: { column: "day", rows: 6 } }),
    );
  });

  it("gives the same on more rows than the sample, from a file", () => {
    const many = patients(30_000).map((row, i) => ({ ...row, day: dayOf(i) }));
    const flags = ["--target", "outcome", "--textbook", "--by-time", "day", "--holdout", "0.17", "--where", "true"];
    const last = [false, true].map((is) => many.filter(({ day }) => (day === "2024-06-01") === is));
    expectNear(
      json("evaluate", write("many.csv", csv(many)), ...flags).logLoss,
      lossOf([last], { target: "outcome", textbook: true, ignore: ["day"] }),
      1e-9,
    );
  });

  it.each([
    [{ byTime: "city" }, "not-a-time"],
    [{ byTime: "same" }, "one-group"],
    [{ group: "same" }, "one-group"],
    [{ group: "outcome" }, "option-conflict"],
    [{ group: "city", byTime: "day" }, "option-conflict"],
    [{ group: "city", test: patients(9) }, "option-conflict"],
    [{ strict: true }, "option-strict-needs-test"],
    [{ testWhere: () => true }, "test-where-empty"],
    [{ testWhere: "age > 3" }, "option-test-where-function"],
  ])("refuses %j", async (options, code) => {
    const data = rows.map((row) => ({ ...row, same: 7 }));
    expect(await codeOf(() => evaluate(data, { target: "outcome", ...options }))).toBe(code);
  });
});

describe("a test set", () => {
  const rows = patients(400);
  const file = write("all.csv", csv(rows));

  it("is the rows for which a condition holds; those for which it is unknown train", () => {
    const kept = rows.filter(({ visits }) => visits !== null && visits > 0);
    const options = { target: "outcome", textbook: true };
    const expected = lossOf([[false, true].map((is) => kept.filter(({ age }) => age > 55 === is))], options);
    const flags = ["--target", "outcome", "--textbook", "--where", "visits > 0 -- some", "--test-where", "age > 55"];
    const piped = JSON.parse(run(["evaluate", "-", "--json", ...flags], { input: csv(rows) }).stdout);
    const inMemory = evaluate(kept, { ...options, testWhere: ({ age }) => age > 55 });
    expectNear(
      [json("evaluate", file, ...flags), piped, inMemory].map(({ logLoss }) => logLoss),
      times(3, () => expected),
      1e-9,
    );
    expect(run(["evaluate", file, "--target", "outcome", "--test-where", "age > 500"]).stderr).toContain("is empty");
  });

  it("is never the training set, under any name or order", async () => {
    ok("train", file, "--target", "outcome");
    const copy = write("copy.csv", csv(rows.toReversed()));
    for (const more of [
      ["--target", "outcome", "--where", "age > 40", "--test", file],
      ["--target", "outcome", "--test", copy],
      ["--target", "outcome", "--test", copy, "--textbook"],
      ["--model", "model.json"],
    ])
      expect(run(["evaluate", file, ...more])).toMatchObject({
        status: 1,
        stdout: "",
        stderr: expect.stringContaining("--test-where"),
      });
    expect(evaluateModel(fit(rows, { target: "outcome" }), rows).notes.map(({ code }) => code)).toContain(
      "tested-on-training",
    );
    // The same classes, with other numbers, are other rows.
    const shifted = rows.map((row) => ({ ...row, weight: row.weight && row.weight + 1 }));
    expect(evaluate(rows, { target: "outcome", textbook: true, test: shifted }).rows).toBe(400);
  });

  it("is never a part of the training set, though fresh rows may all have their likes there", async () => {
    const options = { target: "outcome", textbook: true };
    for (const test of [rows.slice(100, 140), [...rows, ...rows]]) {
      expect(await codeOf(() => evaluate(rows, { ...options, test }))).toBe("test-is-training");
      const { status, stderr } = run(["evaluate", file, "--target", "outcome", "--test", write("part.csv", csv(test))]);
      expect([status, stderr]).toEqual([1, expect.stringContaining("--test-where")]);
    }
    const coarse = (some) => some.map(({ city, smoker, visits, outcome }) => ({ city, smoker, visits, outcome }));
    for (const seed of [11, 12, 13])
      for (const size of [200, 1000, 20_000])
        expect(evaluate(coarse(patients(size)), { ...options, test: coarse(patients(60, seed)) }).rows).toBe(60);
  });

  it("judges a saved model by its saved decision, as predict applies it", () => {
    const fresh = patients(300, 9);
    write("fresh.csv", csv(fresh));
    for (const [saved, given] of [
      [["--sensitivity", "0.9"], []],
      [["--cost", "sick=6", "--abstain", "0.3"], []],
      [
        ["--threshold", "0.1"],
        ["--threshold", "0.7"],
      ],
    ]) {
      ok("train", file, "--target", "outcome", ...saved);
      const chosen = parseCsv(ok("predict", "model.json", "fresh.csv", ...given)).map(({ prediction }) => prediction);
      const direct = ["sick", "well"].map((predicted) =>
        ["sick", "well"].map(
          (actual) => fresh.filter(({ outcome }, i) => outcome === actual && chosen[i] === predicted).length,
        ),
      );
      expect(json("evaluate", "fresh.csv", "--model", "model.json", ...given).confusion).toEqual(direct);
      expect(json("evaluate", "fresh.csv", "--model", "model.json", "--threshold", "0.5").confusion).not.toEqual(
        direct,
      );
    }
    expect(run(["evaluate", "fresh.csv", "--model", "model.json", "--textbook"]).status).toBe(2);
  });
});

it("names a class that a fold was tested on and never learned", () => {
  const rows = [...patients(100), { ...patients(2)[1], outcome: "rare" }];
  const notes = (data) => evaluate(data, { target: "outcome", textbook: true }).notes;
  const about = ({ code }) => code === "classes-in-one-fold";
  expect(notes(rows).find(about).details).toEqual({ labels: ["rare"] });
  expect(notes(patients(100)).filter(about)).toEqual([]);
});
