// npm run bench [-- PATTERN] [--runs N] [--ours] [--write]
// Times ingenuo beside its peers, in turns. --ours leaves the peers out, and --write puts
// each table that was run whole in docs/benchmarks.md.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agree, compete, duration, percent } from "./compete.js";
import { PEERS } from "./inputs.js";
import { markdownTable, publish } from "./publish.js";
import { WORKLOADS } from "./workloads.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, ours: { type: "boolean" }, write: { type: "boolean" } },
});
if (!existsSync(join(PEERS, "npm"))) throw new Error("The peers are not installed. Run bench/install-peers.sh first.");
const wanted = new RegExp(positionals[0] ?? "", "i");

function written({ seconds, megabytes, error, stopped }) {
  const figures = [duration(seconds), `${megabytes} MB`, ...(error >= 0 ? [`error ${percent(error)}`] : [])];
  return stopped ? `stopped after ${figures[0]}` : figures.join(", ");
}

for (const [section, workloads] of Object.entries(WORKLOADS)) {
  const rows = [];
  const chosen = Object.entries(workloads).filter(([name]) => wanted.test(`${section} ${name}`));
  for (const [title, make] of chosen) {
    const { ours, peers } = await make();
    const results = await compete([...ours, ...(values.ours ? [] : peers)], Number(values.runs));
    const fastest = results.slice(ours.length).sort((a, b) => a.seconds - b.seconds)[0];
    const agreement = agree(title, results);
    for (const [i, own] of results.slice(0, ours.length).entries()) {
      const { name, target, mostMegabytes = Infinity } = own;
      const ratio = fastest && fastest.seconds / own.seconds;
      const missed = ratio < target || own.megabytes > mostMegabytes;
      const memory = mostMegabytes < Infinity ? `, ${mostMegabytes} MB` : "";
      rows.push([
        i === 0 ? title : "",
        name,
        written(own),
        fastest && i === 0 ? `${fastest.name} ${written(fastest)}` : "",
        ratio ? `${fastest.stopped ? "over " : ""}${Number(ratio.toPrecision(ratio < 10 ? 3 : 2))}×` : "",
        fastest && target !== undefined
          ? `${Number(target.toPrecision(2))}×${memory}${missed ? ", **missed**" : ""}`
          : "",
        i === 0 ? agreement : "",
      ]);
      console.log(rows.at(-1).join(" | "));
    }
  }
  const head = ["workload", "mode", "ingenuo", "fastest peer", "ratio", "target", "same answer"];
  if (values.write && chosen.length === Object.keys(workloads).length)
    publish(section, `${markdownTable(head, rows)}\n\nRuns of each: ${values.runs}.`);
}
