import { CLI } from "./cli.js";
import { ENGLISH } from "./index.js";

export const WORDS = { ...ENGLISH, cli: CLI };
