/** Settles what a plan leaves to the data: cut points, and the rounding of kernel densities. */
import { error } from "../i18n/en/model.js";
import type { NamedSpec } from "../model/counts.js";
import type { Spec } from "../model/feature.js";
import { LIMITS } from "../model/limits.js";
import { checkNumber } from "../model/options.js";
import type { Request } from "./options.js";
import type { Plan } from "./plan.js";
import { distributionOf, equalWidthEdges, fineEdges, kernelStep, mdlEdges, quantileEdges } from "./tune/edges.js";
import type { Sample } from "./tune/sample.js";

export function needsData(request: Request): boolean {
  return request.kind === "binned" ? !Array.isArray(request.bins) : request.kind === "kernel" && !request.step;
}

export function needsSample({ requests, like }: Plan): boolean {
  return !like && requests.some(needsData);
}

export function specOf(request: Request): Spec {
  if (request.kind === "binned") return { kind: "binned", edges: [...(request.bins as number[])] };
  const { plugins: _, ...spec } = request as Request & { plugins?: unknown };
  return spec as Spec;
}

export function specsFor({ requests, reading, like, tuned }: Plan, sample?: Sample): readonly NamedSpec[] {
  if (like) return like.counts.features;
  return requests.map((request, j) => {
    const { name } = reading.features[j];
    return { name, spec: sample && needsData(request) ? fromSample(request, sample, j, tuned) : specOf(request) };
  });
}

function fromSample(request: Request, { uniform }: Sample, j: number, tuned: boolean): Spec {
  const column = uniform.columns[j] as Float64Array;
  const distribution = distributionOf(column, uniform.weights);
  if (request.kind !== "binned") return { kind: "kernel", step: kernelStep(distribution) };
  const binned = (edges: number[]): Spec => ({ kind: "binned", edges });
  if (request.bins === undefined && tuned) return binned(fineEdges(distribution));
  if ((request.bins ?? "mdl") === "mdl") return binned(mdlEdges(column, uniform.labels, uniform.weights));
  const [, method, count] = /^(width|quantile):(.*)$/.exec(String(request.bins)) ?? [];
  if (!method) throw error("option-bad-bins", { value: String(request.bins) });
  checkNumber("bins", Number(count), 2, LIMITS.bins, true);
  return binned((method === "width" ? equalWidthEdges : quantileEdges)(distribution, Number(count)));
}
