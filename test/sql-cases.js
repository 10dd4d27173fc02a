// Models and rows on which an exported query must equal `predict`, whatever the engine.
import { expect } from "vitest";
import { fit } from "../src/index.js";
import { HOSTILE, passengers, patients, times } from "./helpers.js";

const training = patients(300, 3, ["it's", 'a "b"', "c\\d --e"]);
const unusual = [
  { age: null, weight: null, city: null, smoker: null, visits: null },
  { age: 5000, weight: -1e5, city: "Manaus", smoker: "SIM", visits: 400 },
  { age: 40, weight: 1000, city: "rio de janeiro", smoker: "não", visits: 0 },
];
const rows = [...patients(40, 4).map(({ outcome, ...row }) => row), ...unusual];
const on = (options) => () => ({ model: fit(training, { target: "outcome", ...options }), rows });
const NAME = `x'"\\ -- y`;

function withJointTerms(shape, later = []) {
  const model = fit(passengers(1500, 1, shape), { target: "fate" }).learnMany(later);
  expect(new Set(model.joint.map(({ kind }) => kind))).toEqual(new Set(["joint", "together"]));
  const cases = passengers(40, 2, shape).map(({ fate, ...row }) => row);
  const odd = [
    { sex: "FEMALE", m0: 1e9 },
    { ticket: "crew", m1: null },
    Object.fromEntries(Object.keys(cases[0]).map((name) => [name, null])),
  ];
  return { model, rows: [...cases, ...odd.map((cells) => ({ ...cases[0], ...cells }))] };
}

export const SQL_CASES = {
  "joint terms": () => withJointTerms({ missing: 0.1 }),
  "joint terms over many numbers, and a class learned later": () => {
    const shape = { measurements: 36, missing: 0.003 };
    return withJointTerms(
      shape,
      passengers(50, 3, shape).map((row) => ({ ...row, fate: "unknown" })),
    );
  },
  "densities, and a class learned after tuning": () => {
    const { model } = on({ features: { age: "gaussian", weight: "kernel", visits: "poisson" } })();
    return { model: model.learnMany(patients(60, 5, ["later", "last"])), rows };
  },
  textbook: on({ textbook: true }),
  tuned: on({}),
  "every kind": on({
    textbook: true,
    features: { age: { kind: "binned", bins: [40, 55] }, weight: "kernel", visits: "poisson" },
  }),
  "every kind, tuned": on({ features: { age: "gaussian", weight: "kernel", visits: "poisson" } }),
  "numbers as levels": on({ textbook: true, features: { visits: "categorical" } }),
  "zero probabilities": () => {
    const data = times(30, (i) => ({ a: `v${i % 3}`, b: i % 2 ? "p" : "q", y: i % 3 === 0 ? "k" : "m" }));
    return { model: fit(data, { target: "y", laplace: 0 }), rows: data.slice(0, 6).map(({ y, ...row }) => row) };
  },
  "thousands of levels, and text that looks like SQL": () => {
    const levels = [...HOSTILE, "'; DROP TABLE data; --", ...times(3000, (i) => `level ${i}`)];
    const data = times(9000, (i) => ({ [NAME]: levels[i % levels.length], y: HOSTILE[3 + (((i * i) % 7) % 4)] }));
    const model = fit(data, { target: "y", textbook: true, features: { [NAME]: "categorical" } });
    return { model, rows: [...levels.slice(0, 20), "level 2999", "new"].map((level) => ({ [NAME]: level })) };
  },
};

/** The rows as `(id, …)` tuples, and the columns as `name type`, in standard SQL. */
export function tableOf(data, types) {
  const names = Object.keys(data[0]);
  const literal = (cell) =>
    cell === null ? "NULL" : typeof cell === "number" ? String(cell) : `'${cell.replaceAll("'", "''")}'`;
  const columns = names.map(
    (name) =>
      `"${name.replaceAll('"', '""')}" ${data.some((row) => typeof row[name] === "number") ? types.number : types.string}`,
  );
  return {
    columns: ["id INTEGER", ...columns].join(", "),
    values: data.map((row, id) => `(${[id, ...names.map((name) => literal(row[name]))].join(", ")})`).join(", "),
  };
}
