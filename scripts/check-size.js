// Fails if the main entry does not bundle for a browser, or has grown past the size that the manual states.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES = 62_000;

const { outputFiles } = await build({
  entryPoints: ["dist/index.js"],
  bundle: true,
  minify: true,
  format: "esm",
  platform: "browser",
  write: false,
});
const bytes = gzipSync(outputFiles[0].contents, { level: 9 }).length;
console.log(`The main entry is ${bytes} bytes gzipped, of at most ${MOST_BYTES}.`);
process.exitCode = bytes > MOST_BYTES ? 1 : 0;
