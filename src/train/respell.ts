import type { Counts } from "../model/counts.js";
import { looseKey } from "../model/spelling.js";
import type { ModelState, Reading } from "../model/state.js";
import { respellings } from "../table/spelling.js";
import type { Preview } from "../table/table.js";

export interface Spelled {
  reading: Reading;
  preview?: Preview;
  /** The model whose spellings stay. */
  like?: ModelState;
}

/** A program's values are taken as they are, unless they are for a model that was trained on a file. */
function letterCaseOf({ reading, preview, like }: Spelled): ModelState["letterCase"] {
  return reading.target.missing ? (preview?.options?.case ?? like?.letterCase) : "keep";
}

/** Equal for the spellings of one value. */
export function spellingOf(spelled: Spelled): (level: string) => string {
  return letterCaseOf(spelled) === "keep" ? (level) => level : looseKey;
}

/** Merges the classes and levels that are one value in several spellings. It works on counts, whatever the rows. */
export function respell(counts: Counts, spelled: Spelled): Counts {
  const { reading, preview, like } = spelled;
  const [file, letterCase] = [preview?.name, letterCaseOf(spelled)];
  if (letterCase === "keep") return counts;
  const known = like && counts.alignedWith(like.counts);
  for (const [j, { name, levels }] of counts.features.entries()) {
    if (!levels) continue;
    const established = known?.[j].levels?.totals().map(([level]) => level) ?? levels.declared;
    const spelling = respellings({ file, name, totals: levels.totals(), established }, letterCase);
    if (spelling.size > 0) levels.respell(spelling);
  }
  const totals = counts.classes.map((label, c): [string, number] => [label, counts.totals[c]]);
  const labels = { file, name: reading.target.name, totals, established: like?.counts.classes, labels: true };
  const spelling = respellings(labels, letterCase);
  if (spelling.size === 0) return counts;
  const merged = counts.blank();
  merged.add(counts, (label) => spelling.get(label) ?? label);
  return merged;
}
