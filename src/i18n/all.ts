import { ENGLISH } from "./en/index.js";
import { PORTUGUESE } from "./pt-BR/index.js";
import { languageOf, type Words } from "./words.js";

export function wordsIn(language?: string): Words {
  return languageOf(language) === "en" ? ENGLISH : PORTUGUESE;
}
