/**
 * Fits one weight for all evidence, then one for each column, then one for each column and class,
 * each stage held near the one before. The middle stage is close to WANBIA (Zaidi and others, JMLR 2013).
 */
import { range } from "../../math/arrays.js";
import { sum } from "../../math/logs.js";
import { type Component, weighted } from "./scores.js";
import type { HeldOut, Trial } from "./trial.js";
import { type Fit, fitWeights } from "./weights.js";

/** How firmly each stage holds its weights near those of the stage before. A joint term is held near 0. */
const PENALTIES = { overall: 0.05, column: 1.5, byClass: 2, byClassWithJoint: 5 };

/** For each component. Those of the joint terms come last, and a stage that is without them stops short. */
export interface Weights {
  bias: readonly number[];
  byClass: readonly (readonly number[])[];
  /** What a class that is learned later gets. */
  shared: readonly number[];
}

export function componentsOf(held: readonly HeldOut[]): Component[] {
  return held.flatMap(({ components }) => components);
}

export class Stages {
  readonly trial: Trial;
  readonly singles: readonly HeldOut[];
  readonly overall: Weights;
  readonly byColumn: Fit;
  private readonly temperature: number;

  constructor(trial: Trial, singles: readonly HeldOut[]) {
    const components = componentsOf(singles);
    const total = weighted(
      trial,
      components,
      () => 1,
      trial.logPrior.map(() => 0),
    );
    const { weights, bias, rivals } = fitWeights(trial, [total], {
      parameterOf: () => 0,
      centres: [1],
      penalty: PENALTIES.overall,
    });
    const shared = components.map(() => weights[0]);
    this.trial = trial;
    this.singles = singles;
    this.temperature = weights[0];
    this.overall = { bias, shared, byClass: shared.map((weight) => bias.map(() => weight)) };
    this.byColumn = this.withJoint([], { weights: shared, bias, rivals });
  }

  /** One weight for each column and each of these joint terms. */
  withJoint(joint: readonly HeldOut[], start: Partial<Fit> = this.byColumn): Fit {
    const centres = [...componentsOf(this.singles).map(() => this.temperature), ...joint.map(() => 0)];
    const components = componentsOf([...this.singles, ...joint]);
    return fitWeights(this.trial, components, { parameterOf: (j) => j, centres, penalty: PENALTIES.column, start });
  }

  byClass(
    joint: readonly HeldOut[] = [],
    from: Fit = joint.length > 0 ? this.withJoint(joint) : this.byColumn,
  ): Weights {
    const held = [...this.singles, ...joint];
    const classes = range(from.bias.length);
    const free = held.flatMap(({ components, fitted }) => components.map(() => fitted !== undefined));
    const parameterOf = (j: number, c: number): number => j * classes.length + (free[j] ? c : 0);
    const { weights, bias } = fitWeights(this.trial, componentsOf(held), {
      parameterOf,
      centres: from.weights.flatMap((weight) => classes.map(() => weight)),
      penalty: joint.length > 0 ? PENALTIES.byClassWithJoint : PENALTIES.byClass,
      start: { bias: from.bias, rivals: from.rivals },
    });
    const byClass = free.map((_, j) => classes.map((c) => weights[parameterOf(j, c)]));
    return { bias, byClass, shared: free.map((isFree, j) => (isFree ? from.weights[j] : byClass[j][0])) };
  }

  scores(joint: readonly HeldOut[], { byClass, bias }: Weights): Component {
    return weighted(this.trial, componentsOf([...this.singles, ...joint]), (j, c) => byClass[j]?.[c] ?? 0, bias);
  }
}

/** Σ share × stage. Scores are linear in the weights, so a mix of scores is one more set of weights. */
export function mixed(stages: readonly Weights[], shares: readonly number[]): Weights {
  const last = stages[stages.length - 1];
  const mix = (valueIn: (stage: Weights) => number | undefined): number =>
    sum(stages.map((stage, k) => shares[k] * (valueIn(stage) ?? 0)));
  return {
    bias: last.bias.map((_, c) => mix(({ bias }) => bias[c])),
    byClass: last.byClass.map((own, j) => own.map((_, c) => mix(({ byClass }) => byClass[j]?.[c]))),
    shared: last.shared.map((_, j) => mix(({ shared }) => shared[j])),
  };
}
