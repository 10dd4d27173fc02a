import { error } from "../i18n/en/model.js";
import { byCodePoint, range } from "../math/arrays.js";
import { exceeds, plus } from "../math/rounding.js";
import { type Coded, Coder, type Labelled, type Rows, recode } from "./block.js";
import type { AnySpec, Feature } from "./feature.js";
import { definitionOf } from "./kinds.js";
import { checkLimit } from "./limits.js";
import type { Plugins } from "./text/options.js";

export interface NamedSpec {
  readonly name: string;
  readonly spec: AnySpec;
  /** The columns that it reads. By default, the one of its name. */
  readonly inputs?: readonly string[];
}

export function isJoint({ inputs }: NamedSpec): boolean {
  return inputs !== undefined && inputs.length > 1;
}

/** The frequency table of a whole model: the only thing that data changes, and it changes only by addition. */
export class Counts {
  /** In code-point order. */
  classes: readonly string[] = [];
  totals: number[] = [];
  /** A feature for each column, in order, and then the joint terms. */
  features: readonly Feature[];
  /** The columns that a block must have, in order. */
  readonly columns: readonly string[];
  readonly plugins: Plugins;
  private classIndex = new Map<string, number>();

  constructor(specs: readonly NamedSpec[], plugins: Plugins = {}) {
    checkLimit("columns", specs.filter((named) => !isJoint(named)).length, "");
    const columns = new Coder();
    this.features = specs.map(({ name, spec, inputs = [name] }) => {
      const { check, create } = definitionOf(spec);
      check?.(spec, name);
      return create({ name, inputs, at: inputs.map((input) => columns.code(input)) }, spec, plugins);
    });
    this.columns = columns.levels;
    this.plugins = plugins;
  }

  /** The same counts, and no copy of them, with only some of the joint terms. */
  withJoint(kept: (feature: Feature, j: number) => boolean): Counts {
    const features = this.features.filter((feature, j) => !isJoint(feature) || kept(feature, j));
    return Object.assign(new Counts([]), this, { features });
  }

  withoutJoint(): Counts {
    return this.withJoint(() => false);
  }

  /** The same features with nothing counted. */
  blank(): Counts {
    return new Counts(this.features, this.plugins);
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
    for (let j = 0; j < this.features.length; j++) this.features[j].check?.(block.columns);
    const rows = this.countClasses(block.labels, block.weights);
    for (let j = 0; j < this.features.length; j++) this.features[j].count(block.columns, rows);
  }

  /** Adds rows to their classes' totals, and to nothing else. */
  countClasses(labels: Coded, weights?: Float64Array): Rows {
    const byCode = labels.levels.map(() => 0);
    const rows = this.classify(labels, weights, byCode);
    for (const [code, total] of byCode.entries())
      if (total > 0) this.totals[this.indexOf(labels.levels[code])] += total;
    return rows;
  }

  /** Turns labels into class indices, adding the classes that are new. It leaves each label's weight in `byCode`. */
  classify({ codes, levels }: Coded, weights?: Float64Array, byCode = levels.map(() => 0)): Rows {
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
    const unlike = this.unmatchedIn(other) ?? other.unmatchedIn(this);
    if (unlike) throw error("unlike-models", { column: unlike.name });
  }

  /** A feature that the other lacks, or has with another spec. */
  unmatchedIn(other: Counts): Feature | undefined {
    const theirs = this.alignedWith(other);
    return this.features.find(({ spec }, j) => !theirs[j] || canonical(spec) !== canonical(theirs[j].spec));
  }

  /** The other's feature for each of these. */
  alignedWith(other: Counts): Feature[] {
    const keyOf = ({ name, inputs }: Feature): string => JSON.stringify([name, inputs]);
    const byKey = new Map(other.features.map((feature) => [keyOf(feature), feature]));
    return this.features.map((feature) => byKey.get(keyOf(feature)) as Feature);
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

function canonical(spec: AnySpec): string {
  return JSON.stringify(
    Object.entries(spec)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => byCodePoint(a, b)),
  );
}
