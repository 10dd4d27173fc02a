import { execFileSync } from "node:child_process";
import { BIN, ENV } from "./helpers.js";

/** What a command prints, and how many tasks it sent to other threads. */
export function withThreads({ write, read, folder }, threads, ...args) {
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
    maxBuffer: 1e8,
  });
  return { output, sent: Number(read("tasks.txt")) };
}
