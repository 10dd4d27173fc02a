/** What is said when rows are unlike those that a model was trained on. */
import { listed, messagesOf, type NameOption } from "../problem.js";

/** `share` and `usual` are percentages, of these rows and of the training rows. */
type Shift = { column: string; share: number };
type Examples = { examples: readonly string[] };

export const DRIFT = {
  "drift-unseen": (d: Shift & Examples & { known: readonly string[] }) =>
    `${d.column} has drifted: ${d.share}% of its values were never seen in training, such as ${listed(d.examples)}. Training's commonest were ${listed(d.known)}.`,
  "drift-range": (d: Shift & Examples & { low: string; high: string }) =>
    `${d.column} has drifted: ${d.share}% of its values are beyond training's usual range of ${d.low} to ${d.high}, such as ${d.examples.join(", ")}. Check its unit and coding.`,
  "drift-missing": (d: Shift & { usual: number }) =>
    `${d.column} has drifted: ${d.share}% of its cells are missing, against ${d.usual}% in training.`,
  drifted: (d: { shifts: readonly { code: string; details: object }[] }, o: NameOption): string =>
    `${d.shifts.map(({ code, details }) => DRIFT[code as "drift-missing"](details as never)).join(" ")} ${o("strict")} stopped the job.`,
};

export const { error, note } = messagesOf(DRIFT);
