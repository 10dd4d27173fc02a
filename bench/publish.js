import { readFileSync, writeFileSync } from "node:fs";

export function markdownTable(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Replaces what stands between the page's two comments of this name. */
export function publish(name, text, page = "benchmarks.md") {
  const file = new URL(`../docs/${page}`, import.meta.url);
  const mark = `<!-- ${name} -->`;
  const [before, , after] = readFileSync(file, "utf8").split(mark);
  if (after === undefined) throw new Error(`docs/${page} has no place for ${name}`);
  writeFileSync(file, `${before}${mark}\n${text}\n${mark}${after}`);
}

/** Prints a result, and with --write also publishes it. */
export function show(name, text, page) {
  console.log(`${text}\n`);
  if (process.argv.includes("--write")) publish(name, text, page);
}
