/** Files that must not outlive the process, and writes that are all or nothing. */
import { mkdtempSync, rmSync } from "node:fs";
import { chmod, open, realpath, rename, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { fileError } from "./failures.js";

/** Removes a path when the returned function is called, or failing that when the process ends, even by Ctrl-C. */
function removeOnExit(path: string): () => void {
  const remove = (): void => rmSync(path, { recursive: true, force: true });
  const cancel = onExit(remove);
  return () => {
    cancel();
    remove();
  };
}

/** A private folder, made when it is first needed. */
export class Scratch {
  private made: { path: string; remove(): void } | undefined;
  private files = 0;

  file(extension = ""): string {
    if (!this.made) {
      const path = mkdtempSync(join(tmpdir(), "ingenuo-"));
      this.made = { path, remove: removeOnExit(path) };
    }
    return join(this.made.path, `${this.files++}${extension}`);
  }

  remove(): void {
    this.made?.remove();
  }
}

/** Has `write` fill a temporary file beside `path`, which then takes its place. A link's target is what is replaced. */
export async function replaceFile(path: string, write: (temporary: string) => Promise<void>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  // A device or a pipe cannot be replaced, only written to.
  const direct = old !== undefined && !old.isFile() && !old.isDirectory();
  const temporary = join(
    dirname(target),
    `.${basename(target).slice(0, 50)}.${Math.random().toString(36).slice(2)}.tmp`,
  );
  const remove = direct ? undefined : removeOnExit(temporary);
  try {
    if (direct) return await write(path);
    await (await open(temporary, "wx", old?.mode)).close();
    await write(temporary);
    const handle = await open(temporary, "r+");
    await handle.sync().finally(() => handle.close());
    if (old) await chmod(temporary, old.mode);
    await rename(temporary, target);
  } catch (failure) {
    throw fileError(failure, path, "write");
  } finally {
    remove?.();
  }
}
