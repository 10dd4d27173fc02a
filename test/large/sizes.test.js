import { expect, it } from "vitest";
import { train } from "../../src/doors/node/index.js";
import { seededRandom } from "../../src/math/random.js";
import { times, workspace } from "../helpers.js";
import { expectOneAnswer } from "../surprises.js";

const { write } = workspace();

it.each([
  ["1.234 among whole numbers", { name: "whole", cell: "1.234" }, {}, /line 39962: nothing shows whether "1.234"/],
  ["NAN", { name: "whole", cell: "NAN" }, {}, /line 39962: "NAN" is not a number/],
  ["+-5", { name: "whole", cell: "+-5" }, {}, /line 39962: "\+-5" is not a number/],
  ["3,5 among whole numbers", { name: "whole", cell: "3,5" }, {}],
  ["the one date that settles the order", { name: "seen", cell: "13/01/2020" }, { doubts: "dates" }],
  ["a slip in the row counter", { name: "n", cell: "7" }, {}],
  ["a row with no label", { name: "y", cell: "" }, { place: 0.1 }],
  ["a row of tabs and commas", { row: ["\t", "\t", "\t", "\t", "\t", "\t"] }, { delimiter: ",", place: 0.1 }],
])("a small file and a large one read alike, with %s in 40,000 rows", async (_, surprise, shape, message) => {
  const how = { length: 40_000, place: 0.999, delimiter: ";", ...shape };
  const { refused } = await expectOneAnswer(surprise, how, { independent: true });
  expect(refused).toEqual(message && expect.stringMatching(message));
});

it.each([1e9, 0])(
  "with smallFile %s, a shuffled counter too long for a sample to show is left out",
  async (smallFile) => {
    const random = seededRandom(1);
    const lines = times(600_000, (i) => `${(i * 400_009) % 600_011},${Math.floor(1e12 * random())},${i % 2}\n`);
    const model = await train(write("long.csv", `n,wide,y\n${lines.join("")}`), {
      target: "y",
      textbook: true,
      smallFile,
    });
    expect(model.features.map(({ name }) => name)).toEqual(["wide"]);
  },
);

it("predictions that are under way when a decimal comma shows lose and repeat no row", async () => {
  const { figures } = await expectOneAnswer(
    { name: "whole", cell: "3,5" },
    { length: 300_000, place: 0.999, delimiter: ";" },
    { textbook: true },
  );
  expect(figures.length).toBe(300_000);
});
