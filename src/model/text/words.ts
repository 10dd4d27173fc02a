/** What a word is. The tokeniser derives its table from these definitions and calls them for rare characters. */
import { lazily } from "./patterns.js";
import { UNUSUAL, unmasked } from "./unmask.js";

export interface WordRules {
  foldAccents?: boolean;
  /** Keep each punctuation mark and symbol as a word. */
  punctuation?: boolean;
  /** Read a number of three or more digits as a run of zeros, so that only its length counts. */
  numberLengths?: boolean;
  /** Read each Chinese or Japanese character as a word. */
  ideographs?: boolean;
  /** See through invisible characters, bold or full-width letters, and look-alikes from other alphabets. */
  unmask?: boolean;
}

/** A text as its words are read from it. */
export function composed(text: string, { unmask }: WordRules): string {
  return UNUSUAL.test(text) ? (unmask ? unmasked(text) : text).normalize("NFC") : text;
}

/** A longer run of letters is cut here: it is an encoded file or a key, not a word. */
export const MAX_WORD_LENGTH = 256;

const PICTURE = "\\p{Extended_Pictographic}[\\p{Emoji_Modifier}\\uFE0F\\u{E0020}-\\u{E007F}]*";
const EMOJI = `\\p{Regional_Indicator}{2}|${PICTURE}(?:\\u200D${PICTURE})*`;
const LETTER = "[\\p{L}\\p{M}\\p{N}_]";
const MARK = "[\\p{P}\\p{S}]";
const IDEOGRAPHS = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const UNSPACED = `[${IDEOGRAPHS}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]`;

const plainWords = lazily(`${EMOJI}|${LETTER}+`, "gu");
const wordsAndMarks = lazily(`${EMOJI}|${LETTER}+|${MARK}`, "gu");
const letter = lazily(LETTER);
const mark = lazily(MARK);
const ideograph = lazily(`[${IDEOGRAPHS}]`);
const betweenIdeographs = lazily(`[${IDEOGRAPHS}]|[^${IDEOGRAPHS}]+`, "gu");
const unspaced = lazily(UNSPACED);
/** Characters whose meaning depends on their neighbours. Σ has two lower-case forms. */
const contextual = lazily(`[\\p{Extended_Pictographic}\\p{Cs}\\uFE0FΣ]|${UNSPACED}`);

type Role = "letter" | "mark" | "ideograph" | "gap" | "contextual";

export function roleOf(character: string, { ideographs }: WordRules): Role {
  if (character < "\x80") return /\w/.test(character) ? "letter" : /[!-~]/.test(character) ? "mark" : "gap";
  if (ideographs && ideograph().test(character) && letter().test(character)) return "ideograph";
  if (contextual().test(character)) return "contextual";
  return letter().test(character) ? "letter" : mark().test(character) ? "mark" : "gap";
}

/** The form in which a piece of text is counted. */
export function fold(piece: string, rules: WordRules): string {
  if (rules.numberLengths && /^[0-9]{3,}$/.test(piece)) return "0".repeat(piece.length);
  const lower = piece.toLowerCase().replaceAll("\uFE0F", "");
  if (!rules.foldAccents) return lower;
  return lower
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

let segmenter: Intl.Segmenter | undefined;
/** Intl.Segmenter's time grows with the square of a string's length, so long runs are fed in pieces. */
const SEGMENTED_RUN = /.{1,500}/gsu;

/** The words of composed (NFC) text as they are written, each with where it starts. */
export function* piecesOf(text: string, rules: WordRules): Generator<[piece: string, start: number]> {
  for (const match of text.matchAll(rules.punctuation ? wordsAndMarks() : plainWords())) {
    const apart = rules.ideographs && ideograph().test(match[0]);
    for (const part of apart ? match[0].matchAll(betweenIdeographs()) : [{ 0: match[0], index: 0 }])
      yield* segmentsOf(part[0], match.index + part.index);
  }
}

function* segmentsOf(letters: string, start: number): Generator<[piece: string, start: number]> {
  if (letters.length === 1 || !unspaced().test(letters)) return yield [letters, start];
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  for (const run of letters.matchAll(SEGMENTED_RUN))
    for (const { segment, index } of segmenter.segment(run[0])) yield [segment, start + run.index + index];
}
