import { localeOf } from "../locale.js";
import { asFlag } from "../problem.js";
import { CLI } from "./cli.js";
import { ENGLISH } from "./index.js";

export const LOCALE = { ...localeOf(ENGLISH, asFlag), cli: CLI };
