import { withRoom } from "../math/arrays.js";
import { HASH_SEED } from "./pairs.js";
import { hashStep, Spellings } from "./spellings.js";
import { Vocabulary } from "./vocabulary.js";
import { fold, MAX_WORD_LENGTH, piecesOf, roleOf, type WordRules } from "./words.js";

export interface TokenRules extends WordRules {
  /** Count runs of up to this many adjacent words. */
  ngrams?: number;
  stopWords?: readonly string[];
}

/** The parts of a tokeniser that are code, which a model file can name but not hold. */
export interface TextCode {
  stem?: (word: string) => string;
  tokenise?: (text: string) => Iterable<string>;
}

// A table entry is a letter's folded unit, or one of these control codes, which are never letters.
const UNSEEN = 0;
const GAP = 1;
const MARK = 2;
const CONTEXTUAL = 3;

const tables: Uint16Array[] = [];
const spellings = new Spellings();
/** Text made only of these characters is already in NFC. */
const MAY_COMPOSE = /[^\0-\u02ff]/;
const MAX_REMEMBERED_STEMS = 500_000;

/** Turns text into term ids. `ids[0…length)` holds the last text's words, then its n-grams; −1 is an unknown word. */
export class Tokeniser {
  ids = new Int32Array(256);
  length = 0;
  private readonly rules: TokenRules;
  private readonly code: TextCode;
  private readonly table: Uint16Array;
  private readonly stopWords: Set<string>;
  /** Words as written, and what each becomes after stop words and stems, so that neither runs twice on a word. */
  private written = new Vocabulary();
  private stems: string[] = [];

  constructor(rules: TokenRules, code: TextCode = {}) {
    this.rules = rules;
    this.code = code;
    this.table = tables[rules.foldAccents ? 1 : 0] ??= new Uint16Array(65536);
    this.stopWords = new Set(rules.stopWords?.map((stop) => fold(stop.normalize("NFC"), rules)));
  }

  read(text: string, vocabulary: Vocabulary, grow: boolean): void {
    this.readWords(text, vocabulary, grow);
    const { ngrams = 1 } = this.rules;
    if (ngrams > 1) this.addGrams(ngrams, vocabulary, grow);
  }

  /** The words of a text as they are counted. */
  words(text: string): string[] {
    const vocabulary = new Vocabulary();
    this.readWords(text, vocabulary, true);
    return Array.from(this.ids.subarray(0, this.length), (id) => vocabulary.spell(id));
  }

  private readWords(text: string, vocabulary: Vocabulary, grow: boolean): void {
    const { stem, tokenise } = this.code;
    if (tokenise) this.spell(Array.from(tokenise(text), (token) => this.refine(token)));
    else this.scan(text);
    if (!tokenise && (stem || this.stopWords.size > 0)) this.refineScanned();
    this.length = spellings.count;
    this.ids = withRoom(this.ids, this.length * (this.rules.ngrams ?? 1));
    vocabulary.findAll(spellings, this.ids, grow);
  }

  private spell(tokens: readonly string[]): void {
    spellings.count = 0;
    for (const token of tokens) spellings.add(token);
  }

  private scan(input: string): void {
    const text = MAY_COMPOSE.test(input) ? input.normalize("NFC") : input;
    spellings.count = 0;
    for (let at = 0; at < text.length; ) {
      spellings.reserve(text.length - at);
      at = scanPlain(text, at, this.table, this.rules);
      if (at === text.length) break;
      if (this.table[text.charCodeAt(stoppedAt)] === UNSEEN)
        this.table[text.charCodeAt(stoppedAt)] = this.entryOf(text[stoppedAt]);
      else at = this.scanByDefinition(text, at);
    }
  }

  private entryOf(character: string): number {
    const role = roleOf(character);
    if (role === "gap") return GAP;
    const folded = fold(character, this.rules);
    if (role === "mark" && folded === character) return MARK;
    return role === "letter" && folded.length === 1 ? folded.charCodeAt(0) : CONTEXTUAL;
  }

  /** Reads from `start` to the next space, which no word crosses, and returns where that is. */
  private scanByDefinition(text: string, start: number): number {
    let end = start;
    while (end < text.length && text.charCodeAt(end) > 0x20) end++;
    for (const [piece] of piecesOf(text.slice(start, end), this.rules))
      spellings.add(fold(piece, this.rules).slice(0, MAX_WORD_LENGTH));
    return end;
  }

  private refineScanned(): void {
    if (this.stems.length > MAX_REMEMBERED_STEMS) [this.written, this.stems] = [new Vocabulary(), []];
    this.ids = withRoom(this.ids, spellings.count);
    this.written.findAll(spellings, this.ids, true);
    while (this.stems.length < this.written.size) this.stems.push(this.refine(this.written.spell(this.stems.length)));
    this.spell(Array.from(this.ids.subarray(0, spellings.count), (id) => this.stems[id]));
  }

  private refine(token: string): string {
    if (this.stopWords.has(token)) return "";
    return this.code.stem ? this.code.stem(token) : token;
  }

  private addGrams(longest: number, vocabulary: Vocabulary, grow: boolean): void {
    const { ids, length: words } = this;
    let length = words;
    vocabulary.touchPairs(ids, words);
    for (let i = 0; i < words; i++) {
      let term = ids[i];
      for (let next = i + 1; next < i + longest && next < words && term >= 0 && ids[next] >= 0; next++) {
        term = vocabulary.gram(term, ids[next], grow);
        if (term >= 0) ids[length++] = term;
      }
    }
    this.length = length;
  }
}

/** The character that the last `scanPlain` could not read. */
let stoppedAt = 0;

/**
 * The hot path: one table look-up and one multiplication a character, and no strings.
 * It reads until the table is not enough, and returns where the word that it was in starts.
 */
function scanPlain(text: string, from: number, table: Uint16Array, { punctuation, numberLengths }: TokenRules): number {
  const { units, ends, hashes } = spellings;
  let { count } = spellings;
  let filled = ends[count];
  let i = from | 0;
  const end = text.length;
  const seed = HASH_SEED | 0;
  while (i < end) {
    const start = i;
    const first = filled;
    let hash = seed;
    let entry = GAP;
    for (; i < end; i++) {
      entry = table[text.charCodeAt(i)];
      if (entry <= CONTEXTUAL) break;
      units[filled] = entry;
      filled = (filled + 1) | 0;
      // This is `hashStep`, written out because a call across modules is checked on every turn.
      hash = Math.imul(hash ^ entry, 0x01000193);
    }
    if (entry === UNSEEN || entry === CONTEXTUAL || i - start > MAX_WORD_LENGTH) {
      stoppedAt = Math.min(i, text.length - 1);
      spellings.count = count;
      return start;
    }
    if (i > start) {
      hashes[count] = numberLengths && units[first] <= 0x39 ? zeroIfNumber(units, first, filled, hash) : hash;
      ends[++count] = filled;
    }
    if (entry === MARK && punctuation) {
      units[filled] = text.charCodeAt(i);
      hashes[count] = hashStep(HASH_SEED, units[filled++]);
      ends[++count] = filled;
    }
    i++;
  }
  spellings.count = count;
  return text.length;
}

/** Overwrites a word with zeros if it is three or more digits, and returns its hash. */
function zeroIfNumber(units: Uint16Array, from: number, to: number, hash: number): number {
  if (to - from < 3) return hash;
  for (let i = from; i < to; i++) if (units[i] > 0x39) return hash;
  let zeros = HASH_SEED;
  for (let i = from; i < to; i++) {
    units[i] = 0x30;
    zeros = hashStep(zeros, 0x30);
  }
  return zeros;
}
