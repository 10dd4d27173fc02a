// Fails if a layer imports code from one that comes after it. Types may be named in any direction.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS =
  "math text i18n model table tune train evaluate sql document steps summary view report library languages sources node page cli".split(
    " ",
  );
const layerOf = (path) => LAYERS.indexOf(relative("src", path).split(sep)[0]);

const files = readdirSync("src", { recursive: true }).filter(
  (name) => /\.tsx?$/.test(name) && name.includes(sep) && !name.endsWith(".d.ts"),
);
const faults = files
  .map((name) => join("src", name))
  .flatMap((file) => {
    if (layerOf(file) < 0) return [`${file} is in no layer`];
    const imports = readFileSync(file, "utf8").matchAll(
      /^(?:import|export) (?!type )[^;]*?from "(\.[^"]+)"|import\("(\.[^"]+)"\)/gm,
    );
    const paths = Array.from(imports, ([, stated, loaded]) => join(dirname(file), stated ?? loaded));
    return paths
      .filter((path) => layerOf(path) < 0 || layerOf(path) > layerOf(file))
      .map((path) => `${file} imports ${path}`);
  });
console.log(faults.join("\n") || `Imports run one way in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
