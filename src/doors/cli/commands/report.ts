import { writeFile } from "node:fs/promises";
import { shellWord } from "../../../i18n/problem.js";
import { fileName } from "../../../present/summary/names.js";
import { replaceFile } from "../../../sources/temporary.js";
import { checkNotInput } from "../../node/files.js";
import { report } from "../../node/report.js";
import type { Run } from "../console.js";
import { evaluationOptions } from "../options.js";

/** The command as it was typed, but with its files named without their folders, since a report is handed on. */
function commandLine(paths: readonly (string | undefined)[]): string {
  const words = process.argv.slice(2).map((word) => {
    const [, flag, value] = /^(--[a-z-]+=|-o(?=.)|)(.*)$/s.exec(word) as string[];
    return shellWord(paths.includes(value) ? flag + fileName(value) : word);
  });
  return ["ingenuo", ...words].join(" ");
}

export const run: Run = async ([data], console) => {
  const { flags, locale } = console;
  const { output = "report.html" } = flags;
  const inputs = [data, flags.test, flags.like, flags.model, flags.labels];
  await checkNotInput(output, inputs);
  const command = commandLine([...inputs, output]);
  const { html, notes } = await report(data, {
    ...(await evaluationOptions(flags, console.progress)),
    language: locale.language,
    title: flags.title,
    labels: flags.labels,
    command,
  });
  await replaceFile(output, (temporary) => writeFile(temporary, html));
  await console.notes(notes);
  await console.done({ report: output }, [locale.cli.written(output)]);
};
