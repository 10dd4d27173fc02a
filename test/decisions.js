// A decision in SQL must choose as `predict` does, whatever the engine.
import { expect } from "vitest";
import { exportSql } from "../src/doors/node/index.js";
import { fit } from "../src/index.js";
import { patients, times } from "./helpers.js";
import { tableOf } from "./sql-cases.js";

export const DECISIONS = [
  { threshold: 0.15, positive: "b" },
  { sensitivity: 0.9, positive: "it's" },
  { balanced: true },
  { costs: { "it's": 6, b: { c: 0.1 } } },
  { abstain: 0.55 },
  { costs: { b: 4 }, abstain: 0.3 },
];

/** `predictionsOf` is given a table's columns and rows and a query of it, and returns the query's predictions, or null, by id. */
export async function expectDecision(decision, to, types, predictionsOf, table) {
  const classes = ["it's", "b", "c"];
  const model = fit(patients(400, 3, classes), { target: "outcome", ...decision });
  const rows = patients(60, 4, classes).map(({ outcome, ...row }) => row);
  const expected = model.predictMany(rows).map(({ label }) => label);
  expect(expected).not.toEqual(model.predictMany(rows, { balanced: false, abstain: 0 }).map(({ label }) => label));
  expect(await predictionsOf(tableOf(rows, types), await exportSql(model, { to, table, keep: ["id"] }))).toEqual(
    expected,
  );
}

/** The same, for a decision given on export, and a row that every class rules out. */
export async function expectNoChoice(to, types, predictionsOf, table) {
  const model = fit(
    times(6, (i) => ({ a: "xz"[i % 2], b: "uv"[i % 2], y: "pq"[i % 2] })),
    { target: "y", laplace: 0, abstain: 0.9 },
  );
  const rows = [
    { a: "x", b: "u" },
    { a: "x", b: "v" },
    { a: "new", b: "new" },
  ];
  const query = await exportSql(model, { to, table, keep: ["id"], threshold: 0.4, positive: "q", abstain: 0 });
  expect(await predictionsOf(tableOf(rows, types), query)).toEqual(["p", null, "q"]);
}
