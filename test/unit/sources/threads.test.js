// Other threads change nothing but the time.
import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { Frame } from "../../../src/doors/library/data.js";
import { readItems, tuneAway } from "../../../src/doors/node/worker.js";
import { evaluate } from "../../../src/evaluate/evaluate.js";
import { saveState } from "../../../src/model/save.js";
import { shared } from "../../../src/sources/threads.js";
import { run, runNow } from "../../../src/train/passes.js";
import { train } from "../../../src/train/train.js";
import { portable } from "../../../src/train/tune/away.js";
import { BIN, csv, ENV, passengers, times, workspace } from "../../helpers.js";
import { tickets } from "../../tickets.js";

const { write, read, folder } = workspace();

it.each([
  ["joint terms and the outer check", passengers(500), { target: "fate" }],
  ["densities", passengers(200), { target: "fate", features: { age: "gaussian", m0: "kernel" } }],
  ["text", tickets(500), { target: "topic" }],
])("tunes %s alike from a copy of its material", async (_, rows, options) => {
  const away = async (tasks) => tasks.map((task) => tuneAway(structuredClone(portable(task).away()[1])));
  const [there, here] = [await run(train(new Frame(rows), options), away), runNow(train(new Frame(rows), options))];
  expect(saveState(there.state)).toEqual(saveState(here.state));
});

it("reads messages alike from a copy of their bytes", async () => {
  const batch = { items: [{ name: "m", label: "a", message: Buffer.from("xxSubject: hi\n\nthere").subarray(2) }] };
  expect(await readItems(structuredClone(batch))).toMatchObject([{ subject: "hi", body: "there\n" }]);
});

it("does every task itself, in order, where no thread can start", async () => {
  // Beside the sources there is no worker's file.
  const tasks = times(9, (i) => ({ here: () => i, away: () => ["absent", i] }));
  const results = [];
  for await (const result of shared(tasks, 100)) results.push(result);
  expect(results).toEqual(times(9, (i) => i));
});

/** What a command prints, and how many tasks it sent to other threads. */
function withThreads(threads, ...args) {
  const spy = `let answers = 0;
    const { MessagePort } = require("node:worker_threads");
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message, ...rest) { answers += "taskId" in Object(message); return post.call(this, message, ...rest); };
    process.on("exit", () => require("node:fs").writeFileSync("tasks.txt", String(answers)));`;
  const env = { ...ENV, INGENUO_THREADS: String(threads) };
  const output = execFileSync(process.execPath, ["-r", write("spy.cjs", spy), BIN, ...args], {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  return { output, sent: Number(read("tasks.txt")) };
}

it("evaluates the same with one thread or three, and starts none for a small table", { timeout: 120_000 }, () => {
  const classes = (rows) => rows.map((row, i) => ({ ...row, fate: row.fate + (i % 8) }));
  const args = ["evaluate", write("large.csv", csv(classes(passengers(8000)))), "--target", "fate", "--json", "-q"];
  const [alone, helped] = [1, 3].map((threads) => withThreads(threads, ...args));
  expect([alone.sent, helped.sent > 0]).toEqual([0, true]);
  expect(helped.output).toBe(alone.output);
  expect(withThreads(3, "evaluate", write("small.csv", csv(passengers(200))), "--target", "fate", "-q").sent).toBe(0);
});

it("counts a report's folds, its model and its exploration in one pass", () => {
  const passes = [];
  const frame = new Frame(passengers(17_000));
  const job = evaluate(frame, { target: "fate", textbook: true }, { thorough: true });
  const spied = {
    next(result) {
      const step = job.next(result);
      if (!step.done) passes.push(step.value.counting === true);
      return step;
    },
  };
  const { trained, explored } = runNow(spied);
  expect(passes.filter(Boolean).length).toBe(1);
  expect([trained.state.counts.totals, explored.totals].map((totals) => totals[0] + totals[1])).toEqual([
    17_000, 17_000,
  ]);
});
