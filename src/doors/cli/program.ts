/** The command line's grammar and help. A command's code is loaded only when it runs. */
import { Command, type CommanderError, Option } from "commander";
import { error } from "../../i18n/en/cli.js";
import { checkChoice } from "../../model/options.js";
import type { CliLocale, Console, Run } from "./console.js";
import { COMMANDS, type CommandName, FLAGS, type Flag, type Flags, GROUPS } from "./flags.js";

const RUNNERS: Record<CommandName, () => Promise<Run>> = {
  train: async () => (await import("./commands/train.js")).run,
  predict: async () => (await import("./commands/predict.js")).run,
  evaluate: async () => (await import("./commands/evaluate.js")).run,
  explain: async () => (await import("./commands/explain.js")).run,
  show: async () => (await import("./commands/show.js")).run,
  explore: async () => (await import("./commands/explore.js")).run,
  learn: async () => (await import("./commands/update.js")).runner("learn"),
  unlearn: async () => (await import("./commands/update.js")).runner("unlearn"),
  tune: async () => (await import("./commands/update.js")).runner("tune"),
  merge: async () => (await import("./commands/merge.js")).run,
  filter: async () => (await import("./commands/filter.js")).run,
  report: async () => (await import("./commands/report.js")).run,
  export: async () => (await import("./commands/export.js")).run,
  app: async () => (await import("./commands/app.js")).run,
};

function optionOf(flag: Flag, description: string, group: string): Option {
  const syntax: string = FLAGS[flag];
  const option = new Option(syntax.replace(/\.\.\.$/, ""), description).helpGroup(group);
  return syntax.endsWith("...") ? option.argParser((value, earlier: string[] = []) => [...earlier, value]) : option;
}

export function createProgram(
  { cli }: CliLocale,
  version: string,
  run: (command: CommandName, operands: string[], flags: Flags) => Promise<void>,
  only?: string,
): Command {
  const program = new Command("ingenuo")
    .description(cli.about)
    .usage(cli.usage)
    .version(version, "-V, --version", cli.version)
    .helpOption("-h, --help", cli.help)
    .helpCommand("help [COMMAND]", cli.help)
    .addHelpText("after", `\n${cli.more}`)
    .configureHelp({
      styleTitle: (title) => cli.titles[title as keyof typeof cli.titles] ?? title,
      subcommandTerm: (command) => command.name(),
    })
    .configureOutput({ outputError() {} })
    .exitOverride();
  for (const [name, { arguments: operands, own, groups }] of Object.entries(COMMANDS) as [
    CommandName,
    (typeof COMMANDS)[CommandName],
  ][]) {
    const { summary, examples, flags } = cli.commands[name] as {
      summary: string;
      examples: string[];
      flags?: Partial<Record<Flag, string>>;
    };
    const command = program.command(name).description(summary).usage(`${operands} [${cli.options}]`.trim());
    // Only the command that is being run needs its options built.
    if (only !== undefined && Object.hasOwn(COMMANDS, only) && only !== name) continue;
    if (operands) command.arguments(operands);
    for (const flag of own) command.addOption(optionOf(flag, flags?.[flag] ?? cli.flags[flag], cli.titles["Options:"]));
    for (const group of [...groups, "general" as const])
      for (const flag of GROUPS[group]) command.addOption(optionOf(flag, cli.flags[flag], cli.groups[group]));
    command.addHelpText(
      "after",
      [
        operands.includes("DATA") ? `\n${cli.data}\n` : "",
        cli.examples,
        ...examples.map((line) => `  ingenuo ${name} ${line}`),
      ].join("\n"),
    );
    command.action(() => run(name, command.args, command.opts()));
  }
  return program;
}

export async function runCommand(name: CommandName, operands: string[], console: Console): Promise<void> {
  const { lang = "en", format = "text" } = console.flags;
  checkChoice("--lang", /^pt(-br)?$/i.test(lang) ? "pt-BR" : lang, ["en", "pt-BR"]);
  checkChoice("--format", format, ["text", "markdown", "latex", "html", "json"]);
  await (await RUNNERS[name]())(operands, console);
}

/** Commander's messages are English, so its codes and the word that it quotes are worded again. */
export function usageError({ code, message }: CommanderError, command: string): Error {
  const [, word = ""] = /'([^']*)'/.exec(message) ?? [];
  const [, suggestion] = /Did you mean (?:one of )?(.*)\?/.exec(message) ?? [];
  const problem = code.replace("commander.", "");
  return error("option-usage", { problem, word, suggestion, command: Object.hasOwn(COMMANDS, command) ? command : "" });
}
