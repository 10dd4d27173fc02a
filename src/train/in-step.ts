/** Several jobs as one, so that they share their passes over the rows, and their tasks can be done side by side. */
import { range } from "../math/arrays.js";
import type { Labelled } from "../model/block.js";
import { type Job, type Pass, resultOf, type Task, type Visitor } from "./passes.js";

/** A pass, and the place of the job that wants it. */
export type Wanted = readonly [pass: Pass, job: number];
export type Serve = (wanted: readonly Wanted[]) => Job<unknown[]>;

/** A job that is ready to count waits for the others to be. */
function urgencyOf(step: Pass | Task[]): number {
  return Array.isArray(step) ? 1 : step.counting ? 0 : 2;
}

/** Runs jobs until all have ended, or one has ended in a way that makes the others needless. */
export function* inStep<T>(
  jobs: readonly Job<T>[],
  serve: Serve,
  ends: (result: T) => boolean = () => false,
): Job<(T | undefined)[]> {
  const steps = jobs.map((job) => job.next());
  const results = () => steps.map((step) => (step.done ? step.value : undefined));
  for (;;) {
    const urgencies = steps.map((step) => (step.done ? -1 : urgencyOf(step.value)));
    const most = Math.max(...urgencies);
    if (most < 0) return results();
    const next = range(jobs.length).filter((i) => urgencies[i] === most);
    const served = yield* Array.isArray(steps[next[0]].value)
      ? allDone(next.map((i) => steps[i].value as Task[]))
      : serve(next.map((i) => [steps[i].value as Pass, i]));
    for (const [k, i] of next.entries()) {
      const step = jobs[i].next(served[k]);
      steps[i] = step;
      if (step.done && ends(step.value)) return results();
    }
  }
}

function* allDone(lists: readonly Task[][]): Job<unknown[][]> {
  const results = (yield lists.flat()) as unknown[];
  return lists.map((list) => results.splice(0, list.length));
}

type Route = (visitors: Visitor<unknown>[]) => (block: Labelled) => void;

/** Begins several passes as one, in which `route` says who is shown which rows. */
export function fanOut(passes: readonly Pass[], route: Route): Visitor<unknown[]> {
  const visitors = passes.map((pass) => pass.begin());
  return { visit: route(visitors), end: (unlabelled) => visitors.map((visitor) => visitor.end(unlabelled)) };
}

/** Serves jobs on one source. Counts that read it alike share one pass, unless a cluster does the counting. */
export function* sharingCounts(wanted: readonly Wanted[]): Job<unknown[]> {
  const passes = wanted.map(([pass]) => pass);
  const [{ source, reading, counting }] = passes;
  const isAlike = (pass: Pass): boolean =>
    pass.source === source && JSON.stringify(pass.reading) === JSON.stringify(reading);
  const shared = counting && !source.engine?.aggregate ? passes.filter(isAlike) : [];
  const toAll: Route = (visitors) => (block) => {
    for (const visitor of visitors) visitor.visit(block);
  };
  const together =
    shared.length > 1 ? yield* resultOf({ source, reading, counting, begin: () => fanOut(shared, toAll) }) : [];
  const results: unknown[] = [];
  for (const pass of passes)
    results.push(together.length > 0 && shared.includes(pass) ? together[shared.indexOf(pass)] : yield pass);
  return results;
}
