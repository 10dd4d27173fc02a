// Whatever they are given, the parsers either succeed with sound results or throw one of our own errors.
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { evaluationOptions } from "../../../src/doors/cli/options.js";
import { evaluate } from "../../../src/doors/library/evaluation.js";
import { Model } from "../../../src/doors/library/model.js";
import { steps } from "../../../src/doors/library/steps.js";
import { fit, loadModel } from "../../../src/index.js";
import { checksumOf } from "../../../src/model/checksum.js";
import { MessageSplitter } from "../../../src/sources/mail/mbox.js";
import { stamp } from "../../../src/sources/mail/stamp.js";
import { readArff } from "../../../src/table/arff.js";
import { readFrequencies } from "../../../src/table/frequencies.js";
import { readDelimited } from "../../../src/table/read.js";
import { fromFrequencies } from "../../../src/train/from-frequencies.js";
import { runNow } from "../../../src/train/passes.js";
import { train } from "../../../src/train/train.js";
import { codeOf, patients } from "../../helpers.js";

const rows = patients(30).map((row, i) => ({ ...row, note: `some words ${i % 4} here`, tags: `a${i % 3} b` }));
const soup = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((chosen) => chosen.join(""));

function expectSound(model, row = {}) {
  const probabilities = Object.values(model.predict(row).probabilities);
  expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
}

/** Also checks that the inputs reach both outcomes, or the fuzzing would show little. */
async function fuzz(input, attempt, numRuns) {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(input, async (value) => void outcomes.add(await codeOf(() => attempt(value)))),
    { numRuns },
  );
  expect(outcomes.has(undefined)).toBe(true);
  expect(outcomes.size).toBeGreaterThan(2);
}

/** A valid text with a few stretches replaced. */
const mutated = (text, pieces) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(6), fc.constantFrom("", ...pieces)), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((now, [at, cut, piece]) => now.slice(0, at) + piece + now.slice(at + cut), text));

it("the model loader, even when the checksum has been put right", async () => {
  const features = { weight: "kernel", visits: "poisson", age: "gaussian", note: "text", tags: "text-bernoulli" };
  const files = [{ features }, { features, textbook: true }, {}].map((options) =>
    JSON.stringify(fit(rows, { target: "outcome", ...options })),
  );
  const values = fc.constantFrom(
    null,
    0,
    -1,
    0.5,
    2,
    1e9,
    1e308,
    -1e308,
    5e-324,
    "",
    "text",
    "binned",
    "counts",
    true,
    [],
    [[]],
    {},
    [1, 1],
    undefined,
  );
  const edit = fc.tuple(
    fc.constantFrom(...files),
    fc.array(fc.nat(), { minLength: 1, maxLength: 7, size: "max" }),
    values,
  );
  await fuzz(
    edit,
    ([text, path, value]) => {
      const { checksum: _, ...file } = JSON.parse(text);
      // Most of a model is its features and its tuning.
      let [parent, key] = [
        file,
        path[0] % 3 ? ["features", "tuning"][path[0] % 2] : Object.keys(file)[path[0] % Object.keys(file).length],
      ];
      for (const step of path.slice(1)) {
        const keys = Object.keys(typeof parent[key] === "object" ? (parent[key] ?? {}) : {});
        if (keys.length > 0) [parent, key] = [parent[key], keys[step % keys.length]];
      }
      parent[key] = value;
      const plain = JSON.parse(JSON.stringify(file));
      const model = loadModel({ ...plain, checksum: checksumOf(plain) });
      expectSound(model, rows[0]);
      steps(model, rows[1]);
    },
    6000,
  );
});

it("ARFF", async () => {
  const text =
    "@relation r\n@attribute a {x,'y z'}\n@attribute n numeric\n@attribute d date\n@attribute c {p,q}\n@data\nx,1,2020-01-01,p\n'y z',2.5,?,q\n{1 3,2 2021-02-02}\n";
  await fuzz(
    mutated(text, ["'", '"', "{", "}", ",", "\n", "?", "%", "\\", "@data", "9e999", "-1 ", " "]),
    async (arff) => {
      expectSound(new Model(runNow(train(readArff(arff, "f", {}), {})).state), { a: "x", n: 1 });
    },
    2000,
  );
});

it("delimited text", async () => {
  await fuzz(
    mutated("a,n,y\nu,1.5,p\nv,2,q\nu,3,p\nv,4,q\n", [
      ",",
      ";",
      '"',
      "\n",
      "\r",
      "1,234",
      "NA",
      "1e308",
      "01/02/2020",
      "sep=;\n",
      "\0",
      "U",
    ]),
    async (text) => {
      for (const textbook of [true, false])
        expectSound(new Model(runNow(train(readDelimited(text, "f", {}), { target: "y", textbook })).state), {
          a: "u",
        });
    },
    1500,
  );
});

it("frequency tables", async () => {
  await fuzz(
    mutated("attribute,value,p,q\na,u,4,1\na,v,16,79\nb,u,10,0\n,v,10,80\n", [
      ",",
      "\n",
      "-",
      "0",
      "1e308",
      "NA",
      "__proto__",
      '"',
      ".5",
    ]),
    (text) => {
      const model = new Model(fromFrequencies(readFrequencies(readDelimited(text, "f", { header: true })), {}).state);
      expectSound(loadModel(model.toJSON()));
      expectSound(model, { a: "u", b: "v" });
    },
    2000,
  );
});

it("options", async () => {
  const names = [
    "laplace",
    "prior",
    "seed",
    "folds",
    "holdout",
    "threshold",
    "sensitivity",
    "abstain",
    "positive",
    "ngrams",
    "minCount",
    "smoothing",
    "weight",
  ];
  const lists = ["type", "bins", "use", "ignore", "cost", "words", "na"];
  const value = fc
    .array(
      fc.constantFrom(
        "age",
        "city",
        "sick",
        "well",
        "=",
        ",",
        ":",
        '"',
        "0",
        "1",
        "2",
        "0.5",
        "-",
        "1e999",
        "mdl",
        "width:",
        "kernel",
        "text",
        "__proto__",
        " ",
      ),
      { maxLength: 5 },
    )
    .map((pieces) => pieces.join(""));
  await fuzz(
    fc.tuple(fc.constantFrom(...names, ...lists), value),
    async ([name, text]) => {
      const options = await evaluationOptions({
        target: "outcome",
        textbook: true,
        [name]: lists.includes(name) ? [text] : text,
      });
      expect(evaluate(rows, options).logLoss).not.toBeNaN();
    },
    2500,
  );
});

const MAIL = soup(
  "From a@b Sat Jan  3 01:05:34 2026\nSubject: s\n",
  "From here\n",
  "X-Ingenuo: x",
  "x-ingenuo:",
  "\n",
  "\r\n",
  " ",
  "a: b",
  "x".repeat(300),
  "\xff",
);

it("mbox splitting loses no byte, and does not depend on how the file arrives", () => {
  fc.assert(
    fc.property(MAIL, fc.integer({ min: 1, max: 900 }), (text, size) => {
      const [bytes, splitter] = [Buffer.from(text, "latin1"), new MessageSplitter("f")];
      const pieces = [];
      for (let at = 0; at < bytes.length; at += size)
        pieces.push(...splitter.split(bytes.subarray(at, at + size), true));
      pieces.push(...splitter.split(Buffer.alloc(0), false));
      expect(pieces.map(String)).toEqual(new MessageSplitter("f").split(bytes, false).map(String));
      expect(Buffer.concat(pieces).toString("latin1")).toBe(text);
    }),
    { numRuns: 1500 },
  );
});

it("stamping leaves exactly one header of ours, and otherwise only adds", () => {
  fc.assert(
    fc.property(MAIL, (text) => {
      const stamped = stamp(Buffer.from(text, "latin1"), "ours").toString("latin1");
      expect(`\n${stamped.split(/\n\r?\n/)[0]}`.match(/\nx-ingenuo *:.*/gi)).toEqual(["\nX-Ingenuo: ours"]);
      if (!/x-ingenuo/i.test(text)) expect(stamped.replace(/X-Ingenuo: ours\r?\n/, "")).toBe(text);
    }),
    { numRuns: 1500 },
  );
});
