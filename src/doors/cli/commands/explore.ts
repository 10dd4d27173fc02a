import { writeExploration } from "../../../present/summary/exploration.js";
import { explore } from "../../node/evaluate.js";
import type { Run } from "../console.js";
import { trainingOptions } from "../options.js";

export const run: Run = async ([data], console) => {
  const exploration = await explore(data, await trainingOptions(console.flags, console.progress));
  await console.notes(exploration.notes);
  await console.result(
    () => exploration,
    () => writeExploration(exploration, console.locale),
  );
};
