/** Has each kind settle from the sample what a plan leaves to the data, such as cut points. */
import { error } from "../i18n/en/model.js";
import type { NamedSpec } from "../model/counts.js";
import type { AnySpec, SampledColumn } from "../model/feature.js";
import { definitionOf, type Request } from "../model/kinds.js";
import { LIMITS } from "../model/limits.js";
import { checkNumber } from "../model/options.js";
import { distributionOf, equalWidthEdges, fencedEdges, fineEdges, mdlEdges, quantileEdges } from "./edges.js";
import type { Plan } from "./plan.js";
import type { Sample } from "./sample.js";

export function needsSample({ requests }: Pick<Plan, "requests">): boolean {
  return requests.some((request) => definitionOf(request).needsSample?.(request));
}

/** The columns whose cut points the user has left to the default model. A saved model does not say, so there it is all. */
export function finelyBinned({ requests, reading, like }: Plan): string[] {
  if (like)
    return like.counts.withoutJoint().features.flatMap(({ name, table }) => (table?.axes[0].edges ? [name] : []));
  return requests.flatMap((request, j) =>
    request.kind === "binned" && !request.bins ? [reading.features[j].name] : [],
  );
}

export function specOf(request: Request, sample?: SampledColumn): AnySpec {
  return definitionOf(request).specOf?.(request, sample) ?? request;
}

export function specsFor({ requests, reading, like, tuned }: Plan, sample?: Sample): readonly NamedSpec[] {
  if (like) return like.counts.features;
  return requests.map((request, j) => ({
    name: reading.features[j].name,
    spec: specOf(request, sample && needsSample({ requests: [request] }) ? sampledColumn(sample, j, tuned) : undefined),
  }));
}

function sampledColumn(
  { rows: { columns, labels, weights }, complete }: Sample,
  j: number,
  tuned: boolean,
): SampledColumn {
  const column = columns[j] as Float64Array;
  const distribution = () => distributionOf(column, weights);
  const edges = (rule: string | undefined): number[] => {
    if (rule === undefined && tuned) return (complete ? fineEdges : fencedEdges)(distribution());
    if (rule === undefined || rule === "mdl") return mdlEdges(column, labels, weights);
    const [, method, count] = /^(width|quantile):(.*)$/.exec(rule) ?? [];
    if (!method) throw error("option-bad-bins", { value: rule });
    checkNumber("bins", Number(count), 2, LIMITS.bins, true);
    return (method === "width" ? equalWidthEdges : quantileEdges)(distribution(), Number(count));
  };
  return { distribution, edges };
}
