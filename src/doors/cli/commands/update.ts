/** `learn`, `unlearn` and `tune`, which all change a model in place. */
import { error } from "../../../i18n/en/cli.js";
import { type LearnOptions, learn, tune, unlearn } from "../../node/train.js";
import type { Run } from "../console.js";
import { readingOptions } from "../options.js";
import { reportSaved } from "../saved.js";

const UPDATES = { learn, unlearn, tune };

export function runner(name: keyof typeof UPDATES): Run {
  return async ([file, data], console) => {
    const { flags } = console;
    if (data === undefined && process.stdin.isTTY) throw error("option-data-needed", { instead: "-" });
    const options = {
      ...readingOptions(flags, console.progress),
      class: flags.class,
      strict: flags.strict,
      target: flags.target,
      weight: flags.weight,
      weightsAre: flags.weightsAre as LearnOptions["weightsAre"],
    };
    const { model, notes } = await UPDATES[name](file, data ?? "-", options);
    await console.notes(notes);
    // The model has changed. To fail now, for want of somewhere to say so, would invite the same update again.
    await reportSaved(console, model, file, false).catch(() => {});
  };
}
