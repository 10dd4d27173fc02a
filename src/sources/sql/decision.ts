/** A decision in SQL: each class's merit, as `model/decide.ts` has it. The class of greatest merit is chosen. */
import { error } from "../../i18n/en/files.js";
import type { Classifier } from "../../model/classifier.js";
import { costMatrix, type Decision, deciderFor, positiveOf, thresholdFor } from "../../model/decide.js";
import type { SqlWriter } from "../../model/feature.js";

/** `p` has SQL for each class's probability. Undefined if the most probable class is always chosen. */
export function meritsOf(
  classifier: Classifier,
  decision: Decision,
  p: readonly string[],
  sql: SqlWriter,
): readonly string[] | undefined {
  const { classes, prior } = classifier;
  const { balanced, costs, sensitivity, abstain, familiar } = decision;
  if (familiar !== undefined) throw error("option-not-in-sql", { option: "familiar" });
  // It refuses what `predict` would.
  deciderFor(classifier, decision);
  if (balanced) return p.map((own, c) => (prior[c] > 0 ? `${own} / ${sql.number(prior[c])}` : own));
  if (costs)
    return costMatrix(classes, costs).map(
      (byActual) => `-(${sql.sum(byActual.map((cost, actual) => `${sql.number(cost)} * (${p[actual]})`))})`,
    );
  if ((decision.threshold ?? sensitivity) === undefined) return abstain ? p : undefined;
  const positive = positiveOf(classifier, decision.positive) as number;
  const threshold = sql.number(decision.threshold ?? thresholdFor(classifier, positive, sensitivity as number));
  // With no ELSE, a row that every class rules out still has no merit.
  return p.with(
    positive,
    `CASE WHEN ${p[positive]} >= ${threshold} THEN 2e0 WHEN ${p[positive]} < ${threshold} THEN -1e0 END`,
  );
}
