/** Turning probabilities into a choice. It is kept apart from them: no rule here changes a probability. */
import { error } from "../i18n/en/model.js";
import { indexOfLargest, range } from "../math/arrays.js";
import type { Posteriors } from "./loops/buffer.js";
import { checkNumber } from "./options.js";
import { levelFinder } from "./spelling.js";
import type { Tuning } from "./tuning.js";

/** At most one of `balanced`, `threshold`, `sensitivity` and `costs`. With none, the most probable class is chosen. */
export interface Decision {
  /** Choose by probability ÷ prior, which gives a rare class an even chance. */
  balanced?: boolean;
  /** Choose the positive class when its probability is at least this. */
  threshold?: number;
  /** Use the threshold that catches this share of the positive class. */
  sensitivity?: number;
  /** Choose the least expected cost. A cost is `costs[actual][predicted]`, or `costs[actual]` for any miss. Default 1. */
  costs?: Readonly<Record<string, number | Readonly<Record<string, number>>>>;
  /** Choose nothing when the chosen class's probability is below this. */
  abstain?: number;
  /** Choose nothing for a text that is less familiar than all but this share of the texts that were learned. */
  familiar?: number;
  /** With two classes, the rarer by default. */
  positive?: string | number | boolean;
}

/** What a decision needs to know about a model. */
interface Stakes {
  classes: readonly string[];
  totals: readonly number[];
  prior: readonly number[];
  tuning?: Tuning;
}

/** Gives each row's class, or −1 to abstain. */
type Decider = (posteriors: Posteriors) => Int32Array;

export function classIndex(classes: readonly string[], label: string): number {
  const c = levelFinder(classes)(label);
  if (c < 0) throw error("unknown-class", { label, classes });
  return c;
}

/** Undefined where there are many classes and none is named. Of two equally rare classes it is the second. */
export function positiveOf(
  { classes, totals }: Omit<Stakes, "prior">,
  named: Decision["positive"],
): number | undefined {
  if (named !== undefined) return classIndex(classes, String(named));
  return classes.length === 2 ? (totals[0] < totals[1] ? 0 : 1) : undefined;
}

const RULES = ["balanced", "threshold", "sensitivity", "costs"] as const;
const OPTIONS = [...RULES, "abstain", "familiar", "positive"] as const;

export function checkDecision(decision: Decision): void {
  const rules = RULES.filter((rule) => (decision[rule] ?? false) !== false);
  if (rules.length > 1) throw error("option-conflict", { options: rules });
  for (const option of ["threshold", "sensitivity", "abstain", "familiar"] as const)
    checkNumber(option, decision[option] ?? 0, 0, 1);
}

/** A model's saved decision, overridden by what is given. Any rule, even `balanced: false`, replaces the saved rule. */
export function decisionOf(saved: Decision = {}, given: Decision = {}): Decision {
  const replaced: readonly string[] = RULES.some((rule) => given[rule] !== undefined) ? RULES : [];
  const entries = OPTIONS.map((name) => [name, given[name] ?? (replaced.includes(name) ? undefined : saved[name])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The decision that a model is to keep, if any. It names its positive class, since which is the rarer may change. */
export function lastingDecision(stakes: Stakes, saved: Decision | undefined, given: Decision): Decision | undefined {
  const decision = decisionOf(saved, given);
  if (Object.keys(decision).length === 0) return undefined;
  deciderFor(stakes, decision);
  const matters = (decision.threshold ?? decision.sensitivity ?? decision.positive) !== undefined;
  return matters
    ? { ...decision, positive: stakes.classes[positiveOf(stakes, decision.positive) as number] }
    : decision;
}

export function deciderFor(stakes: Stakes, decision: Decision): Decider {
  checkDecision(decision);
  const meritOf = meritFor(stakes, decision);
  const { abstain = 0, familiar = 0 } = decision;
  if (familiar > 0 && !stakes.tuning?.familiar) throw error("option-familiarity-unknown", {});
  if (!meritOf && abstain === 0 && familiar === 0) return ({ best }) => best;
  const row = new Float64Array(stakes.classes.length);
  const merits = new Float64Array(row.length);
  return ({ length, probabilities, best, familiarity }) =>
    best.map((likeliest, i) => {
      if (familiarity && familiarity[i] < familiar) return -1;
      for (let c = 0; c < row.length; c++) row[c] = probabilities[c * length + i];
      for (let c = 0; meritOf && c < row.length; c++) merits[c] = meritOf(row, c);
      const choice = meritOf ? indexOfLargest(merits) : likeliest;
      return row[choice] >= abstain ? choice : -1;
    });
}

/** `costs[predicted][actual]` */
export function costMatrix(classes: readonly string[], given: NonNullable<Decision["costs"]>): number[][] {
  const costs = range(classes.length).map((predicted) =>
    classes.map((_, actual): number => (actual === predicted ? 0 : 1)),
  );
  for (const [actual, byPredicted] of Object.entries(given)) {
    const misses = classes
      .filter((_, c) => c !== classIndex(classes, actual))
      .map((other) => [other, byPredicted as number] as const);
    for (const [predicted, cost] of typeof byPredicted === "object" ? Object.entries(byPredicted) : misses) {
      checkNumber("costs", cost, 0, 1e15);
      costs[classIndex(classes, predicted)][classIndex(classes, actual)] = cost;
    }
  }
  return costs;
}

function meritFor(stakes: Stakes, decision: Decision): ((row: Float64Array, c: number) => number) | undefined {
  const { classes, prior } = stakes;
  const positive = positiveOf(stakes, decision.positive);
  if (decision.balanced) return (row, c) => (prior[c] > 0 ? row[c] / prior[c] : 0);
  if (decision.costs) {
    const costs = costMatrix(classes, decision.costs);
    return (row, c) => -costs[c].reduce((total, cost, actual) => total + cost * row[actual], 0);
  }
  if (decision.threshold === undefined && decision.sensitivity === undefined) return undefined;
  if (positive === undefined) throw error("option-positive-needed", { classes });
  const threshold = decision.threshold ?? thresholdFor(stakes, positive, decision.sensitivity as number);
  return (row, c) => (c !== positive ? row[c] : row[c] >= threshold ? 2 : -1);
}

/** Tuning measured these thresholds under the data's own class shares, so they do not hold under another prior. */
export function thresholdFor(
  { classes, totals, prior, tuning }: Stakes,
  positive: number,
  sensitivity: number,
): number {
  const threshold = tuning?.recall[tuning.classes.indexOf(classes[positive])]?.[Math.ceil(100 * sensitivity - 1e-9)];
  const own = totals.every((total, c) => Math.abs(prior[c] * totals[0] - prior[0] * total) <= 1e-9 * total);
  if (threshold === undefined || !own) throw error("sensitivity-unknown", {});
  return threshold;
}
