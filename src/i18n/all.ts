import { ENGLISH } from "./en/index.js";
import { type Locale, languageOf, localeOf } from "./locale.js";
import type { NameOption } from "./problem.js";
import { PORTUGUESE } from "./pt-BR/index.js";

export function localeIn(language?: string, option?: NameOption): Locale {
  return localeOf(languageOf(language) === "en" ? ENGLISH : PORTUGUESE, option);
}
