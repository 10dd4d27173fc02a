import { type Locale, localeOf } from "../locale.js";
import { STEPS } from "./steps.js";
import { SUMMARY } from "./summary.js";
import { VIEW } from "./view.js";

export const ENGLISH: Locale = localeOf({ language: "en", steps: STEPS, summary: SUMMARY, view: VIEW });
