import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { renderSteps, steps } from "../../../src/doors/library/steps.js";
import { fit, fromCounts } from "../../../src/index.js";
import { EXAMPLES, expectNear, parseCsv, ROOT, workspace } from "../../helpers.js";

const { ok, json } = workspace();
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
