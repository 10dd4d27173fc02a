import { CLI } from "./cli.js";
import { ENGLISH } from "./index.js";

export const LOCALE = { ...ENGLISH, cli: CLI };
