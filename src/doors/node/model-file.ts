/** Models on disk. */
import { readFile, stat, writeFile } from "node:fs/promises";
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
    return await readFile(file, "utf8");
  } catch (failure) {
    throw fileError(failure, file, "read");
  }
}

export async function writeState(file: string, state: ModelState, unchanged?: () => Promise<boolean>): Promise<void> {
  let text: string;
  try {
    text = `${JSON.stringify(saveState(state))}\n`;
  } catch (failure) {
    if (failure instanceof RangeError) checkLimit("modelBytes", Infinity, file);
    throw failure;
  }
  checkLimit("modelBytes", Buffer.byteLength(text), file);
  await replaceFile(file, (temporary) => writeFile(temporary, text), unchanged);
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

/**
 * Updates a model so that updates made at the same time lose nothing. `prepare` does the long work with no lock held,
 * and returns the change, which is applied under the lock to whatever the file has become by then.
 */
export async function updateState(
  file: string,
  code: Code,
  prepare: (state: ModelState) => Promise<(current: ModelState) => void>,
): Promise<ModelState> {
  const version = async (): Promise<string> => {
    const { ino, mtimeNs, ctimeNs, size } = await stat(file, { bigint: true }).catch((failure) =>
      Promise.reject(fileError(failure, file, "read")),
    );
    return [ino, mtimeNs, ctimeNs, size].join();
  };
  let seen = await version();
  let state = await readState(file, code);
  const change = await prepare(state);
  const release = await locked(file);
  try {
    if (seen !== (await version())) [seen, state] = [await version(), await readState(file, code)];
    change(state);
    // If this process stalled so long that its lock was taken, the other's update must not be overwritten.
    await writeState(file, state, async () => seen === (await version()));
    return state;
  } finally {
    await release().catch(() => {});
  }
}
