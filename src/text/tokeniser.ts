import { withRoom } from "../math/arrays.js";
import { HASH_SEED } from "./pairs.js";
import { hashStep, Vocabulary } from "./vocabulary.js";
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
const word = new Uint16Array(MAX_WORD_LENGTH);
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
    if (this.rules.ngrams) this.addGrams(this.rules.ngrams, vocabulary, grow);
  }

  /** The words of a text as they are counted. */
  words(text: string): string[] {
    const vocabulary = new Vocabulary();
    this.readWords(text, vocabulary, true);
    return Array.from(this.ids.subarray(0, this.length), (id) => vocabulary.spell(id));
  }

  private readWords(text: string, vocabulary: Vocabulary, grow: boolean): void {
    this.length = 0;
    const { stem, tokenise } = this.code;
    if (tokenise) for (const token of tokenise(text)) this.pushRefined(this.refine(token), vocabulary, grow);
    else if (stem || this.stopWords.size > 0) this.scanAndRefine(text, vocabulary, grow);
    else this.scan(text, vocabulary, grow);
  }

  /** The hot path: one table look-up and one multiplication a character, and no strings. */
  private scan(input: string, vocabulary: Vocabulary, grow: boolean): void {
    const text = MAY_COMPOSE.test(input) ? input.normalize("NFC") : input;
    const { table, rules } = this;
    const end = text.length;
    for (let i = 0; i < end; ) {
      const start = i;
      let hash = HASH_SEED;
      let entry = GAP;
      for (; i < end; i++) {
        entry = table[text.charCodeAt(i)];
        if (entry <= CONTEXTUAL || i - start === MAX_WORD_LENGTH) break;
        word[i - start] = entry;
        hash = hashStep(hash, entry);
      }
      if (entry === UNSEEN) {
        table[text.charCodeAt(i)] = this.entryOf(text[i]);
        i = start;
      } else if (entry === CONTEXTUAL || (entry > CONTEXTUAL && i < end)) {
        i = this.scanByDefinition(text, start, vocabulary, grow);
      } else {
        const length = i - start;
        if (length >= 3 && word[0] <= 0x39 && rules.numberLengths) hash = zeroIfNumber(length, hash);
        if (length > 0) this.push(vocabulary.find(word, length, hash, grow));
        if (entry === MARK && rules.punctuation) {
          word[0] = text.charCodeAt(i);
          this.push(vocabulary.find(word, 1, hashStep(HASH_SEED, word[0]), grow));
        }
        i++;
      }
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
  private scanByDefinition(text: string, start: number, vocabulary: Vocabulary, grow: boolean): number {
    let end = start;
    while (end < text.length && text.charCodeAt(end) > 0x20) end++;
    for (const [piece] of piecesOf(text.slice(start, end), this.rules)) {
      this.pushRefined(fold(piece, this.rules).slice(0, MAX_WORD_LENGTH), vocabulary, grow);
    }
    return end;
  }

  private scanAndRefine(text: string, vocabulary: Vocabulary, grow: boolean): void {
    if (this.stems.length > MAX_REMEMBERED_STEMS) [this.written, this.stems] = [new Vocabulary(), []];
    this.scan(text, this.written, true);
    while (this.stems.length < this.written.size) this.stems.push(this.refine(this.written.spell(this.stems.length)));
    const count = this.length;
    this.length = 0;
    for (let i = 0; i < count; i++) this.pushRefined(this.stems[this.ids[i]], vocabulary, grow);
  }

  private refine(token: string): string {
    if (this.stopWords.has(token)) return "";
    return this.code.stem ? this.code.stem(token) : token;
  }

  private pushRefined(token: string, vocabulary: Vocabulary, grow: boolean): void {
    if (token !== "") this.push(vocabulary.word(token, grow));
  }

  private addGrams(longest: number, vocabulary: Vocabulary, grow: boolean): void {
    const words = this.length;
    for (let i = 0; i < words; i++) {
      let term = this.ids[i];
      for (let next = i + 1; next < i + longest && next < words && term >= 0 && this.ids[next] >= 0; next++) {
        term = vocabulary.gram(term, this.ids[next], grow);
        if (term >= 0) this.push(term);
      }
    }
  }

  private push(id: number): void {
    if (this.length === this.ids.length) this.ids = withRoom(this.ids, this.length + 1);
    this.ids[this.length++] = id;
  }
}

/** Overwrites the current word with zeros if it is all digits, and returns its hash. */
function zeroIfNumber(length: number, hash: number): number {
  for (let i = 0; i < length; i++) if (word[i] > 0x39) return hash;
  let zeros = HASH_SEED;
  for (let i = 0; i < length; i++) {
    word[i] = 0x30;
    zeros = hashStep(zeros, 0x30);
  }
  return zeros;
}
