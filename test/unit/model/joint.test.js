import { describe, expect, it } from "vitest";
import { steps } from "../../../src/doors/library/steps.js";
import { report, train } from "../../../src/doors/node/index.js";
import { fit, loadModel } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { checksumOf } from "../../../src/model/checksum.js";
import { BinFinder } from "../../../src/model/loops/bin-finder.js";
import { codeOf, csv, expectNear, passengers, posteriors, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();
const rows = passengers(1200);
const trained = fit(rows, { target: "fate" });
const copy = () => loadModel(JSON.parse(JSON.stringify(trained)));
const countsOf = (model) => [...model.toJSON().features, ...model.toJSON().joint].map(({ counts }) => counts);

describe("A or B but not both", () => {
  const table = (count, noise, classOf) => {
    const random = seededRandom(count);
    return times(count, () => {
      const bits = times(3 + noise, () => (random() < 0.5 ? "yes" : "no"));
      return { ...bits, y: classOf(bits.map((bit) => bit === "yes")) };
    });
  };

  it.each([
    [40, 0],
    [400, 6],
    [2000, 57],
  ])("is learned from %i rows beside %i more columns, and its explanation names the pair", (count, noise) => {
    const model = fit(
      table(count, noise, ([a, , b]) => a !== b),
      { target: "y" },
    );
    expect(model.joint).toEqual([{ name: "0 × 2", kind: "joint", columns: ["0", "2"] }]);
    const { probabilities, terms } = model.explain({ 0: "yes", 2: "no" });
    expect(probabilities.true).toBeGreaterThan(0.95);
    expect(terms.at(-1).inputs).toEqual([
      { column: "0", value: "yes" },
      { column: "2", value: "no" },
    ]);
  });

  it("is learned for three columns, of which no two say anything", () => {
    expect(
      fit(
        table(1000, 3, ([a, b, c]) => (a !== b) !== c),
        { target: "y" },
      ).joint.map(({ name }) => name),
    ).toEqual(["0 × 1 × 2"]);
  });

  it("is not learned by the independent model", () => {
    const model = fit(
      table(400, 2, ([a, b]) => a !== b),
      { target: "y", independent: true },
    );
    expect(model.joint).toEqual([]);
    expectNear(model.predict({ 0: "yes", 1: "no" }).probabilities.true, 0.5, 0.1);
  });
});

it("has the evidence log((n + p) / (N + 1)) − log p, and without a cell that of the other alone", () => {
  const cells = [
    ["u", "p", "a", 30],
    ["u", "p", "b", 3],
    ["u", "q", "b", 40],
    ["v", "p", "b", 25],
    ["v", "q", "a", 50],
    [null, "q", "a", 2],
  ];
  const model = fit(
    cells.flatMap(([x, z, y, n]) => times(n, () => ({ x, z, y }))),
    { target: "y" },
  );
  const lineOf = (row) => model.explain(row).terms.find(({ inputs }) => inputs);
  const p = (82 + 1) / (150 + 2);
  expectNear(
    [{ x: "u", z: "p" }, { z: "q" }, { x: "never seen", z: "q" }].map((row) => lineOf(row).evidence.a),
    [(30 + p) / 34, (52 + p) / 93, (52 + p) / 93].map((share) => Math.log(share / p)),
    1e-12,
  );
  expect(model.predict({ x: "never seen" }).noEvidence).toBe(true);
  expectNear(model.predict({}).probabilities.a, 82 / 150, 1e-12);
});

it("has lines that add up to the score, whatever is missing", () => {
  expect(new Set(trained.joint.map(({ kind }) => kind))).toEqual(new Set(["joint", "together"]));
  const plain = fit(rows, { target: "fate" }).with({ textbook: true });
  for (const row of passengers(40, 2, { missing: 0.3 })) {
    const { prior, bias, terms, probabilities } = trained.explain(row);
    const odds = ["died", "lived"].map((c) =>
      Math.exp(terms.reduce((score, term) => score + term.contribution[c], Math.log(prior[c]) + bias[c])),
    );
    expectNear(odds[1] / (odds[0] + odds[1]), probabilities.lived, 1e-9);
    expectNear(steps(trained, row).product.posterior, posteriors(plain, [row]), 1e-9);
  }
});

it("stays exact through learn, unlearn, merge and like, in memory and through DuckDB", async () => {
  const more = passengers(300, 3).map((row, i) => (i % 9 ? row : { ...row, ticket: "crew", fate: "unknown" }));
  const whole = await train(write("whole.csv", csv([...rows, ...more])), { like: trained, smallFile: 0 });
  const pair = whole.describe().find(({ name }) => name === "sex × ticket");
  const direct = [...rows, ...more].filter(
    ({ sex, ticket, fate }) => sex === "female" && ticket === "first" && fate === "lived",
  );
  expect([pair.cells[0].counts[1], pair.totals]).toEqual([direct.length, whole.toJSON().totals]);

  const learned = more.reduce((model, row) => model.learn(row, row.fate), copy());
  const merged = copy().merge(await train(write("more.csv", csv(more)), { like: trained }));
  for (const model of [learned, merged]) {
    expect(countsOf(model)).toEqual(countsOf(whole));
    expect(posteriors(model, more)).toEqual(posteriors(whole, more));
  }
  expect(JSON.stringify(learned.unlearnMany(more))).toBe(JSON.stringify(trained));
});

it("falls back on one attribute at a time, with a note, when merged with a model that lacks its tables", () => {
  const options = { target: "fate", use: ["sex", "ticket"] };
  const [first, second] = [fit(rows, options), fit(passengers(300, 3), { ...options, independent: true })];
  const alone = first.with({ independent: true });
  expectNear(posteriors(alone, rows), posteriors(fit(rows, { ...options, independent: true }), rows), 1e-9);
  first.merge(second);
  expect([first.joint, first.notes.at(-1).code]).toEqual([[], "joint-terms-dropped"]);
  // `alone` was also told to stay independent when it is tuned again.
  expect(first.toJSON()).toEqual({
    ...alone.merge(second).toJSON(),
    independent: undefined,
    checksum: expect.any(String),
  });
});

it("keeps its terms when it is tuned again", () => {
  const model = copy().tune(rows);
  expect(model.joint).toEqual(trained.joint);
  expectNear(posteriors(model, rows), posteriors(trained, rows), 0.02);
});

it("is named by train, and shown by explain, the steps, show and the report, in both languages", async () => {
  const file = write("p.csv", csv(rows));
  expect(ok("train", file, "--target", "fate")).toMatch(/joint terms: .*sex × ticket.*\d numbers together/);
  expect(json("train", file, "--target", "fate").joint).toEqual(trained.joint);
  const row = ["model.json", "--set", "sex=female", "ticket=third", "age=30", "m0=1", "m1=2", "m2=3"];
  for (const [language, line] of [
    ["en", "sex = female and ticket = third"],
    ["pt-BR", "sex = female e ticket = third"],
  ]) {
    for (const command of [
      ["explain", ...row],
      ["explain", ...row, "--steps"],
      ["show", "model.json"],
    ])
      expect(ok(...command, "--lang", language)).toContain(line);
    expect((await report(file, { target: "fate", language })).html).toContain(line);
  }
  expect(json("train", file, "--target", "fate", "--independent").joint).toEqual([]);
});

it.each([
  ["an input that is no column", (file) => file.joint[0].inputs.splice(0, 1, "nothing")],
  [
    "bins on a column of levels",
    (file) => file.joint.find(({ name }) => name === "sex × ticket").spec.axes.splice(0, 1, { edges: [0] }),
  ],
  ["a table cut short", (file) => file.joint[0].counts.numbers.pop()],
  [
    "a covariance of the wrong size",
    (file) => file.tuning.features.find(({ fitted }) => fitted.whiteners).fitted.whiteners[0].pop(),
  ],
  ["no weights for its columns alone", (file) => file.tuning.independent.features.pop()],
])("refuses a file with %s", async (_, damage) => {
  const { checksum, ...file } = JSON.parse(JSON.stringify(trained));
  damage(file);
  expect(await codeOf(() => loadModel({ ...file, checksum: checksumOf(file) }))).toBe("model-damaged");
});

it("takes a column's bins for a table's only if those are unions of them", () => {
  const own = BinFinder.of([1, 2, 3, 4]);
  expect([...BinFinder.of([2, 4]).binsOf(own)]).toEqual([-1, 0, 0, 1, 1, 2]);
  expect(BinFinder.of([2, 3.5]).binsOf(own)).toBeUndefined();
});
