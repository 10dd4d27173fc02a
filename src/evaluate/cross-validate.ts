/**
 * Cross-validation runs the very pipeline that `train` does, once for each fold. The folds go in step, so that one
 * pass over the data serves them all: each is shown the parts that it trains on.
 */

import { note } from "../i18n/en/analysis.js";
import { error } from "../i18n/en/table.js";
import { range } from "../math/arrays.js";
import { joinRows, type Labelled } from "../model/block.js";
import { Classifier } from "../model/classifier.js";
import type { Decision } from "../model/decide.js";
import type { ColumnRule } from "../model/state.js";
import { type Counted, countRows } from "../train/count.js";
import type { Source } from "../train/engine.js";
import { fanOut, inStep, type Serve } from "../train/in-step.js";
import { type Job, resultOf } from "../train/passes.js";
import type { Plan } from "../train/plan.js";
import { spellingOf } from "../train/respell.js";
import { drawSample } from "../train/sample.js";
import { follow, observedIn, type Trained } from "../train/train.js";
import { Dealer } from "./dealer.js";
import { byGroup, byTime, keyOf } from "./keyed.js";
import { type Folding, type SplitOptions, splitOf } from "./splits.js";
import { eachTestBlock, score, type Tested } from "./test.js";

/** In place of a fold, for a pass that sees every part. */
const ALL_PARTS = -1;

function foldingOf(sample: Labelled, plan: Plan, options: SplitOptions, key?: ColumnRule): Folding {
  const file = plan.preview.name;
  if (key?.type === "level") return byGroup(sample, options, { file, column: key.name });
  if (key) return byTime(sample, options, key, file);
  const split = splitOf(options);
  const dealer = new Dealer(split, observedIn(sample, plan), spellingOf(plan));
  return {
    tested: range(split.tested),
    trains: (fold, part) => part !== fold,
    dealing: (visit) => dealer.dealing(visit),
  };
}

export function* crossValidate(source: Source, plan: Plan, options: SplitOptions, decision: Decision): Job<Tested> {
  const key = keyOf(plan.preview, options);
  const { reading } = plan;
  const keyed = key ? { ...plan, reading: { ...reading, features: [...reading.features, key] } } : plan;
  const sample = yield* drawSample(source, keyed);
  const folding = foldingOf(sample.rows, plan, options, key);
  const parts: (Labelled | undefined)[] = [];
  folding.dealing((part, block) => (parts[part] = block))(sample.rows);
  const folds = folding.tested.filter((fold) => parts[fold]);
  if (folds.length === 0 || parts.filter(Boolean).length < 2)
    throw error("too-few-rows", { file: plan.preview.name, rows: sample.rows.length });

  // Only counts and a sample leave a cluster. Its counts would hold a tested group's other rows, or later ones.
  const held = sample.complete || source.engine?.aggregate ? sample : undefined;
  const serve = held ? fromSample(parts, folding, sample.complete || !!key) : fromRows(source, keyed, folding);
  const jobs: Job<Counted | Trained | Plan>[] = [...folds.map(() => follow(source, plan)), countRows(source, plan, [])];
  const results = yield* inStep(
    jobs,
    (wanted) => serve(wanted.map(([pass, job]) => [pass, folds[job] ?? ALL_PARTS])),
    (result) => "reading" in result,
  );
  const better = results.find((result) => result && "reading" in result);
  if (better) return yield* crossValidate(source, better as Plan, options, decision);

  const { counts, unlabelled } = results[folds.length] as Counted;
  const classifiers: Classifier[] = [];
  for (const [i, fold] of folds.entries()) {
    const { state } = results[i] as Trained;
    classifiers[fold] = new Classifier(state.counts, state.settings, state.tuning);
  }
  let undealt = 0;
  const card = yield* score(counts, decision, (card) => {
    const deal = folding.dealing((part, block) => {
      undealt -= block.length;
      if (classifiers[part]) card.add(classifiers[part], block);
    });
    undealt = 0;
    return eachTestBlock(source, keyed, held, (block) => {
      undealt += block.length;
      deal(block);
    });
  });
  const sampled = held && !held.complete ? held.rows.length : undefined;
  const labels = counts.classes.filter((label) =>
    folds.some((fold) => !classifiers[fold].classes.includes(label) && hasClass(parts[fold] as Labelled, label)),
  );
  const unlearned = labels.length > 0 ? [note("classes-in-one-fold", { labels })] : [];
  if (!key) return { card, unlabelled, sampled, notes: unlearned, drawn: !!held };
  const notes = [
    unlearned,
    undealt > 0 ? note("rows-untimed", { column: key.name, rows: undealt }) : [],
    sampled ? note("split-on-sample", { rows: sampled }) : [],
  ].flat();
  return { card, unlabelled, notes, drawn: !!held, split: { folds: folds.length, from: folding.from } };
}

function hasClass({ labels }: Labelled, label: string): boolean {
  return labels.codes.includes(labels.levels.indexOf(label));
}

function fromRows(source: Source, { reading }: Plan, { dealing, trains }: Folding): Serve {
  return (wanted) =>
    resultOf({
      source,
      reading,
      counting: wanted[0][0].counting,
      begin: () =>
        fanOut(
          wanted.map(([pass]) => pass),
          (visitors) =>
            dealing((part, block) => {
              for (const [i, [, fold]] of wanted.entries())
                if (fold === ALL_PARTS || trains(fold, part)) visitors[i].visit(block);
            }),
        ),
    });
}

function less({ counts, unlabelled }: Counted, block: Labelled): Counted {
  const [rest, taken] = [counts.copy(), counts.blank()];
  taken.count(block);
  rest.subtract(taken);
  return { counts: rest, unlabelled };
}

/** Where the parts are only a sample, a fold's counts are those of the whole table, less its own part. */
function fromSample(parts: readonly (Labelled | undefined)[], { trains }: Folding, complete: boolean): Serve {
  return function* (wanted) {
    const [results, wholes] = [[] as unknown[], new Map<string, unknown>()];
    for (const [pass, fold] of wanted) {
      const key = pass.specs && JSON.stringify(pass.specs.map(({ name, spec }) => [name, spec]));
      if (fold === ALL_PARTS) results.push(yield pass);
      else if (key && !complete) {
        if (!wholes.has(key)) wholes.set(key, yield pass);
        results.push(less(wholes.get(key) as Counted, parts[fold] as Labelled));
      } else {
        const visitor = pass.begin();
        visitor.visit(joinRows(parts.filter((block, part) => block && trains(fold, part)) as Labelled[]));
        results.push(visitor.end(0));
      }
    }
    return results;
  };
}
