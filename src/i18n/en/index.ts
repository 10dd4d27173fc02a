import { type Words, wordsOf } from "../words.js";
import { STEPS } from "./steps.js";
import { SUMMARY } from "./summary.js";
import { VIEW } from "./view.js";

export const ENGLISH: Words = wordsOf({ language: "en", steps: STEPS, summary: SUMMARY, view: VIEW });
