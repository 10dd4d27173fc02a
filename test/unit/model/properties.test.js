import * as fc from "fast-check";
import { expect, it } from "vitest";
import { steps } from "../../../src/doors/library/steps.js";
import { train } from "../../../src/doors/node/index.js";
import {
  binned,
  categorical,
  fit,
  gaussian,
  kernel,
  loadModel,
  naiveBayes,
  poisson,
  text,
  textBernoulli,
} from "../../../src/index.js";
import { expOfGap } from "../../../src/math/logs.js";
import { csv, expectNear, patients, posteriors, times, workspace } from "../../helpers.js";

const { write } = workspace();
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 6 });
const number = fc.integer({ min: -400, max: 400 }).map((n) => n / 8);
const phrase = fc
  .array(fc.constantFrom("buy", "now", "olá", "constructor", "день", "🙂"), { minLength: 1, maxLength: 6 })
  .map((words) => words.join(" "));
const row = fc.record({
  level: maybe(fc.constantFrom("u", "v", "__proto__", 'a "b"', "100")),
  cut: maybe(number),
  bell: maybe(number),
  bump: maybe(number),
  visits: maybe(fc.nat(9)),
  words: maybe(phrase),
  present: maybe(phrase),
  y: fc.constantFrom("a", "b", "constructor", "d", "e"),
});
const table = fc.array(row, { minLength: 4, maxLength: 30 });
const NUMERIC = {
  level: categorical(),
  cut: binned([-10, 0.3, 12]),
  bell: gaussian(),
  bump: kernel(),
  visits: poisson(),
};
const FEATURES = { ...NUMERIC, words: text({ ngrams: 2 }), present: textBernoulli() };
const blank = () => naiveBayes({ features: FEATURES });
const batch = (rows, options) => fit(rows, { target: "y", textbook: true, features: FEATURES, ...options });

/** Counts must be equal. Moments are equal to rounding. */
function expectSame(actual, expected, tolerance = 1e-9) {
  const [ours, theirs] = [actual, expected].map((model) => model.toJSON());
  expect([ours.classes, ours.totals]).toEqual([theirs.classes, theirs.totals]);
  for (const { column, spec, counts } of theirs.features) {
    const own = ours.features.find((feature) => feature.column.name === column.name).counts;
    if (spec.kind === "gaussian") expectNear(own.numbers, counts.numbers, tolerance);
    else expect(own).toEqual(counts);
  }
}

it("a batch equals rows learned one by one, and merged shards", () => {
  fc.assert(
    fc.property(table, fc.nat(), (rows, at) => {
      const cut = at % rows.length;
      expectSame(
        rows.reduce((model, each) => model.learn(each, each.y), blank()),
        batch(rows),
      );
      expectSame(
        blank()
          .learnMany(rows.slice(0, cut), { target: "y" })
          .merge(blank().learnMany(rows.slice(cut))),
        batch(rows),
      );
    }),
  );
});

it("a batch equals what DuckDB counts, with weights or without", async () => {
  await fc.assert(
    fc.asyncProperty(table, fc.boolean(), async (plain, weighted) => {
      const rows = plain.map((each, i) => ({ ...each, w: 1 + (i % 3) / 2 }));
      const options = { features: NUMERIC, use: Object.keys(NUMERIC), weight: weighted ? "w" : undefined };
      expectSame(
        await train(write("rows.csv", csv(rows)), { ...options, target: "y", textbook: true, where: "true" }),
        batch(rows, options),
      );
    }),
    { numRuns: 30 },
  );
});

it("a value is in the bin (a, b] that a plain comparison gives, in memory and through DuckDB", async () => {
  const edges = fc.uniqueArray(
    fc.oneof(
      number,
      fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((x) => x + 0),
    ),
    { minLength: 1, maxLength: 12 },
  );
  await fc.assert(
    fc.asyncProperty(edges, async (unsorted) => {
      const features = { x: binned(unsorted.toSorted((a, b) => a - b)) };
      const rows = unsorted
        .flatMap((edge) => [edge, edge * (1 + 2 ** -50), edge * (1 - 2 ** -50), edge + 0.01, edge - 1])
        .map((x) => ({ x, y: "a" }));
      const expected = times(unsorted.length + 1, (bin) => [
        rows.filter(({ x }) => unsorted.filter((edge) => edge < x).length === bin).length,
      ]);
      const scanned = await train(write("edges.csv", csv(rows)), {
        features,
        target: "y",
        textbook: true,
        where: "true",
      });
      for (const model of [scanned, batch(rows, { features })]) expect(model.describe()[0].counts).toEqual(expected);
    }),
    { numRuns: 30 },
  );
});

it("unlearning undoes learning", () => {
  fc.assert(
    fc.property(table, table, (rows, more) => {
      const model = batch(rows).learnMany(more);
      for (const each of more) model.unlearn(each, each.y);
      expectSame(model, batch(rows), 1e-7);
    }),
  );
});

it("a saved model loads whole, tuned or not", () => {
  fc.assert(
    fc.property(table, fc.boolean(), (rows, textbook) => {
      const model = batch(rows, { textbook });
      const loaded = loadModel(JSON.parse(JSON.stringify(model)));
      expect(JSON.stringify(loaded)).toBe(JSON.stringify(model));
      expectNear(posteriors(loaded, rows), posteriors(model, rows), 1e-12);
    }),
  );
});

it("the order of rows and columns does not matter", () => {
  fc.assert(
    fc.property(table, (rows) => {
      const turned = rows.toReversed().map((each) => Object.fromEntries(Object.entries(each).reverse()));
      expectSame(batch(turned), batch(rows));
      expectNear(posteriors(batch(turned), rows), posteriors(batch(rows), rows), 1e-6);
    }),
  );
});

it("a weight is a number of repeats", () => {
  fc.assert(
    fc.property(table, (rows) => {
      expectSame(
        batch(
          rows.map((each, i) => ({ ...each, w: 1 + (i % 3) })),
          { weight: "w" },
        ),
        batch(rows.flatMap((each, i) => times(1 + (i % 3), () => each))),
      );
    }),
  );
});

it("the steps, the explanation's sum and predict agree", () => {
  const normalised = (scores) => {
    const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
    return odds.map((each) => each / odds.reduce((a, b) => a + b));
  };
  fc.assert(
    fc.property(table, row, fc.boolean(), fc.boolean(), (rows, unseen, textbook, fewClasses) => {
      const data = fewClasses ? rows.map((each) => ({ ...each, y: each.y < "c" ? "a" : "b" })) : rows;
      const model = batch(data, { textbook });
      const { prior, bias, terms } = model.explain(unseen);
      const sums = model.classes.map((c) =>
        terms.reduce((sum, term) => sum + term.weight[c] * term.evidence[c], Math.log(prior[c]) + bias[c]),
      );
      expectNear(normalised(sums), posteriors(model, [unseen]), 1e-6);
      expectNear(steps(model, unseen).product.posterior, posteriors(model.with({ textbook: true }), [unseen]), 1e-6);
    }),
  );
});

it("changing a column's unit changes no prediction", () => {
  const rows = patients(200);
  const scaled = rows.map((each) => ({ ...each, weight: each.weight && each.weight * 2 ** -40 }));
  for (const options of [{ textbook: true }, {}, { textbook: true, features: { weight: kernel() } }]) {
    const [before, after] = [rows, scaled].map((data) =>
      posteriors(fit(data, { target: "outcome", ...options }), data),
    );
    expectNear(after, before, 1e-9);
  }
});

it("the quick exponential is Math.exp", () => {
  fc.assert(
    fc.property(fc.double({ min: -60, max: 0, noNaN: true }), (x) => Math.abs(expOfGap(x) / Math.exp(x) - 1) < 1e-14),
    { numRuns: 5000 },
  );
});

it("a model that learns, unlearns and predicts in turns equals one fitted afresh at each turn", () => {
  const features = { words: text({ ngrams: 3, minCount: 2 }), present: textBernoulli() };
  const filler = { words: times(3000, (i) => `w${i}`).join(" "), present: "w", y: "a" };
  fc.assert(
    fc.property(table, (rows) => {
      const model = naiveBayes({ features }).learn(filler, "a");
      for (const [i, each] of rows.entries()) {
        model.learn(each, each.y).learn(rows[0], "a").predict(each);
        model.unlearn(rows[0], "a");
        if (i % 5 !== 3) continue;
        const afresh = fit([filler, ...rows.slice(0, i + 1)], { target: "y", textbook: true, features, use: [] });
        expectNear(posteriors(model, rows), posteriors(afresh, rows), 1e-12);
      }
    }),
    { numRuns: 15 },
  );
});
