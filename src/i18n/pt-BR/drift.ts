import type { DRIFT as English } from "../en/drift.js";
import { listed } from "../problem.js";

/** A number that is already text, with a decimal comma. */
export const written = (value: string): string => value.replace(".", ",");

export const DRIFT: typeof English = {
  "drift-unseen": (d) =>
    `${d.column} mudou: ${d.share}% dos seus valores nunca apareceram no treino, como ${listed(d.examples)}. Os mais comuns no treino eram ${listed(d.known)}.`,
  "drift-range": (d) =>
    `${d.column} mudou: ${d.share}% dos seus valores estão fora da faixa usual do treino, de ${written(d.low)} a ${written(d.high)}, como ${d.examples.map(written).join("; ")}. Confira a unidade e a codificação.`,
  "drift-missing": (d) =>
    `${d.column} mudou: ${d.share}% das suas células estão ausentes, contra ${d.usual}% no treino.`,
  drifted: (d, o) =>
    `${d.shifts.map(({ code, details }) => DRIFT[code as "drift-missing"](details as never)).join(" ")} ${o("strict")} interrompeu o trabalho.`,
};
