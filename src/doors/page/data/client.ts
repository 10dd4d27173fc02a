/** Calling the worker as if it were a Study. */
import { IngenuoError } from "../../../i18n/problem.js";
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
let source: string | undefined;
let lastId = 0;

function start(): Worker {
  source ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const started = new Worker(source);
  started.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
    const call = pending.get(data.id);
    if ("progress" in data) return call?.progress?.(data.progress);
    pending.delete(data.id);
    if ("failure" in data) call?.reject(new IngenuoError(data.failure));
    else call?.resolve(data.result as never);
  });
  started.addEventListener("error", interrupt);
  return started;
}

/** Fails every call that is under way. Nothing is lost, since the worker keeps only what it can make again. */
export function interrupt(): void {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of pending.values())
    reject(new IngenuoError({ code: "interrupted", details: {}, message: "" }));
  pending.clear();
}

export function call<Job extends keyof Study>(
  job: Job,
  args: Parameters<Study[Job]>,
  progress?: (share: number) => void,
): Promise<Awaited<ReturnType<Study[Job]>>> {
  worker ??= start();
  const request: Call = { id: ++lastId, job, args };
  worker.postMessage(request);
  return new Promise((resolve, reject) => pending.set(request.id, { resolve, reject, progress }));
}
