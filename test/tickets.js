// Made-up short texts, in which runs of characters and term weights each have something to find.
import { seededRandom } from "../src/math/random.js";
import { times } from "./helpers.js";

const SYLLABLES = times(60, (i) => "bcdfglmnprst"[i % 12] + "aeiou"[Math.floor(i / 12)]);
const ENDINGS = ["", "s", "ing", "ed", "er", "ment", "ly", "ness"];

/** The same word for the same number. */
export const wordOf = (n) => times(3, (k) => SYLLABLES[Math.floor(((n + 1) * 7919) / 60 ** k) % 60]).join("");

/**
 * Each class has `stems` of its own, which come with any ending. It also has a pet phrase of six words, which others
 * use a third as often: counts take that as six pieces of evidence.
 */
export function tickets(count, seed = 1, { classes = 4, stems = 25, from = 0 } = {}) {
  const random = seededRandom(seed);
  const among = (n) => Math.floor(random() * n);
  return times(count, () => {
    const c = from + among(classes);
    const own = () =>
      wordOf(1000 + (random() < 0.85 ? c : from + among(classes)) * stems + among(stems)) + ENDINGS[among(8)];
    const pet = random() < 0.45 ? c : from + among(classes);
    const phrase = random() < 0.6 ? times(6, (k) => wordOf(200 + 6 * pet + k)) : [];
    const words = [...times(2, own), ...times(3, () => wordOf(among(40))), ...phrase];
    return { text: words.join(" "), topic: `topic${c}` };
  });
}

export function errorOn(model, rows) {
  return model.predictMany(rows).filter(({ label }, i) => label !== rows[i].topic).length / rows.length;
}
