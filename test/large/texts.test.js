import { expect, it } from "vitest";
import { fit } from "../../src/index.js";
import { csv, times, workspace } from "../helpers.js";
import { withThreads } from "../threads.js";
import { tickets } from "../tickets.js";

const space = workspace();

it("predicts a large file of texts the same with one thread or three, and starts none for a small one", () => {
  const rows = tickets(2000);
  space.ok("train", space.write("few.csv", csv(rows)), "--target", "topic", "-o", "model.json");
  // The last block has one row.
  const long = times(20 * 2048 + 1, (n) => ({ n, text: `${rows[n % 1999].text} `.repeat(12) }));
  const args = ["predict", "model.json", space.write("many.csv", csv(long)), "--keep", "n", "-q"];
  const [alone, helped] = [1, 3].map((threads) => withThreads(space, threads, ...args));
  expect([alone.sent, helped.sent > 0]).toEqual([0, true]);
  expect(helped.output === alone.output).toBe(true);
  expect(withThreads(space, 3, "predict", "model.json", "few.csv", "-q").sent).toBe(0);
});

it("gives runs of characters no weights where terms × classes would pass 150 million", () => {
  const weighted = (count) => {
    const model = fit(tickets(count, 1, { classes: 150, stems: 5 }), { target: "topic" });
    return Object.keys(model.toJSON().tuning.refined.features[0].termWeights);
  };
  // A text has about 150 terms, of which 16 are words and pairs.
  expect([weighted(3000), weighted(15_000)]).toEqual([
    ["weight", "terms", "runs"],
    ["weight", "terms"],
  ]);
});
