import { type Catalogues, localeOf } from "../locale.js";
import { CLI, CLI_PROBLEMS } from "./cli.js";
import { PORTUGUESE } from "./index.js";

const problems = { ...PORTUGUESE.problems, ...CLI_PROBLEMS } as Catalogues["problems"];

export const LOCALE = { ...localeOf({ ...PORTUGUESE, problems }), cli: CLI };
