#!/usr/bin/env node
/** The `ingenuo` command. It runs the bundled program with the code that V8 compiled for it when the package was built. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "program.js");
/** Compiled code suits only the Node that made it. Any other compiles the program afresh, which takes a little longer. */
export const cache: string = join(__dirname, `program-${process.version}-${process.arch}.cache`);
export const script: Script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
script.runInThisContext()(require, __dirname);
