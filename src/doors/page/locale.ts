/** The page's wording, in which a message names a control where the command line would name a flag. */
import { localeIn } from "../../i18n/all.js";
import { PAGE } from "../../i18n/en/page.js";
import type { Language, Locale } from "../../i18n/locale.js";
import { asFlag, type NameOption } from "../../i18n/problem.js";
import { PAGE as PAGINA } from "../../i18n/pt-BR/page.js";

export interface PageLocale extends Locale {
  page: typeof PAGE;
}

export function pageLocale(language: Language): PageLocale {
  const page = language === "en" ? PAGE : PAGINA;
  const { reading, choices, setup } = page;
  const controls: Record<string, string> = {
    ...reading,
    naByColumn: reading.na,
    target: page.target,
    textbook: page.mode,
    features: setup,
    use: setup,
    ignore: setup,
  };
  const values: Record<string, string> = {
    ...choices,
    ...page.kinds,
    "textbook true": page.modes.textbook,
    "header true": choices.names,
    "header false": choices.data,
    "quotes false": choices.plain,
  };
  const asControl: NameOption = (option, value, columns) => {
    if (!Object.hasOwn(controls, option)) return page.commandLineOnly(asFlag(option, value, columns));
    const key = typeof value === "boolean" ? `${option} ${value}` : value;
    return `“${controls[option]}${key === undefined ? "" : `: ${Object.hasOwn(values, key) ? values[key] : key}`}”`;
  };
  return { ...localeIn(language, asControl), page };
}
