/** The one list of kinds. All else about a kind is in its own file. */
import type { AnySpec, KindDefinition, WriteSql } from "./feature.js";
import { BINNED } from "./features/binned.js";
import { CATEGORICAL } from "./features/categorical.js";
import { GAUSSIAN, gaussianSql } from "./features/gaussian.js";
import { JOINT } from "./features/joint.js";
import { KERNEL, kernelSql } from "./features/kernel.js";
import { POISSON, poissonSql } from "./features/poisson.js";
import { TEXT } from "./features/text.js";
import { TOGETHER, togetherSql } from "./features/together.js";
import { VECTORS } from "./features/vectors.js";
import { tableSql } from "./tables/table-feature.js";

export const KINDS = {
  categorical: CATEGORICAL,
  binned: BINNED,
  gaussian: GAUSSIAN,
  kernel: KERNEL,
  poisson: POISSON,
  text: TEXT,
  "text-bernoulli": TEXT,
  "text-complement": TEXT,
  counts: VECTORS,
  "counts-bernoulli": VECTORS,
  "counts-complement": VECTORS,
  joint: JOINT,
  together: TOGETHER,
};

/** For the kinds whose evidence SQL can give. It is a list apart, so that a bundle which exports none leaves it out. */
export const SQL_OF_KINDS: Partial<Record<string, WriteSql<never>>> = {
  categorical: tableSql,
  binned: tableSql,
  gaussian: gaussianSql,
  kernel: kernelSql,
  poisson: poissonSql,
  joint: tableSql,
  together: togetherSql,
};

type Definition = (typeof KINDS)[keyof typeof KINDS];

export type Spec = Parameters<Definition["create"]>[1];
export type JointKind = "joint" | "together";
/** The kinds that a column can be given. */
export type Kind = Exclude<Spec["kind"], JointKind>;
/** A feature as it is asked for. What it leaves open is settled from the data. */
export type Request = Exclude<Parameters<NonNullable<Definition["complete"]>>[0], { kind: JointKind }>;

export function definitionOf({ kind }: AnySpec): KindDefinition<AnySpec, unknown> {
  return KINDS[kind as keyof typeof KINDS] as KindDefinition<AnySpec, unknown>;
}

export const COLUMN_KINDS = Object.keys(KINDS).filter((kind) => definitionOf({ kind }).input !== "several") as Kind[];
