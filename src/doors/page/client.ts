/** Calling the worker as if it were a Study. */
import type { Call, Reply } from "./protocol.js";
import type { Study } from "./study.js";

/** The worker's whole code, put here by the build, since a page opened from disk cannot load a worker from a file. */
declare const WORKER_SOURCE: string;

interface Pending {
  resolve(result: never): void;
  reject(failure: unknown): void;
  progress?(share: number): void;
}

const pending = new Map<number, Pending>();
let worker: Worker | undefined;
let lastId = 0;

function start(): Worker {
  const started = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  started.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
    const call = pending.get(data.id);
    if ("progress" in data) return call?.progress?.(data.progress);
    pending.delete(data.id);
    if ("failure" in data) call?.reject(data.failure);
    else call?.resolve(data.result as never);
  });
  return started;
}

/** Rejects with a Note. */
export function call<M extends keyof Study>(
  method: M,
  args: Parameters<Study[M]>,
  progress?: (share: number) => void,
): Promise<Awaited<ReturnType<Study[M]>>> {
  worker ??= start();
  const request: Call = { id: ++lastId, method, args };
  worker.postMessage(request);
  return new Promise((resolve, reject) => pending.set(request.id, { resolve, reject, progress }));
}
