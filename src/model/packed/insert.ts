/** The order of a packed table's words and pairs with a few more among them, found with no need to unpack it. */
import type { Vocabulary } from "../text/vocabulary.js";
import type { Ordered, PackedTerms } from "./terms.js";

/**
 * Of the vocabulary's terms, the `wanted` that the table lacks are inserted. A term that the vocabulary has keeps its id,
 * and any other gets the complement of its old position.
 */
export function withInserted(table: PackedTerms, vocabulary: Vocabulary, wanted: Uint8Array): Ordered {
  const old = table.ordered();
  const found = table.positionsIn(vocabulary);
  /** By old position: the id plus 1, or 0. */
  const held = new Int32Array(table.size);
  const idAt = (position: number): number => (held[position] ? held[position] - 1 : ~position);
  const [words, pairs]: number[][] = [[], []];
  for (let id = 0; id < vocabulary.size; id++) {
    const position = table.locate(vocabulary, id, found);
    if (position >= 0) held[position] = id + 1;
    else if (wanted[id]) (vocabulary.order[id] === 1 ? words : pairs).push(id);
  }
  const spelled = words.map((id) => ({ id, word: vocabulary.spell(id) })).sort((a, b) => (a.word < b.word ? -1 : 1));
  const count = table.words + words.length;
  const sizes = [table.size + words.length + pairs.length, count, count, old.lastWords.length + pairs.length];
  const [ids, wordEnds, gramEnds, lastWords] = sizes.map((size) => new Int32Array(size));

  /** Each old word's new position, each new position's old one or −1, and the position of each word of the vocabulary. */
  const [moved, was, placeOf] = [table.words, count, vocabulary.size].map((size) => new Int32Array(size));
  let [text, from, at, added] = ["", 0, 0, 0];
  const copyUpTo = (end: number): void => {
    text += old.words.slice(old.wordEnds[from - 1] ?? 0, old.wordEnds[end - 1] ?? 0);
    for (; from < end; from++, at++) {
      ids[at] = idAt(from);
      wordEnds[at] = old.wordEnds[from] + added;
      moved[from] = at;
      was[at] = from;
    }
  };
  for (const { id, word } of spelled) {
    copyUpTo(Math.max(from, table.placeOf(word)));
    text += word;
    added += word.length;
    [ids[at], wordEnds[at], was[at]] = [id, text.length, -1];
    at++;
  }
  copyUpTo(table.words);
  for (let position = 0; position < count; position++) if (ids[position] >= 0) placeOf[ids[position]] = position;

  const keyOf = (id: number): number => placeOf[vocabulary.left[id]] * count + placeOf[vocabulary.right[id]];
  const keys = [...pairs.sort((a, b) => keyOf(a) - keyOf(b)).map(keyOf), Infinity];
  let [gram, next, filled] = [0, 0, 0];
  const mergePairsOf = (word: number): void => {
    const end = was[word] < 0 ? gram : Math.min(old.gramEnds[was[word]] ?? 0, old.lastWords.length);
    const first = word * count;
    while (gram < end || keys[next] < first + count) {
      const fresh = gram >= end || keys[next] < first + moved[old.lastWords[gram]];
      lastWords[filled] = fresh ? keys[next] - first : moved[old.lastWords[gram]];
      ids[count + filled++] = fresh ? pairs[next++] : idAt(table.words + gram++);
    }
    gramEnds[word] = filled;
  };
  for (let word = 0; word < count; word++) mergePairsOf(word);
  return { ids, words: text, wordEnds, gramEnds: lastWords.length > 0 ? gramEnds : lastWords, lastWords };
}
