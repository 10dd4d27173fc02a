import { IngenuoError } from "../../i18n/problem.js";
import type { Call, Reply } from "./protocol.js";
import { Study } from "./study.js";

const reply = (response: Reply): void => postMessage(response);
let current = 0;
const study = new Study((progress) => reply({ id: current, progress }));
/** Requests are answered one at a time, in order. */
let queue = Promise.resolve();

addEventListener("message", ({ data: { id, method, args } }: MessageEvent<Call>) => {
  queue = queue.then(async () => {
    current = id;
    try {
      reply({ id, result: await (study[method as keyof Study] as (...values: unknown[]) => unknown)(...args) });
    } catch (thrown) {
      const { code, details, message } =
        thrown instanceof IngenuoError ? thrown : { code: "unexpected", details: {}, message: String(thrown) };
      reply({ id, failure: { code, details, message } });
    }
  });
});
