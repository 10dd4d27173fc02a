/** The messages that a model has learned, so that each counts once. For each class, their ids in order, run together. */
export type Ledger = readonly (readonly [label: string, ids: string])[];

/** Sixty bits: a million messages have two alike once in two million models. */
export const ID_LENGTH = 10;

/** Each message's class. */
export function classesIn(ledger: Ledger = []): Map<string, string> {
  const classes = new Map<string, string>();
  for (const [label, ids] of ledger)
    for (let at = 0; at < ids.length; at += ID_LENGTH) classes.set(ids.slice(at, at + ID_LENGTH), label);
  return classes;
}

export function ledgerOf(classes: Iterable<readonly [id: string, label: string]>): Ledger | undefined {
  const byClass = new Map<string, string[]>();
  for (const [id, label] of classes) {
    if (!byClass.has(label)) byClass.set(label, []);
    byClass.get(label)?.push(id);
  }
  const labels = [...byClass.keys()].sort();
  return labels.length > 0
    ? labels.map((label) => [label, (byClass.get(label) as string[]).sort().join("")])
    : undefined;
}
