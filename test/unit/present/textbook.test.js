import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { renderSteps, steps } from "../../../src/doors/library/steps.js";
import { fit, fromCounts } from "../../../src/index.js";
import { EXAMPLES, expectNear, parseCsv, ROOT, times, workspace } from "../../helpers.js";

const { ok, json, write } = workspace();
const [ROWS, COUNTS] = ["emails.csv", "emails-counts.csv"].map((name) => join(ROOT, "examples", name));
const pair = (spam, ham) => ({ sim: { spam, "não spam": ham }, não: { spam: 20 - spam, "não spam": 80 - ham } });
const TABLE = { viagra: pair(4, 1), dinheiro: pair(10, 14), compra: pair(0, 8), descadastrar: pair(12, 23) };

describe.each(EXAMPLES.map((example, i) => [i + 1, ...example]))(
  "example %i",
  (_, options, email, [over, under], spam, ham) => {
    it("comes out in the library, from rows and from counts", () => {
      const rows = parseCsv(readFileSync(ROWS, "utf8"));
      for (const model of [fit(rows, { target: "classe", textbook: true, ...options }), fromCounts(TABLE, options)]) {
        expectNear(model.predict(email).probabilities.spam, over / under, 1e-12);
      }
    });

    it("comes out in the command line, from rows and from counts", () => {
      const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
      const cells = Object.entries(email).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
      for (const source of [
        [ROWS, "--target", "classe", "--textbook"],
        ["--counts", COUNTS],
      ]) {
        ok("train", ...source, ...flags);
        expectNear(json("predict", "model.json", ...cells).probabilities.spam, over / under, 1e-12);
      }
      expect(ok("explain", "model.json", ...cells, "--steps")).toContain(`P(E | spam) · P(spam) = ${spam} =`);
    });

    it("is worked in the book's fractions", () => {
      const solution = steps(fromCounts(TABLE, options), email);
      expect(solution.product.exact.posterior[1]).toBe(over === 0 ? "0" : `${over}/${under}`);
      const text = renderSteps(solution);
      expect(text).toContain(`P(E | spam) · P(spam) = ${spam} `);
      expect(text).toContain(`P(E | não spam) · P(não spam) = ${ham} `);
    });
  },
);

it("points out a zero count, and what the Laplace estimator changes", () => {
  const written = (options, language) =>
    renderSteps(steps(fromCounts(TABLE, options), { compra: "sim" }), { language });
  expect(written({ laplace: 0 })).toContain("compra = sim was never seen in spam. That one zero");
  expect(written({})).toContain("turns 0/20 into 1/22");
  expect(written({ laplace: 0.5 }, "pt-BR")).toContain("transforma 0/20 em 0,5/21");
});

const written = (options, email, rendering) =>
  renderSteps(steps(fromCounts(TABLE, options), email), rendering).replace(/ +/g, " ");

it("shows the estimator's arithmetic, and what k is", () => {
  expect(written({}, { viagra: "sim" })).toContain(
    "viagra = sim 2 (1 + 1) / (80 + 2) = 2/82 (4 + 1) / (20 + 2) = 5/22",
  );
  expect(written({ smoothing: "attributes" }, { viagra: "sim" })).toContain("sim 4 (1 + 1) / (80 + 4) = 2/84");
  expect(written({ laplace: 0.5 }, { viagra: "sim" }, { language: "pt-BR" })).toContain(
    "(4 + 0,5) / (20 + 0,5 · 2) = 4,5/21",
  );
});

it("shows a floored likelihood, and works on with it", () => {
  const text = written({ laplace: 0, floor: 0.001 }, { compra: "sim" });
  expect(text).toContain("8/80 0/20 → 0.001");
  expect(text).toContain("The floor turns 0/20 into 0.001");
  // 0.001 · 20/100 against 8/80 · 80/100
  expect(text).toContain("= 1/401 ≈");
  const model = fit(
    [
      { t: "a b", y: "u" },
      { t: "c", y: "v" },
    ],
    { target: "y", laplace: 0, floor: 0.01, features: { t: "text" } },
  );
  // 1/2 · 1/2 · 0.01 against 0.01 · 0.01 · 1
  expect(steps(model, { t: "a a c" }).product.exact.posterior).toEqual(["25/26", "1/26"]);
  expectNear(model.predict({ t: "a a c" }).probabilities.u, 25 / 26, 1e-12);
});

it("says when there is a tie, though the logs differ in their last place", () => {
  // 1/10 · 6/10 against 2/10 · 3/10
  const table = { p: { x: { a: 1, b: 2 }, y: { a: 9, b: 8 } }, q: { x: { a: 6, b: 3 }, y: { a: 4, b: 7 } } };
  const model = fromCounts(table, { laplace: 0 });
  expect(renderSteps(steps(model, { p: "x", q: "x" }))).toContain(
    "There is a tie: a and b each have probability 50.0%",
  );
  expect(steps(model, { p: "x" }).likeliest).toEqual(["b"]);
});

it("still shows the zeros when every class has one", () => {
  const model = fromCounts({ p: { u: { a: 2 }, v: { b: 3 } }, q: { u: { a: 2 }, v: { b: 3 } } }, { laplace: 0 });
  const solution = steps(model, { p: "u", q: "v" });
  expect(solution).toMatchObject({ prediction: null, likeliest: [], posterior: [0, 0] });
  const text = renderSteps(solution);
  for (const part of [
    "2/2 · 0/2 · 2/5 = 0",
    "0/3 · 3/3 · 3/5 = 0",
    "q = v was never seen in a",
    "p = u was never seen in b",
  ])
    expect(text).toContain(part);
  expect(text).toMatch(/0\/0 is not a probability.*every class is ruled out/s);
  expect(text).not.toContain("NaN");
});

it("explains by the model's decision, unless it is given another", () => {
  ok("train", ROWS, "--target", "classe", "--laplace", "0", "--threshold", "0.9");
  const explained = (...flags) => ok("explain", "model.json", "--set", "viagra=sim", ...flags);
  for (const flags of [[], ["--steps"]]) {
    expect(explained(...flags)).toMatch(
      /Prediction: não spam, with probability 20.0%.*spam is more probable \(80.0%\)/s,
    );
    expect(explained(...flags, "--threshold", "0.7")).toContain("Prediction: spam");
    expect(explained(...flags, "--threshold", "0.7", "--abstain", "0.9")).toContain("the decision rule abstains");
  }
});

describe("a question", () => {
  it("has the counts, the case and the estimator, and no answer", () => {
    ok("train", "--counts", COUNTS);
    const asked = ["explain", "model.json", "--set", "viagra=sim", "compra=não", "--steps", "--question"];
    const text = ok(...asked).replace(/ +/g, " ");
    for (const part of ["viagra = sim 1 4 5", "rows 80 20 100", "A new case has viagra = sim; compra = não.", "α = 1"])
      expect(text).toContain(part);
    expect(text).not.toMatch(/\d\/\d|→|%|Prediction/);
    expect(JSON.stringify(json(...asked))).not.toMatch(/posterior|prediction|ratios|logs/);
  });

  it("states what cannot be read off its table", () => {
    const rows = [
      { t: "a b b", x: 1, y: "u" },
      { t: "c", x: 3, y: "v" },
      { t: "c a", x: 4, y: "v" },
    ];
    const asked = (options) =>
      renderSteps(steps(fit(rows, { target: "y", textbook: true, ...options }), { t: "b", x: 2.2 }), {
        question: true,
        language: "pt-BR",
      }).replace(/ +/g, " ");
    const text = asked({ features: { t: "text", x: { kind: "binned", bins: [2.5] } }, prior: { u: 0.3, v: 0.7 } });
    for (const part of [
      "t: todas as palavras 3 3 6",
      "Para t, k = 3.",
      "x = (-∞; 2,5] 1 0 1",
      "x = 2,2.",
      "a priori 0,3 0,7",
    ])
      expect(text).toContain(part);
    expect(asked({ use: ["t"], features: { t: "text-complement" } })).toMatch(/t = b .*Some o escore/s);
  });
});

it("writes a date as a date, in bins or under a curve", () => {
  const rows = ["2020-01-01,a", "2020-01-03,a", "2020-03-01,b", "2020-03-05,b"];
  const file = write("dates.csv", `day,y\n${rows.join("\n")}\n`);
  for (const [flags, shown] of [
    [[], /day = 2020-01-02 /],
    [["--bins", "day=width:2"], /→ day = \(-∞, 2020-02-02\]/],
  ]) {
    ok("train", file, "--target", "y", "--textbook", ...flags);
    expect(ok("explain", "model.json", "--set", "day=2020-01-02", "--steps")).toMatch(shown);
  }
});

it("writes a tuned model's numbers with the reader's decimal mark, and its levels as they are spelled", () => {
  const rows = times(60, (i) => ({
    peso: i % 2 ? 2 + i / 100 : 3 + i / 100,
    cid: i % 2 ? "250.01" : "401.9",
    y: "ab"[i % 2],
  }));
  const model = fit(rows, { target: "y", features: { cid: "categorical" } });
  const text = renderSteps(steps(model, { peso: 2.25, cid: "250.01" }), { language: "pt-BR" });
  expect(text).toContain("peso = 2,25");
  expect(text).toContain("cid = 250.01");
  expect(text).not.toMatch(/2\.25|250,01/);
});
