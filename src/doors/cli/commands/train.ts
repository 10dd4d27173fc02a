import { error as cliError } from "../../../i18n/en/cli.js";
import { error } from "../../../i18n/en/model.js";
import { checkNotInput, saveModel } from "../../node/files.js";
import { train, trainFromCounts } from "../../node/train.js";
import type { Run } from "../console.js";
import { trainingOptions } from "../options.js";
import { reportSaved } from "../saved.js";

const NEEDS_ROWS = ["type", "bins", "use", "ignore", "weight", "independent", "like", "where", "define"] as const;

export const run: Run = async ([data], console) => {
  const { flags } = console;
  const { counts, output = "model.json" } = flags;
  if (data === undefined && counts === undefined) throw cliError("option-data-needed", { instead: "--counts FILE" });
  const clash =
    counts !== undefined && (data !== undefined ? "DATA" : NEEDS_ROWS.find((flag) => flags[flag] !== undefined));
  if (clash) throw error("option-conflict", { options: ["counts", clash] });
  const options = await trainingOptions(flags, console.progress);
  await checkNotInput(output, [data, counts]);
  const model = counts === undefined ? await train(data, options) : await trainFromCounts(counts, options);
  await saveModel(model, output);
  await console.notes(model.notes);
  await reportSaved(console, model, output, true);
};
