// Runs contenders in turns, and compares their answers.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER } from "./inputs.js";

// These slow Node's start and NumPy's kernels, and neither side needs them here.
const { NODE_EXTRA_CA_CERTS, OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;

/** A run that is longer than this, in seconds, is not repeated. */
const LONG = 15;
/** The status of a program that its own alarm has stopped. */
const ALARMED = 128 + 14;

/**
 * A program that times only a part of its work says so. Otherwise the whole process is timed, start-up included.
 * One that has a `limit` stops that part after so many seconds.
 */
function once({ name, command, limit = 0 }) {
  const usage = join(FOLDER, "usage.txt");
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync("/usr/bin/time", ["-q", "-f", "%M", "-o", usage, ...command], {
    env: { ...env, PATIENCE: limit },
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  const whole = (performance.now() - start) / 1000;
  const stopped = limit > 0 && status === ALARMED;
  if (status !== 0 && !stopped) throw new Error(`${name} failed: ${command.join(" ")}\n${stderr}`);
  return {
    seconds: stopped ? limit : whole,
    stopped,
    ...(stdout.startsWith("{") && JSON.parse(stdout, (_, value) => value ?? undefined)),
    megabytes: Math.round((Number(readFileSync(usage, "utf8")) * 1024) / 1e6),
  };
}

/** Each contender's median time and highest peak of memory. A contender's `check` says more of its first run. */
export async function compete(contenders, runs) {
  const results = contenders.map(() => []);
  for (let turn = 0; turn < runs; turn++) {
    for (const [i, contender] of contenders.entries()) {
      if (turn === 0) results[i].push({ ...once(contender), ...(await contender.check?.()) });
      else if (results[i][0].seconds < LONG || !contender.limit) results[i].push(once(contender));
    }
  }
  return contenders.map((contender, i) => ({
    ...contender,
    ...results[i][0],
    seconds: results[i].map(({ seconds }) => seconds).sort((a, b) => a - b)[results[i].length >> 1],
    megabytes: Math.max(...results[i].map(({ megabytes }) => megabytes)),
  }));
}

const TOLERANCE = 1e-6;

/**
 * `odds` are the log odds of the first class against the second, in each of the first hundred rows.
 * Throws unless every peer that gave them has the textbook model's. Names those that did.
 */
export function agree(title, [ours, ...others]) {
  const compared = ours.odds ? others.filter(({ odds }) => odds) : [];
  for (const { name, odds } of compared) {
    const row = ours.odds.findIndex((own, i) => !(Math.abs(own - odds[i]) < TOLERANCE));
    if (row >= 0 || odds.length !== ours.odds.length)
      throw new Error(`${title}, row ${row + 1}: ${name} has ${odds[row]}, and we have ${ours.odds[row]}`);
  }
  return compared.map(({ name }) => name).join(", ");
}

export function duration(seconds) {
  const [amount, unit] = seconds < 1e-3 ? [seconds * 1e6, "µs"] : seconds < 1 ? [seconds * 1e3, "ms"] : [seconds, "s"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

export const percent = (share) => `${(100 * share).toFixed(2)}%`;
