/**
 * Every job on a table is written once, as a generator of the passes that it needs. `runNow` drives it over rows in
 * memory, and `run` over files and clusters too. Cross-validation drives several at once.
 */
import type { Block, Labelled } from "../model/block.js";
import type { NamedSpec } from "../model/counts.js";
import type { Reading } from "../model/state.js";
import type { Engine, Source } from "./engine.js";
import { Labeller, rulesOf } from "./labelled.js";

export interface Visitor<T> {
  /** It is shown the rows that can be counted. */
  visit(block: Labelled): void;
  end(unlabelled: number): T;
}

export interface Pass<T = unknown> {
  source: Source;
  reading: Reading;
  begin(): Visitor<T>;
  /** The same result by quicker means, if the engine has any. */
  shortcut?(engine: Engine): Promise<T> | undefined;
  /** It counts every row, and may wait to share its pass with others that do. */
  counting?: boolean;
  /** For one that gives `Counted`: what it counts. Like passes can share a result, and rows can be taken out of it. */
  specs?: readonly NamedSpec[];
}

/** Work that needs no rows. */
export interface Task<T = unknown> {
  here(): T;
}

/** A task that another thread could do. */
export interface Portable<T = unknown> extends Task<T> {
  /** Very roughly, to tell whether threads are worth starting. */
  seconds: number;
  /** The same work as the name of one of the worker's functions, and plain data for it. */
  away?(): [name: string, input: unknown];
}

/** Gives the results of tasks, in their order. */
export type Share = (tasks: readonly Task[]) => Promise<unknown[]>;

export type Job<T> = Generator<Pass | Task[], T, unknown>;

export function* resultsOf<T>(tasks: Task<T>[]): Job<T[]> {
  return (yield tasks) as T[];
}

export function* resultOf<T>(pass: Pass<T>): Job<T> {
  return (yield pass as Pass) as T;
}

/** A pass that is only shown the rows. Returns how many had no label. */
export function eachBlock(source: Source, reading: Reading, visit: (block: Labelled) => void): Job<number> {
  return resultOf({ source, reading, begin: () => ({ visit, end: (unlabelled) => unlabelled }) });
}

/** Starts a pass over blocks that still have their labels among their columns. */
export function started<T>({ reading, begin }: Pass<T>): { show(block: Block): void; end(): T } {
  const [labeller, visitor] = [new Labeller(reading), begin()];
  return { show: (block) => visitor.visit(labeller.label(block)), end: () => visitor.end(labeller.unlabelled) };
}

function doneHere(tasks: readonly Task[]): unknown[] {
  return tasks.map((task) => task.here());
}

export function runNow<T>(job: Job<T>): T {
  let step = job.next();
  while (!step.done) step = job.next(Array.isArray(step.value) ? doneHere(step.value) : passedNow(step.value));
  return step.value;
}

function passedNow<T>(pass: Pass<T>): T {
  const { show, end } = started(pass);
  for (const block of pass.source.blocks(rulesOf(pass.reading)) as Iterable<Block>) show(block);
  return end();
}

export async function run<T>(job: Job<T>, share: Share = async (tasks) => doneHere(tasks)): Promise<T> {
  let step = job.next();
  while (!step.done) {
    const { value } = step;
    step = job.next(
      await (Array.isArray(value)
        ? share(value)
        : ((value.source.engine && value.shortcut?.(value.source.engine)) ?? streamed(value))),
    );
  }
  return step.value;
}

async function streamed<T>(pass: Pass<T>): Promise<T> {
  const { show, end } = started(pass);
  for await (const block of pass.source.blocks(rulesOf(pass.reading))) show(block);
  return end();
}
