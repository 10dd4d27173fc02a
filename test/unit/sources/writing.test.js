import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, cpSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { BIN, csv, ENV, patients, workspace } from "../../helpers.js";

const { write, path, read, ok, run, json, start, folder } = workspace();
const shell = (script) =>
  spawnSync("bash", ["-c", `ingenuo() { "$NODE" "$BIN" "$@"; }; ${script}`], {
    cwd: folder,
    env: { ...ENV, NODE: process.execPath, BIN },
    encoding: "utf8",
  });
const rowsIn = (model) => json("show", model).totals.reduce((a, b) => a + b);

beforeAll(() => {
  ok("train", write("p.csv", csv(patients(100))), "--target", "outcome", "--textbook", "-o", "good.json");
  ok(
    "train",
    write("t.csv", "text,y\nbuy now,spam\nhello you,ham\n"),
    "--target",
    "y",
    "--type",
    "text=text",
    "-o",
    "mail.json",
  );
  write("long.eml", `Subject: hello\n\n${"buy now\n".repeat(500)}`);
});

// At the limit on a file's size, as on a disk that fills, a write takes only some of its bytes and reports no error.
it.each([
  "predict good.json p.csv",
  "filter mail.json < long.eml",
  "filter absent.json < long.eml",
  "export good.json --to postgres",
  "show good.json --format html",
])("%s fails if its output is cut short", (command) => {
  const { status, stderr } = shell(`ulimit -f 1; ingenuo ${command} > cut.txt`);
  expect([status, statSync(path("cut.txt")).size]).toEqual([1, 1024]);
  expect(stderr).toContain(command.includes("absent") ? "no such file" : "The output is not whole");
});

it("an update that has been made succeeds, though nobody hears of it", () => {
  write("unlabelled.csv", `${read("p.csv")}40,1000,Recife,sim,1,\n`);
  for (const way of ["2>&1 | true", "> /dev/full 2>&1"]) {
    write("heard.json", read("good.json"));
    expect(shell(`set -o pipefail; ingenuo learn heard.json unlabelled.csv ${way}`).status).toBe(0);
    expect(rowsIn("heard.json")).toBe(200);
  }
});

it("an update that cannot take its lock says why, and does not wait", () => {
  const readOnly = write(
    "read-only.cjs",
    `let tries = 0;
    require("node:fs").mkdir = (path, done) => ++tries > 1 ? process.exit(9) : done(Object.assign(new Error(), { code: "EROFS", errno: -30 }));`,
  );
  expect(run(["learn", "good.json", "p.csv"], { node: ["-r", readOnly] })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("the disk is read-only"),
  });
});

it.each([
  [
    "its sync",
    'const { open } = fs; fs.open = async (path, flags, mode) => { const handle = await open(path, flags, mode); if (flags === "r+") await held(); return handle; };',
  ],
  ["its rename", "const { rename } = fs; fs.rename = async (...paths) => { await held(); return rename(...paths); };"],
])("an update that is held up at %s until its lock is taken fails, and loses nothing", async (_, hook) => {
  const stall = `const fs = require("node:fs/promises");
    const held = () => { console.log("held"); return new Promise((resolve) => process.stdin.once("data", resolve)); }; ${hook}`;
  write("raced.json", read("good.json"));
  const slow = start(["learn", "raced.json", "p.csv"], { NODE_OPTIONS: `-r ${write("stall.cjs", stall)}` });
  await new Promise((resolve) => slow.stdout.once("data", resolve));
  expect(shell("rmdir raced.json.lock && ingenuo learn raced.json p.csv").status).toBe(0);
  slow.stdin.end("go");
  expect(await slow.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was changed") });
  expect([rowsIn("raced.json"), readdirSync(folder).filter((name) => name.endsWith(".tmp"))]).toEqual([200, []]);
});

it("keeps a model's owner, group and permissions", () => {
  const owner = process.getuid() === 0 ? { uid: 1234, gid: 4321 } : { uid: process.getuid(), gid: process.getgid() };
  chownSync(write("owned.json", read("good.json")), owner.uid, owner.gid);
  chmodSync(path("owned.json"), 0o440);
  ok("learn", "owned.json", "p.csv");
  expect([rowsIn("owned.json"), statSync(path("owned.json"))]).toMatchObject([200, { ...owner, mode: 0o100440 }]);
});

it("writes through links that lead to no file yet", () => {
  write("store/other", "");
  symlinkSync("store/next", path("link.csv"));
  symlinkSync("real.csv", path("store/next"));
  ok("predict", "good.json", "p.csv", "-o", "link.csv");
  expect([lstatSync(path("link.csv")).isSymbolicLink(), read("store/real.csv").split("\n").length]).toEqual([
    true,
    102,
  ]);
});

it.each([
  ["TMPDIR=absent ingenuo predict good.json - < p.csv", /absent: temporary files .* no such folder.*TMPDIR/],
  ["TMPDIR=absent ingenuo predict good.json p.csv --where true", /absent: temporary files .* no such folder/],
  ["ulimit -f 1; ingenuo predict good.json - < p.csv", /temporary files .* limit on file size/],
  ["ln -sf /dev/full full.parquet; ingenuo predict good.json p.csv -o full.parquet", /full.parquet: .* disk is full/],
])("%s names the cause", (command, message) => {
  expect(shell(command)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

it("runs whatever has become of its compiled code", () => {
  cpSync(dirname(BIN), path("bin"), { recursive: true });
  const cache = `bin/${readdirSync(path("bin")).find((name) => name.endsWith(".cache"))}`;
  const sound = readFileSync(path(cache));
  for (const damaged of [Buffer.from(sound).fill(0xff, 1000, 200_000), sound.subarray(0, 5001), ""]) {
    write(cache, damaged);
    const args = [path("bin/ingenuo.cjs"), "predict", path("good.json"), path("p.csv")];
    expect(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout).toBe(ok("predict", "good.json", "p.csv"));
  }
});
