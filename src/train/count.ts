/** The pass that counts. */
import { note } from "../i18n/en/model.js";
import type { Note } from "../i18n/problem.js";
import type { Labelled } from "../model/block.js";
import { Counts, type NamedSpec } from "../model/counts.js";
import type { Engine, Source } from "./engine.js";
import { type Job, type Pass, resultOf, started } from "./passes.js";
import { noRows, type Plan } from "./plan.js";
import { respell } from "./respell.js";

export interface Counted<Tally = unknown> {
  counts: Counts;
  unlabelled: number;
  /** Absent if none was asked for, or if the rows never left their cluster. */
  tally?: Tally;
}

/** Counts every row, and merges what is one value in several spellings. The same pass can look for copies of a sample, or for drift. */
export function* countRows<Tally extends { see(block: Labelled): void }>(
  source: Source,
  plan: Plan,
  specs: readonly NamedSpec[],
  newTally?: () => Tally,
): Job<Counted<Tally>> {
  const { reading } = plan;
  const blank = (): Counts => new Counts(specs, plan.plugins);
  const pass: Pass<Counted<Tally>> = {
    source,
    reading,
    counting: true,
    specs,
    begin() {
      const [counts, tally] = [blank(), newTally?.()];
      return {
        visit(block) {
          counts.count(block);
          tally?.see(block);
        },
        end: (unlabelled) => ({ counts, unlabelled, tally }),
      };
    },
    shortcut(engine) {
      const counts = blank();
      // Which terms a full vocabulary drops depends on the order of the rows, so texts are streamed.
      const whole = counts.features.filter(({ aggregations }) => !aggregations).map(({ name }) => name);
      if (whole.length === 0)
        return (
          engine.aggregate?.(reading, counts).then((unlabelled) => ({ counts, unlabelled })) ?? scanned(engine, pass)
        );
      if (engine.aggregate) source.notes.push(note("rows-streamed", { columns: whole }));
      return undefined;
    },
  };
  const counted = yield* resultOf(pass);
  if (counted.counts.classes.length === 0) throw noRows(plan);
  return { ...counted, counts: respell(counted.counts, plan) };
}

async function scanned<T>(engine: Engine, pass: Pass<T>): Promise<T> {
  let current: ReturnType<typeof started<T>> | undefined;
  await engine.scan?.(pass.reading, () => {
    current = started(pass);
    return current.show;
  });
  return (current ?? started(pass)).end();
}

export function countingNotes(counts: Counts, unlabelled: number): Note[] {
  const own = counts.features.flatMap((feature) => feature.notes?.() ?? []);
  return unlabelled > 0 ? [note("unlabelled-rows", { rows: unlabelled }), ...own] : own;
}
