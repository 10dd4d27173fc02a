/** What a word is. The tokeniser derives its table from these definitions and calls them for rare characters. */

export interface WordRules {
  foldAccents?: boolean;
  /** Keep each punctuation mark and symbol as a word. */
  punctuation?: boolean;
  /** Read a number of three or more digits as a run of zeros, so that only its length counts. */
  numberLengths?: boolean;
}

/** A longer run of letters is cut here: it is an encoded file or a key, not a word. */
export const MAX_WORD_LENGTH = 256;

const PICTURE = "\\p{Extended_Pictographic}[\\p{Emoji_Modifier}\\uFE0F\\u{E0020}-\\u{E007F}]*";
const EMOJI = `\\p{Regional_Indicator}{2}|${PICTURE}(?:\\u200D${PICTURE})*`;
const LETTER = "[\\p{L}\\p{M}\\p{N}_]";
const MARK = "[\\p{P}\\p{S}]";
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";

/** Unicode classes take a millisecond each to compile, which plain ASCII never has to pay. */
function lazily(source: string, flags = "u"): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

const plainWords = lazily(`${EMOJI}|${LETTER}+`, "gu");
const wordsAndMarks = lazily(`${EMOJI}|${LETTER}+|${MARK}`, "gu");
const letter = lazily(LETTER);
const mark = lazily(MARK);
const unspaced = lazily(UNSPACED);
/** Characters whose meaning depends on their neighbours. Σ has two lower-case forms. */
const contextual = lazily(`[\\p{Extended_Pictographic}\\p{Cs}\\uFE0FΣ]|${UNSPACED}`);

type Role = "letter" | "mark" | "gap" | "contextual";

export function roleOf(character: string): Role {
  if (character < "\x80") return /\w/.test(character) ? "letter" : /[!-~]/.test(character) ? "mark" : "gap";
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
    if (!unspaced().test(match[0])) {
      yield [match[0], match.index];
      continue;
    }
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    for (const run of match[0].matchAll(SEGMENTED_RUN)) {
      for (const { segment, index } of segmenter.segment(run[0])) yield [segment, match.index + run.index + index];
    }
  }
}
