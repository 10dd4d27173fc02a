#!/usr/bin/env node
/** The `ingenuo` command. It runs the bundled program with the code that V8 compiled for it when the package was built. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "program.js");
/** Compiled code suits only the Node that made it. Any other compiles the program afresh, which takes a little longer. */
const compiledFor = `${process.version}-${process.arch}`;
/** `filter` and `learn` run for every message. They have code of their own, which the other commands need not load. */
const purpose = ["filter", "learn"].find((command) => command === process.argv[2]) ?? "program";
export const cache: string = join(__dirname, `${purpose}-${compiledFor}.cache`);

/** V8 would crash on damaged code. The file has it twice, since comparing takes less time than loading a checksum. */
function compiledCode(): Buffer | undefined {
  try {
    const both = readFileSync(cache);
    const code = both.subarray(0, both.length >> 1);
    return code.length > 0 && code.equals(both.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

export const script: Script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: compiledCode() });
script.runInThisContext()(require, __dirname, (name: string) => import(name));
