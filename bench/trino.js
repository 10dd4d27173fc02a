// npm run bench:trino [-- --write]
// Time, client memory and bytes received when training in a two-node cluster on this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { startCluster } from "../test/trino/cluster.js";
import { duration } from "./compete.js";
import { FOLDER } from "./inputs.js";
import { markdownTable, show } from "./publish.js";

const bin = fileURLToPath(new URL("../dist/bin/ingenuo.cjs", import.meta.url));
mkdirSync(FOLDER, { recursive: true });
const cluster = await startCluster();
let received = 0;
const meter = createServer((client) => {
  const server = connect(cluster.port, "127.0.0.1").on("data", ({ length }) => {
    received += length;
  });
  client
    .on("error", () => server.destroy())
    .pipe(server.on("error", () => client.destroy()))
    .pipe(client);
}).listen(0, "127.0.0.1");
await once(meter, "listening");

const rows = [];
try {
  for (const schema of ["tiny", "sf1"]) {
    for (const flags of [["--textbook"], []]) {
      const data = `trino://bench@127.0.0.1:${meter.address().port}/tpch/${schema}/lineitem`;
      const args = [
        bin,
        "train",
        data,
        "--target",
        "returnflag",
        "--ignore",
        "comment",
        "-o",
        join(FOLDER, "trino.json"),
        "--json",
        "-q",
        ...flags,
      ];
      const start = performance.now();
      received = 0;
      const child = spawn("/usr/bin/time", ["-f", "%M", process.execPath, ...args]);
      const [summary, kilobytes] = await Promise.all([text(child.stdout), text(child.stderr)]);
      const figures = [
        duration((performance.now() - start) / 1000),
        `${(received / 1e6).toFixed(2)} MB`,
        `${Math.round((kilobytes * 1024) / 1e6)} MB`,
      ];
      rows.push([
        `tpch.${schema}.lineitem`,
        JSON.parse(summary).rows.toLocaleString("en"),
        flags.length ? "textbook" : "default",
        ...figures,
      ]);
    }
  }
} finally {
  meter.close();
  cluster.stop();
}
show(
  "Trino",
  markdownTable(["table", "rows", "mode", "time", "received", "client's peak memory"], rows),
  "guides/trino.md",
);
