/** Undoing what makes a word look the same to a reader and different to a program. */
import { lazily } from "./patterns.js";

/** Text that has none of these characters is already in NFC, and has no disguise. */
export const UNUSUAL = /[^\0-\xac\xae-\u02ff\u2010-\u2027]/;

/** Joiners shape an emoji, and in Persian and the scripts of South and South-East Asia they part words. Those stay. */
const invisible = lazily(
  "\\p{DI}(?<!\\p{ExtPict}[\\p{EMod}\\uFE0F\\u{E0020}-\\u{E007E}]{0,8}.|[\\u0600-\\u109f\\u1780-\\u17ff][\\u200b-\\u200d])",
  "gu",
);
/** Bold, italic, circled, raised and joined letters, and all full-width forms. ™ and … are not letters, and stay. */
const styled = lazily("[^\\0-\\u1d2b\\u4e00-\\u9fff](?<=[\\p{Alpha}\\p{Nd}\\uff00-\\uffef])", "gu");
const letters = lazily("\\p{L}+", "gu");

const FOREIGN = "аеорсухіјѕԁԛԝһАВЕКМНОРСТУХІЈЅοινρυαΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
const LATIN = "aeopcyxijsdqwhABEKMHOPCTYXIJSoivpuaABEZHIKMNOPTYX";
const GREEK_OR_CYRILLIC = /[\u0370-\u052f]/g;
const UNLIKE = new RegExp(`(?![${FOREIGN}])${GREEK_OR_CYRILLIC.source}`);
const HAS_LATIN = /[a-z]/i;

/** Look-alikes are read as Latin in a word that has Latin letters and no real Greek or Cyrillic one, or in such a text. */
function inLatin(text: string): string {
  return HAS_LATIN.test(text) && !UNLIKE.test(text)
    ? text.replace(GREEK_OR_CYRILLIC, (letter) => LATIN[FOREIGN.indexOf(letter)])
    : text;
}

export function unmasked(written: string): string {
  if (!UNUSUAL.test(written)) return written;
  const text = inLatin(written.replace(invisible(), "").replace(styled(), (letter) => letter.normalize("NFKC")));
  return text.search(GREEK_OR_CYRILLIC) >= 0 && HAS_LATIN.test(text) ? text.replace(letters(), inLatin) : text;
}
