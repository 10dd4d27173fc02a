import { describe, expect, it } from "vitest";
import { evaluateModel } from "../../../src/doors/library/evaluation.js";
import { fit } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { expectNear, normal, passengers, posteriors, times } from "../../helpers.js";

const renamed = (rows) => rows.map(({ fate, ...row }) => ({ ...row, y: fate }));
const generated = (cells) => (count, seed) => {
  const random = seededRandom(seed);
  return times(count, () => {
    const lived = random() < 0.4;
    return { ...cells(random, lived), y: lived ? "lived" : "died" };
  });
};
const TABLES = {
  mixed: [(count, seed) => renamed(passengers(count, seed))],
  "few categories": [
    generated((random, lived) => times(6, (j) => `v${Math.floor(3 * random() + (lived && j < 3 ? 2 * random() : 0))}`)),
  ],
  densities: [
    generated((random, lived) => times(3, () => normal(random) + lived)),
    { features: { 0: "gaussian", 1: "kernel" } },
  ],
  text: [
    generated((random, lived) => ({
      t: times(10, () => `w${Math.floor(400 * random() ** 2 + (lived ? 30 * random() : 0))}x`).join(" "),
    })),
  ],
};

it.each([
  ["an identifier", (random, y, i) => ({ id: `r${i}`, a: random() < 0.8 === y }), ["categorical"]],
  ["a counter of sorted rows", (random, y, i) => ({ id: i, a: random() < 0.8 === y }), ["categorical"]],
  [
    "a short text",
    (random, y) => ({ t: `${times(3, () => `w${Math.floor(99 * random())}`).join(" ")} ${random() < 0.8 === y}` }),
    ["text"],
  ],
])("copies of rows do not make a category of %s", (_, cells, kinds) => {
  const random = seededRandom(1);
  const rows = times(300, (i) => ({ ...cells(random, i < 100, i), y: i < 100 }));
  for (const data of [times(5, () => rows).flat(), rows.flatMap((row) => times(47, () => row))])
    expect(fit(data, { target: "y" }).features.map(({ kind }) => kind)).toEqual(kinds);
  const later = times(900, (i) => ({ ...cells(random, i % 3 === 0, 1000 + i), y: i % 3 === 0 }));
  const lossOf = (data) =>
    evaluateModel(fit(data, { target: "y", prior: { true: 1 / 3, false: 2 / 3 } }), later).logLoss;
  const oversampled = (more) => [...rows, ...times(more, () => rows[Math.floor(100 * random())])];
  expectNear([lossOf(oversampled(100)), lossOf(oversampled(1000))], [lossOf(rows), lossOf(rows)], 0.02);
});

it("keeps the code of a look-up table, whose rows recur because some codes are common", () => {
  const random = seededRandom(1);
  const rows = times(600, () => Math.floor(400 * random() ** 3)).map((k) => ({ code: `c${k}`, zone: k % 2, y: k % 3 }));
  expect(fit(rows, { target: "y" }).features.map(({ name }) => name)).toEqual(["code", "zone"]);
});

describe.each(Object.entries(TABLES))("%s", (_, [rowsOf, options]) => {
  const [rows, test] = [rowsOf(240, 1), rowsOf(1500, 2)];
  const modelOf = (data, more) => fit(data, { target: "y", ...options, ...more });
  const lossOf = (data, more) => evaluateModel(modelOf(data, more), test).logLoss;
  const weighted = (weightOf) =>
    lossOf(
      rows.map((row, i) => ({ ...row, w: weightOf(i) })),
      { weight: "w" },
    );
  const plain = lossOf(rows);

  it("repeating every row adds no certainty", () => {
    expect(plain).toBeLessThan(0.66);
    expectNear(
      [2, 7].map((copies) => lossOf(times(copies, () => rows).flat())),
      [plain, plain],
      0.02,
    );
  });

  it("the scale of sampling weights does not matter", () => {
    expectNear(
      [0.001, 2, 100].map((scale) => weighted(() => scale)),
      [plain, plain, plain],
      0.02,
    );
    const uneven = [0.01, 1, 1000].map((scale) => weighted((i) => scale * (1 + ((i * 37) % 101) / 50)));
    expectNear(
      uneven,
      times(3, () => uneven[1]),
      0.02,
    );
    expect(uneven[1]).toBeLessThan(plain + 0.05);
  });

  it("an oversampled class moves only the prior", () => {
    const own = rows.filter(({ y }) => y === "lived");
    const logOdds = (model) => posteriors(model, test.slice(0, 50)).map(([died, lived]) => Math.log(lived / died));
    expectNear(
      logOdds(modelOf([...rows, ...own, ...own, ...own])),
      logOdds(modelOf(rows)).map((odds) => odds + Math.log(4)),
      0.05,
    );
    const random = seededRandom(3);
    const drawn = times(3 * own.length, () => own[Math.floor(random() * own.length)]);
    expect(lossOf([...rows, ...drawn], { prior: { lived: 0.4, died: 0.6 } })).toBeLessThan(plain + 0.05);
  });
});

describe("a table of 32 rows with a Freq column", () => {
  const random = seededRandom(4);
  const table = times(32, (i) => ({ a: `a${i % 4}`, b: (i >> 2) % 2, c: (i >> 3) % 2, y: i >> 4 })).map((row) => ({
    ...row,
    Freq: Math.floor(random() * 30) + ((row.b ^ row.c) === row.y ? 60 : 0),
  }));
  const expanded = table.flatMap(({ Freq, ...row }) => times(Freq, () => row)).toSorted((a, b) => a.b - b.b);

  it("equals its expanded rows", () => {
    const model = fit(table, { target: "y", weight: "Freq" });
    expect([model.joint.length > 0, model.notes]).toEqual([true, []]);
    expectNear(posteriors(model, table), posteriors(fit(expanded, { target: "y" }), table), 1e-9);
  });

  it("is only 32 observations if its weights are said to be for sampling", () => {
    const sure = (weightsAre) =>
      Math.max(...posteriors(fit(table, { target: "y", weight: "Freq", weightsAre }), table).flat());
    expect(sure("sampling")).not.toBe(sure("counts"));
    const scaled = table.map((row) => ({ ...row, Freq: row.Freq / 64 }));
    const [one, other] = [table, scaled].map((data) =>
      posteriors(fit(data, { target: "y", weight: "Freq", weightsAre: "sampling" }), table),
    );
    expectNear(one, other, 1e-9);
  });
});

it("names a weight that it takes for a sampling weight, and takes it for a count if told to", () => {
  const rows = renamed(passengers(100)).map((row) => ({ ...row, w: 50 }));
  const [detected, told] = [undefined, "counts"].map((weightsAre) =>
    fit(rows, { target: "y", weight: "w", weightsAre }),
  );
  expect([detected.notes.map(({ code }) => code), told.notes]).toEqual([["sampling-weights"], []]);
  expect([detected, told].map((model) => model.toJSON().tuning.units)).toEqual([
    [50, 50],
    [1, 1],
  ]);
});

it("learns a look-up table whose rows all repeat", () => {
  const rows = times(600, (i) => ({ code: `c${i % 12}`, region: `r${i % 3}`, y: ((i % 12) * 7) % 11 < 5 }));
  expect(evaluateModel(fit(rows, { target: "y" }), rows).logLoss).toBeLessThan(0.05);
});
