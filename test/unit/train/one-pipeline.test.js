import * as fc from "fast-check";
import { expect, it } from "vitest";
import { train } from "../../../src/doors/node/index.js";
import { fit } from "../../../src/index.js";
import { expectOneModel } from "../../doors.js";
import { codeOf, csv, passengers, workspace } from "../../helpers.js";

const folder = workspace();

it("every door gives one model", async () => {
  const options = fc.constantFrom({}, { independent: true }, { textbook: true });
  await fc.assert(
    fc.asyncProperty(
      fc.nat(1000),
      fc.integer({ min: 40, max: 400 }),
      options,
      fc.boolean(),
      async (seed, count, mode, withText) => {
        const rows = passengers(count, seed).map((row, i) => ({
          ...row,
          ...(withText && {
            note: `this is what passenger ${i} said on day ${i % 5} ${row.fate === "lived" && i % 2 ? "ashore" : "aboard"}`,
          }),
          fate: i === 7 ? null : row.fate,
        }));
        await expectOneModel(folder, [...rows, ...rows.slice(0, seed % 20)], mode);
      },
    ),
    { numRuns: 10 },
  );
});

it("the library spells what it learns as a model's file was spelled", async () => {
  const rows = [
    ["Yes", "spam"],
    ["Yes", "spam"],
    ["YES", "SPAM"],
    ["no", "ham"],
  ].map(([offer, y]) => ({ offer, y }));
  const model = await train(folder.write("cases.csv", csv(rows)), { target: "y", textbook: true });
  const table = () => [model.classes, model.describe()[0].levels, model.describe()[0].counts];
  model.learn({ offer: "yes" }, "SPAM").learnMany([{ offer: "no", y: "Ham" }]);
  expect(table()).toEqual([
    ["ham", "spam"],
    ["Yes", "no"],
    [
      [0, 4],
      [2, 0],
    ],
  ]);
  model.unlearn(rows[2], "SPAM").unlearnMany([rows[2]]);
  expect(table()).toEqual([
    ["ham", "spam"],
    ["Yes", "no"],
    [
      [0, 2],
      [2, 0],
    ],
  ]);
  // A program's own values stay as they are.
  expect(fit(rows, { target: "y" }).classes).toEqual(["SPAM", "ham", "spam"]);
  expect(await codeOf(() => fit(rows, { target: "y" }).unlearn(rows[0], "Spam"))).toBe("never-learned");
});
