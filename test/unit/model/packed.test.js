// A text's counts as a model file has them.
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { fit, loadModel } from "../../../src/index.js";
import { checksumOf } from "../../../src/model/checksum.js";
import { codeOf } from "../../helpers.js";
import { tickets } from "../../tickets.js";

const rows = tickets(600, 1, { classes: 6 });
const text = JSON.stringify(fit(rows, { target: "topic" }));

/** A file with one character of one of its packed strings replaced. */
const edits = fc.record({
  table: fc.nat(2),
  key: fc.constantFrom("words", "wordEnds", "gramEnds", "lastWords", "rowEnds", "columns", "cells"),
  place: fc.oneof(fc.nat(), fc.constant(0)),
  character: fc.constantFrom("A", "F", "_", "é", "", "____"),
});

function edited({ table, key, place, character }) {
  const file = JSON.parse(text);
  const { terms, runs } = file.tuning.refined.features[0].termWeights;
  const packed = [file.features[0].counts.terms, terms, runs][table];
  const at = place % packed[key].length;
  packed[key] = packed[key].slice(0, at) + character + packed[key].slice(at + 1);
  return file;
}

it("does not depend on the order in which the texts came", () => {
  const countsOf = (own) => fit(own, { target: "topic", textbook: true, text: { ngrams: 3 } }).toJSON();
  expect(countsOf(rows.toReversed())).toEqual(countsOf(rows));
});

it("shows any damage by its checksum", () =>
  fc.assert(
    fc.asyncProperty(edits, async (edit) => {
      const file = edited(edit);
      fc.pre(JSON.stringify(file) !== text);
      expect(await codeOf(() => loadModel(file))).toBe("model-edited");
    }),
  ));

it("is refused, or gives probabilities, when it has been crafted", async () => {
  const outcomes = new Set();
  const use = (model) => {
    model.learnMany([{ text: "a new one", topic: "topic0" }]).toJSON();
    for (const own of [model, model.with({}).learn(rows[1], "topic0")])
      expect(Object.values(own.predict(rows[0]).probabilities).reduce((a, b) => a + b)).toBeCloseTo(1, 9);
  };
  await fc.assert(
    fc.asyncProperty(edits, async (edit) => {
      const { checksum: _, ...file } = edited(edit);
      outcomes.add(await codeOf(() => use(loadModel({ ...file, checksum: checksumOf(file) }))));
    }),
  );
  expect(outcomes).toEqual(new Set([undefined, "model-damaged"]));
});

it.each([
  ["two classes", { classes: 2 }, { ngrams: 2 }],
  ["many classes", { classes: 9 }, { ngrams: 2 }],
  ["words alone", { classes: 40, stems: 200 }, {}],
  ["triples", { classes: 2 }, { ngrams: 3 }],
])("takes a few changes as it would if it were unpacked: %s", (_, shape, settings) => {
  const learned = tickets(3000, 1, shape);
  const whole = fit(learned, { target: "topic", textbook: true, text: settings });
  const fresh = ["a zzzz", "zzzz é 🙂 a", `${learned[0].text} mmm ${learned[1].text}`].map((own) => ({
    text: own,
    topic: "topic1",
  }));
  const changes = [
    (model) => model.learnMany(fresh),
    (model) => model.learnMany([{ ...learned[5], topic: "topic0" }]).unlearnMany([learned[5]]),
    (model) => model.unlearnMany(fresh),
  ];
  for (const change of changes) {
    const packed = loadModel(JSON.stringify(whole));
    packed.predict("unheard of");
    const [ours, theirs] = [change(packed), change(whole)];
    expect(ours.toJSON()).toEqual(theirs.toJSON());
    expect(ours.predictMany([...fresh, ...learned])).toEqual(theirs.predictMany([...fresh, ...learned]));
  }
});
