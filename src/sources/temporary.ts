/** Files that must not outlive the process, and writes that are all or nothing. */
import { createWriteStream, mkdtempSync, rmSync, type Stats } from "node:fs";
import { open, readdir, readlink, realpath, rename, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { onExit } from "signal-exit";
import { error } from "../i18n/en/files.js";
import { fileError, systemCode } from "./failures.js";

/** Removes a path when the returned function is called, or failing that when the process ends, even by Ctrl-C. */
function removeOnExit(path: string): () => void {
  const remove = (): void => {
    try {
      rmSync(path, { recursive: true, force: true });
    } catch {
      // Where it could not be made, it cannot be removed either, and the first failure is the one to tell.
    }
  };
  const cancel = onExit(remove);
  return () => {
    cancel();
    remove();
  };
}

function scratchError(failure: unknown): unknown {
  const cause = systemCode(failure);
  return cause ? error("temporary-folder", { file: tmpdir(), cause }) : failure;
}

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A private folder, made when it is first needed. */
export class Scratch {
  private made: { path: string; remove(): void } | undefined;
  private files = 0;

  file(extension = ""): string {
    try {
      if (!this.made) {
        const path = mkdtempSync(join(tmpdir(), "ingenuo-"));
        this.made = { path, remove: removeOnExit(path) };
      }
      return join(this.made.path, `${this.files++}${extension}`);
    } catch (failure) {
      throw scratchError(failure);
    }
  }

  /** A new file with these pieces in it. Their source must put its own failures into words. */
  async write(pieces: Pieces, extension = ""): Promise<string> {
    const path = this.file(extension);
    await pipeline(pieces, createWriteStream(path)).catch((failure) => Promise.reject(scratchError(failure)));
    return path;
  }

  remove(): void {
    this.made?.remove();
  }
}

/** Where a path leads, through links, even if nothing is there yet. */
async function destinationOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (failure) {
    if (systemCode(failure) !== "ENOENT") throw failure;
    const link = await readlink(path).catch(() => undefined);
    return link === undefined ? path : destinationOf(resolve(await realpath(dirname(path)), link));
  }
}

/** Puts a written file on the disk, with the owner and permissions of the one that it is to replace. */
async function settle(path: string, old: Stats | undefined): Promise<void> {
  const handle = await open(path, "r+");
  try {
    // Only root can give a file away. Anyone else may still be able to keep its group.
    if (old) await handle.chown(old.uid, old.gid).catch(() => handle.chown(-1, old.gid).catch(() => {}));
    if (old) await handle.chmod(old.mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Has `write` fill a temporary file beside `path`, which then takes its place. A link's target is what is replaced.
 *
 * With `unchanged`, it is replaced only if that still holds, however long this process is held up at any step. Each
 * rival first removes the others' temporary files, then checks, then renames. So of two that both pass the check,
 * one finds nothing to rename.
 */
export async function replaceFile(
  path: string,
  write: (temporary: string) => Promise<void>,
  unchanged?: () => Promise<boolean>,
): Promise<void> {
  let remove: (() => void) | undefined;
  try {
    const old = await stat(path).catch(() => undefined);
    // A device or a pipe cannot be replaced, only written to.
    if (old && !old.isFile() && !old.isDirectory()) return await write(path);
    const target = await destinationOf(path);
    const prefix = `.${basename(target).slice(0, 50)}.${unchanged ? `${old?.ino}.` : ""}`;
    const [folder, name] = [dirname(target), `${prefix}${Math.random().toString(36).slice(2)}.tmp`];
    const temporary = join(folder, name);
    remove = removeOnExit(temporary);
    await (await open(temporary, "wx", old && old.mode | 0o600)).close();
    await write(temporary);
    await settle(temporary, old);
    if (unchanged) {
      const rivals = (await readdir(folder)).filter((other) => other.startsWith(prefix) && other !== name);
      for (const rival of rivals) await rm(join(folder, rival), { force: true });
      if (!(await unchanged())) throw error("model-locked", { file: path });
    }
    await rename(temporary, target);
  } catch (failure) {
    const overtaken = unchanged && systemCode(failure) === "ENOENT";
    throw overtaken ? error("model-locked", { file: path }) : fileError(failure, path, "write");
  } finally {
    remove?.();
  }
}
