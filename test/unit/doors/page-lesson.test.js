// The page's exercises and their links, without a browser.
import * as fc from "fast-check";
import { strToU8 } from "fflate";
import { describe, expect, it } from "vitest";
import { addressOf, fragmentOf } from "../../../src/doors/page/address.js";
import { examplesIn, translated } from "../../../src/doors/page/lesson/examples.js";
import { addValue, MOST, removeClass, removeValue } from "../../../src/doors/page/lesson/exercise.js";
import { work } from "../../../src/doors/page/lesson/work.js";
import { pageLocale } from "../../../src/doors/page/locale.js";
import { pack } from "../../../src/doors/page/packed.js";
import { toLatex } from "../../../src/present/document/tex.js";
import { questionOf } from "../../../src/present/steps/question.js";
import { writeSolution } from "../../../src/present/steps/write.js";
import { writeQuestion } from "../../../src/present/steps/write-question.js";
import { expectNear, HOSTILE, times } from "../../helpers.js";

const [ENGLISH, PORTUGUESE] = [pageLocale("en"), pageLocale("pt-BR")];
const SPAM = examplesIn("en").get("spam");
const ofRows = (text, columns = []) => ({ ...SPAM, laplace: 1, data: { form: "rows", text, columns } });
const share = (a, b) => a / (a + b);

describe.each([ENGLISH, PORTUGUESE])("the examples in $language", (locale) => {
  it.each([
    ["spam", 12800 / 15077],
    ["weather", share((3 * 1 * 4 * 3 * 5) / 5 ** 4, (2 * 3 * 3 * 3 * 9) / 9 ** 4)],
    ["test", share(4950, 900)],
    ["bins", share((4 / 10) * (3 / 9) * 7, (2 / 8) * (5 / 7) * 5)],
    ["texts", share(((4 ** 2 * 2 * 1) / 15 ** 4) * 3, ((1 * 2 * 3) / 13 ** 4) * 2)],
  ])("%s gives the posterior found by hand, in either language and as counts", (name, likeliest) => {
    const example = examplesIn(locale.language).get(name);
    const { solution, counted = example.data } = work(example, locale);
    const again = work({ ...example, data: counted }, locale).solution;
    expectNear([Math.max(...solution.posterior), Math.max(...again.posterior)], [likeliest, likeliest], 1e-12);
    expect(translated(examplesIn("en").get(name), "en", locale.language)).toEqual(example);
  });
});

it("translates an example with its changed counts, and leaves a teacher's own words alone", () => {
  const changed = { ...SPAM, data: { ...SPAM.data, totals: [800, 20] } };
  expect(translated(changed, "en", "pt-BR").data).toMatchObject({ classes: ["não spam", "spam"], totals: [800, 20] });
  const own = { ...changed, title: "Quiz 3" };
  expect(translated(own, "en", "pt-BR")).toEqual(own);
});

it("keeps the counts and the case when values and classes come and go", () => {
  const attribute = {
    name: "sky",
    values: ["sun", "cloud", "rain"],
    counts: [
      [1, 2, 3],
      [4, 5, 6],
    ],
    answer: 2,
  };
  expect(addValue(attribute, [10, 10, 10], "value").counts[2]).toEqual([5, 3, 1]);
  expect(removeValue(attribute, 0)).toMatchObject({ values: ["cloud", "rain"], counts: [[4, 5, 6]], answer: 1 });
  expect(removeValue(attribute, 2)).toMatchObject({ counts: [[1, 2, 3]], answer: null });
  const { totals, attributes } = removeClass({ classes: [..."abc"], totals: [7, 8, 9], attributes: [attribute] }, 1);
  expect([totals, ...attributes[0].counts]).toEqual([
    [7, 9],
    [1, 3],
    [4, 6],
  ]);
});

it("names a cell that is no number, advises no control that an exercise lacks, and lets the column be categories", () => {
  const text = ["children,y", ...times(30, (i) => `${i === 4 ? "many" : i % 13},${"ab"[i % 2]}`)].join("\n");
  const { problem, rows } = work(ofRows(text), ENGLISH);
  expect(problem).toBe('The rows, line 6: "many" is not a number, but children is numeric.');
  expect(rows.columns).toMatchObject([{ name: "children", kind: "gaussian" }]);
  const { solution } = work(ofRows(text, [{ name: "children", kind: "categorical", answer: "many" }]), ENGLISH);
  expectNear(solution.posterior, [2 / 3, 1 / 3], 1e-12);
});

describe("a link", () => {
  const packed = (json) => `#exercise=${pack(strToU8(json))}`;
  const changed = (data) => packed(JSON.stringify({ ...SPAM, data: { ...SPAM.data, ...data } }));

  it.each([
    ["cut short", packed(JSON.stringify(SPAM)).slice(0, -20)],
    ["not packed", "#exercise=%%%"],
    ["of no example", "#example=constructor"],
    ["with null", packed("null")],
    ["with a key of its own", packed(JSON.stringify(SPAM).replace("{", '{"extra":1,'))],
    ["with a ragged table", changed({ totals: [1, 2, 3] })],
    ["with a long name", changed({ classes: ["a".repeat(MOST.name + 1), "b"] })],
    ["that is too long", `#exercise=${"A".repeat(200_000)}`],
    ["that unpacks to 20 MB", packed(JSON.stringify(SPAM).replace("{", `{${" ".repeat(20e6)}`))],
  ])("%s is refused", (_, fragment) => {
    expect(addressOf(fragment, "en")).toMatchObject({ damaged: true, exercise: SPAM });
  });

  it("holds any exercise, which is then worked or has its problem named", () => {
    const name = fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom(...HOSTILE, "__proto__", "é", "1", "NA") },
      fc.string(),
    );
    const names = (length) => fc.uniqueArray(name, { minLength: length, maxLength: length });
    const tuple = (length, item) => fc.array(item, { minLength: length, maxLength: length });
    const count = fc.constantFrom(0, 0, 1, 2.5, 3, 5e-324, 1e-200);
    const counted = fc.integer({ min: 2, max: 4 }).chain((classes) =>
      fc.record({
        form: fc.constant("counts"),
        classes: names(classes),
        totals: tuple(classes, fc.constantFrom(6, 20, 7.25, 1e12)),
        attributes: fc.array(
          fc.record({ name, values: names(3), counts: tuple(2, tuple(classes, count)), answer: fc.option(fc.nat(2)) }),
          { minLength: 1, maxLength: 3 },
        ),
      }),
    );
    const cell = fc.constantFrom("", "1", "2", "2,5", "1e300", "a", "b", "one two three", "1/2/2020");
    const column = (named) =>
      fc.record(
        {
          name: fc.constant(named),
          kind: fc.constantFrom("categorical", "binned", "gaussian", "text", "ignore"),
          cuts: fc.constantFrom([1], [2, 1, 2], [null]),
          answer: fc.constantFrom("a", "one one", 1, 1e308, null),
        },
        { requiredKeys: ["name"] },
      );
    const listed = fc.record({
      form: fc.constant("rows"),
      text: fc
        .array(fc.tuple(cell, cell, fc.constantFrom("p", "q")))
        .map((rows) => [["u", "v", "y"], ...rows].map((row) => row.join(";")).join("\n")),
      columns: fc.tuple(column("u"), column("v")),
    });
    const exercises = fc.record({
      title: name,
      story: name,
      laplace: fc.constantFrom(0, 0.1, 1, 5e-324),
      smoothing: fc.constantFrom("levels", "attributes"),
      data: fc.oneof(counted, listed),
    });
    let solved = 0;
    const property = fc.property(exercises, (exercise) => {
      const address = { language: "pt-BR", tab: "lesson", practice: true, exercise };
      expect(addressOf(fragmentOf(address), "en")).toEqual(address);
      const { solution, problem } = work(exercise, PORTUGUESE);
      if (!solution) return void expect(problem).toMatch(/\w/);
      solved++;
      const parts = [...writeQuestion(questionOf(solution), PORTUGUESE), ...writeSolution(solution, PORTUGUESE)];
      expect(toLatex(parts)).not.toMatch(/NaN|undefined|Infinity/);
    });
    fc.assert(property, { seed: 18, numRuns: 400 });
    expect(solved).toBeGreaterThan(100);
  });
});
