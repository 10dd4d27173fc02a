import { ENGLISH } from "./en/index.js";
import { type Locale, languageOf } from "./locale.js";
import { PORTUGUESE } from "./pt-BR/index.js";

export function localeIn(language?: string): Locale {
  return languageOf(language) === "en" ? ENGLISH : PORTUGUESE;
}
