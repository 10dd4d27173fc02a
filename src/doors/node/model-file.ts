/** Models on disk. */
import { isAscii } from "node:buffer";
import { readFileSync } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { error } from "../../i18n/en/files.js";
import { error as modelError } from "../../i18n/en/model.js";
import { IngenuoError } from "../../i18n/problem.js";
import { parseModel } from "../../model/json.js";
import { checkLimit } from "../../model/limits.js";
import { saveState } from "../../model/save.js";
import type { ModelState } from "../../model/state.js";
import { fileError } from "../../sources/failures.js";
import { replaceFile } from "../../sources/temporary.js";
import { type Code, pluginsFrom } from "../library/features.js";

export async function readState(file: string, code: Code = {}): Promise<ModelState> {
  const [{ loadState }, text] = await Promise.all([import("../../model/load.js"), readText(file)]);
  const stemmers = text.includes('"stemmer"') ? Object.values(await import("../library/languages.js")) : [];
  try {
    return loadState(parseModel(text), pluginsFrom({ ...code, stemmers: [...stemmers, ...(code.stemmers ?? [])] }));
  } catch (failure) {
    if (!(failure instanceof IngenuoError)) throw failure;
    // A bad value in the file is damage, not a mistake in how the command was used.
    if (failure.code.startsWith("option-")) throw modelError("model-damaged", { file, part: failure.code.slice(7) });
    const placed = failure.code.startsWith("model-") || failure.code === "not-a-model";
    throw placed ? modelError(failure.code as "not-a-model", { ...failure.details, file }) : failure;
  }
}

async function readText(file: string): Promise<string> {
  try {
    checkLimit("modelBytes", (await stat(file)).size, file);
    const bytes = readFileSync(file);
    return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
  } catch (failure) {
    throw fileError(failure, file, "read");
  }
}

/** A longer file is written in ASCII, which is read several times as fast, into half the memory. */
const LARGE = 1_000_000;

export async function writeState(file: string, state: ModelState, unchanged?: () => Promise<boolean>): Promise<void> {
  let text: string;
  try {
    text = `${JSON.stringify(saveState(state))}\n`;
    if (text.length > LARGE)
      text = text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  } catch (failure) {
    if (failure instanceof RangeError) checkLimit("modelBytes", Infinity, file);
    throw failure;
  }
  const bytes = Buffer.from(text, text.length > LARGE ? "latin1" : "utf8");
  checkLimit("modelBytes", bytes.length, file);
  await replaceFile(file, (temporary) => writeFile(temporary, bytes), unchanged);
}

/** A lock whose holder has shown no sign of life for this long, in milliseconds, was left by a killed process. */
const STALE = 30_000;
const PATIENCE = 10 * STALE;

/** Waits for another's lock, but not for any other failure to pass. Returns the function that releases it. */
async function locked(file: string): Promise<() => Promise<void>> {
  const { lock } = await import("proper-lockfile");
  for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(10 + 100 * Math.random())) {
    try {
      return await lock(file, { stale: STALE, onCompromised() {} });
    } catch (failure) {
      if ((failure as NodeJS.ErrnoException).code !== "ELOCKED") throw fileError(failure, file, "write");
    }
  }
  throw error("model-locked", { file });
}

export interface Opened {
  state: ModelState;
  /** Applies a change under the lock, to whatever the file has become by then, and saves it. */
  commit<T>(change: (current: ModelState) => Promise<T>): Promise<T>;
}

/** Opens a model so that updates made at the same time lose nothing. The long work is done before `commit`, with no lock. */
export async function openForUpdate(file: string, code: Code): Promise<Opened> {
  const version = async (): Promise<string> => {
    const { ino, mtimeNs, ctimeNs, size } = await stat(file, { bigint: true }).catch((failure) =>
      Promise.reject(fileError(failure, file, "read")),
    );
    return [ino, mtimeNs, ctimeNs, size].join();
  };
  let seen = await version();
  let state = await readState(file, code);
  const commit: Opened["commit"] = async (change) => {
    const release = await locked(file);
    try {
      if (seen !== (await version())) [seen, state] = [await version(), await readState(file, code)];
      const result = await change(state);
      // If this process stalled so long that its lock was taken, the other's update must not be overwritten.
      await writeState(file, state, async () => seen === (await version()));
      return result;
    } finally {
      await release().catch(() => {});
    }
  };
  return { state, commit };
}
