import { type Catalogues, wordsOf } from "../words.js";
import { CLI, CLI_PROBLEMS } from "./cli.js";
import { PORTUGUESE } from "./index.js";

const problems = { ...PORTUGUESE.problems, ...CLI_PROBLEMS } as Catalogues["problems"];

export const WORDS = { ...wordsOf({ ...PORTUGUESE, problems }), cli: CLI };
