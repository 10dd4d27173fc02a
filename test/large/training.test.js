// Tables larger than the sample and the preview.
import { expect, it } from "vitest";
import { evaluateModel, evaluate as evaluateRows } from "../../src/doors/library/evaluation.js";
import { evaluate, train } from "../../src/doors/node/index.js";
import { fit } from "../../src/index.js";
import { seededRandom } from "../../src/math/random.js";
import { expectOneModel } from "../doors.js";
import { csv, expectNear, passengers, patients, times, workspace } from "../helpers.js";

const folder = workspace();
const { write } = folder;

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

it.each([
  [
    "a rare class, copies and a row with no label",
    (row, i) => (i === 12_345 ? null : i % 1500 === 7 ? "rare" : row.fate),
  ],
  ["most rows with no label", (row, i) => (i % 5 < 3 ? null : row.fate)],
  ["more classes than tuning can use 100 rows of", (row, i) => `${row.fate} ${i % 110}`],
])("every door gives one model of a table with %s", async (_, labelOf) => {
  const rows = passengers(42_000).map((row, i) => ({ ...row, fate: labelOf(row, i) }));
  await expectOneModel(
    folder,
    [...rows, ...rows.slice(0, 3000)],
    rows[0].fate?.includes(" ") ? { independent: true } : {},
    { slowDoors: false },
  );
});

it("evaluate judges the model that train builds, when only rows outside the preview show an amount to be numeric", async () => {
  const rows = (count, every, first) =>
    times(count, (i) =>
      i % every === first
        ? { amount: 100 + i / 7, shop: `s${i % 7}`, y: "fraud" }
        : { amount: 0, shop: `s${i % 7}`, y: "fine" },
    );
  const [training, test] = [rows(450_000, 13_600, 4321), rows(3300, 100, 3)];
  const options = { target: "y", smallFile: 0 };
  const file = write("amounts.csv", csv(training));
  expect(
    fit(
      training.map((row) => ({ ...row, amount: 0 })),
      options,
    ).features[0].kind,
  ).toBe("categorical");
  const judged = [
    evaluateModel(await train(file, options), test),
    await evaluate(file, { ...options, test: write("later.csv", csv(test)) }),
    evaluateRows(training, { ...options, test }),
  ];
  expect(judged.map(({ confusion }) => confusion[1][1])).toEqual([33, 33, 33]);
  expect((await evaluate(file, options)).sensitivity).toBeGreaterThan(0.9);
});

it("finds the copies of a sampled row that are outside the sample", async () => {
  const random = seededRandom(1);
  const document = () => {
    const y = random() < 0.5;
    return {
      t: `${times(9, () => `w${Math.floor(200_000 * random())}x`).join(" ")} ${random() < 0.75 === y ? "up" : "down"}`,
      y,
    };
  };
  const [rows, test] = [times(20_000, document), times(3000, document)];
  const thrice = [...rows, ...rows, ...rows];
  const models = [
    fit(rows, { target: "y" }),
    fit(thrice, { target: "y" }),
    await train(write("thrice.csv", csv(thrice)), { target: "y", smallFile: 0 }),
  ];
  const [plain, ...repeated] = models.map((model) => evaluateModel(model, test).logLoss);
  expectNear(repeated, [plain, plain], 0.02);
  expect(evaluateRows(thrice, { target: "y", textbook: true }).accuracy).toBeLessThan(0.76);
});

it("tells an identifier from a column of very many levels", () => {
  const random = seededRandom(1);
  const columns = {
    id: times(300_000, (i) => `r${i}`),
    shop: times(300_000, () => `s${Math.floor(100_000 * random())}`),
    y: times(300_000, (i) => i % 2),
  };
  expect(fit(columns, { target: "y", textbook: true }).features).toEqual([{ name: "shop", kind: "categorical" }]);
});
