// Runs contenders in turns, and compares their answers.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER } from "./inputs.js";

// These slow Node's start and NumPy's kernels, and neither side needs them here.
const { NODE_EXTRA_CA_CERTS, OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;

/** A program that times only a part of its work says so. Otherwise the whole process is timed, start-up included. */
function once({ name, command }) {
  const usage = join(FOLDER, "usage.txt");
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync("/usr/bin/time", ["-f", "%M", "-o", usage, ...command], {
    env,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  const whole = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${name} failed: ${command.join(" ")}\n${stderr}`);
  return {
    seconds: whole,
    ...(stdout.startsWith("{") && JSON.parse(stdout, (_, value) => value ?? undefined)),
    megabytes: Math.round((Number(readFileSync(usage, "utf8")) * 1024) / 1e6),
  };
}

/** Each contender's median time and highest peak of memory. */
export function compete(contenders, runs) {
  const results = contenders.map(() => []);
  for (let turn = 0; turn < runs; turn++) {
    for (const [i, contender] of contenders.entries()) {
      const result = once(contender);
      results[i].push(turn === 0 && contender.answer ? { ...result, answer: contender.answer() } : result);
    }
  }
  return contenders.map((contender, i) => ({
    ...contender,
    answer: undefined,
    ...results[i][0],
    seconds: results[i].map(({ seconds }) => seconds).sort((a, b) => a - b)[runs >> 1],
    megabytes: Math.max(...results[i].map(({ megabytes }) => megabytes)),
  }));
}

/** scikit-learn divides variances by n rather than n − 1, which shows in the third digit on small classes. */
const TOLERANCE = { "scikit-learn": 1e-2 };

/** Throws unless every peer that gave an answer has the textbook model's, in log odds. Names those that did. */
export function agree(title, [ours, ...others]) {
  const logOdds = (p) => Math.max(-25, Math.min(25, Math.log(p / (1 - p))));
  const compared = ours.answer === undefined ? [] : others.filter(({ answer }) => answer !== undefined);
  for (const { name, answer } of compared) {
    if (!(Math.abs(logOdds(answer) - logOdds(ours.answer)) < (TOLERANCE[name] ?? 1e-6)))
      throw new Error(`${title}: ${name} has ${answer}, and we have ${ours.answer}`);
  }
  return compared.map(({ name }) => name).join(", ");
}

export function duration(seconds) {
  const [amount, unit] = seconds < 1e-3 ? [seconds * 1e6, "µs"] : seconds < 1 ? [seconds * 1e3, "ms"] : [seconds, "s"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

export const percent = (share) => `${(100 * share).toFixed(2)}%`;
