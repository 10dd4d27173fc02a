import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { evaluate, evaluateModel } from "../../../src/doors/library/evaluation.js";
import { fit, loadModel } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { codeOf, csv, patients, times, workspace } from "../../helpers.js";

const { write, path, read, ok, run, json } = workspace();

/** Gestation is a code from 2 to 6. */
function births(count, seed) {
  const random = seededRandom(seed);
  return times(count, () => {
    const low = random() < 0.2;
    return {
      gestation: low ? 2 + Math.floor(4 * random()) : random() < 0.9 ? 5 : 6,
      place: random() < (low ? 0.8 : 0.3) ? "home" : "hospital",
      visits: random() < 0.05 ? null : Math.floor(random() * (low ? 5 : 12)),
      low,
    };
  });
}
const inWeeks = (rows) => rows.map((row) => ({ ...row, gestation: [25, 30, 34, 39, 42][row.gestation - 2] }));
const [training, batch] = [births(2000, 1), births(200, 2)];
const shifts = (model, rows) => model.drift(rows).map(({ code, details }) => [code, details.column, details.share]);

describe.each([
  ["tuned", {}, "drift-range"],
  ["Gaussian", { textbook: true }, "drift-range"],
  ["categorical", { features: { gestation: "categorical" } }, "drift-unseen"],
])("a %s model", (_, options, code) => {
  const model = fit(training, { target: "low", ...options });

  it("names another coding, unseen levels and missing cells, each with its share", () => {
    expect(shifts(model, inWeeks(batch))).toEqual([[code, "gestation", 100]]);
    const others = batch.map((row, i) => ({ ...row, place: i % 2 ? "casa" : row.place, visits: i % 4 ? null : 3 }));
    expect(shifts(model, others)).toEqual([
      ["drift-unseen", "place", 50],
      ["drift-missing", "visits", 75],
    ]);
  });

  it("is silent on ordinary batches, on one class alone, on a few rows and on a few strays", () => {
    const strays = batch.map((row, i) => (i % 20 ? row : inWeeks([row])[0]));
    const ordinary = times(40, (i) => births(20 + i, 3 + i));
    for (const rows of [...ordinary, training.filter(({ low }) => low), inWeeks(batch).slice(0, 8), strays])
      expect(model.drift(rows)).toEqual([]);
  });
});

it("expects what training itself showed: new names, many gaps and later dates", () => {
  const rowsFrom = (start) =>
    patients(300, start + 1).map(({ outcome }, i) => ({
      street: i % 2 ? `s${start + i}` : "main",
      test: i % 3 ? null : i,
      day: new Date(Date.UTC(2020, 0, start + i)),
      outcome,
    }));
  const model = fit(rowsFrom(1000), { target: "outcome", textbook: true, features: { street: "categorical" } });
  expect(model.drift(rowsFrom(5000))).toEqual([]);
  expect(shifts(model, rowsFrom(-5000))).toEqual([["drift-range", "day", 100]]);
});

it("is not blinded by one stray value in training, and passes over a column with no weight", () => {
  const model = fit(training.with(0, { ...training[0], gestation: 99 }), { target: "low", independent: true });
  expect(shifts(model, inWeeks(batch))).toEqual([["drift-range", "gestation", 100]]);
  const [gestation] = model.state.tuning.features;
  gestation.weights = gestation.weights.map((byClass) => byClass.map(() => 0));
  expect(model.drift(inWeeks(batch))).toEqual([]);
});

describe("the library", () => {
  const fitted = () => fit(training, { target: "low", independent: true });

  it("predicts drifted rows, or with strict refuses them, as rows and as columns", async () => {
    const [model, weeks] = [fitted(), inWeeks(batch)];
    const columns = Object.fromEntries(Object.keys(weeks[0]).map((name) => [name, weeks.map((row) => row[name])]));
    expect(model.predictMany(weeks)).toHaveLength(200);
    for (const data of [weeks, columns]) {
      expect(shifts(model, data)).toEqual([["drift-range", "gestation", 100]]);
      expect(await codeOf(() => model.predictMany(data, { strict: true }))).toBe("drifted");
    }
    expect(model.predictMany(batch, { strict: true })).toEqual(model.predictMany(batch));
    expect(model.drift([])).toEqual([]);
  });

  it("notes how the last batch that it learned had drifted, and with strict learns none of it", async () => {
    const model = fitted();
    const [before, drifts] = [JSON.stringify(model), () => model.notes.filter(({ code }) => code.startsWith("drift"))];
    expect(await codeOf(() => model.learnMany(inWeeks(batch), { strict: true }))).toBe("drifted");
    expect(JSON.stringify(model)).toBe(before);
    model.learnMany(inWeeks(batch));
    expect(drifts()).toMatchObject([{ code: "drift-range", details: { column: "gestation", share: 100 } }]);
    model.learnMany(batch);
    expect(drifts()).toEqual([]);
  });

  it("still knows the ranges after saving, copying, merging and tuning", () => {
    const models = [
      loadModel(JSON.parse(JSON.stringify(fitted()))),
      fitted().with({ laplace: 2 }),
      fitted().merge(fitted()),
      fitted().tune(training),
    ];
    for (const model of models) {
      expect(shifts(model, inWeeks(batch))).toEqual([["drift-range", "gestation", 100]]);
      expect(model.drift(batch)).toEqual([]);
    }
  });

  it("names drift in the rows that a model is evaluated on", async () => {
    expect(evaluateModel(fitted(), inWeeks(batch)).notes.map(({ code }) => code)).toContain("drift-range");
    const options = { target: "low", independent: true, test: inWeeks(batch), strict: true };
    expect(await codeOf(() => evaluate(training, options))).toBe("drifted");
  });
});

describe("the command line", () => {
  write("train.csv", csv(training));
  write("weeks.csv", csv(inWeeks(batch)));
  write("codes.csv", csv(batch));
  const JOBS = [
    ["predict", "model.json", "DATA"],
    ["predict", "model.json", "DATA", "--where", "true", "-o", "out.parquet"],
    ["evaluate", "DATA", "--model", "model.json"],
    ["evaluate", "train.csv", "--target", "low", "--test", "DATA"],
    ["learn", "model.json", "DATA"],
  ];

  it.each(JOBS.map((job) => [job.join(" "), job]))("%s names drift, and --strict stops it", (_, job) => {
    ok("train", "train.csv", "--target", "low");
    const [before, on] = [
      read("model.json"),
      (data, ...more) => run([...job.map((word) => word.replace("DATA", data)), ...more]),
    ];
    const message = /gestation has drifted: 100% .* range of 2 to 6, such as (25|30|34|39|42), /;
    expect(on("weeks.csv", "--strict")).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
    expect([read("model.json") === before, existsSync(path("out.parquet"))]).toEqual([true, false]);
    if (job.includes("-o")) return;
    expect(on("codes.csv", "--strict").stderr).not.toContain("drifted");
    expect(on("weeks.csv")).toMatchObject({ status: 0, stderr: expect.stringMatching(message) });
    expect(on("weeks.csv", "--lang", "pt-BR").stderr).toContain("gestation mudou: 100%");
  });

  it("writes nothing under --strict when the drift is after many blocks, and all of it when there is none", () => {
    ok("train", "train.csv", "--target", "low");
    const early = births(40_000, 5);
    write("late.csv", csv([...early, ...inWeeks(births(20_000, 6))]));
    expect(run(["predict", "model.json", "late.csv", "--strict"])).toMatchObject({ status: 1, stdout: "" });
    write("early.csv", csv(early));
    expect(ok("predict", "model.json", "early.csv", "--strict")).toBe(ok("predict", "model.json", "early.csv"));
  });

  it("weighs the rows of a frequency table", () => {
    ok("train", "train.csv", "--target", "low");
    const table = [...batch.map((row) => ({ ...row, n: 1000 })), ...inWeeks(batch).map((row) => ({ ...row, n: 1 }))];
    const { notes } = json("evaluate", write("n.csv", csv(table)), "--model", "model.json", "--weight", "n");
    expect(notes.filter(({ code }) => code.startsWith("drift"))).toEqual([]);
  });
});
