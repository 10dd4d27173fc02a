import { error } from "../i18n/en/model.js";
import { byCodePoint, range } from "../math/arrays.js";
import { type Coded, type Labelled, recode } from "./block.js";
import { exceeds, type Feature, type Plugins, plus, type Rows, type Spec } from "./feature.js";
import { createFeature } from "./kinds.js";
import { checkLimit } from "./limits.js";
import { checkSpec } from "./options.js";

export interface NamedSpec {
  readonly name: string;
  readonly spec: Spec;
}

/** The frequency table of a whole model: the only thing that data changes, and it changes only by addition. */
export class Counts {
  /** In code-point order. */
  classes: readonly string[] = [];
  totals: number[] = [];
  readonly features: readonly Feature[];
  readonly plugins: Plugins;
  private classIndex = new Map<string, number>();

  constructor(specs: readonly NamedSpec[], plugins: Plugins = {}) {
    checkLimit("columns", specs.length, "");
    for (const { name, spec } of specs) checkSpec(name, spec);
    this.features = specs.map(({ name, spec }) => createFeature(name, spec, plugins));
    this.plugins = plugins;
  }

  /** The same features with nothing counted. */
  blank(): Counts {
    return new Counts(this.features, this.plugins);
  }

  /** The classes and their sizes, with no features. */
  classesOnly(): Counts {
    const bare = new Counts([]);
    bare.add(this);
    return bare;
  }

  copy(): Counts {
    const copy = this.blank();
    copy.add(this);
    return copy;
  }

  indexOf(label: string): number {
    return this.classIndex.get(label) ?? -1;
  }

  /** Every row must have a label and a weight above zero. */
  count(block: Labelled): void {
    for (let j = 0; j < this.features.length; j++) this.features[j].check?.(block.columns[j]);
    const rows = this.countClasses(block.labels, block.weights);
    for (let j = 0; j < this.features.length; j++) this.features[j].count(block.columns[j], rows);
  }

  /** Adds rows to their classes' totals, and to nothing else. */
  countClasses(labels: Coded, weights?: Float64Array): Rows {
    const byCode = labels.levels.map(() => 0);
    const rows = this.rowsOf(labels, weights, byCode);
    for (const [code, total] of byCode.entries())
      if (total > 0) this.totals[this.indexOf(labels.levels[code])] += total;
    return rows;
  }

  /** Turns labels into class indices, adding the classes that are new. It leaves each label's weight in `byCode`. */
  rowsOf({ codes, levels }: Coded, weights?: Float64Array, byCode = levels.map(() => 0)): Rows {
    for (let i = 0; i < codes.length; i++) byCode[codes[i]] += weights ? weights[i] : 1;
    this.include(levels.filter((_, code) => byCode[code] > 0));
    const indices = levels.map((label) => this.indexOf(label));
    const same = codes instanceof Int32Array && indices.every((c, code) => c === code || byCode[code] === 0);
    return {
      length: codes.length,
      classes: same ? codes : recode(codes, indices),
      classCount: this.classes.length,
      weights,
    };
  }

  include(labels: readonly string[]): void {
    const fresh = labels.filter((label) => !this.classIndex.has(label));
    if (fresh.length === 0) return;
    const classes = [...new Set([...this.classes, ...fresh])];
    checkLimit("classes", classes.length, "");
    this.setClasses(classes.sort(byCodePoint));
  }

  /** Adds another's counts, whose classes may be renamed on the way. */
  add(other: Counts, rename: (label: string) => string = (label) => label): void {
    const labels = other.classes.map(rename);
    this.include(labels);
    this.shift(other, labels, 1);
  }

  /** Takes another's counts away, or throws and changes nothing. */
  subtract(other: Counts): void {
    const lacking = this.shortfall(other);
    if (lacking !== undefined) throw error("never-learned", lacking);
    this.shift(other, other.classes, -1);
    if (this.totals.includes(0)) this.setClasses(this.classes.filter((_, c) => this.totals[c] > 0));
  }

  /** The class or column in which the other has more than these counts do, if there is one. */
  shortfall(other: Counts): { label?: string; column?: string } | undefined {
    const classOf = other.classes.map((label) => this.indexOf(label));
    const label = other.classes.find((_, c) => classOf[c] < 0 || exceeds(other.totals[c], this.totals[classOf[c]]));
    if (label !== undefined) return { label };
    const theirs = this.alignedWith(other);
    const short = this.features.find((feature, j) => !feature.covers(theirs[j], classOf));
    return short && { column: short.name };
  }

  /** Throws unless the two have the same features, in any order, with the same edges and options. */
  checkLike(other: Counts): void {
    const keys = ({ features }: Counts) => new Map(features.map(({ name, spec }) => [name, canonical(spec)]));
    const [ours, theirs] = [keys(this), keys(other)];
    const column = [...ours.keys(), ...theirs.keys()].find((name) => ours.get(name) !== theirs.get(name));
    if (column !== undefined) throw error("unlike-models", { column });
  }

  private alignedWith(other: Counts): Feature[] {
    const byName = new Map(other.features.map((feature) => [feature.name, feature]));
    return this.features.map(({ name }) => byName.get(name) as Feature);
  }

  private shift(other: Counts, labels: readonly string[], sign: number): void {
    const classOf = labels.map((label) => this.indexOf(label));
    for (const c of range(labels.length))
      this.totals[classOf[c]] = plus(this.totals[classOf[c]], sign * other.totals[c]);
    for (const [j, theirs] of this.alignedWith(other).entries()) this.features[j].add(theirs, classOf, sign);
  }

  private setClasses(classes: readonly string[]): void {
    const order = classes.map((label) => this.indexOf(label));
    for (const feature of this.features) feature.reclass(order);
    this.totals = order.map((old) => this.totals[old] ?? 0);
    this.classes = classes;
    this.classIndex = new Map(classes.map((label, c) => [label, c]));
  }
}

function canonical(spec: Spec): string {
  return JSON.stringify(spec, Object.keys(spec).sort());
}
