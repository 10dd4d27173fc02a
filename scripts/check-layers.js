// Fails if a layer imports from one that comes after it, or if files import each other in a circle. Types count too.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS = ["math", "i18n", "model", "table", "train", "evaluate", "present", "sources", "doors", "index.ts"];
const layerOf = (path) => LAYERS.indexOf(relative("src", path).split(sep)[0]);

function importsOf(file) {
  const found = readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g);
  return Array.from(found, ([, path]) => join(dirname(file), `${path}.ts`)).map((path) =>
    existsSync(path) ? path : `${path}x`,
  );
}

const files = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join("src", name));
const faults = [];
const cleared = new Set();

function visit(file, trail) {
  if (trail.includes(file)) faults.push(`A circle: ${[...trail.slice(trail.indexOf(file)), file].join(" > ")}`);
  if (trail.includes(file) || cleared.has(file)) return;
  if (layerOf(file) < 0) faults.push(`${file} is in no layer`);
  for (const path of new Set(importsOf(file))) {
    if (layerOf(path) > layerOf(file)) faults.push(`${file} imports ${path}`);
    visit(path, [...trail, file]);
  }
  cleared.add(file);
}

for (const file of files) visit(file, []);
console.log(faults.join("\n") || `Imports run one way in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
