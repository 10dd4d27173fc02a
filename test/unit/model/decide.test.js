import { describe, expect, it } from "vitest";
import { fit, fromCounts } from "../../../src/index.js";
import { codeOf, expectNear, patients } from "../../helpers.js";

describe("decisions", () => {
  // P(ill | positive) = 8/26, with a prior of 1/10.
  const model = fromCounts(
    { test: { positive: { ill: 8, well: 18 }, negative: { ill: 2, well: 72 } } },
    { laplace: 0 },
  );
  it.each([
    [{}, "well"],
    [{ balanced: true }, "ill"],
    [{ threshold: 0.3 }, "ill"],
    [{ threshold: 0.31 }, "well"],
    [{ threshold: 0.7, positive: "well" }, "ill"],
    [{ costs: { ill: 2.3 } }, "ill"],
    [{ costs: { ill: { well: 2.2 } } }, "well"],
    [{ abstain: 0.7 }, null],
  ])("%j chooses %s, and changes no probability", (decision, label) => {
    const prediction = model.predict({ test: "positive" }, decision);
    expect(prediction.label).toBe(label);
    expectNear(prediction.probabilities.ill, 8 / 26, 1e-15);
  });

  it("takes a wanted sensitivity from tuning", async () => {
    const sick = patients(6000, 9).filter(({ outcome }) => outcome === "sick");
    const caught = fit(patients(4000), { target: "outcome" })
      .predictMany(sick, { sensitivity: 0.9 })
      .filter(({ label }) => label === "sick");
    expectNear(caught.length / sick.length, 0.9, 0.03);
    expect(await codeOf(() => model.predict({}, { sensitivity: 0.9 }))).toBe("sensitivity-unknown");
  });
});
