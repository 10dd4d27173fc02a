// Models that version 0.1.0 saved, with what it predicted.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { portuguese } from "../../../src/doors/library/languages.js";
import { loadModel } from "../../../src/index.js";
import { expectNear, posteriors, ROOT } from "../../helpers.js";

describe.each(["textbook", "tuned"])("a %s model of format 1", (mode) => {
  const { cases, saved } = JSON.parse(readFileSync(`${ROOT}test/fixtures/format-1/${mode}.json`, "utf8"));
  const open = (json) => loadModel(json, { stemmers: [portuguese] });

  it.each(saved)("predicts as it did, and again once saved anew: $name", ({ model: file, probabilities, labels }) => {
    expect(file.version).toBe(1);
    for (const model of [open(file), open(JSON.parse(JSON.stringify(open(file))))]) {
      expectNear(posteriors(model, cases), probabilities, 1e-12);
      expect(model.toJSON().features.map(({ counts }) => counts)).toEqual(file.features.map(({ counts }) => counts));
      if (labels)
        expect(cases.map((row) => model.predict(row, { sensitivity: 0.8, positive: "a" }).label)).toEqual(labels);
    }
  });
});
