import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { explore } from "../../../src/doors/library/evaluation.js";
import { seededRandom } from "../../../src/math/random.js";
import { BIN, csv, ENV, normal, passengers, patients, times, workspace } from "../../helpers.js";

const { write, ok, json, folder } = workspace();
const random = seededRandom(5);
const clean = times(400, (i) => ({
  id: 1000 + i,
  age: Math.round(40 + 9 * normal(random)),
  sex: random() < 0.5 ? "Feminino" : "Masculino",
  school: ["Médio", "Superior", "NA"][Math.floor(3 * random())],
  income: Math.round(100 * Math.exp(5 + 1.5 * normal(random))) / 100,
  children: Math.min(9, Math.floor(-2 * Math.log(random()))),
  pressure: Math.round(130 + 15 * normal(random)),
}));
const changed = (column, every, value) =>
  clean.map((row, i) => (i % every === 3 ? { ...row, [column]: value(row[column], i) } : row));

it("finds no fault in sound tables, with long tails, counts up to 9 or few combinations", () => {
  const few = times(500, (i) => ({
    a: "uv"[i % 2],
    blood: ["A", "AB", "B", "O"][(i * i + (i >> 2)) % 4],
    b: i % 7 === 0,
  }));
  for (const rows of [clean, patients(300), passengers(2000), few]) expect(explore(rows).quality).toEqual([]);
});

it.each([
  ["99", changed("age", 40, () => 999), "likely-unknown", { column: "age", values: ["999"], rows: 10 }],
  ["-1", changed("income", 20, () => -1), "likely-unknown", { values: ["-1"], rows: 20 }],
  ["a 0 that is no measurement", changed("pressure", 5, () => 0), "likely-unknown", { values: ["0"], rows: 80 }],
  ["a word", changed("school", 8, () => "Não sabe"), "likely-unknown", { values: ["Não sabe"], marks: ["NA"] }],
  ["an age of 200", changed("age", 400, () => 200), "far-outliers", { values: ["200"], rows: 1 }],
  ["many far values", changed("pressure", 50, (x, i) => 10 * x + i), "far-outliers", { rows: 8 }],
  ["negative incomes", changed("income", 40, (_, i) => -i / 100), "few-negatives", { rows: 10 }],
  ["initials", changed("sex", 4, (sex) => sex[0]), "twin-levels", { column: "sex" }],
  ["a slip", changed("sex", 200, () => "Masculno"), "twin-levels", { pairs: [["Masculno", "Masculino"]] }],
  ["rows entered twice", [...clean, ...clean.slice(5, 12)], "repeated-rows", { rows: 7, of: 407 }],
  [
    "digit codes",
    clean.map((row, i) => ({ ...row, town: [280480, 280750, 280030][i % 3] })),
    "digit-codes",
    { columns: ["town"] },
  ],
])("points out %s with no target, and the option that it advises mends that", (_, rows, code, details) => {
  const file = write("dirty.csv", csv(rows));
  expect(json("explore", file)).toMatchObject({ target: null, quality: [{ code, details }] });
  const [advice] = /--(na|where|define|type) .*/.exec(ok("explore", file).split("Data quality")[1]);
  const command = `"${process.execPath}" "${BIN}" explore dirty.csv --json -q ${advice}`;
  const after = JSON.parse(execFileSync("sh", ["-c", command], { cwd: folder, env: ENV, encoding: "utf8" }));
  expect(after.quality).toEqual([]);
  expect(after.columns.flatMap(({ levels = [] }) => levels.map(({ level }) => level))).not.toContain("NA");
  if (code === "repeated-rows") expect(after.rows).toBe(400);
});

it("searches all of a table that is in memory, and says when it has only a sample", () => {
  const rows = times(40_000, (i) => ({ age: i === 31_234 ? 450 : Math.round(40 + 9 * normal(random)), k: i }));
  const file = write("long.csv", csv(rows));
  expect(json("explore", file).quality).toMatchObject([{ details: { values: ["450"] } }]);
  expect(ok("explore", file, "--where", "true")).toContain("in a sample of 16,000 rows");
});
