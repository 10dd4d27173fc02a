// npm run bench [-- PATTERN] [--runs N] [--ours] [--write]
// Times ingenuo beside its peers, in turns. --ours leaves the peers out, and --write updates docs/benchmarks.md.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agree, compete, duration } from "./compete.js";
import { PEERS } from "./inputs.js";
import { markdownTable, publish } from "./publish.js";
import { WORKLOADS } from "./workloads.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, ours: { type: "boolean" }, write: { type: "boolean" } },
});
if (!existsSync(join(PEERS, "npm"))) throw new Error("The peers are not installed. Run bench/install-peers.sh first.");
const wanted = new RegExp(positionals[0] ?? "", "i");

for (const [section, workloads] of Object.entries(WORKLOADS)) {
  const rows = [];
  for (const [title, make] of Object.entries(workloads).filter(([name]) => wanted.test(`${section} ${name}`))) {
    const { ours, peers } = make();
    const results = compete([...ours, ...(values.ours ? [] : peers)], Number(values.runs));
    const fastest = results.slice(ours.length).sort((a, b) => a.seconds - b.seconds)[0];
    const agreement = agree(title, results);
    for (const [i, { name, seconds, megabytes, target }] of results.slice(0, ours.length).entries()) {
      const ratio = fastest && fastest.seconds / seconds;
      const verdict = fastest && target !== undefined ? `${target}×${ratio < target ? ", **missed**" : ""}` : "";
      const peer = fastest ? `${fastest.name} ${duration(fastest.seconds)}, ${fastest.megabytes} MB` : "";
      rows.push([
        i === 0 ? title : "",
        name,
        `${duration(seconds)}, ${megabytes} MB`,
        peer,
        ratio ? `${Number(ratio.toPrecision(2))}×` : "",
        verdict,
        i === 0 ? agreement : "",
      ]);
      console.log(rows.at(-1).join(" | "));
    }
  }
  const head = ["workload", "mode", "ingenuo", "fastest peer", "ratio", "target", "same answer"];
  if (values.write && rows.length > 0)
    publish(section, `${markdownTable(head, rows)}\n\nRuns of each: ${values.runs}.`);
}
