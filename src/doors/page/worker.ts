import type { Call, Reply } from "./data/protocol.js";
import { Study } from "./data/study.js";
import { noteOf } from "./failure.js";

const reply = (response: Reply): void => postMessage(response);
let current = 0;
const study = new Study((progress) => reply({ id: current, progress }));
/** Requests are answered one at a time, in order. */
let queue = Promise.resolve();

addEventListener("message", ({ data: { id, job, args } }: MessageEvent<Call>) => {
  queue = queue.then(async () => {
    current = id;
    try {
      reply({ id, result: await (study[job as keyof Study] as (...values: unknown[]) => unknown)(...args) });
    } catch (thrown) {
      reply({ id, failure: noteOf(thrown) });
    }
  });
});
