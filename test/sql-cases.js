// Models and rows on which an exported query must equal `predict`, whatever the engine.
import { expect } from "vitest";
import { train } from "../src/doors/node/index.js";
import { fit } from "../src/index.js";
import { csv, figures, HOSTILE, passengers, patients, predictions, times } from "./helpers.js";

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
  "levels in another letter case": () => {
    const levels = ["não", "Água Preta", "добрый", "x"];
    const model = fit(
      times(40, (i) => ({ a: levels[i % 4], y: i % 4 > i % 3 ? "k" : "m" })),
      { target: "y", textbook: true },
    );
    return { model, rows: ["NÃO", "na\u0303o", "ÁGUA PRETA", "água preta", "Добрый", " X "].map((a) => ({ a })) };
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

/** A file whose columns each engine loads with types of its own, and what `predict` makes of it. */
export async function typedCase(write) {
  const both = (i, every, ...words) => words[(i % every === 0) !== (i % 4 === 0) ? 0 : 1];
  const rowOf = (i) => {
    const [day, month] = [10 + (i % 19), 1 + (i % 4)];
    return {
      id: i,
      flag: both(i, 5, 1, 0),
      tf: both(i, 6, "t", "f"),
      said: both(i, 7, "yes", "no"),
      truth: both(i, 9, "TRUE", "FALSE"),
      dose: ["0.1", "0.2", "0.3", ""][(i + (i >> 3)) % 4],
      step: ["0.1", "0.7"][i % 3 ? i % 2 : 0],
      code: `0${(i * i) % 7}`,
      at: `2020-01-0${1 + (i % 4)}T1${i % 10}:30:00-03:00`,
      wall: `2020-0${month}-${day} 0${i % 9}:00:00`,
      born: `0${1 + (i % 9)}0${month}2020`,
      seen: i % 11 === 5 ? "" : `${day}/0${month}/2020`,
      IDADEMAE: i % 13 === 2 ? "" : 15 + ((i * 7) % 20) + (i % 4),
      y: i % 4 === 0 ? "a" : "b",
    };
  };
  const file = write("typed.csv", csv(times(60, rowOf)));
  const features = { dose: { kind: "binned", bins: [0.1, 0.2] }, step: "categorical", code: "categorical" };
  const model = await train(file, { target: "y", textbook: true, features, dates: "day-first" });
  expect(model.features.filter(({ kind }) => kind === "gaussian").map(({ name }) => name)).toEqual([
    "at",
    "wall",
    "born",
    "seen",
    "IDADEMAE",
  ]);
  return { file, model, rows: times(60, rowOf), expected: figures(await predictions(model, file)) };
}

/** A model of one column and these classes, and a row that is of the last of them. */
export function manyClasses(classes) {
  const model = fit(
    classes.map((y, i) => ({ x: i === classes.length - 1 ? "u" : "v", y })),
    { target: "y", textbook: true },
  );
  // P(u | class) is 2/3 for the last and 1/3 for each other.
  return { model, rows: [{ x: "u" }], best: 2 / (classes.length + 1) };
}
