import { localeOf } from "../locale.js";
import { asFlag } from "../problem.js";
import { CLI, CLI_PROBLEMS } from "./cli.js";
import { PORTUGUESE } from "./index.js";

const problems = { ...PORTUGUESE.problems, ...CLI_PROBLEMS };

export const LOCALE = { ...localeOf({ ...PORTUGUESE, problems }, asFlag), cli: CLI };
