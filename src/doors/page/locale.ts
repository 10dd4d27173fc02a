/** The page's wording, in which a message names a control where the command line would name a flag. */
import { localeIn } from "../../i18n/all.js";
import { LESSON } from "../../i18n/en/lesson.js";
import { PAGE } from "../../i18n/en/page.js";
import type { Language, Locale } from "../../i18n/locale.js";
import { asFlag, type Catalogue, type NameOption, type Note } from "../../i18n/problem.js";
import { LESSON as LICAO } from "../../i18n/pt-BR/lesson.js";
import { PAGE as PAGINA } from "../../i18n/pt-BR/page.js";
import type { DecimalMark } from "../../model/state.js";

export interface PageLocale extends Locale {
  page: typeof PAGE;
  lesson: typeof LESSON;
  decimal: DecimalMark;
  /** A message without its sentences of advice on options, for an exercise, which has no such controls. */
  cause(note: Note): string;
}

const OPTION = "\0";

export const lessonIn = (language: Language): typeof LESSON => (language === "en" ? LESSON : LICAO);

export function pageLocale(language: Language): PageLocale {
  const page = language === "en" ? PAGE : PAGINA;
  const { reading, choices, setup } = page;
  const controls: Record<string, string> = {
    ...reading,
    naByColumn: reading.na,
    target: page.target,
    positive: page.positive,
    threshold: page.threshold,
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
    "lines true": choices.lines,
  };
  const asControl: NameOption = (option, value, columns) => {
    if (!Object.hasOwn(controls, option)) return page.commandLineOnly(asFlag(option, value, columns));
    const key = typeof value === "boolean" ? `${option} ${value}` : value;
    const verbatim = key === undefined || ["naByColumn", "sheet"].includes(option) || !Object.hasOwn(values, key);
    return `“${controls[option]}${key === undefined ? "" : `: ${verbatim ? key : values[key]}`}”`;
  };
  const locale = localeIn(language, asControl);
  const problems: Catalogue = {
    ...locale.problems,
    ...page.problems,
    // Its advice is all SQL, which the page does not run.
    "repeated-rows": (details: object, option) =>
      locale.problems["repeated-rows"]({ ...details, sql: undefined } as never, option),
  };
  const worded = ({ code, details, message }: Note, option: NameOption): string =>
    Object.hasOwn(problems, code) ? problems[code](details as never, option) : message;
  return {
    ...locale,
    problems,
    message: (note) => worded(note, asControl),
    cause: (note) =>
      worded(note, () => OPTION)
        .split(/(?<=\.) (?=\p{Lu})/u)
        .filter((sentence) => !sentence.includes(OPTION))
        .join(" "),
    page,
    lesson: lessonIn(language),
    decimal: language === "en" ? "." : ",",
  };
}
