/**
 * Every job on a table is written once, as a generator of the passes that it needs. `runNow` drives it over rows in
 * memory, and `run` over files and clusters too. Cross-validation drives several at once.
 */
import type { Block, Labelled } from "../model/block.js";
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
  /** For a pass that only adds rows up: what it adds, so that like passes can share a result, and how to take some rows out. */
  additive?: { key(): string; less(result: T, block: Labelled): T };
}

export type Job<T> = Generator<Pass, T, unknown>;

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

export function runNow<T>(job: Job<T>): T {
  let step = job.next();
  while (!step.done) {
    const { source, reading } = step.value;
    const { show, end } = started(step.value);
    for (const block of source.blocks(rulesOf(reading)) as Iterable<Block>) show(block);
    step = job.next(end());
  }
  return step.value;
}

export async function run<T>(job: Job<T>): Promise<T> {
  let step = job.next();
  while (!step.done) {
    const { source, shortcut } = step.value;
    step = job.next(await ((source.engine && shortcut?.(source.engine)) ?? streamed(step.value)));
  }
  return step.value;
}

async function streamed<T>(pass: Pass<T>): Promise<T> {
  const { show, end } = started(pass);
  for await (const block of pass.source.blocks(rulesOf(pass.reading))) show(block);
  return end();
}
