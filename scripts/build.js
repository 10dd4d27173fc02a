// Builds dist/: the types with tsc, and the library, the command line and the page as bundles.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const [BIN, PROGRAM] = ["dist/bin/ingenuo.cjs", "dist/bin/program.js"];
const { version, exports } = JSON.parse(readFileSync("package.json", "utf8"));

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

/** Each entry of the package, with what they share in chunks: a few files load far sooner than a hundred. */
function buildLibrary() {
  const stem = (path) => /^\.\/dist\/(.*?)\./.exec(path)[1];
  const entries = Object.values(exports).filter((entry) => entry.types);
  return build({
    entryPoints: entries.map((entry) => ({ in: `src/${stem(entry.types)}.ts`, out: stem(entry.default) })),
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2023",
    platform: "neutral",
    packages: "external",
  });
}

/** A file's text with a replacement, which must still apply when its package is updated. */
function edited(path, before, after) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(before)) throw new Error(`${path} no longer has ${before}`);
  return text.replaceAll(before, after);
}

/** Leaves out what esbuild cannot tell is unused: node-pkware's helpers for Node's streams, commander's subprocesses, and iconv-lite's other tables. */
const TRIMMED = {
  name: "trimmed",
  setup({ onLoad }) {
    onLoad({ filter: /node-pkware.dist.stream\.js$/ }, () => ({ contents: "export {}" }));
    onLoad({ filter: /commander.lib.command\.js$/ }, ({ path }) => ({
      contents: edited(path, "import childProcess from 'node:child_process'", "const childProcess = {}"),
    }));
    onLoad({ filter: /iconv-lite.*index-codecs\.js$/ }, ({ path }) => ({
      contents: edited(path, "= codec(", "= /* @__PURE__ */ codec("),
    }));
  },
};

/** The pool finds its own files, so it is not bundled. It is an ES module, which only the launcher can import. */
const POOL = {
  name: "pool",
  setup({ onLoad }) {
    onLoad({ filter: /sources.threads\.ts$/ }, ({ path }) => ({
      contents: edited(path, 'import("tinypool")', 'importModule("tinypool")'),
      loader: "ts",
    }));
  },
};

/** Large or native packages that few commands need. Those commands load them. */
const UNBUNDLED = [
  "@duckdb/node-bindings",
  "@orama/stemmers",
  "stopword",
  "axios",
  "fflate",
  "jstat",
  "tinyglobby",
  "cli-progress",
];

async function buildBin() {
  const options = { bundle: true, format: "cjs", platform: "node", target: "node26" };
  await build({ ...options, entryPoints: ["src/doors/cli/launch.ts"], outfile: BIN });
  const result = await build({
    ...options,
    plugins: [TRIMMED, POOL],
    entryPoints: ["src/doors/cli/main.ts"],
    outfile: PROGRAM,
    banner: {
      js: '(function (require, __dirname, importModule) { const ownFolder = require("node:url").pathToFileURL(__dirname + "/");',
    },
    footer: { js: "})" },
    // What a command does not import is still never run.
    supported: { "dynamic-import": false },
    minify: !process.env.INGENUO_DEBUG,
    legalComments: "none",
    metafile: true,
    external: UNBUNDLED,
    define: { VERSION: JSON.stringify(version), "import.meta.url": "ownFolder" },
  });
  const worker = { format: "esm", entryPoints: ["src/doors/node/worker.ts"], outfile: "dist/worker.js" };
  await build({ ...options, ...worker, plugins: [TRIMMED], minify: !process.env.INGENUO_DEBUG, legalComments: "none" });
  // esbuild leaves other characters in regular expressions. Without any, the program is read several times as fast.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(PROGRAM, readFileSync(PROGRAM, "utf8").replace(/[^\0-\x7f]/g, escaped));
  chmodSync(BIN, 0o755);
  writeFileSync("dist/bin/LICENCES.txt", licences(result));
  keepCompiledCode();
}

/** Runs some commands on an example. Each adds what V8 compiled for it to the cache that the command line starts from. */
function keepCompiledCode() {
  const folder = mkdtempSync(join(tmpdir(), "ingenuo-build-"));
  const [model, data] = [join(folder, "model.json"), "examples/patients.csv"];
  const keep = `const { cache, script } = require("./${BIN}");
    process.on("exit", () => require("node:fs").writeFileSync(cache, Buffer.concat(Array(2).fill(script.createCachedData()))));`;
  const message = (words) =>
    `From: a@example.org\nSubject: ${words}\nContent-Type: text/html\n\n<p style="color:red">${words}</p>\n`;
  const run = (...args) =>
    execFileSync(process.execPath, ["-e", keep, "ingenuo", ...args, "--quiet"], { input: message("card lost") });
  run("train", data, "--target", "outcome", "-o", model);
  run("predict", model, data);
  for (const [i, label] of ["ham", "spam", "ham", "spam"].entries()) {
    mkdirSync(join(folder, "mail", label), { recursive: true });
    const words = Array.from({ length: 1000 }, (_, k) => `${label}${k}x${i}`);
    writeFileSync(join(folder, "mail", label, `${i}.eml`), message(`card ${words.join(" ")}`));
  }
  execFileSync(process.execPath, [BIN, "train", join(folder, "mail"), "-o", model, "--quiet"]);
  run("filter", model);
  run("learn", model, "--class", "ham");
  rmSync(folder, { recursive: true });
}

/** One file, whose policy lets it run its own script and reach nothing else. */
async function buildPage() {
  const bundle = (entry, define) =>
    build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      write: false,
      metafile: true,
      target: "es2022",
      define,
      alias: { "node:buffer": "buffer" },
      plugins: [TRIMMED],
    });
  const worker = await bundle("src/doors/page/worker.ts");
  const page = await bundle("src/doors/page/main.tsx", { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) });
  const style = await bundle("src/doors/page/page.css");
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
await Promise.all([buildLibrary(), buildBin(), buildPage()]);
