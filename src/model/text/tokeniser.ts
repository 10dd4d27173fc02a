import { range, withRoom } from "../../math/arrays.js";
import { SHORT_WORD, Spellings } from "./spellings.js";
import { Vocabulary } from "./vocabulary.js";
import { composed, fold, MAX_WORD_LENGTH, piecesOf, roleOf, type WordRules } from "./words.js";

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
const IDEOGRAPH = 3;
const CONTEXTUAL = 4;

const tables: Uint16Array[] = [];
const spellings = new Spellings();
const MAX_REMEMBERED_STEMS = 500_000;

/** Turns text into term ids. `ids[0…length)` holds the last text's words, then its n-grams; −1 is an unknown one. */
export class Tokeniser {
  ids = new Int32Array(256);
  length = 0;
  /** Where the words end, then the pairs, and so on. */
  readonly ends: number[];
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
    this.ends = range(rules.ngrams ?? 1);
    this.table = tables[(rules.foldAccents ? 1 : 0) + (rules.ideographs ? 2 : 0)] ??= new Uint16Array(65536);
    this.stopWords = new Set(rules.stopWords?.map((stop) => fold(composed(stop, rules), rules)));
  }

  read(text: string, vocabulary: Vocabulary, grow: boolean): void {
    this.readWords(text, vocabulary, grow);
    const { ends, length: words } = this;
    ends[0] = words;
    for (let part = 1, from = 0; part < ends.length; from = ends[part++ - 1]) {
      const count = Math.max(0, words - part);
      vocabulary.findGrams(this.ids, from, part, count, this.length, grow);
      ends[part] = this.length += count;
    }
  }

  /** The last text's word i, known or not. */
  wordAt(i: number): string {
    return spellings.spell(i);
  }

  /** The words of a text as they are counted. */
  words(text: string): string[] {
    const vocabulary = new Vocabulary();
    this.readWords(text, vocabulary, true);
    return Array.from(this.ids.subarray(0, this.length), (id) => vocabulary.spell(id));
  }

  private readWords(text: string, vocabulary: Vocabulary, grow: boolean): void {
    const { stem, tokenise } = this.code;
    if (tokenise)
      this.spell(
        Array.from(tokenise(text), (token) => this.refine(token)),
        vocabulary,
      );
    else if (stem || this.stopWords.size > 0) this.spell(this.refined(text), vocabulary);
    else this.scan(text, vocabulary);
    this.length = spellings.count;
    this.ids = withRoom(this.ids, this.length * (this.rules.ngrams ?? 1));
    vocabulary.findAll(spellings, this.ids, grow);
  }

  private spell(tokens: readonly string[], { seed }: Vocabulary): void {
    spellings.clear(seed);
    for (const token of tokens) spellings.push(token);
  }

  private scan(input: string, { seed }: Vocabulary): void {
    const text = composed(input, this.rules);
    spellings.clear(seed);
    for (let at = 0; at < text.length;) {
      spellings.reserve(text.length - at);
      at = scanPlain(text, at, this.table, this.rules);
      if (at === text.length) break;
      if (this.table[text.charCodeAt(stoppedAt)] === UNSEEN)
        this.table[text.charCodeAt(stoppedAt)] = this.entryOf(text[stoppedAt]);
      else at = this.scanByDefinition(text, at);
    }
  }

  private entryOf(character: string): number {
    const role = roleOf(character, this.rules);
    if (role === "gap") return GAP;
    const folded = fold(character, this.rules);
    if (role === "mark" && folded === character) return MARK;
    if (role === "ideograph" && folded === character) return IDEOGRAPH;
    return role === "letter" && folded.length === 1 ? folded.charCodeAt(0) : CONTEXTUAL;
  }

  /** Reads from `start` to the next space, which no word crosses, and returns where that is. */
  private scanByDefinition(text: string, start: number): number {
    let end = start;
    while (end < text.length && text.charCodeAt(end) > 0x20) end++;
    for (const [piece] of piecesOf(text.slice(start, end), this.rules))
      spellings.push(fold(piece, this.rules).slice(0, MAX_WORD_LENGTH));
    return end;
  }

  private refined(text: string): string[] {
    if (this.stems.length > MAX_REMEMBERED_STEMS) [this.written, this.stems] = [new Vocabulary(), []];
    this.scan(text, this.written);
    this.ids = withRoom(this.ids, spellings.count);
    this.written.findAll(spellings, this.ids, true);
    while (this.stems.length < this.written.size) this.stems.push(this.refine(this.written.spell(this.stems.length)));
    return Array.from(this.ids.subarray(0, spellings.count), (id) => this.stems[id]);
  }

  private refine(token: string): string {
    if (this.stopWords.has(token)) return "";
    return this.code.stem ? this.code.stem(token) : token;
  }
}

/** The character that the last `scanPlain` could not read. */
let stoppedAt = 0;

/**
 * The hot path: one table look-up a character, and no strings. A short word's key is built as it is read.
 * It reads until the table is not enough, and returns where the word that it was in starts.
 */
function scanPlain(text: string, from: number, table: Uint16Array, { punctuation, numberLengths }: TokenRules): number {
  const { keys } = spellings;
  const end = text.length;
  for (let i = from | 0; i < end; i++) {
    const start = i;
    let low = 0;
    let high = 0;
    let bits = 0;
    let entry = GAP;
    for (; i < end; i++) {
      entry = table[text.charCodeAt(i)];
      if (entry <= CONTEXTUAL) break;
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | entry;
      bits |= entry;
    }
    const length = (i - start) | 0;
    if (entry === UNSEEN || entry === CONTEXTUAL || length > MAX_WORD_LENGTH) {
      stoppedAt = Math.min(i, end - 1);
      return start;
    }
    // Of all letters, only the digits are below 0x40.
    const number = length > 2 && bits < 0x40 && numberLengths === true;
    if (length > SHORT_WORD || bits > 255 || number) copyWord(text, start, length, number ? undefined : table);
    else if (length > 0) {
      const at = spellings.count++ << 1;
      keys[at] = low;
      keys[at | 1] = high | (length << 24);
    }
    if (entry === IDEOGRAPH || (entry === MARK && punctuation)) {
      spellings.units[spellings.filled] = text.charCodeAt(i);
      spellings.close(1);
    }
  }
  return end;
}

/** With no table, it is copied as zeros. */
function copyWord(text: string, start: number, length: number, table: Uint16Array | undefined): void {
  const { units, filled } = spellings;
  for (let i = 0; i < length; i++) units[filled + i] = table ? table[text.charCodeAt(start + i)] : 0x30;
  spellings.close(length);
}
