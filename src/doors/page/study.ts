/** The table and the model that the page is working on. They live in the worker, so that nothing long blocks the page. */
import { evaluate } from "../../evaluate/evaluate.js";
import { range } from "../../math/arrays.js";
import { type Block, cellOf, type Labelled } from "../../model/block.js";
import { Classifier } from "../../model/classifier.js";
import { explain, type Reasons } from "../../model/explain.js";
import { parseModel } from "../../model/json.js";
import { loadState } from "../../model/load.js";
import { saveState } from "../../model/save.js";
import type { ModelState } from "../../model/state.js";
import { type Solution, solve } from "../../present/steps/solution.js";
import { type Analysis, analyse } from "../../present/summary/analysis.js";
import { readTable } from "../../table/formats.js";
import type { MemoryTable } from "../../table/memory-table.js";
import { csvWriter } from "../../table/output.js";
import type { TrainOptions } from "../../train/options.js";
import { runNow } from "../../train/passes.js";
import { planFor } from "../../train/plan.js";
import { predictTable, rowOfTable, typedCase } from "../../train/predict.js";
import { pluginsFrom } from "../library/features.js";
import { english, portuguese } from "../library/languages.js";
import type { CaseField, Choices, ColumnKind, ReadingChoices } from "./protocol.js";

export interface Results {
  analysis: Analysis;
  /** With two classes: the confusion matrix at each threshold from 1 down to 0, in hundredths. */
  sweep?: number[][][];
  fields: CaseField[];
}

/** A stretch of a text, with the term that it counts as if it is a word. */
export type Stretch = [text: string, term?: string];

export interface TriedCase {
  reasons: Reasons;
  solution?: Solution;
  texts: [feature: string, stretches: Stretch[]][];
}

const LISTED_LEVELS = 200;

function optionsOf({ target, mode, kinds, cuts }: Choices): TrainOptions {
  const ignore = kinds.filter(([, kind]) => kind === "ignore").map(([column]) => column);
  const typed = [
    ...kinds.filter(([, kind]) => kind !== "ignore"),
    ...cuts.map(([column, bins]) => [column, { kind: "binned", bins }]),
  ];
  return {
    target,
    textbook: mode === "textbook",
    independent: mode === "independent",
    ignore,
    features: Object.fromEntries(typed),
  };
}

export class Study {
  #table: MemoryTable | undefined;
  #model: { state: ModelState; classifier: Classifier } | undefined;
  #sample: Labelled | undefined;
  readonly #progress: (share: number) => void;

  constructor(progress: (share: number) => void) {
    this.#progress = progress;
  }

  /** The suggested target is the last column with few values. */
  async open(file: File, reading: ReadingChoices): Promise<{ rows: number; columns: string[]; target: string }> {
    this.#table = undefined;
    const table = await readTable(new Uint8Array(await file.arrayBuffer()), file.name, reading, this.#progress);
    const { columns } = table.preview;
    const few = columns.findLast(
      ({ cells }) => "levels" in cells && cells.levels.length > 1 && cells.levels.length <= 30,
    );
    this.#table = table;
    return {
      rows: table.length,
      columns: columns.map((column) => column.name),
      target: table.preview.target ?? (few ?? columns[columns.length - 1]).name,
    };
  }

  /** The kind that each column would have. */
  kinds(choices: Choices): [string, ColumnKind][] {
    const { preview } = this.#table as MemoryTable;
    const { reading, requests } = planFor(preview, optionsOf(choices));
    const kinds = new Map(reading.features.map(({ name }, j) => [name, requests[j].kind]));
    return preview.columns
      .filter(({ name }) => name !== reading.target.name)
      .map(({ name }) => [name, kinds.get(name) ?? "ignore"]);
  }

  train(choices: Choices): Results {
    const table = this.#table as MemoryTable;
    // A step is a pass over the rows or a round of tuning, and there is no way to know ahead exactly how many there are.
    let steps = 0;
    const advance = (): void => this.#progress(1 - 0.95 ** steps++);
    const options = { ...optionsOf(choices), progress: advance };
    const blocks: MemoryTable["blocks"] = (rules) => {
      advance();
      return table.blocks(rules);
    };
    const source = { preview: table.preview, notes: table.notes, blocks };
    const judged = runNow(evaluate(source, options));
    const { analysis, state, sample } = runNow(analyse(source, options, judged));
    this.#sample = sample;
    const sweep =
      analysis.evaluation.classes.length === 2
        ? judged.card.sweep(range(101).map((step) => (100 - step) / 100))
        : undefined;
    return { analysis, sweep, fields: this.#use(state) };
  }

  async loadModel(file: File): Promise<CaseField[]> {
    return this.#use(loadState(parseModel(await file.text()), pluginsFrom({ stemmers: [english, portuguese] })));
  }

  /** A numeric feature's values and classes in the sample, for trying cut points. */
  values(feature: string): { values: Float64Array; labels: string[] } {
    const { columns, labels, length } = this.#sample as Labelled;
    const j = this.#current().state.reading.features.findIndex(({ name }) => name === feature);
    return { values: columns[j] as Float64Array, labels: range(length).map((row) => cellOf(labels, row) as string) };
  }

  async try(cells: [string, string][], withSteps: boolean): Promise<TriedCase> {
    const { state, classifier } = this.#current();
    // A person types one mark or the other, and no thousands.
    const numeric = new Set(state.reading.features.filter(({ type }) => type === "number").map(({ name }) => name));
    const typed = cells.map(([name, cell]) => [name, numeric.has(name) ? cell.replace(",", ".") : cell] as const);
    const block = (await rowOfTable(state, typedCase(state, typed, { decimal: "." }), 1)) as Block;
    const texts = state.counts.features.flatMap((feature): TriedCase["texts"] => {
      const text = cellOf(block.columns[feature.at[0]], 0);
      return feature.stretches && text !== null ? [[feature.name, feature.stretches(text as string)]] : [];
    });
    return { reasons: explain(classifier, block), solution: withSteps ? solve(classifier, block) : undefined, texts };
  }

  model(): Blob {
    return new Blob([JSON.stringify(saveState(this.#current().state)), "\n"], { type: "application/json" });
  }

  async predictions(threshold?: number): Promise<Blob> {
    const { state, classifier } = this.#current();
    const writer = csvWriter(classifier.classes, []);
    const parts = [writer.start];
    for await (const block of predictTable(state, classifier, (this.#table as MemoryTable).everyRow, [], { threshold }))
      parts.push([...writer.rows(block)].join(""));
    return new Blob(parts, { type: "text/csv" });
  }

  #current(): { state: ModelState; classifier: Classifier } {
    return this.#model as { state: ModelState; classifier: Classifier };
  }

  #use(state: ModelState): CaseField[] {
    this.#model = { state, classifier: new Classifier(state.counts, state.settings, state.tuning) };
    return state.counts.withoutJoint().features.map(({ name, levels, at }) => {
      const names = levels?.totals().map(([level]) => level);
      return {
        name,
        type: state.reading.features[at[0]].type,
        levels: names && names.length <= LISTED_LEVELS ? names : undefined,
      };
    });
  }
}
