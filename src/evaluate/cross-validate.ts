/**
 * Cross-validation runs the very pipeline that `train` does, once for each fold. The folds go in step, so that one
 * pass over the data serves them all: each is shown every part but its own.
 */
import { error } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { joinRows, type Labelled } from "../model/block.js";
import { Classifier } from "../model/classifier.js";
import type { Decision } from "../model/decide.js";
import { type Counted, countRows } from "../train/count.js";
import type { Source } from "../train/engine.js";
import { type Job, type Pass, resultOf } from "../train/passes.js";
import type { Plan } from "../train/plan.js";
import { spellingOf } from "../train/respell.js";
import { drawSample } from "../train/sample.js";
import { follow, observedIn, type Trained } from "../train/train.js";
import { Dealer } from "./dealer.js";
import type { Split } from "./splits.js";
import { eachTestBlock, score, type Tested } from "./test.js";

/** A pass, and the part that it must not see. */
type Wanted = readonly [pass: Pass, without: number];
type Serve = (wanted: readonly Wanted[]) => Job<unknown[]>;

const NO_PART = -1;

export function* crossValidate(source: Source, plan: Plan, split: Split, decision: Decision): Job<Tested> {
  const sample = yield* drawSample(source, plan);
  const dealer = new Dealer(split, observedIn(sample.rows, plan), spellingOf(plan));
  const parts: (Labelled | undefined)[] = [];
  dealer.dealing((part, block) => (parts[part] = block))(sample.rows);
  const folds = range(split.tested).filter((fold) => parts[fold]);
  if (folds.length === 0 || parts.filter(Boolean).length < 2)
    throw error("too-few-rows", { file: plan.preview.name, rows: sample.rows.length });

  // Only counts and a sample leave a cluster.
  const held = sample.complete || source.engine?.aggregate ? sample : undefined;
  const serve = held ? fromSample(parts, sample.complete) : fromRows(source, plan, dealer);
  const jobs: [Job<Counted | Trained | Plan>, number][] = folds.map((fold) => [follow(source, plan), fold]);
  const results = yield* inStep(
    [...jobs, [countRows(source, plan, []), NO_PART]],
    serve,
    (result) => "reading" in result,
  );
  const better = results.find((result) => result && "reading" in result);
  if (better) return yield* crossValidate(source, better as Plan, split, decision);

  const { counts, unlabelled } = results[folds.length] as Counted;
  const classifiers: Classifier[] = [];
  for (const [i, fold] of folds.entries()) {
    const { state } = results[i] as Trained;
    classifiers[fold] = new Classifier(state.counts, state.settings, state.tuning);
  }
  const card = yield* score(counts, decision, (card) =>
    eachTestBlock(
      source,
      plan,
      held,
      dealer.dealing((part, block) => classifiers[part] && card.add(classifiers[part], block)),
    ),
  );
  return { card, unlabelled, sampled: held && !held.complete ? held.rows.length : undefined };
}

/** Runs jobs side by side until all have ended, or one has ended in a way that makes the others needless. */
function* inStep<T>(
  jobs: readonly (readonly [Job<T>, number])[],
  serve: Serve,
  ends: (result: T) => boolean,
): Job<(T | undefined)[]> {
  const steps = jobs.map(([job]) => job.next());
  const results = () => steps.map((step) => (step.done ? step.value : undefined));
  for (;;) {
    const waiting = range(jobs.length).filter((i) => !steps[i].done);
    if (waiting.length === 0) return results();
    const served = yield* serve(waiting.map((i) => [steps[i].value as Pass, jobs[i][1]]));
    for (const [k, i] of waiting.entries()) {
      const step = jobs[i][0].next(served[k]);
      steps[i] = step;
      if (step.done && ends(step.value)) return results();
    }
  }
}

function fromRows(source: Source, { reading }: Plan, dealer: Dealer): Serve {
  return (wanted) =>
    resultOf({
      source,
      reading,
      begin() {
        const visitors = wanted.map(([pass]) => pass.begin());
        return {
          visit: dealer.dealing((part, block) => {
            for (const [i, visitor] of visitors.entries()) if (part !== wanted[i][1]) visitor.visit(block);
          }),
          end: (unlabelled) => visitors.map((visitor) => visitor.end(unlabelled)),
        };
      },
    });
}

/** Where the parts are only a sample, a fold's counts are those of the whole table, less its own part. */
function fromSample(parts: readonly (Labelled | undefined)[], complete: boolean): Serve {
  return function* (wanted) {
    const [results, wholes] = [[] as unknown[], new Map<string, unknown>()];
    for (const [pass, without] of wanted) {
      const { additive } = pass;
      if (without === NO_PART) results.push(yield pass);
      else if (additive && !complete) {
        if (!wholes.has(additive.key())) wholes.set(additive.key(), yield pass);
        results.push(additive.less(wholes.get(additive.key()), parts[without] as Labelled));
      } else {
        const visitor = pass.begin();
        visitor.visit(joinRows(parts.filter((block, part) => block && part !== without) as Labelled[]));
        results.push(visitor.end(0));
      }
    }
    return results;
  };
}
