import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { BIN, ENV, ROOT } from "./helpers.js";

/**
 * Runs a page's `sh` and `js` blocks in order, in one folder that has the examples. Each line of a `text` block must
 * be in the output of the block before it. Blocks marked `bash` or `ts` need more than that folder has, and are not run.
 * `check` is given the folder afterwards.
 */
export function runPage(page, files = {}, check = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), "ingenuo-docs-"));
  const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(sh|js|text)\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(0);
  try {
    cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
    mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
    for (const [name, path] of Object.entries({
      ...files,
      "node_modules/ingenuo": ROOT,
      "node_modules/.bin/ingenuo": BIN,
    }))
      symlinkSync(path, join(folder, name));
    const env = { ...ENV, PATH: join(folder, "node_modules/.bin") + delimiter + ENV.PATH };
    const squeezed = (text) => text.replace(/ +/g, " ").trim();
    let output = "";
    for (const [, language, code] of blocks) {
      if (language === "text") {
        for (const line of code.split("\n")) expect(squeezed(output)).toContain(squeezed(line));
        continue;
      }
      writeFileSync(join(folder, "sample.mjs"), code);
      const [command, ...args] =
        language === "sh" ? ["bash", "-euo", "pipefail", "-c", code] : [process.execPath, "sample.mjs"];
      const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder, env, encoding: "utf8" });
      expect(status, code + stderr).toBe(0);
      output = stdout + stderr;
    }
    check(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
