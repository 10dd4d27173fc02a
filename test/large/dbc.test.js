import { expect, it } from "vitest";
import { dbfHeader, dbfRecords, imploded } from "../dbase.js";
import { times, workspace } from "../helpers.js";

const { write, run } = workspace();

it("trains on a DBC of a million records in under 400 MB", { timeout: 600_000 }, async () => {
  const fields = [["PARTO", "C", 1], ["PESO", "C", 4], ...times(30, (j) => [`F${j}`, "C", 4])];
  const rows = times(10_000, (i) => [i % 4 ? 1 : 2, 500 + ((i * i) % 4001), ...times(30, (j) => (i + j) % (j + 2))]);
  const records = Buffer.concat(Array(100).fill(dbfRecords(fields, rows)));
  write("births.dbc", Buffer.concat([dbfHeader(fields, 1e6), Buffer.alloc(4), await imploded(records)]));
  // A child's `maxRSS` starts from that of this process, which holds the records.
  const peak = write(
    "peak.cjs",
    `process.on("exit", () => console.log(/VmHWM:\\s*(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status"))[1]))`,
  );
  const { stdout, stderr } = run(["train", "births.dbc", "--target", "PARTO", "--json"], { node: ["-r", peak] });
  const [summary, kilobytes] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(summary.totals, stderr).toEqual([750_000, 250_000]);
  expect(kilobytes * 1024).toBeLessThan(400e6);
});
