import { writeFile } from "node:fs/promises";
import { shellWord } from "../../../i18n/problem.js";
import { replaceFile } from "../../../sources/temporary.js";
import { checkNotInput } from "../../node/files.js";
import { report } from "../../node/report.js";
import type { Run } from "../console.js";
import { evaluationOptions } from "../options.js";

export const run: Run = async ([data], console) => {
  const { flags, locale } = console;
  const { output = "report.html" } = flags;
  await checkNotInput(output, [data, flags.test, flags.like]);
  const command = ["ingenuo", ...process.argv.slice(2).map(shellWord)].join(" ");
  const { html, notes } = await report(data, {
    ...(await evaluationOptions(flags, console.progress)),
    language: locale.language,
    command,
  });
  await replaceFile(output, (temporary) => writeFile(temporary, html));
  await console.notes(notes);
  await console.done({ report: output }, [locale.cli.written(output)]);
};
