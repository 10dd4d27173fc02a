import type { Locale } from "../../i18n/locale.js";
import type { Analysis } from "../summary/analysis.js";

export interface ViewProps {
  analysis: Analysis;
  locale: Locale;
}
