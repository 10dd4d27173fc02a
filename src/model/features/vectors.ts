import { error } from "../../i18n/en/model.js";
import { range, withRoom } from "../../math/arrays.js";
import type { Columns, CountVector } from "../block.js";
import type { Feature, Saved, Spec, VectorKind } from "../feature.js";
import { type Document, dropRepeats } from "../terms/document.js";
import { TermCounts } from "../terms/term-counts.js";
import { TermFeature } from "../terms/term-feature.js";

/** Ready-made counts of `size` terms. Every position is in the vocabulary, whether or not it has been counted. */
export class Vectors extends TermFeature<CountVector> implements Feature<Columns["vector"]> {
  readonly spec: Spec & { kind: VectorKind };
  readonly counts: TermCounts;
  private ids = new Int32Array(64);
  private times = new Float64Array(64);

  constructor(name: string, spec: Spec & { kind: VectorKind }) {
    super(name, spec);
    this.spec = spec;
    this.counts = new TermCounts(spec, 1, 0);
  }

  check(column: Columns["vector"]): void {
    for (const vector of column) if (vector !== null) this.read(vector);
  }

  read(vector: CountVector): Document {
    const { size } = this.spec;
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
    if (this.eventModel !== "bernoulli") return { ids: this.ids, length, ends: [length], times: this.times };
    const document = { ids: this.ids, length, ends: [length] };
    dropRepeats(document);
    return document;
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
    return this.counts.load(numbers, this.eventModel === "bernoulli");
  }

  protected spell(id: number): string {
    return String(id);
  }

  protected idOf(term: string): number {
    return Number(term);
  }

  protected strangers(): string[] {
    return [];
  }
}
