import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readdirSync, truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { BIN, csv, ENV, patients, times, workspace } from "../helpers.js";

const { write, path, read, ok, run, json, start, folder } = workspace();
const temporaries = () => readdirSync(folder).filter((name) => name.endsWith(".tmp"));

beforeAll(() => {
  ok("train", write("p.csv", csv(patients(300))), "--target", "outcome", "-o", "good.json");
  mkdirSync(path("scratch"));
});

describe("an interrupted write", () => {
  // Makes the process write half of a file and then wait, so that the signal is sure to come in the middle.
  const STALL = `const fs = require("node:fs/promises"), { writeFile } = fs;
    fs.writeFile = async (path, text) => { await writeFile(path, text.slice(0, text.length / 2)); console.log("halfway"); await new Promise(() => setInterval(() => {}, 1000)); };`;

  it.each(["SIGINT", "SIGTERM", "SIGKILL"])("by %s leaves the old model whole", async (signal) => {
    write("model.json", read("good.json"));
    const child = start(["learn", "model.json", "p.csv"], { NODE_OPTIONS: `-r ${write("stall.cjs", STALL)}` });
    await new Promise((resolve) => child.stdout.once("data", resolve));
    expect(temporaries().length).toBe(1);
    child.kill(signal);
    expect((await child.ended).signal).toBe(signal);
    expect(read("model.json")).toBe(read("good.json"));
    if (signal !== "SIGKILL") expect(readdirSync(folder).filter((name) => /\.(tmp|lock)$/.test(name))).toEqual([]);
  });

  it("by Ctrl-C leaves no copy of standard input", async () => {
    const child = start(["train", "-", "--target", "outcome"], { TMPDIR: path("scratch") });
    child.stdin.write(read("p.csv"));
    while (readdirSync(path("scratch")).length === 0) await sleep(20);
    child.kill("SIGINT");
    await child.ended;
    expect(readdirSync(path("scratch"))).toEqual([]);
  });

  it("by a disk that takes no more leaves the old file whole", () => {
    const before = temporaries();
    for (const [file, command] of [
      ["full.json", "learn full.json p.csv"],
      ["full.csv", "predict good.json p.csv -o full.csv"],
    ]) {
      write(file, read("good.json"));
      const { status, stderr } = spawnSync("bash", ["-c", `ulimit -f 2; "$0" "$1" ${command}`, process.execPath, BIN], {
        cwd: folder,
        env: ENV,
        encoding: "utf8",
      });
      expect([status, stderr]).toEqual([1, expect.stringContaining("cannot be written")]);
      expect([read(file), temporaries()]).toEqual([read("good.json"), before]);
    }
  });
});

it("eight updates at once lose nothing", async () => {
  write("shared.json", read("good.json"));
  const ended = await Promise.all(times(8, () => start(["learn", "shared.json", "p.csv"]).ended));
  expect(ended.map(({ status }) => status)).toEqual(times(8, () => 0));
  expect(json("show", "shared.json").totals).toEqual(json("show", "good.json").totals.map((total) => 9 * total));
});

it.each([
  ["cut short", (text) => text.slice(0, 500)],
  ["edited", (text) => text.replace('"totals":[', '"totals":[1')],
  ["format version 3", (text) => text.replace('"version":2', '"version":3')],
  ['damaged at "settings', (text) => text.replace('"laplace":1', '"laplace":"1"')],
  ["not an ingenuo model", () => "[]"],
])("a model that is %s is refused as such", (problem, spoil) => {
  const { status, stderr } = run(["show", write("spoilt.json", spoil(read("good.json")))]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(problem)]);
});

it("a model that has only been reformatted still opens", () => {
  const reordered = Object.fromEntries(Object.entries(JSON.parse(read("good.json"))).reverse());
  expect(ok("show", write("pretty.json", JSON.stringify(reordered, null, 2)))).toBe(ok("show", "good.json"));
});

describe("past a limit, the refusal names it and needs little memory", () => {
  const table = (name, count, lineOf, ...flags) => [
    "train",
    write(name, `x,y\n${times(count, lineOf).join("\n")}\n`),
    "--target",
    "y",
    "--textbook",
    ...flags,
  ];
  const sparse = (name, bytes) => {
    closeSync(openSync(path(name), "a"));
    truncateSync(path(name), bytes);
    return name;
  };
  const nested = times(100, (i) => `Content-Type: multipart/mixed; boundary=b${i}\n\n--b${i}\n`).join("");

  it.each([
    [
      "20,000 columns",
      () => [
        "train",
        write("wide.csv", csv([times(20_001, (j) => `c${j}`), times(20_001, () => 1)])),
        "--target",
        "c0",
      ],
    ],
    ["5,000 classes", () => table("classes.csv", 5001, (i) => `u,k${i}`)],
    ["1,000,000 levels", () => table("levels.csv", 1_000_001, (i) => `v${i},k`, "--type", "x=categorical")],
    ["50,000,000 cells", () => table("cells.csv", 20_000, (i) => `v${i},k${i % 4000}`, "--type", "x=categorical")],
    ["4,000,000 characters in a cell", () => table("cell.csv", 1, () => `"${"a ".repeat(30_000_000)}",k`)],
    ["to 50000", () => table("bins.csv", 9, (i) => `${i}.5,k`, "--bins", "width:50001")],
    ["to 100", () => ["evaluate", ...table("folds.csv", 200, (i) => `u,k${i % 2}`, "--folds", "101").slice(1)]],
    ["20000000", () => table("terms.csv", 2, () => "a b c,k", "--type", "x=text", "--max-terms", "20000001")],
    ["500,000,000 bytes in a model file", () => ["show", sparse("huge.json", 500_000_001)]],
    ["64 levels of nesting in JSON", () => ["show", write("deep.json", "[".repeat(20_000_000))]],
    [
      "64 levels of nesting in JSON",
      () => ["train", write("deep.jsonl", `{"y":${"[".repeat(100_000)}`), "--target", "y"],
    ],
    [
      "64 levels of nesting in a message",
      () => ["train", write("deep/spam/a.eml", `Subject: a\n${nested}`).replace("/spam/a.eml", "")],
    ],
    [
      "100,000,000 bytes in a message",
      () => ["train", write("big/spam/a.eml", "Subject: a\n\n") && sparse("big/spam/a.eml", 100_000_001) && "big"],
    ],
    [
      "400,000,000 bytes in an unpacked workbook",
      () => [
        "train",
        write("bomb.xlsx", zipSync({ "xl/a.xml": new Uint8Array(400_000_001) }, { level: 1 })),
        "--target",
        "y",
      ],
    ],
    [
      "400,000,000 bytes in an unpacked",
      () => [
        "train",
        write("bomb.zip", zipSync({ "a.csv": new Uint8Array(400_000_001) }, { level: 1 })),
        "--target",
        "y",
      ],
    ],
  ])("%s", (limit, argsOf) => {
    const peak = write("peak.cjs", 'process.on("exit", () => console.log(process.resourceUsage().maxRSS))');
    const { status, stdout, stderr } = run(argsOf(), { node: ["--max-old-space-size=400", "-r", peak] });
    expect(stderr).toContain(limit);
    expect(status).toBeGreaterThan(0);
    expect(Number(stdout)).toBeLessThan(900_000);
  });
});
