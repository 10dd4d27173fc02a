import { CommanderError } from "commander";
import { languageOf } from "../../i18n/locale.js";
import { IngenuoError } from "../../i18n/problem.js";
import { printable } from "../../present/document/document.js";
import { type CliLocale, Console } from "./console.js";
import { createProgram, runCommand, usageError } from "./program.js";

/** Set by the build. */
declare const VERSION: string;

/** Help and usage errors need the language before the options have been parsed. */
async function localeFor(args: readonly string[]): Promise<CliLocale> {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const stated = args
    .flatMap((arg, i) => (arg === "--lang" ? [args[i + 1]] : arg.startsWith("--lang=") ? [arg.slice(7)] : []))
    .at(-1);
  const system = process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : undefined;
  const language = languageOf(stated ?? (LC_ALL || LC_MESSAGES || LANG || system));
  return language === "en"
    ? (await import("../../i18n/en/cli-locale.js")).LOCALE
    : (await import("../../i18n/pt-BR/cli-locale.js")).LOCALE;
}

/** The general options may also come before the command. */
function commandFirst(args: readonly string[]): string[] {
  let at = 0;
  while (/^(--json|--quiet|-q|--lang(=.*)?)$/.test(args[at] ?? "")) at += args[at] === "--lang" ? 2 : 1;
  const rest = args.slice(at);
  return rest.length === 0 || rest[0].startsWith("-")
    ? rest
    : [...rest.slice(0, 1), ...args.slice(0, at), ...rest.slice(1)];
}

async function main(given: readonly string[]): Promise<number> {
  const locale = await localeFor(given);
  const args = commandFirst(given);
  let console: Console | undefined;
  try {
    const program = createProgram(
      locale,
      VERSION,
      (name, operands, flags) => {
        console = new Console(locale, flags);
        return runCommand(name, operands, console);
      },
      args[0],
    );
    await program.parseAsync(args, { from: "user" });
    return 0;
  } catch (thrown) {
    await console?.settle();
    if (thrown instanceof CommanderError && /help|version/.test(thrown.code)) return thrown.exitCode === 0 ? 0 : 2;
    // A reader that has seen enough, such as `head`, closes the pipe. That is not a failure.
    if ((thrown as NodeJS.ErrnoException).code === "EPIPE") return 0;
    const failure = thrown instanceof CommanderError ? usageError(thrown, args[0]) : thrown;
    const known = failure instanceof IngenuoError;
    process.stderr.write(
      `ingenuo: ${printable(known ? locale.message(failure) : locale.cli.unexpected(String(failure)))}\n`,
    );
    if (!known && process.env.INGENUO_DEBUG) process.stderr.write(`${(failure as Error).stack}\n`);
    if (args[0] === "filter") await (await import("./commands/filter.js")).passThrough().catch(() => {});
    return known && failure.code.startsWith("option-") ? 2 : 1;
  }
}

// A result that cannot be written fails where it is written. A note that nobody reads changes nothing.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
// With a listener, passing the limit on file size fails the write instead of killing the process.
process.on("SIGXFSZ", () => {});
void main(process.argv.slice(2)).then((status) => {
  process.exitCode ||= status;
});
