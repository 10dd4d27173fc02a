import * as fc from "fast-check";
import { expect, it } from "vitest";
import { english, portuguese } from "../../../src/doors/library/languages.js";
import { fit, loadModel, naiveBayes, text } from "../../../src/index.js";
import { scramble } from "../../../src/math/random.js";
import { Tokeniser } from "../../../src/model/text/tokeniser.js";
import { codeOf, csv, expectNear, posteriors, times, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();
const PICTURE = String.raw`\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\uFE0F|[\u{E0020}-\u{E007F}])*`;
const WORD = String.raw`\p{RI}\p{RI}|${PICTURE}(?:\u200D${PICTURE})*|[\p{L}\p{M}\p{N}_]+`;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

function defined(phrase, { punctuation, foldAccents, numberLengths }) {
  const words =
    phrase.normalize("NFC").match(new RegExp(punctuation ? String.raw`${WORD}|[\p{P}\p{S}]` : WORD, "gu")) ?? [];
  return words
    .map((word) =>
      numberLengths && /^\d{3,}$/.test(word) ? "0".repeat(word.length) : word.toLowerCase().replaceAll("\uFE0F", ""),
    )
    .map((word) =>
      foldAccents
        ? word
            .normalize("NFD")
            .replace(/[\u0300-\u036f]/g, "")
            .normalize("NFC")
        : word,
    )
    .filter(Boolean);
}

it("equals its definition on arbitrary Unicode", () => {
  const tricky = fc.constantFrom(
    ..."aZ _09.'İΣσßǅẞÅⒶ©ℹ",
    "123",
    "\u0301",
    "\u200D",
    "\uFE0F",
    "👩",
    "🏽",
    "🇧",
    "🇷",
    "\ud83d",
    "\n",
    "\u00a0",
    "ᄀ",
    "ᅡ",
    "क्",
  );
  const unit = fc.oneof(
    tricky,
    fc.integer({ min: 0, max: 0x33ff }).map((code) => String.fromCharCode(code)),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  const phrases = fc
    .string({ unit, maxLength: 24, size: "max" })
    .filter((phrase) => !UNSPACED.test(phrase.normalize("NFC")));
  const rules = fc.record({ punctuation: fc.boolean(), foldAccents: fc.boolean(), numberLengths: fc.boolean() });
  fc.assert(
    fc.property(phrases, rules, (phrase, options) => {
      expect(new Tokeniser(options).words(phrase)).toEqual(defined(phrase, options));
    }),
    { numRuns: 6000 },
  );
});

it("keeps an emoji whole, and splits scripts that have no spaces", () => {
  expect(new Tokeniser({}).words("oi👩🏽‍💻🇧🇷❤️❤")).toEqual(["oi", "👩🏽‍💻", "🇧🇷", "❤", "❤"]);
  expect(new Tokeniser({}).words("我喜欢北京")).toEqual(["我", "喜欢", "北京"]);
});

it("cuts a very long word, and reads on", () => {
  expect(new Tokeniser({}).words(`${"A".repeat(100_000)},end`)).toEqual(["a".repeat(256), "end"]);
});

const termsOf = (feature, ...phrases) =>
  phrases
    .reduce((model, t) => model.learn({ t }, "a"), naiveBayes({ features: { t: feature } }))
    .describe()[0]
    .terms()
    .sort();

it("applies its options", () => {
  expect(termsOf(text({ ngrams: 2 }), "a b c")).toEqual(["a", "a b", "b", "b c", "c"]);
  expect(termsOf(text({ foldAccents: true }), "Ação acao")).toEqual(["acao"]);
  expect(termsOf(text({ minCount: 2 }), "a b", "b c")).toEqual(["b"]);
  expect(termsOf(text({ words: ["B", "z"] }), "a b")).toEqual(["b", "z"]);
  expect(termsOf(text({ stemmer: english, stopWords: english.stopWords }), "the cats are not running")).toEqual([
    "cat",
    "not",
    "run",
  ]);
  expect(termsOf(text({ stopWords: portuguese.stopWords }), "não gostei do filme")).toEqual(["filme", "gostei", "não"]);
});

it("needs a custom tokeniser again on loading", async () => {
  const letters = { name: "letters", tokenise: (phrase) => [...phrase] };
  const saved = naiveBayes({ features: { t: text({ tokeniser: letters }) } })
    .learn({ t: "ab" }, "x")
    .learn({ t: "cd" }, "y")
    .toJSON();
  expect(await codeOf(() => loadModel(saved))).toBe("tokeniser-needed");
  expect(loadModel(saved, { tokenisers: [letters] }).predict({ t: "dc" }).label).toBe("y");
});

it("loads its own stemmers in the command line", () => {
  ok("train", write("s.csv", "t,y\nrunning dogs,a\nsleeping cats,b\n"), "--target", "y", "--textbook", "--stem", "en");
  expect(json("predict", "model.json", "--set", "t=cat sleeps").probabilities.b).toBeCloseTo(0.8, 12);
  expect(ok("show", "model.json")).toMatch(/b +most frequent +cat, sleep/);
});

it("keeps the vocabulary under its cap, says so, and keeps the frequent words", () => {
  const rows = times(2000, (i) => ({ t: `rare${i} ${i % 2 ? "yes" : "no"} word`, y: i % 2 ? "p" : "n" }));
  const model = fit(rows, { target: "y", textbook: true, text: { maxTerms: 300 } });
  expect(model.describe()[0].size).toBeLessThanOrEqual(300);
  expect(model.describe()[0].countsOf("yes")).toEqual([0, 1000]);
  expect(model.notes.map(({ code }) => code)).toEqual(["vocabulary-pruned"]);
  expect(model.unlearn(rows[500], "n").describe()[0].countsOf("no")).toEqual([999, 0]);
});

it("counts exactly in a vocabulary too large for the cache, with many classes", () => {
  const rows = times(30_000, (i) => ({ t: `w${i} w${i % 100}`, y: `k${String(i % 50).padStart(2, "0")}` }));
  const [{ size, countsOf }] = fit(rows, { target: "y", textbook: true }).describe();
  expect(size).toBe(30_000);
  expect(countsOf("w57")).toEqual(times(50, (c) => (c === 7 ? 301 : 0)));
});

it("scores a long batch of many classes as (n + 1) / (N + V), for common words and rare ones", () => {
  // Class c has "all" c + 1 times, and a word of its own once. There are 13 words.
  const rows = times(12, (c) => ({ text: `${"all ".repeat(c + 1)}own${c}`, y: `k${c + 10}` }));
  const model = fit(rows, { target: "y", textbook: true, features: { text: { kind: "text" } } });
  const odds = times(12, (c) => ((c + 2) ** 2 * (c === 3 ? 2 : 1)) / (c + 15) ** 3);
  const expected = odds.map((own) => own / odds.reduce((a, b) => a + b));
  const batch = times(20, () => ({ text: "all own3 all unknown" }));
  expectNear(
    posteriors(model, batch),
    times(20, () => expected),
    1e-12,
  );
  const vectors = times(12, (c) => ({ counts: [c + 1, ...times(12, (k) => +(k === c))], y: `k${c + 10}` }));
  const asked = times(20, () => ({ counts: [2, ...times(12, (k) => +(k === 3))] }));
  expectNear(
    posteriors(fit(vectors, { target: "y", textbook: true }), asked),
    times(20, () => expected),
    1e-12,
  );
});

it("recognises text by its content, beside other columns", () => {
  const rows = times(40, (i) => ({
    note: `message number ${i} of many`,
    school: i % 2 ? "de 1 a 3 anos" : "de 4 a 7 anos",
    n: i % 7,
    y: i % 3,
  }));
  const { features } = json("train", write("mixed.csv", csv(rows)), "--target", "y");
  expect(features.map(({ kind }) => kind)).toEqual(["text", "categorical", "binned"]);
});

it("keeps apart words whose hashes are equal", () => {
  // Among this many, about thirty pairs share a 32-bit hash.
  const words = times(500_000, (i) => `palavra${scramble(i).toString(36).padStart(7, "0")}`);
  const model = naiveBayes({ features: { body: text() } }).learn({ body: words.join(" ") }, "a");
  expect(model.describe()[0].size).toBe(words.length);
});

it("counts words exactly for hundreds of classes, as classes come and go", () => {
  const label = (c) => `k${(c * 37) % 300}`;
  const bodyOf = (c) => `all ${c % 2 ? "odd" : "even"} ${c % 64 === 0 ? "rare rare" : ""} own${c}`;
  const model = naiveBayes({ features: { body: text() } });
  for (let c = 0; c < 300; c++) model.learn({ body: bodyOf(c) }, label(c));
  model.unlearn({ body: bodyOf(64) }, label(64));
  const [{ countsOf }] = loadModel(JSON.parse(JSON.stringify(model))).describe();
  const classesWith = (word, count) => model.classes.filter((_, c) => countsOf(word)[c] === count);
  expect(classesWith("all", 1)).toHaveLength(299);
  expect(classesWith("odd", 1)).toHaveLength(150);
  expect(classesWith("rare", 2)).toEqual([0, 128, 192, 256].map(label).sort());
  expect(model.predict({ body: "own201" }).label).toBe(label(201));
});
