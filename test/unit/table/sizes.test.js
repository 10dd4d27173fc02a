import * as fc from "fast-check";
import { expect, it } from "vitest";
import { expectOneAnswer, SURPRISES } from "../../surprises.js";

it("a small file and a large one read alike, with one surprise at a random row", async () => {
  const shape = fc.record({
    length: fc.constant(6000),
    place: fc.nat(999).map((n) => 0.999 - n / 1000),
    doubts: fc.constantFrom(undefined, undefined, "grams", "dates"),
    delimiter: fc.constantFrom(",", ";", "\t"),
  });
  const refused = new Set();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SURPRISES), shape, async (surprise, how) => {
      refused.add("refused" in (await expectOneAnswer(surprise, how, { textbook: true })));
    }),
    { numRuns: 30, endOnFailure: true },
  );
  expect(refused.size).toBe(2);
});
