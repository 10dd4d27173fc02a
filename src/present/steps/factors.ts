/** The likelihood of each thing that a row says, with the counts or parameters that it comes from. */
import { firstNotBelow } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { type Block, cellOf } from "../../model/block.js";
import type { Classifier } from "../../model/classifier.js";
import type { Ratio, Settings } from "../../model/context.js";
import type { TableDescription, WordsDescription } from "../../model/description.js";
import type { Reasons, Term } from "../../model/explain.js";
import { levelFinder } from "../../model/spelling.js";
import { binName } from "../../model/tables/axes.js";

/** Arrays run over the classes. */
export type Factor = {
  feature: string;
  value: string;
  /** The likelihood is raised to this power, for a word that occurs more than once. */
  times: number;
  /** The log of the whole factor. */
  logs: number[];
} & (
  | {
      form: "counts";
      word?: "present" | "absent";
      counts: number[];
      totals: number[];
      /** After the Laplace estimator, or the floor. */
      ratios: Ratio[];
      /** How many times the denominator gains α, if α is above zero. */
      k?: number;
      /** Where the value is a bin: the attribute's cut points, and the case's own number. */
      bins?: { edges: readonly number[]; cell: number };
      /** The attribute's whole frequency table, if it is short. */
      levels?: { level: string; counts: number[] }[];
    }
  | { form: "gaussian"; means: number[]; deviations: number[] }
  | { form: "kernel"; bandwidths: number[] }
  | { form: "poisson"; rates: number[] }
  | { form: "density"; parameters: Record<string, number[]> }
  /** Every word of a large Bernoulli vocabulary that the text lacks. */
  | { form: "absent-words" }
);

export type CountedFactor = Factor & { form: "counts" };

const LISTED_LEVELS = 12;
const LISTED_WORDS = 12;

/** Sums such as 0.1 + 0.2 are meant as the decimals that they look like. */
function tidy(value: number): number {
  return Number(value.toPrecision(15));
}

function counted(
  given: Pick<CountedFactor, "feature" | "value" | "times" | "counts" | "totals" | "ratios">,
  { laplace, floor }: Settings,
): CountedFactor {
  const { times, totals } = given;
  const ratios = given.ratios.map(
    ([over, under]): Ratio => (over === 0 && floor ? [floor, 1] : [tidy(over), tidy(under)]),
  );
  const logs = ratios.map(([over, under]) => times * Math.log(over / under));
  const k = laplace > 0 ? Math.round((given.ratios[0][1] - totals[0]) / laplace) : undefined;
  return { form: "counts", ...given, ratios, k, logs };
}

export function factorsOf(classifier: Classifier, { terms }: Reasons, block: Block): Factor[] {
  const { counts, contexts, settings } = classifier;
  const byFeature = new Map<string, Term[]>();
  for (const term of terms) if (!byFeature.get(term.feature)?.push(term)) byFeature.set(term.feature, [term]);
  return counts.features.flatMap((feature, j) => {
    const { name, at } = feature;
    const own = byFeature.get(name);
    const described = own && feature.describe(contexts[j]);
    if (!own || !described || described.form === "joint" || described.form === "together") return [];
    if (described.form === "words") return wordFactors(name, described, own, settings);
    if (described.form === "table")
      return [tableFactor(name, described, cellOf(block.columns[at[0]], 0) as string | number, classifier)];
    const { totals: _, ...parameters } = described;
    return [{ feature: name, value: own[0].value, times: 1, logs: own[0].evidence, ...parameters }];
  });
}

function tableFactor(
  name: string,
  described: TableDescription,
  cell: string | number,
  { settings, write }: Classifier,
): Factor {
  const { edges, counts, totals, numerators, denominators } = described;
  // A date is held as a number, and is not written as one.
  const dated = edges !== undefined && write(name, String(cell)) !== String(cell);
  const levels = described.levels.map((level, i) =>
    dated ? binName(edges, i, i, (edge) => write(name, String(edge))) : level,
  );
  const row = edges ? firstNotBelow(edges, cell as number) : levelFinder(levels)(cell as string);
  const ratios = numerators[row].map((numerator, c): Ratio => [numerator, denominators[c]]);
  const listed = levels.length <= LISTED_LEVELS ? levels.map((level, i) => ({ level, counts: counts[i] })) : undefined;
  return {
    ...counted({ feature: name, value: levels[row], times: 1, counts: counts[row], totals, ratios }, settings),
    levels: listed,
    bins: edges && !dated ? { edges, cell: cell as number } : undefined,
  };
}

function wordFactors(name: string, described: WordsDescription, terms: Term[], settings: Settings): Factor[] {
  const { totals, occurrences, size, presence, countsOf, ratiosOf } = described;
  const present = terms.filter((term) => !term.absent);
  const factor = (word: string, times: number, counts: number[]): Factor => ({
    ...counted(
      { feature: name, value: word, times, counts, totals: presence ? totals : occurrences, ratios: ratiosOf(counts) },
      settings,
    ),
    word: "present",
  });
  const factors = present.map(({ value, times }) => factor(value, times, countsOf(value)));
  if (!presence) return factors;
  if (size > LISTED_WORDS) {
    const logs = totals.map((_, c) => {
      const whole = sum(terms.map(({ evidence }) => evidence[c]));
      return whole === -Infinity ? whole : whole - sum(factors.map((each) => each.logs[c]));
    });
    return [...factors, { form: "absent-words", feature: name, value: String(size - present.length), times: 1, logs }];
  }
  const lacking = described.terms().filter((word) => !present.some(({ value }) => value === word));
  const without = (word: string): number[] => countsOf(word).map((count, c) => totals[c] - count);
  return [...factors, ...lacking.map((word) => ({ ...factor(word, 1, without(word)), word: "absent" as const }))];
}
