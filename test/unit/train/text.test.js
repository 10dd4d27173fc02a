// The default model for text.
import { describe, expect, it } from "vitest";
import { evaluate, explore } from "../../../src/doors/library/evaluation.js";
import { fit, loadModel } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { codeOf, expectNear, mean, posteriors, times } from "../../helpers.js";
import { errorOn, tickets, wordOf } from "../../tickets.js";

const target = "topic";
const [rows, later] = [tickets(1500), tickets(1000, 2)];
const trained = fit(rows, { target });
const copy = () => loadModel(JSON.stringify(trained));

it("beats its own counts, which --independent keeps to", () => {
  const counted = fit(rows, { target, independent: true });
  expect(counted.toJSON().tuning.refined).toBeUndefined();
  expect(errorOn(trained, later)).toBeLessThan(0.8 * errorOn(counted, later));
  expectNear(posteriors(trained.with({ independent: true }), later), posteriors(counted, later), 1e-9);
  expect(counted.tune(rows).toJSON().tuning.refined).toBeUndefined();
});

it("reads a word that it has never seen by its characters, which the textbook does not", () => {
  const unseen = times(100, (k) => ({ text: `${wordOf(1000 + k)}ish`, topic: `topic${Math.floor(k / 25)}` }));
  expect(errorOn(trained, unseen)).toBeLessThan(0.3);
  const plain = fit(rows, { target, textbook: true }).predictMany(unseen);
  expect(plain.filter(({ noEvidence }) => !noEvidence)).toEqual([]);
});

it("explains a text by lines that add up to its score, one for each term", () => {
  const learned = copy().learnMany(tickets(300, 5));
  for (const model of [trained, learned]) {
    for (const { text } of later.slice(0, 30)) {
      const { prior, bias, terms, scores, probabilities } = model.explain(`${text} ${wordOf(1001)}ish ${text}`);
      const total = (label) =>
        terms.reduce((sum, { contribution }) => sum + contribution[label], Math.log(prior[label]) + bias[label]);
      expectNear(model.classes.map(total), Object.values(scores), 1e-9);
      const odds = model.classes.map((label) => Math.exp(total(label)));
      expectNear(
        odds.map((own) => own / (4 * mean(odds))),
        Object.values(probabilities),
        1e-9,
      );
      const values = terms.map(({ value }) => value);
      expect(values).toEqual([...new Set(values)]);
      expect(values).toContain(`${wordOf(1001)}ish`);
    }
  }
});

it("predicts the same once saved, whether it is asked about one text or many", () => {
  const expected = posteriors(trained, later);
  expectNear(posteriors(copy(), later), expected, 1e-12);
  expectNear(
    times(5, (i) => posteriors(copy(), [later[i]])),
    expected.slice(0, 5),
    1e-12,
  );
  expect(JSON.stringify(copy().learnMany(later).unlearnMany(later))).toBe(JSON.stringify(trained));
});

describe("learning after tuning", () => {
  it.each([3, 1000])("keeps its runs of characters in step through %s texts, as loading works them out", (count) => {
    const model = fit(rows.slice(0, 200), { target });
    expect(model.toJSON().tuning.features[0].fitted.runs).toBeGreaterThan(0);
    const [first, ...others] = tickets(count, 7);
    for (const { text, topic } of [first, ...others]) model.learn(`${text} quizzical`, topic);
    model.learn("quizzes", "topic0").learn("quiz", "newer").unlearn(`${first.text} quizzical`, first.topic);
    const asked = [{ text: "quizzed" }, ...later.slice(0, 20)];
    expectNear(posteriors(model, asked), posteriors(loadModel(JSON.stringify(model)), asked), 1e-9);
  });

  it("is as good as it was with counts alone", () => {
    // On these rows version 0.1.0 went from an error of 0.495 to 0.262.
    expect(errorOn(fit(rows.slice(0, 100), { target }).learnMany(tickets(5000, 3)), later)).toBeLessThan(0.27);
  });

  it("gives term weights little say once most rows are newer than they are", () => {
    const more = tickets(15_000, 3);
    const [grown, counted] = [copy(), copy().with({ independent: true })].map((model) => model.learnMany(more));
    const gap = (a, b) => mean(posteriors(a, later).map((own, i) => Math.abs(own[0] - b[i][0])));
    const before = gap(trained, posteriors(trained.with({ independent: true }), later));
    expect(gap(grown, posteriors(counted, later))).toBeLessThan(before / 4);
  });

  it("predicts a class that came later", () => {
    const [taught, asked] = [3, 4].map((seed) => tickets(375, seed, { classes: 1, from: 4 }));
    const model = copy().learnMany(taught);
    expect(errorOn(model, asked)).toBeLessThan(0.1);
    expect(errorOn(model, later)).toBeLessThan(0.35);
  });

  it("can change its answer on one correction", () => {
    const wrong = later.filter((row) => trained.predict(row).label !== row.topic).slice(0, 20);
    const mended = wrong.filter((row) => copy().learn(row, row.topic).predict(row).label === row.topic);
    expect(mended.length).toBeGreaterThan(wrong.length / 4);
  });

  it("refuses a row that has none of the features, and changes nothing", async () => {
    const model = copy();
    expect(await codeOf(() => model.learn({ body: "a b" }, "topic0"))).toBe("no-feature-given");
    expect(await codeOf(() => model.learnMany([{ body: "a b", topic: "topic0" }], { target }))).toBe(
      "no-feature-given",
    );
    expect(JSON.stringify(model)).toBe(JSON.stringify(trained));
  });
});

it("keeps weights only for the terms and classes that matter, when there are 150", () => {
  const file = fit(tickets(4500, 1, { classes: 150, stems: 4 }), { target }).toJSON();
  const { terms } = file.tuning.refined.features[0].termWeights;
  const lengthOf = (digits) => (digits.length - 1) / (digits.charCodeAt(0) - 65);
  expect(lengthOf(terms.cells)).toBeLessThan(0.15 * 150 * lengthOf(terms.rowEnds));
});

describe("short texts", () => {
  const random = seededRandom(1);
  const letters = (alphabet, length) => times(length, () => alphabet[Math.floor(random() * alphabet.length)]).join("");
  const kindsOf = (table, options) =>
    Object.fromEntries(fit(table, { target, ...options }).features.map(({ name, kind }) => [name, kind]));

  it("are text when they are all there is", () => {
    const four = Object.entries({
      "card lost": "card",
      refund: "money",
      "card stolen": "card",
      "refund late": "money",
    });
    const table = four.map(([text, topic]) => ({ text, topic }));
    expect(fit(table, { target }).predict("my card broke")).toMatchObject({ label: "card", noEvidence: false });
    expect(kindsOf(table, { textbook: true })).toEqual({ text: "categorical" });
  });

  it("are text beside other columns only if their spelling predicts, and identifiers never are", () => {
    const table = times(400, (i) => ({
      surname: letters("bdlmnaeiou", 5) + (i < 200 ? "ov" : "ini"),
      token: letters("abcdefghijklmnopqrstuvwxyz", 8),
      ticket: `T${1000 + i}`,
      hash: (0x10000000 + 4099 * i).toString(16),
      shift: letters("xy", 1),
      topic: i < 200 ? "east" : "south",
    }));
    expect(kindsOf(table)).toEqual({ surname: "text", shift: "categorical" });
    const options = { target, ignore: ["shift"] };
    expect(explore(table, options).columns.map(({ name }) => name)).toEqual(["surname"]);
    expect(evaluate(table, { ...options, compare: true }).comparison.textbook.accuracy).toBeLessThan(0.6);
  });

  it("are not made of an identifier that stands alone", async () => {
    const table = times(100, (i) => ({ id: `P${1000 + i}`, topic: i < 50 ? "a" : "b" }));
    expect(await codeOf(() => fit(table, { target }))).toBe("no-features");
  });

  it("may be Chinese, where each character is a word", () => {
    const table = times(200, (i) => ({
      text: letters(i % 2 ? "银行卡丢失" : "退款未到账", 2) + letters("的了我是在有不", 3),
      topic: "ab"[i % 2],
    }));
    const model = fit(table, { target });
    expect(model.predictMany(["卡丢啦", "款呢"]).map(({ label }) => label)).toEqual(["b", "a"]);
    expect(model.explain("银行").terms.map(({ value }) => value)).toEqual(expect.arrayContaining(["银", "行"]));
  });
});

describe("disguises", () => {
  const model = fit(
    ["free prize", "win a prize", "привет сестра", "сестра дома", "می\u200cروم خانه", "👨\u200d👩\u200d👧 home"].map(
      (text, i) => ({ text, topic: i < 2 ? "spam" : "ham" }),
    ),
    { target },
  );
  const termsOf = (text) => model.explain(text).terms.map(({ value }) => value);

  it.each(["fr\u00adee pri\u200bze", "𝐟𝐫𝐞𝐞 𝐩𝐫𝐢𝐳𝐞", "ｆｒｅｅ ｐｒｉｚｅ", "frее рrіzе", "f\u2060ree pr\ufeffize"])(
    "%s is read as it looks",
    (text) => {
      expect(model.predict(text)).toEqual(model.predict("free prize"));
    },
  );

  it("leave real Russian, Persian and emoji as they are", () => {
    expect(termsOf("сестра")).toEqual(["сестра"]);
    expect(termsOf("👨\u200d👩\u200d👧")).toEqual(["👨\u200d👩\u200d👧"]);
    expect(termsOf("می\u200cروم")).toContain("روم");
  });
});

describe("familiarity", () => {
  const strangers = tickets(300, 9, { classes: 2, from: 10 });
  const lost = (cases) => mean(trained.predictMany(cases, { familiar: 0.05 }).map(({ label }) => +(label === null)));

  it("loses about the stated share of known texts, and most of those on other topics", () => {
    expect(Math.abs(lost(later) - 0.05)).toBeLessThan(0.03);
    expect(lost(strangers)).toBeGreaterThan(0.6);
    expect(trained.predict("how old is the queen").familiarity).toBeLessThan(0.01);
  });

  it("is refused by a model that cannot tell", async () => {
    const plain = trained.with({ textbook: true });
    expect(await codeOf(() => plain.predict("a", { familiar: 0.05 }))).toBe("option-familiarity-unknown");
  });
});
