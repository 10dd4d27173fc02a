// Small inputs on which Naive Bayes tools are known to go wrong. The answers are worked by hand.
import { describe, expect, it } from "vitest";
import {
  binned,
  categorical,
  fit,
  gaussian,
  loadModel,
  naiveBayes,
  text,
  textBernoulli,
  textComplement,
} from "../../../src/index.js";
import { Tokeniser } from "../../../src/model/text/tokeniser.js";
import { codeOf, csv, expectNear, parseCsv, times, workspace } from "../../helpers.js";

const { write, ok, run } = workspace();
const reloaded = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const learned = (features, pairs, options) =>
  pairs.reduce((model, [row, label]) => model.learn(row, label), naiveBayes({ features, ...options }));
const ofTexts = (pairs, feature = text(), options) =>
  learned(
    { t: feature },
    pairs.map(([t, label]) => [{ t }, label]),
    options,
  );
const tiny = () =>
  ofTexts([
    ["hello", "ham"],
    ["buy", "spam"],
  ]);
const plain = (rows, options) => fit(rows, { target: "y", textbook: true, ...options });

describe("text", () => {
  it("takes words that are object keys", () => {
    const model = tiny();
    expectNear(model.predict({ t: "buy constructor" }).probabilities.spam, 2 / 3, 1e-15);
    model.learn({ t: "__proto__" }, "__proto__");
    // P(__proto__ | class) is 2/4 in its own class and 1/4 in the others.
    for (const each of [model, reloaded(model)])
      expectNear(Object.values(each.predict({ t: "__proto__" }).probabilities), [1 / 2, 1 / 4, 1 / 4], 1e-15);
  });

  it("does not underflow", () => {
    expect(tiny().predict({ t: "buy ".repeat(1200) })).toMatchObject({
      label: "spam",
      probabilities: { ham: 0, spam: 1 },
    });
  });

  it("takes no evidence from unknown words", () => {
    expectNear(tiny().predict({ t: "buy zzz" }).probabilities.spam, 2 / 3, 1e-15);
    expect(tiny().predict({ t: "zzz" })).toEqual({
      label: "ham",
      probabilities: { ham: 0.5, spam: 0.5 },
      noEvidence: true,
    });
    expect(tiny().explain({ t: "buy zzz" }).ignored).toEqual([{ feature: "t", value: "zzz", reason: "unseen" }]);
  });

  it("reads accents and scripts", () => {
    const words = (phrase) => new Tokeniser({}).words(phrase);
    for (const form of ["NFC", "NFD"])
      expect(words("Promoção em São Paulo".normalize(form))).toEqual(["promoção", "em", "são", "paulo"]);
    expect(words("добрый день")).toEqual(["добрый", "день"]);
  });

  it("keeps its settings on reload", () => expect(reloaded(tiny()).predict({ t: "BUY" }).label).toBe("spam"));

  it("takes the prior from documents, not words", () => {
    const model = ofTexts([["a ".repeat(9), "x"], ...times(3, () => ["a", "y"])]);
    expectNear(model.predict({ t: "a" }).probabilities.y, 3 / 4, 1e-15);
  });

  it("matches classes by name, whatever their order", () => {
    const documents = [
      ["Tokyo Japan Chinese", "Japan"],
      ["Chinese Beijing Chinese", "China"],
      ["Chinese Chinese Shanghai", "China"],
      ["Chinese Macao", "China"],
    ];
    for (const order of [documents, documents.toReversed()]) {
      expectNear(
        ofTexts(order).predict({ t: "Chinese Chinese Chinese Tokyo Japan" }).probabilities.China,
        0.6897586,
        1e-7,
      );
    }
  });

  it("unlearns back to the same file", () => {
    const model = tiny();
    const before = JSON.stringify(model);
    expect(JSON.stringify(model.learn({ t: "buy hello now" }, "spam").unlearn({ t: "buy hello now" }, "spam"))).toBe(
      before,
    );
  });

  it("holds 60,000 short documents in 300 classes in little memory", () => {
    write("short.csv", csv(times(60_000, (i) => ({ y: `k${i % 300}`, t: `w${i} w${(i * 7) % 60_000} common words` }))));
    const script = 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
    const { status, stderr } = run(["train", "short.csv", "--target", "y", "--textbook"], {
      node: ["--max-old-space-size=128", "-r", write("peak.cjs", script)],
    });
    expect(status).toBe(0);
    // A dense table of words × classes alone would take 144 MB more.
    expect(Number(stderr)).toBeLessThan(220_000);
  });

  it("gives exactly zero with α = 0, also for a word that a class always has", () => {
    const pairs = [
      ["a b", "x"],
      ["a", "x"],
      ["b c", "y"],
      ["c a", "y"],
    ];
    expect(ofTexts(pairs, text(), { laplace: 0 }).predict({ t: "a c" }).probabilities).toEqual({ x: 0, y: 1 });
    expect(ofTexts(pairs, textBernoulli(), { laplace: 0 }).predict({ t: "a b" }).probabilities).toEqual({ x: 1, y: 0 });
  });

  it("refuses to mix complement scores with likelihoods", async () => {
    expect(await codeOf(() => naiveBayes({ features: { t: textComplement(), x: gaussian() } }))).toBe(
      "complement-mixed",
    );
  });
});

describe("tables", () => {
  const groups = (byClass) => Object.entries(byClass).flatMap(([y, values]) => values.map((x) => ({ x, y })));

  it("does not clamp an outlier's density", () => {
    const { label, scores } = plain(groups({ a: [-1, 0, 1], b: [9, 10, 11] })).explain({ x: 40 });
    expect(label).toBe("b");
    expectNear(scores.b - scores.a, 350, 1e-9);
  });

  it("survives a constant column", () => {
    const rows = [
      [0, "p"],
      [1, "p"],
      [5, "q"],
      [6, "q"],
    ].map(([x, y]) => ({ k: 1, x, y }));
    for (const features of [undefined, { k: gaussian() }])
      expect(plain(rows, { features }).predict({ k: 1, x: 5 }).label).toBe("q");
  });

  it("gives finite probabilities for a class with one row or no values", () => {
    const model = plain(groups({ a: [2], b: [3, 4, 6], c: [null, null] }));
    // Classes a and c borrow the column's variance, 35/12, and c its mean too.
    const density = (mean, variance) => Math.exp(-((5 - mean) ** 2) / (2 * variance)) / Math.sqrt(variance);
    const odds = [density(2, 35 / 12), 3 * density(13 / 3, 7 / 3), 2 * density(3.75, 35 / 12)];
    expectNear(
      Object.values(model.predict({ x: 5 }).probabilities),
      odds.map((each) => each / (odds[0] + odds[1] + odds[2])),
      1e-12,
    );
  });

  it("gives the prior for an unseen level, and names it", () => {
    const { probabilities, ignored, noEvidence } = plain(groups({ a: ["u", "u", "v"], b: ["v"] })).explain({ x: "w" });
    expectNear(Object.values(probabilities), [0.75, 0.25], 1e-15);
    expect([ignored, noEvidence]).toEqual([[{ feature: "x", value: "w", reason: "unseen" }], true]);
  });

  it("learns row by row what a batch gives", () => {
    const rows = [
      [10, 1, "b"],
      [1, 0, "a"],
      [2, 0, "a"],
      [20, 2, "b"],
    ].map(([p, q, y]) => ({ p, q, y }));
    const online = learned(
      { p: gaussian(), q: gaussian() },
      rows.map((row) => [row, row.y]),
    );
    expect(online.describe()).toEqual(plain(rows).describe());
    expect(online.describe()[0]).toMatchObject({ means: [1.5, 15], deviations: [Math.sqrt(0.5), Math.sqrt(50)] });
  });

  it("takes 0 and 1 as categories", () =>
    expect(plain(groups({ a: [0, 1], b: [1, 1] })).features).toEqual([{ name: "x", kind: "categorical" }]));

  it("takes priors by name", () => {
    write("prior.csv", "x,y\nu,a\nv,b\n");
    const train = (prior) => run(["train", "prior.csv", "--target", "y", "--textbook", "--prior", prior]);
    expect(train("b=0.9,a=0.1").status).toBe(0);
    expectNear(Number(parseCsv(ok("predict", "model.json", "--set", "x="))[0].p_b), 0.9, 1e-15);
    expect(train("b=0.9,z=0.1").stderr).toContain('no class "z"');
    expect(train("b=0.9,a=0.2").stderr).toContain("add up to 1.1");
  });

  it("names a missing column and the nearest one, and keeps yes and no", () => {
    ok("train", write("a.csv", "colour,y\nred,yes\nblue,no\n"), "--target", "y", "--textbook", "--where", "true");
    expect(ok("predict", "model.json", "a.csv")).toMatch(/^prediction,p_no,p_yes\nyes,/);
    expect(run(["predict", "model.json", write("b.csv", "color,z\nred,1\n")])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/"colour".*nearest is "color"/),
    });
  });

  it("reports a row that every class rules out", async () => {
    const model = learned(
      { p: categorical(), q: categorical() },
      [
        [{ p: "u", q: "u" }, "a"],
        [{ p: "v", q: "v" }, "b"],
      ],
      { laplace: 0 },
    );
    expect(await codeOf(() => model.predict({ p: "u", q: "v" }))).toBe("impossible-row");
  });

  it("closes bins on the right", () => {
    const model = learned(
      { x: binned([18, 40]) },
      [18, 18.5, 40, 41, -3].map((x) => [{ x }, "a"]),
    );
    expect(model.describe()[0]).toMatchObject({ levels: ["(-∞, 18]", "(18, 40]", "(40, ∞)"], counts: [[2], [2], [1]] });
  });

  it("cuts by MDL only where the gain pays for the cut", () => {
    const levels = (labelOf) =>
      plain(
        times(40, (i) => ({ x: i / 2, y: labelOf(i) })),
        { bins: "mdl" },
      ).describe()[0].levels;
    expect(levels((i) => (i < 10 || i >= 26 ? "a" : "b"))).toEqual(["(-∞, 4.75]", "(4.75, 12.75]", "(12.75, ∞)"]);
    expect(levels((i) => (i % 2 ? "a" : "b"))).toEqual(["(-∞, ∞)"]);
  });

  it("lists classes by code point, and gives a tie to the first", () => {
    const model = plain(["😀", "\uFB01", "a", "B"].map((y) => ({ x: "u", y })));
    expect([model.classes, model.predict({ x: "u" }).label]).toEqual([["B", "a", "\uFB01", "😀"], "B"]);
  });

  it("unlearns all of a row or none of it", async () => {
    const model = learned({ p: categorical(), q: categorical() }, [[{ p: "u", q: "u" }, "a"]]);
    const before = JSON.stringify(model);
    expect(await codeOf(() => model.unlearn({ p: "u", q: "other" }, "a"))).toBe("never-learned");
    expect(JSON.stringify(model)).toBe(before);
  });
});
