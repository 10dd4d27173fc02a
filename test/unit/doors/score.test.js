// What a developer calls: strings, the top classes, and the entry that only scores.
import { build } from "esbuild";
import { expect, it } from "vitest";
import { loadModel as loadToScore } from "../../../src/doors/library/score.js";
import { fit, fromCounts, loadModel } from "../../../src/index.js";
import { codeOf, passengers, patients, ROOT } from "../../helpers.js";
import { tickets } from "../../tickets.js";

const rows = tickets(400);
const router = fit(rows, { target: "topic" });

it("takes a string where the one feature is text", async () => {
  const [{ text }] = tickets(1, 2);
  expect(router.predict(text)).toEqual(router.predict({ text }));
  expect(router.predictMany([text, "x"])).toEqual(router.predictMany([{ text }, { text: "x" }]));
  expect(router.with({}).learn(text, "new").toJSON()).toEqual(router.with({}).learn({ text }, "new").toJSON());
  expect(await codeOf(() => fit(patients(50), { target: "outcome" }).predict("old"))).toBe("row-needed");
});

it("lists the top classes in order", async () => {
  const model = fromCounts({ x: { u: { a: 1, b: 5, c: 2 } } }, { laplace: 0 });
  const { top } = model.predict({ x: "u" }, { top: 2 });
  expect(top).toEqual([
    { class: "b", probability: expect.closeTo(5 / 8, 12) },
    { class: "c", probability: expect.closeTo(2 / 8, 12) },
  ]);
  expect(model.predictMany([{ x: "u" }], { top: 9 })[0].top.map((each) => each.class)).toEqual(["b", "c", "a"]);
  expect(await codeOf(() => model.predict({}, { top: 0 }))).toBe("option-out-of-range");
});

it("loads a JSON string, and says what is wrong with a bad one", async () => {
  const text = JSON.stringify(router);
  expect(loadModel(text).toJSON()).toEqual(router.toJSON());
  const codes = [text.slice(0, -9), "model.json", "[".repeat(1e6)].map((bad) => codeOf(() => loadModel(bad)));
  expect(await Promise.all(codes)).toEqual(["model-truncated", "not-a-model", "past-limit"]);
});

it.each([
  ["text", rows, { target: "topic" }],
  ["joint terms", passengers(600), { target: "fate", threshold: 0.2 }],
  [
    "densities",
    patients(100),
    { target: "outcome", textbook: true, features: { weight: "kernel", visits: "poisson" } },
  ],
])("ingenuo/score predicts and explains %s as the main entry does", (_, table, options) => {
  const text = JSON.stringify(fit(table, options));
  const [small, whole] = [loadToScore(text), loadModel(text)];
  for (const row of table.slice(0, 20))
    expect([small.predict(row), small.explain(row)]).toEqual([whole.predict(row), whole.explain(row)]);
});

it("ingenuo/score has no training code", async () => {
  const entryPoints = [`${ROOT}src/doors/library/score.ts`];
  const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("src/model/predictor.ts");
  expect(inputs.filter((path) => path.startsWith("src/train/"))).toEqual([]);
});
