import { error } from "../../../i18n/en/cli.js";
import { saveModel } from "../../node/files.js";
import { merge } from "../../node/train.js";
import type { Run } from "../console.js";
import { reportSaved } from "../saved.js";

export const run: Run = async (files, console) => {
  const { output } = console.flags;
  if (output === undefined) throw error("option-needed", { option: "-o FILE" });
  const model = await merge(files);
  await saveModel(model, output);
  await console.notes(model.notes);
  await reportSaved(console, model, output, false);
};
