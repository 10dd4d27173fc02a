/** Stemmers and stop words. They have an entry of their own, so a program that does not use them never loads them. */
import { stemmer as stemEnglish } from "@orama/stemmers/english";
import { stemmer as stemPortuguese } from "@orama/stemmers/portuguese";
import { eng, porBr } from "stopword";
import type { Stemmer } from "./features.js";

export interface Language extends Stemmer {
  stopWords: readonly string[];
}

/** Negations often decide a class, so they are never stop words. */
const NEGATIONS = new Set(["no", "not", "nor", "never", "não", "nem", "nunca", "nada", "nenhum", "sem"]);

export const english: Language = {
  name: "en",
  stem: stemEnglish,
  stopWords: eng.filter((word) => !NEGATIONS.has(word)),
};

export const portuguese: Language = {
  name: "pt",
  stem: stemPortuguese,
  // "no" is a preposition in Portuguese.
  stopWords: porBr.filter((word) => word === "no" || !NEGATIONS.has(word)),
};
