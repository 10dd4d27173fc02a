// Fails if an entry does not bundle for a browser, or has grown past the size that the manual states.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES = { "dist/index.js": 81_000, "dist/score.js": 45_000 };

for (const [entry, most] of Object.entries(MOST_BYTES)) {
  const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false };
  const { outputFiles } = await build({ ...options, entryPoints: [entry] });
  const bytes = gzipSync(outputFiles[0].contents, { level: 9 }).length;
  console.log(`${entry} is ${bytes} bytes gzipped, of at most ${most}.`);
  if (bytes > most) process.exitCode = 1;
}
