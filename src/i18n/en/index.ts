import type { Catalogues } from "../locale.js";
import { ANALYSIS } from "./analysis.js";
import { DRIFT } from "./drift.js";
import { FILES } from "./files.js";
import { MODEL } from "./model.js";
import { STEPS } from "./steps.js";
import { SUMMARY } from "./summary.js";
import { TABLE } from "./table.js";
import { VIEW } from "./view.js";

export const ENGLISH: Catalogues = {
  language: "en",
  problems: { ...MODEL, ...TABLE, ...FILES, ...DRIFT, ...ANALYSIS },
  steps: STEPS,
  summary: SUMMARY,
  view: VIEW,
};
