// A file gives one answer, whether it is read whole or by DuckDB from a sample of its rows.
import { expect } from "vitest";
import { train } from "../src/doors/node/index.js";
import { seededRandom } from "../src/math/random.js";
import { expectNear, figures, predictions, times, workspace } from "./helpers.js";

const { write } = workspace();
const NAMES = ["n", "city", "whole", "code", "grams", "seen", "y"];

/** Its cells show no decimal mark. `doubts` has grams read two ways, or dates, unless a surprise settles them. */
function tableOf(length, doubts) {
  const random = seededRandom(length);
  const below = (n) => Math.floor(n * random());
  return times(length, (i) => {
    const c = below(2);
    const grams = doubts === "grams" ? `${2 + c + below(2)}.${100 + below(900)}` : String(2000 + 500 * c + below(2000));
    const [month, day] = [10 + below(2 + c), 10 + below(3)];
    const seen = doubts === "dates" ? `${day}/${month}/2020` : `2020-${month}-${day}`;
    return [
      String(i),
      ["Recife", "Natal", "Belém"][below(2 + c)],
      String(20 * c + below(900)),
      String(below(3 + c)),
      grams,
      seen,
      c ? "sim" : "não",
    ];
  });
}

const inColumn = (name, cells) => cells.map((cell) => ({ name, cell }));
export const SURPRISES = [
  ...inColumn("whole", [
    "1.234",
    "1.000",
    "1,234",
    "3,5",
    "3.5",
    "NAN",
    "-nan",
    "+-5",
    " +-5",
    "+5",
    "1_000",
    "1e3",
    "inf",
    "0x10",
    "-",
    "?",
    "５",
  ]),
  ...inColumn("n", ["7", "x", ""]),
  ...inColumn("code", ["more", "NAN", "2,5", ""]),
  ...inColumn("grams", ["975", "1975", "0.5", "2,5"]),
  ...inColumn("seen", ["13/01/2020", "01/13/2020", "01/02/2020", "soon", "2020-10-10T12:00Z"]),
  ...inColumn("city", ["RECIFE", "Olinda", "two\nlines", "Total"]),
  ...inColumn("y", ["", "SIM", "talvez"]),
  ...[
    ["\t", "\t", " ", "\t", "", "\u00a0"],
    ["", "", "", "", "", ""],
    [],
    [" "],
    NAMES,
    ["", "Natal", "7"],
    [...NAMES, "extra"],
  ].map((row) => ({ row })),
];

function fileOf({ name, cell, row }, { length, place, doubts, delimiter }) {
  const rows = tableOf(length, doubts);
  const at = Math.floor(place * length);
  rows[at] = row ?? rows[at].with(NAMES.indexOf(name), cell);
  const quoted = (text) => (text.includes(delimiter) || text.includes("\n") ? `"${text}"` : text);
  return write("t.csv", [NAMES, ...rows].map((cells) => `${cells.map(quoted).join(delimiter)}\n`).join(""));
}

function refusal(failure) {
  if (failure.name !== "IngenuoError") throw failure;
  return { refused: failure.message };
}

/** What comes of training on a file, and of predicting it with that model and with another. */
async function outcome(file, options, other) {
  const predicted = (model) => predictions(model, file, options).then((rows) => ({ figures: figures(rows) }), refusal);
  const trained = await train(file, { target: "y", ...options }).then(
    async (model) => ({ features: model.features, totals: model.toJSON().totals, ...(await predicted(model)) }),
    refusal,
  );
  return [trained, await predicted(other)];
}

export async function expectOneAnswer(surprise, shape, options) {
  const other = await train(fileOf({ row: [] }, { ...shape, length: 200, doubts: undefined }), {
    target: "y",
    textbook: true,
  });
  const file = fileOf(surprise, shape);
  const small = await outcome(file, { ...options, smallFile: 1e9 }, other);
  const large = await outcome(file, { ...options, smallFile: 0 }, other);
  for (const [i, { figures: expected, ...rest }] of small.entries()) {
    expect(large[i]).toMatchObject(rest);
    if (expected) expectNear(large[i].figures, expected, 1e-9);
  }
  return small[0];
}
