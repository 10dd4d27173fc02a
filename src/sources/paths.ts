/** The files that DATA names. */
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { error } from "../i18n/en/files.js";

export const STANDARD_INPUT = "-";

const PARTITION = /^([^=]+)=(.*)$/;

const statOf = (path: string) => stat(path).catch(() => undefined);

/**
 * A file that exists is just that file, whatever is in its name. Otherwise DATA may be a pattern.
 * A folder of Parquet files, as Spark and pandas write them, stands for those files.
 */
export async function pathsOf(data: string): Promise<string[]> {
  if (data === STANDARD_INPUT) return [data];
  const stats = await statOf(data);
  if (stats?.isDirectory()) {
    const names = await readdir(data).catch(() => []);
    const tabular = names.some((name) => name.endsWith(".parquet") || PARTITION.test(name));
    const found = tabular ? await matching(data, "**/*.parquet", ["**/_*/**"]) : [];
    return found.length > 0 ? found : [data];
  }
  if (stats) return [data];
  // Folders that exist are taken by their names too.
  const parts = data.split("/");
  let plain = 0;
  while (plain < parts.length - 1 && (await statOf(`${parts.slice(0, plain + 1).join("/")}/`))) plain++;
  const [folder, pattern] = [plain > 0 ? `${parts.slice(0, plain).join("/")}/` : ".", parts.slice(plain).join("/")];
  const found = /[*?[{]/.test(pattern) ? await matching(folder, pattern.replace(/[()|+@]|(?<!\[)!/g, "\\$&")) : [];
  if (found.length === 0) throw error("file-not-found", { file: data });
  return found;
}

async function matching(folder: string, pattern: string, ignore: string[] = []): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const found = await glob(pattern, { cwd: folder, ignore, expandDirectories: false });
  return found.map((path) => join(folder, path)).sort();
}

/** The columns that a path gives its rows, by folders such as `uf=SP`. Null is a missing value. */
export function partitionsOf(path: string): Map<string, string | null> {
  const decoded = (text: string): string =>
    text.replace(/(%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
  const pairs = path
    .split(/[/\\]/)
    .slice(0, -1)
    .map((folder) => PARTITION.exec(folder))
    .filter((pair) => pair !== null);
  return new Map(
    pairs.map(([, name, value]) => [decoded(name), value === "__HIVE_DEFAULT_PARTITION__" ? null : decoded(value)]),
  );
}
