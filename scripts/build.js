// Builds dist/: the library with tsc, and the command line and the page as bundles.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** The licences of the packages that went into some bundles. */
function licences(...results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean));
  const texts = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : license}`;
  });
  return `${texts.join("\n\n========\n\n")}\n`;
}

/** What every command needs, and what CommonJS cannot load. The rest is left for the commands that use it to load. */
const BUNDLED = ["commander", "papaparse", "valibot", "signal-exit", "fastest-levenshtein", "string-width"];

async function buildBin() {
  const result = await build({
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/bin/ingenuo.cjs",
    bundle: true,
    // One CommonJS file starts sooner than many ES modules. What a command does not import is still never run.
    format: "cjs",
    supported: { "dynamic-import": false },
    platform: "node",
    target: "node20",
    minify: !process.env.INGENUO_DEBUG,
    metafile: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    define: { VERSION: JSON.stringify(version) },
  });
  chmodSync("dist/bin/ingenuo.cjs", 0o755);
  writeFileSync("dist/bin/LICENCES.txt", licences(result));
}

/** One file, whose policy lets it run its own script and reach nothing else. */
async function buildPage() {
  const bundle = (entry, define) =>
    build({ entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, target: "es2022", define });
  const worker = await bundle("src/page/worker.ts");
  const page = await bundle("src/page/main.tsx", { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) });
  const style = await bundle("src/page/page.css");
  const script = page.outputFiles[0].text.replaceAll("<!--", "\\x3C!--");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; worker-src blob:; style-src 'unsafe-inline'; img-src data:`;
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>ingenuo</title>
<style>${style.outputFiles[0].text}</style>
</head>
<body><script>${script}</script></body>
</html>
<!--\n${licences(worker, page).replaceAll("--", "- -")}-->
`;
  mkdirSync("dist/page", { recursive: true });
  writeFileSync("dist/page/index.html", html);
}

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
await Promise.all([buildBin(), buildPage()]);
