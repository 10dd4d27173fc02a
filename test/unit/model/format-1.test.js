// Models that version 0.1.0 saved, with what it predicted.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { portuguese } from "../../../src/doors/library/languages.js";
import { loadModel } from "../../../src/index.js";
import { expectNear, posteriors, ROOT } from "../../helpers.js";

/** Each text's terms with their counts, read from the file as format 1 lays them out. */
function termsIn({ features, classes }) {
  const texts = features.filter(({ column }) => column.type === "text");
  return texts.map(
    ({
      spec,
      counts: {
        keys,
        numbers: [, grams, , ...lists],
      },
    }) => {
      const terms = [...keys];
      for (let at = 0, shorter = 0; at < grams.length; at += 2) {
        shorter += grams[at];
        terms.push(`${terms[shorter]} ${terms[grams[at + 1]]}`);
      }
      const counts = terms.map(() => classes.map(() => 0));
      for (const [c, list] of lists.entries())
        for (let at = 0, id = -1; at < list.length; at += 2) {
          id += list[at];
          counts[id][c] = list[at + 1];
        }
      const evident = (own) => spec.words || own.reduce((a, b) => a + b) >= (spec.minCount || 1e-9);
      return new Map(terms.map((term, id) => [term, counts[id]]).filter(([, own]) => evident(own)));
    },
  );
}

function termsOf(model) {
  const texts = model.describe().filter(({ kind }) => kind.startsWith("text"));
  return texts.map(({ terms, countsOf }) => new Map(terms().map((term) => [term, countsOf(term)])));
}

describe.each(["textbook", "tuned"])("a %s model of format 1", (mode) => {
  const { cases, saved } = JSON.parse(readFileSync(`${ROOT}test/fixtures/format-1/${mode}.json`, "utf8"));
  const open = (json) => loadModel(json, { stemmers: [portuguese] });

  it.each(saved)("predicts as it did, and again once saved anew: $name", ({ model: file, probabilities, labels }) => {
    expect(file.version).toBe(1);
    for (const model of [open(file), open(JSON.parse(JSON.stringify(open(file))))]) {
      expectNear(posteriors(model, cases), probabilities, 1e-12);
      // A text's counts are packed in format 2, so they are compared term by term.
      const tables = ({ features }) =>
        features.filter(({ column }) => column.type !== "text").map(({ counts }) => counts);
      expect(tables(model.toJSON())).toEqual(tables(file));
      expect(termsOf(model)).toEqual(termsIn(file));
      if (labels)
        expect(cases.map((row) => model.predict(row, { sensitivity: 0.8, positive: "a" }).label)).toEqual(labels);
    }
  });
});
