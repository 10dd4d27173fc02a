/** The order in which a vocabulary is saved, which is the same for equal counts however they came about. */
import type { Vocabulary } from "./vocabulary.js";

interface Ordered {
  words: string[];
  /** For each n-gram: how far its shorter term's position is past the last one's, and its last word's position. */
  grams: number[];
  /** The id of the term at each position. */
  ids: Int32Array;
}

/** The words, then each longer order of n-grams by its parts' positions. Terms that the wanted ones are built from are included. */
export function inOrder(vocabulary: Vocabulary, wanted: Uint8Array, sortWords: boolean): Ordered {
  const { size, order, left, right } = vocabulary;
  const kept = vocabulary.withParts(wanted);
  const [ids, position] = [new Int32Array(size), new Int32Array(size)];
  const words: string[] = [];
  let total = 0;
  for (let id = 0; id < size; id++) {
    total += kept[id];
    if (kept[id] && order[id] === 1) words.push(vocabulary.spell(id));
  }
  if (sortWords) words.sort();
  for (const [at, word] of words.entries()) {
    ids[at] = vocabulary.word(word, false);
    position[ids[at]] = at;
  }

  const grams: number[] = [];
  for (let n = 2, placed = words.length, previous = 0; placed < total; n++) {
    let triples = new Int32Array(3 * (total - placed));
    let length = 0;
    for (let id = 0; id < size; id++) {
      if (!kept[id] || order[id] !== n) continue;
      triples[length++] = position[left[id]];
      triples[length++] = position[right[id]];
      triples[length++] = id;
    }
    triples = sortedBy(sortedBy(triples.subarray(0, length), 1, words.length), 0, placed);
    for (let at = 0; at < length; at += 3, placed++) {
      ids[placed] = triples[at + 2];
      position[ids[placed]] = placed;
      grams.push(triples[at] - previous, triples[at + 1]);
      previous = triples[at];
    }
  }
  return { words, grams, ids: ids.subarray(0, total) };
}

/** A stable counting sort of triples by one of their three numbers, which is below `limit`. */
function sortedBy(triples: Int32Array, key: number, limit: number): Int32Array<ArrayBuffer> {
  const next = new Int32Array(limit + 1);
  for (let at = key; at < triples.length; at += 3) next[triples[at] + 1] += 3;
  for (let value = 0; value < limit; value++) next[value + 1] += next[value];
  const sorted = new Int32Array(triples.length);
  for (let at = 0; at < triples.length; at += 3) {
    const to = next[triples[at + key]];
    next[triples[at + key]] = to + 3;
    sorted[to] = triples[at];
    sorted[to + 1] = triples[at + 1];
    sorted[to + 2] = triples[at + 2];
  }
  return sorted;
}
