/** Ready-made counts of `size` terms. Every position is in the vocabulary, whether or not it has been counted. */
import * as v from "valibot";
import { error } from "../../i18n/en/model.js";
import { range, withRoom } from "../../math/arrays.js";
import type { Column, Columns, CountVector } from "../block.js";
import type { Context } from "../context.js";
import type { KindDefinition, Saved } from "../feature.js";
import { LIMITS } from "../limits.js";
import { checkNumber } from "../options.js";
import { type Document, dropRepeats } from "../terms/document.js";
import type { EventModel } from "../terms/formulas.js";
import type { TermEvidence } from "../terms/scorer.js";
import { TermCounts } from "../terms/term-counts.js";
import { TERM_FIT, TermFeature, type TermFit, type TermReader, termScorer } from "../terms/term-feature.js";

const EVENT_MODELS = {
  counts: "multinomial",
  "counts-bernoulli": "bernoulli",
  "counts-complement": "complement",
} as const satisfies Record<string, EventModel>;

export type VectorKind = keyof typeof EVENT_MODELS;

export interface VectorSpec {
  kind: VectorKind;
  size: number;
}

export type VectorEvidence = TermEvidence & { size: number };

export const VECTORS: KindDefinition<VectorSpec, VectorEvidence, { kind: VectorKind; size?: number }> = {
  input: "vector",
  schema: { spec: { size: v.number() }, fitted: TERM_FIT },
  check: ({ size }) => checkNumber("size", size, 1, LIMITS.vocabulary, true),
  complete: (request, { declared }) => ({ ...request, size: request.size ?? declared?.size }),
  create: (binding, spec) => new Vectors(binding, spec, EVENT_MODELS[spec.kind]),
  scorer: (evidence, { name, at: [at] }) =>
    termScorer(evidence, new VectorReader(name, evidence.size, evidence.eventModel), at),
};

class VectorReader implements TermReader<CountVector> {
  readonly spell = String;
  readonly idOf = Number;
  private readonly name: string;
  private readonly size: number;
  private readonly once: boolean;
  private ids = new Int32Array(64);
  private times = new Float64Array(64);

  constructor(name: string, size: number, eventModel: EventModel) {
    this.name = name;
    this.size = size;
    this.once = eventModel === "bernoulli";
  }

  read(vector: CountVector): Document {
    const { size } = this;
    const [indices, values] = "indices" in vector ? [vector.indices, vector.values] : [undefined, vector];
    if (values?.length !== (indices ? indices.length : size)) throw error("bad-vector", { column: this.name, size });
    this.ids = withRoom(this.ids, values.length);
    this.times = withRoom(this.times, values.length);
    let length = 0;
    for (let i = 0; i < values.length; i++) {
      if (values[i] === 0) continue;
      const id = indices ? indices[i] : i;
      const valid = Number.isInteger(id) && id >= 0 && id < size && values[i] > 0 && Number.isFinite(values[i]);
      if (!valid) throw error("bad-vector", { column: this.name, size });
      this.ids[length] = id;
      this.times[length++] = values[i];
    }
    if (!this.once) return { ids: this.ids, length, ends: [length], times: this.times };
    const document = { ids: this.ids, length, ends: [length] };
    dropRepeats(document);
    return document;
  }

  orderOf(): number {
    return 1;
  }

  words(): string[] {
    return [];
  }
}

class Vectors extends TermFeature<VectorSpec, VectorEvidence, CountVector> {
  readonly repeats = this.eventModel !== "bernoulli";
  readonly counts = new TermCounts(this.spec, 1, 0);
  protected readonly reader = new VectorReader(this.name, this.spec.size, this.eventModel);

  override check(columns: readonly Column[]): void {
    for (const vector of columns[this.at[0]] as Columns["vector"]) if (vector !== null) this.reader.read(vector);
  }

  compile(context: Context<TermFit>): VectorEvidence {
    return { ...this.termEvidence(context), size: this.spec.size };
  }

  add(other: Vectors, classOf: readonly number[], sign: number): void {
    this.counts.add(other.counts, classOf, sign);
  }

  covers(other: Vectors, classOf: readonly number[]): boolean {
    return this.counts.covers(other.counts, classOf);
  }

  save(): Saved {
    return { numbers: this.counts.save(range(this.spec.size)) };
  }

  load({ numbers }: Saved): boolean {
    return this.counts.load(numbers, !this.repeats);
  }
}
