import type { TextOptions } from "./options.js";
import type { Vocabulary } from "./vocabulary.js";

/** Adds the words and n-grams that a file of format 1 lists, in its order. Returns false if they are not such a list. */
export function addFormat1Terms(
  vocabulary: Vocabulary,
  words: readonly string[],
  grams: readonly number[],
  options: TextOptions,
): boolean {
  if (!words.every((word, id) => vocabulary.word(word, !options.words) === id)) return false;
  vocabulary.reserveGrams(Math.ceil(grams.length / 2));
  for (let at = 0, shorter = 0; at < grams.length; at += 2) {
    shorter += grams[at];
    const fits = vocabulary.order[shorter] < (options.ngrams ?? 1) && vocabulary.order[shorter] > 0;
    const next = vocabulary.size;
    if (!fits || vocabulary.order[grams[at + 1]] !== 1 || vocabulary.gram(shorter, grams[at + 1], true) !== next)
      return false;
  }
  return true;
}
