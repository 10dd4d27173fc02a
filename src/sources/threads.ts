/**
 * The one way in which other cores are put to work. A task gives the same result wherever it is done, so the main thread
 * takes its turn too, does them all where there is no other, and does again any that failed away, for its real error.
 */
import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { sum } from "../math/logs.js";
import { type Job, type Portable, run } from "../train/passes.js";
import { portable } from "../train/tune/away.js";
import type { TuningTask } from "../train/tune/tasks.js";

/**
 * A thread takes a while to start, and compiles all its code afresh. Less work than this is done sooner without one.
 * On two cores it takes more, since the compiler and the collector already use the second.
 */
const WORTH_SECONDS = { twoCores: 3, more: 1.2 };
/** Each holds a copy of what it works on. */
const MOST_THREADS = 6;
/** A worker is given its next task before it needs it, since the main thread may be busy then. */
const TASKS_A_WORKER = 2;

function workersFor(seconds: number): number {
  const threads = Math.floor(Math.min(MOST_THREADS, Number(process.env.INGENUO_THREADS) || availableParallelism()));
  return seconds < WORTH_SECONDS[threads > 2 ? "more" : "twoCores"] ? 0 : Math.max(0, threads - 1);
}

let pool: Promise<(name: string, input: unknown) => Promise<unknown>> | undefined;

/** Idle threads keep no process alive, and end after a while. */
async function startPool(workers: number): NonNullable<typeof pool> {
  const { Tinypool } = await import("tinypool");
  const threads = new Tinypool({
    filename: new URL("../worker.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: workers,
    concurrentTasksPerWorker: TASKS_A_WORKER,
    idleTimeout: 5000,
    execArgv: [],
  });
  // A thread that cannot start, as in a program that has bundled this package, leaves its tasks unanswered.
  const waiting = new Set<(failure: unknown) => void>();
  threads.on("error", (failure) => {
    for (const fail of waiting) fail(failure);
  });
  return (name, input) =>
    new Promise((resolve, reject) => {
      waiting.add(reject);
      threads
        .run(input, { name })
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}

async function doneAway({ away }: Portable, workers: number): Promise<unknown> {
  const [name, input] = (away as NonNullable<typeof away>)();
  pool ??= startPool(workers);
  return (await pool)(name, input);
}

interface Entry<T> {
  task: Portable<T | Promise<T>>;
  away?: Promise<void>;
  done?: { result: T };
}

/** The tasks' results, in order. `seconds` is about what they all take, and up to `ahead` of them are held at once. */
export async function* shared<T>(
  tasks: Iterable<Portable<T | Promise<T>>> | AsyncIterable<Portable<T | Promise<T>>>,
  seconds: number,
  ahead = 4 * MOST_THREADS,
): AsyncGenerator<T> {
  let [workers, away] = [workersFor(seconds), 0];
  const queue: Entry<T>[] = [];
  const untaken = (): Entry<T>[] => queue.filter((entry) => !entry.away && !entry.done);
  const send = (entry: Entry<T>): void => {
    away++;
    const settle = (done?: { result: T }): void => {
      away--;
      Object.assign(entry, { away: undefined, done });
      if (!done) workers = 0;
    };
    entry.away = doneAway(entry.task, workers).then(
      (result) => settle({ result: result as T }),
      () => settle(),
    );
  };
  async function first(): Promise<T> {
    const [head] = queue;
    while (!head.done) {
      // The main thread keeps its share of what is left.
      for (const entry of untaken().slice(1))
        if (entry.task.away && away < TASKS_A_WORKER * workers && untaken().length * workers > away + 1) send(entry);
      if (away > 0)
        await pool?.then(
          () => nextTurn(),
          () => {},
        );
      const [own] = untaken();
      if (own) own.done = { result: await own.task.here() };
      else await head.away;
    }
    queue.shift();
    return head.done.result;
  }
  for await (const task of tasks) if (queue.push({ task }) > (workers > 0 ? ahead : 0)) yield await first();
  while (queue.length > 0) yield await first();
}

export function runShared<T>(job: Job<T>): Promise<T> {
  return run(job, async (own) => {
    const tasks = (own as TuningTask[]).map(portable);
    const results: unknown[] = [];
    for await (const result of shared(tasks, sum(tasks.map(({ seconds }) => seconds)), Infinity)) results.push(result);
    return results;
  });
}
