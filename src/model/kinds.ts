import type { Columns } from "./block.js";
import type { Feature, Kind, Plugins, Spec } from "./feature.js";
import { Binned } from "./features/binned.js";
import { Categorical } from "./features/categorical.js";
import { Gaussian } from "./features/gaussian.js";
import { Kernel } from "./features/kernel.js";
import { Poisson } from "./features/poisson.js";
import { Text } from "./features/text.js";
import { Vectors } from "./features/vectors.js";

type Class<K extends Kind> = new (name: string, spec: Spec & { kind: K }, plugins: Plugins) => Feature;

/** Every kind of feature, with the type of column that it reads. */
const KINDS: { [K in Kind]: [keyof Columns, Class<K>] } = {
  categorical: ["level", Categorical],
  binned: ["number", Binned],
  gaussian: ["number", Gaussian],
  kernel: ["number", Kernel],
  poisson: ["number", Poisson],
  text: ["text", Text],
  "text-bernoulli": ["text", Text],
  "text-complement": ["text", Text],
  counts: ["vector", Vectors],
  "counts-bernoulli": ["vector", Vectors],
  "counts-complement": ["vector", Vectors],
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function inputOf(kind: Kind): keyof Columns {
  return KINDS[kind][0];
}

export function createFeature(name: string, spec: Spec, plugins: Plugins): Feature {
  return new (KINDS[spec.kind][1] as Class<Kind>)(name, spec, plugins);
}
