import { describe, expect, it } from "vitest";
import { steps } from "../../../src/doors/library/steps.js";
import { fit, fromCounts, loadModel } from "../../../src/index.js";
import { codeOf, csv, parseCsv, patients, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();

// With no smoothing, P(ill | u) = 3/10 and P(ill | v) = 1/10, and the prior is 2/10.
const rows = times(20, (i) => ({ x: i < 10 ? "u" : "v", y: i < 3 || i === 10 ? "ill" : "well" }));
const CASES = [{ x: "u" }, { x: "v" }];
const fitted = (decision) => fit(rows, { target: "y", laplace: 0, ...decision });
const chosen = (model, decision) => model.predictMany(CASES, decision).map(({ label }) => label);
const reloaded = (model) => loadModel(JSON.parse(JSON.stringify(model)));

describe.each([
  [{ threshold: 0.25 }, ["ill", "well"]],
  [{ threshold: 0.95, positive: "well" }, ["ill", "ill"]],
  [{ balanced: true }, ["ill", "well"]],
  // 3/10 · 3 > 7/10, and 1/10 · 3 < 9/10
  [{ costs: { ill: 3 } }, ["ill", "well"]],
  [{ costs: { ill: { well: 10 } } }, ["ill", "ill"]],
  [{ abstain: 0.8 }, [null, "well"]],
])("a model that was given %j", (decision, expected) => {
  it("chooses by it, one row or many, and in its steps", () => {
    const model = fitted(decision);
    expect(chosen(model)).toEqual(expected);
    expect(CASES.map((row) => model.predict(row).label)).toEqual(expected);
    expect(CASES.map((row) => model.explain(row).label)).toEqual(expected);
    expect(CASES.map((row) => steps(model, row).prediction)).toEqual(expected);
  });

  it("keeps it when it is saved, copied, merged and taught", () => {
    const counts = { x: { u: { ill: 3, well: 7 }, v: { ill: 1, well: 9 } } };
    for (const model of [
      reloaded(fitted(decision)),
      fitted().with(decision),
      fitted(decision).with({ variance: "population" }),
      fitted(decision).merge(fitted({ threshold: 1 })),
      fitted(decision).learnMany(rows).unlearnMany(rows),
      fromCounts(counts, { laplace: 0, ...decision }),
    ])
      expect(chosen(model)).toEqual(expected);
    expect(chosen(fitted().merge(fitted(decision)))).toEqual(["well", "well"]);
  });
});

it("a rule that is given replaces the saved rule, and leaves the saved abstention", () => {
  const model = fitted({ threshold: 0.05, abstain: 0.2 });
  expect(chosen(model)).toEqual(["ill", null]);
  expect(chosen(model, { costs: { ill: 3 } })).toEqual(["ill", "well"]);
  expect(chosen(model, { balanced: false })).toEqual(["well", "well"]);
  expect(chosen(model, { abstain: 0 })).toEqual(["ill", "ill"]);
  expect(chosen(reloaded(model.with({ balanced: false })))).toEqual(["well", "well"]);
  expect(chosen(model)).toEqual(["ill", null]);
});

it("a threshold stays about its class when that is no longer the rarer", () => {
  // Now P(ill | v) = 31/40, which is under the threshold, and P(well | v) is too.
  const model = fitted({ threshold: 0.8 }).learnMany(times(30, () => ({ x: "v", y: "ill" })));
  expect(chosen(reloaded(model))).toEqual(["well", "well"]);
});

it("a saved sensitivity is met on fresh rows, before and after learning and tuning", () => {
  const [first, more, fresh] = [1, 2, 3].map((seed) => patients(3000, seed));
  const sick = fresh.filter(({ outcome }) => outcome === "sick");
  const caught = (model, decision) =>
    model.predictMany(sick, decision).filter(({ label }) => label === "sick").length / sick.length;
  const model = fit(first, { target: "outcome", independent: true, sensitivity: 0.95 });
  expect(caught(model, { balanced: false })).toBeLessThan(0.85);
  for (const change of [() => model, () => model.learnMany(more), () => model.tune([...first, ...more])])
    expect(Math.abs(caught(reloaded(change())) - 0.95)).toBeLessThan(0.025);
});

it.each([
  [{ threshold: 2 }, "option-out-of-range"],
  [{ threshold: 0.2, balanced: true }, "option-conflict"],
  [{ threshold: 0.2, positive: "sick" }, "unknown-class"],
  [{ costs: { sick: 2 } }, "unknown-class"],
  [{ sensitivity: 0.9 }, "sensitivity-unknown"],
])("%j is refused in training, and not at the first prediction", async (decision, code) => {
  expect(await codeOf(() => fitted(decision))).toBe(code);
});

it("the command line keeps it through learn, merge, tune and --like, and evaluates by it", () => {
  const [file, other] = [1, 2].map((seed) => write(`${seed}.csv`, csv(patients(300, seed))));
  ok("train", file, "--target", "outcome", "--independent", "--threshold", "0.1");
  ok("train", other, "--like", "model.json", "-o", "like.json");
  ok("learn", "model.json", other);
  ok("merge", "model.json", "like.json", "-o", "merged.json");
  ok("tune", "merged.json", file);
  for (const model of ["model.json", "like.json", "merged.json"]) {
    const found = parseCsv(ok("predict", model, file));
    expect(found.map(({ prediction }) => prediction)).toEqual(
      found.map(({ p_sick }) => (p_sick >= 0.1 ? "sick" : "well")),
    );
  }
  expect(json("evaluate", other, "--like", "model.json").threshold).toBe(0.1);
});
