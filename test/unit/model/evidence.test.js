import { Worker } from "node:worker_threads";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { Frame } from "../../../src/doors/library/data.js";
import { fit } from "../../../src/index.js";
import { expectNear, passengers, patients, posteriors, ROOT } from "../../helpers.js";

it("is plain data: another thread scores from a clone of it, text and joint terms included", async () => {
  const rows = passengers(500).map((row, i) => ({
    ...row,
    trips: i % 4,
    bell: row.m0,
    bump: row.age,
    note: `a long uninterrupted ${row.fate === "lived" && i % 2 ? "conversation" : "silence"} w${i % 50}`,
  }));
  const model = fit(rows, {
    target: "fate",
    features: { trips: "poisson", bell: "gaussian", bump: "kernel", note: "text" },
  });
  const { compiled } = model.compiled.classifier;
  expect(new Set(compiled.features.map(({ kind }) => kind)).size).toBe(8);
  const contents = `import { parentPort, workerData } from "node:worker_threads";
    import { Predictor } from "./src/model/predictor.ts";
    parentPort.postMessage(new Predictor(workerData.compiled).predict(workerData.block).probabilities);`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: "node",
    write: false,
  }).outputFiles;
  const worker = new Worker(text, {
    eval: true,
    workerData: { compiled, block: new Frame(rows).blocks(model.state.reading.features)[0] },
  });
  const found = await new Promise((resolve, reject) => worker.once("message", resolve).once("error", reject));
  expect([...found]).toEqual([
    ...model.predictMany(rows).map(({ probabilities }) => probabilities.died),
    ...model.predictMany(rows).map(({ probabilities }) => probabilities.lived),
  ]);
});

it.each(["gaussian", "kernel"])(
  "gives a class learned after tuning the same weight for a %s density, so its unit does not matter",
  (kind) => {
    const [grams, kilos] = [1, 1 / 1024].map((unit) => {
      const scaled = (rows) => rows.map((row) => ({ ...row, weight: row.weight && row.weight * unit }));
      const model = fit(scaled(patients(200)), { target: "outcome", features: { weight: kind } }).learnMany(
        scaled(patients(80, 2, ["later"])),
      );
      return posteriors(model, scaled(patients(30, 3)));
    });
    expectNear(kilos, grams, 1e-6);
  },
);
