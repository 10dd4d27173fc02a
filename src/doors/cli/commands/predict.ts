import { error } from "../../../i18n/en/model.js";
import { predict } from "../../node/predict.js";
import type { Run } from "../console.js";
import { casesOf, decisionOptions, numberFlag, readingOptions } from "../options.js";
import { names } from "../values.js";

export const run: Run = async ([model, data], console) => {
  const { flags } = console;
  const { into, json, output } = flags;
  const cases = casesOf(data, flags);
  // A progress bar would break up rows that are going to the same screen.
  const options = {
    ...readingOptions(flags, output || into || !process.stdout.isTTY ? console.progress : undefined),
    ...decisionOptions(flags),
    keep: names(flags.keep),
  };
  if (into === undefined) {
    const { notes } = await predict(model, cases, {
      ...options,
      json,
      top: numberFlag(flags, "top"),
      strict: flags.strict,
      output: output === undefined || output === "-" ? process.stdout : output,
    });
    return console.notes(notes);
  }
  const clash = (["output", "set", "top", "strict"] as const).find((flag) => flags[flag] !== undefined);
  if (clash) throw error("option-conflict", { options: ["--into", `--${clash}`] });
  const rows = await (await import("../../node/sql.js")).predictInto(model, data, into, options);
  await console.done({ table: into, rows }, [console.locale.cli.scored(into, rows)]);
};
