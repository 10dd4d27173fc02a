import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { explore } from "../../../src/doors/library/evaluation.js";
import { seededRandom } from "../../../src/math/random.js";
import { csv, expectNear, normal, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();
const R = JSON.parse(readFileSync(new URL("../../fixtures/risk.json", import.meta.url)));
const counted = Object.entries(R.counts).flatMap(([birth, [low, fine]]) => [
  { birth, y: "low", n: low },
  { birth, y: "fine", n: fine },
]);
const expanded = counted.flatMap(({ n, ...row }) => times(n, () => row));
const groupsOf = (rows, options) => explore(rows, { target: "y", ...options }).factors[0].groups;

it.each([
  ["rows", expanded, {}],
  ["a frequency table", counted, { weight: "n" }],
  [
    "equal sampling weights, which add no certainty",
    expanded.map((row) => ({ ...row, w: 250 })),
    { weight: "w", weightsAre: "sampling" },
  ],
])("gives glm's risk and odds ratios and intervals, from %s", (_, rows, options) => {
  const groups = groupsOf(rows, options);
  expect(groups.filter(({ reference }) => reference)).toMatchObject([{ level: "term", riskRatio: null }]);
  for (const name of ["riskRatio", "oddsRatio"])
    for (const [level, expected] of Object.entries(R[name])) {
      const { value, interval } = groups.find((group) => group.level === level)[name];
      expectNear([value, ...interval], expected, 1e-5);
    }
});

it("is about the class that is asked for, says that ratios are crude, and invents none from a zero", () => {
  expect(groupsOf(expanded, { positive: "fine" }).find(({ level }) => level === "late").rate).toBe(141 / 144);
  const file = write("r.csv", csv([...expanded, ...times(9, () => ({ birth: "none", y: "fine" }))]));
  const text = ok("explore", file, "--target", "y");
  expect(text).toMatch(/Risk factors for low\n\n.*crude.*adjusted for no other/);
  expect(text).toMatch(/early +56 +36 +64.3% +14.0 \(9.78–20.0\) +37.3 \(19.9–70.1\)/);
  expect(text).toMatch(/none +9 +0 +0.0% +0.00 +0.00\n/);
});

const within = (x, { from = -Infinity, above = -Infinity, to = Infinity, below = Infinity }) =>
  x >= from && x > above && x <= to && x < below;

it.each([
  ["whole numbers", (random) => Math.round(26 + 6 * normal(random))],
  ["tenths", (random) => Math.round(10 * normal(random)) / 10],
  ["amounts that are mostly 0", (random) => (random() < 0.7 ? 0 : Math.exp(3 * normal(random)))],
  ["shares that pile up at both ends", (random) => Math.max(0, Math.min(1, 0.5 + normal(random)))],
  ["codes", (random) => [1, 2, 5, 9][Math.floor(4 * random())]],
])("puts every row of %s, beyond the sample too, in the one group that names it", (_, draw) => {
  const random = seededRandom(2);
  const rows = times(20_000, (i) => ({ x: i % 50 === 7 ? null : draw(random), y: random() < 0.2 ? "low" : "fine" }));
  const groups = groupsOf(rows);
  expect(groups.length).toBeGreaterThan(3);
  expect(groups.length).toBeLessThan(10);
  const direct = groups.map(({ interval, rest }) => {
    const own = rows.filter(({ x }) => (rest ? x === null : x !== null && within(x, interval)));
    return [own.length, own.filter(({ y }) => y === "low").length];
  });
  expect(groups.map(({ rows, cases }) => [rows, cases])).toEqual(direct);
  expect(direct.reduce((all, [own]) => all + own, 0)).toBe(rows.length);
});

it("shows a risk that lies in both tails, between round ends, or between the user's own", () => {
  const random = seededRandom(1);
  const rows = times(20_000, () => {
    const age = Math.round(27 + 6 * normal(random));
    return { age, y: random() < (age < 15 || age >= 40 ? 0.3 : 0.08) ? "low" : "fine" };
  });
  const groups = groupsOf(rows);
  expect([groups[0].interval, groups.at(-1).interval]).toEqual([{ to: 14 }, { from: 40 }]);
  for (const tail of [groups[0], groups.at(-1)]) expect(tail.riskRatio.interval[0]).toBeGreaterThan(2);
  const stated = json("explore", write("a.csv", csv(rows)), "--target", "y", "--bins", "age=19,34").factors[0].groups;
  expect(stated.map(({ interval }) => interval)).toEqual([{ to: 19 }, { from: 20, to: 34 }, { from: 35 }]);
  expect(stated[0].rows).toBe(rows.filter(({ age }) => age <= 19).length);
});

it("shows only codes that exist, with every digit", () => {
  const codes = [2507507, 2504009, 2501807, 2513703, 2507507, 2504009, 2507507];
  const text = ok("explore", write("c.csv", csv(codes.map((mun, i) => ({ mun, y: "ab"[i % 2] })))), "--target", "y");
  expect(new Set(text.match(/\d{7}/g).map(Number))).toEqual(new Set(codes));
});

it("names an end that holds one value by that value", () => {
  const rows = times(1000, (i) => ({ x: i < 50 ? 0 : 1 + (i % 15), y: i % 7 ? "fine" : "low" }));
  expect(groupsOf(rows)[0]).toMatchObject({ interval: { from: 0, to: 0 }, rows: 50 });
});
