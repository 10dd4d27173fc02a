/**
 * The worker's jobs. Each answer depends on its arguments alone: the last tables and model are kept only to save
 * making them again.
 */
import { affirmative } from "../../../evaluate/classes.js";
import { evaluate } from "../../../evaluate/evaluate.js";
import { type Exploration, explore } from "../../../evaluate/explore.js";
import type { Note } from "../../../i18n/problem.js";
import { range } from "../../../math/arrays.js";
import { type Block, type Coded, cellOf, recode } from "../../../model/block.js";
import { Classifier, withDecision } from "../../../model/classifier.js";
import { type Decision, decisionOf, positiveOf } from "../../../model/decide.js";
import { type Reasons, reasonsFor } from "../../../model/explain.js";
import { parseModel } from "../../../model/json.js";
import { loadState } from "../../../model/load.js";
import { saveState } from "../../../model/save.js";
import { levelFinder } from "../../../model/spelling.js";
import type { ColumnRule, DecimalMark, ModelState } from "../../../model/state.js";
import { numericColumns, type Solution, solve } from "../../../present/steps/solution.js";
import { type Analysis, analyse } from "../../../present/summary/analysis.js";
import { datesWritten } from "../../../table/dates.js";
import type { MemoryTable } from "../../../table/memory-table.js";
import { isWritten, RuleMaker } from "../../../table/rules.js";
import { countRows } from "../../../train/count.js";
import type { Source } from "../../../train/engine.js";
import type { TrainOptions } from "../../../train/options.js";
import { runNow } from "../../../train/passes.js";
import { planFor } from "../../../train/plan.js";
import { rowOfTable, typedCase } from "../../../train/predict.js";
import { train } from "../../../train/train.js";
import { pluginsFrom } from "../../library/features.js";
import { english, portuguese } from "../../library/languages.js";
import { type CsvStyle, type Fitted, predictionsFile, type Scored, score } from "./predictions.js";
import { type Choices, type ColumnKind, keyOf, type ModelOrigin, type TableFile, type Training } from "./protocol.js";
import { bytesOf, type Glimpse, glimpseOf, tableOf } from "./tables.js";

export interface Classes {
  classes: readonly string[];
  /** With two classes, the one to offer first. */
  positive?: string;
}

export interface Planned extends Classes {
  /** The kind of each column that is used. */
  kinds: [column: string, kind: ColumnKind][];
  notes: Note[];
}

export interface Results {
  analysis: Analysis;
  /** With two classes: the confusion matrix at each threshold from 1 down to 0, in hundredths. */
  sweep?: number[][][];
}

export interface CaseField {
  name: string;
  type: ColumnRule["type"];
  levels?: string[];
  /** The mark that the column's own numbers showed, and the one that the rest of its file did. */
  decimal?: DecimalMark;
  fileDecimal?: DecimalMark;
}

export interface Described extends Classes {
  target: string;
  fields: CaseField[];
  /** The one saved in the model. */
  decision?: Decision;
}

/** A stretch of a text, with the term that it counts as if it is a word. */
export type Stretch = [text: string, term?: string];

export interface TriedCase {
  reasons: Reasons;
  numeric: string[];
  solution?: Solution;
  texts: [feature: string, stretches: Stretch[]][];
}

const LISTED_LEVELS = 200;
/** The one to train on, and the new cases. */
const KEPT_TABLES = 2;

function optionsOf({ preview }: MemoryTable, { target, mode, kinds, cuts }: Choices): TrainOptions {
  const options = { target, textbook: mode === "textbook", independent: mode === "independent" };
  const named = (wanted: ColumnKind): string[] => kinds.flatMap(([column, kind]) => (kind === wanted ? [column] : []));
  const use = named("use");
  const back = use.length > 0 ? planFor(preview, { ...options, use }) : undefined;
  const typed = [
    ...kinds.filter(([, kind]) => kind !== "ignore" && kind !== "use"),
    ...(back?.reading.features.map(({ name }, j) => [name, back.requests[j].kind]) ?? []),
    ...cuts.map(([column, bins]) => [column, { kind: "binned", bins }]),
  ];
  return { ...options, ignore: named("ignore"), features: Object.fromEntries(typed) };
}

/** People ask about TRUE, yes, sim or 1, even where it is the commoner class. */
function classesOf(counts: { classes: readonly string[]; totals: readonly number[] }): Classes {
  const { classes } = counts;
  if (classes.length !== 2) return { classes };
  return { classes, positive: classes[affirmative(classes)] ?? classes[positiveOf(counts, undefined) as number] };
}

/**
 * A model records a mark only if it was stated, so the table is asked if it is there. A workbook's numbers were never written
 * with a mark, and a doubtful `1.500` that raised no error was a decimal.
 */
function markOf({ name, decimal }: ColumnRule, maker: RuleMaker | undefined): DecimalMark | undefined {
  if (!maker) return decimal;
  const j = maker.indexOf(name);
  if (!isWritten(maker.preview.columns[j])) return undefined;
  return maker.rule(j, "number").decimal ?? (maker.profile(j).doubtful ? "." : undefined);
}

export class Study {
  readonly #tables = new Map<string, MemoryTable>();
  #model: (Fitted & { key: string }) | undefined;
  readonly #progress: (share: number) => void;

  constructor(progress: (share: number) => void) {
    this.#progress = progress;
  }

  async read(data: TableFile): Promise<Glimpse> {
    return glimpseOf(await this.#table(data));
  }

  async plan(training: Training): Promise<Planned> {
    const table = await this.#table(training.data);
    const plan = planFor(table.preview, optionsOf(table, training));
    return {
      ...classesOf(runNow(countRows(table, plan, [])).counts),
      kinds: plan.reading.features.map(({ name }, j) => [name, plan.requests[j].kind]),
      notes: plan.notes,
    };
  }

  async judge(training: Training, positive: string | undefined): Promise<Results> {
    const [source, options] = await this.#watched(training);
    const judged = runNow(evaluate(source, { ...options, positive }, { thorough: true }));
    const { analysis, state } = runNow(analyse(source, options, judged));
    this.#keep(training, state);
    const thresholds = range(101).map((step) => (100 - step) / 100);
    return { analysis, sweep: positive === undefined ? undefined : judged.card.sweep(thresholds) };
  }

  async explore(training: Training): Promise<Exploration> {
    return runNow(explore(...(await this.#watched(training))));
  }

  /** A numeric column's values, and each row's place among `classes`, for trying cut points. */
  async values(
    training: Training,
    column: string,
    classes: readonly string[],
  ): Promise<{ values: Float64Array; classOf: Int32Array }> {
    const table = await this.#table(training.data);
    const { features, target } = planFor(table.preview, optionsOf(table, training)).reading;
    const rules = [features.find(({ name }) => name === column) as ColumnRule, target];
    const [values, labels] = table.blocks(rules)[0].columns as [Float64Array, Coded];
    return { values, classOf: recode(labels.codes, labels.levels.map(levelFinder(classes))) };
  }

  async describe(origin: ModelOrigin): Promise<Described> {
    const { counts, reading, decision } = (await this.#fitted(origin)).state;
    const maker = "data" in origin ? new RuleMaker((await this.#table(origin.data)).preview) : undefined;
    const marks = reading.features.map((rule) => (rule.type === "number" ? markOf(rule, maker) : undefined));
    const fields = counts.withoutJoint().features.map(({ name, levels, at: [j] }): CaseField => {
      const names = levels?.totals().map(([level]) => level);
      return {
        name,
        type: reading.features[j].type,
        levels: names && names.length <= LISTED_LEVELS ? names : undefined,
        decimal: marks[j],
        fileDecimal: marks.find(Boolean),
      };
    });
    return { ...classesOf(counts), target: reading.target.name, fields, decision };
  }

  /** Numbers come with a decimal point. */
  async try(
    origin: ModelOrigin,
    decision: Decision,
    cells: [string, string][],
    withSteps: boolean,
  ): Promise<TriedCase> {
    const { state, classifier } = await this.#fitted(origin);
    const block = (await rowOfTable(state, typedCase(state, cells, { decimal: "." }), 1)) as Block;
    const texts = state.counts.features.flatMap((feature): TriedCase["texts"] => {
      const text = cellOf(block.columns[feature.at[0]], 0);
      return feature.stretches && text !== null ? [[feature.name, feature.stretches(text as string)]] : [];
    });
    const decided = decisionOf(state.decision, decision);
    return {
      reasons: reasonsFor(classifier, block, decided),
      numeric: numericColumns(classifier, block),
      solution: withSteps ? solve(classifier, block, decided) : undefined,
      texts,
    };
  }

  async score(origin: ModelOrigin, decision: Decision, cases: TableFile): Promise<Scored> {
    const fitted = await this.#fitted(origin);
    return score(fitted, decision, await this.#cases(fitted, cases));
  }

  async predictions(origin: ModelOrigin, decision: Decision, cases: TableFile, style: CsvStyle): Promise<Blob> {
    const fitted = await this.#fitted(origin);
    return predictionsFile(fitted, decision, await this.#cases(fitted, cases), style);
  }

  async model(origin: ModelOrigin, decision: Decision): Promise<Blob> {
    const saved = saveState(withDecision((await this.#fitted(origin)).state, decision));
    return new Blob([JSON.stringify(saved), "\n"], { type: "application/json" });
  }

  #cases({ state }: Fitted, cases: TableFile): Promise<MemoryTable> {
    const [only, ...others] = state.reading.features;
    return this.#table(cases, only.type === "text" && others.length === 0 ? only.name : undefined);
  }

  async #table(data: TableFile, textColumn?: string): Promise<MemoryTable> {
    const key = keyOf([data, textColumn]);
    const table = this.#tables.get(key) ?? (await tableOf(data, this.#progress, textColumn));
    this.#tables.delete(key);
    for (const old of [...this.#tables.keys()].slice(0, 1 - KEPT_TABLES)) this.#tables.delete(old);
    this.#tables.set(key, table);
    return table;
  }

  /** The table and the options of a training, both of which report progress. */
  async #watched(training: Training): Promise<[Source, TrainOptions]> {
    const table = await this.#table(training.data);
    // A step is a pass over the rows or a round of tuning, and there is no way to know ahead exactly how many there are.
    let steps = 0;
    const advance = (): void => this.#progress(1 - 0.95 ** steps++);
    const blocks: MemoryTable["blocks"] = (rules) => {
      advance();
      return table.blocks(rules);
    };
    return [
      { preview: table.preview, notes: table.notes, blocks },
      { ...optionsOf(table, training), progress: advance },
    ];
  }

  async #fitted(origin: ModelOrigin): Promise<Fitted> {
    if (this.#model?.key === keyOf(origin)) return this.#model;
    if ("data" in origin) return this.#keep(origin, runNow(train(...(await this.#watched(origin)))).state);
    const json = parseModel(new TextDecoder().decode(await bytesOf(origin)));
    return this.#keep(origin, loadState(json, pluginsFrom({ stemmers: [english, portuguese] })));
  }

  #keep(origin: ModelOrigin, state: ModelState): Fitted {
    const classifier = new Classifier(state.counts, state.settings, state.tuning, datesWritten(state.reading));
    this.#model = { key: keyOf(origin), state, classifier };
    return this.#model;
  }
}
