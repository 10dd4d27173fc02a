/** What the address holds, in its fragment, which a browser sends to no server. */
import { strFromU8, strToU8 } from "fflate";
import { parse } from "valibot";
import { type Language, languageOf } from "../../i18n/locale.js";
import { examplesIn } from "./lesson/examples.js";
import { EXERCISE, type Exercise, fitsLink } from "./lesson/exercise.js";
import { pack, unpack } from "./packed.js";

export interface Address {
  language: Language;
  tab: "lesson" | "data";
  practice: boolean;
  exercise: Exercise;
  /** The link's own exercise could not be read, so this is the first example. */
  damaged?: boolean;
}

/** Both are more than the largest exercise takes. */
const MOST_CHARACTERS = 100_000;
const MOST_BYTES = 200_000;

function exerciseIn(packed: string): Exercise | undefined {
  if (packed.length > MOST_CHARACTERS) return undefined;
  try {
    return parse(EXERCISE, JSON.parse(strFromU8(unpack(packed, MOST_BYTES))));
  } catch {
    return undefined;
  }
}

/** `preferred` is the language to use if the fragment names none. */
export function addressOf(fragment: string, preferred: string): Address {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const language = languageOf(fields.get("lang") ?? preferred);
  const [packed, named] = [fields.get("exercise"), fields.get("example")];
  const examples = examplesIn(language);
  const linked = packed === null ? examples.get(named ?? "spam") : exerciseIn(packed);
  return {
    language,
    tab: fields.get("tab") === "data" ? "data" : "lesson",
    practice: fields.has("practice"),
    exercise: linked ?? (examples.get("spam") as Exercise),
    ...(!linked && { damaged: true }),
  };
}

export function fragmentOf({ language, tab, practice, exercise }: Address): string {
  const json = JSON.stringify(exercise);
  const example = [...examplesIn(language)].find(([, each]) => JSON.stringify(each) === json)?.[0];
  const fields = new URLSearchParams({ lang: language });
  if (tab === "data") fields.set("tab", tab);
  if (practice) fields.set("practice", "1");
  if (example) fields.set("example", example);
  else if (fitsLink(exercise)) fields.set("exercise", pack(strToU8(json)));
  return `#${fields}`;
}
