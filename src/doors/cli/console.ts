/** Results go to standard output. Notes, progress and errors go to standard error. */
import type { SingleBar } from "cli-progress";
import type { CLI } from "../../i18n/en/cli.js";
import type { Locale } from "../../i18n/locale.js";
import type { Note } from "../../i18n/problem.js";
import { type Document, printable } from "../../present/document/document.js";
import type { Progress } from "../../sources/source.js";
import type { Flags } from "./flags.js";

export interface CliLocale extends Locale {
  cli: typeof CLI;
}

/** Work that is done sooner than this, in milliseconds, shows no progress bar. */
const PATIENCE = 700;

export class Console {
  readonly locale: CliLocale;
  readonly flags: Flags;
  /** Undefined unless someone is watching. */
  readonly progress: Progress | undefined;
  private bar: Promise<SingleBar> | undefined;

  constructor(locale: CliLocale, flags: Flags) {
    this.locale = locale;
    this.flags = flags;
    this.progress = process.stderr.isTTY && !flags.quiet ? (share) => this.advance(share) : undefined;
  }

  async print(text: string): Promise<void> {
    await this.settle();
    process.stdout.write(text);
  }

  /** Prints the data with `--json`, and otherwise the document in the chosen format. */
  async result(data: () => unknown, document: () => Document): Promise<void> {
    const { json, format = "text" } = this.flags;
    if (json || format === "json") return this.print(`${JSON.stringify(data())}\n`);
    const { render } = await import("./render.js");
    return this.print(await render(document(), format, this.locale));
  }

  /** What a command did, unless it is to be quiet. */
  async done(data: object, lines: readonly string[]): Promise<void> {
    if (this.flags.json) await this.print(`${JSON.stringify(data)}\n`);
    else if (!this.flags.quiet) await this.print(`${lines.map(printable).join("\n")}\n`);
  }

  async notes(notes: readonly Note[]): Promise<void> {
    await this.settle();
    if (!this.flags.quiet)
      for (const note of notes)
        process.stderr.write(`${this.locale.cli.note}: ${printable(this.locale.message(note))}\n`);
  }

  /** Takes the progress bar off the screen. */
  async settle(): Promise<void> {
    (await this.bar)?.stop();
    this.bar = undefined;
  }

  private advance(share: number): void {
    if (performance.now() < PATIENCE) return;
    this.bar ??= import("cli-progress").then(({ default: { SingleBar, Presets } }) => {
      const format = `${this.locale.cli.reading} {bar} {percentage}%`;
      const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
      bar.start(1, share);
      return bar;
    });
    void this.bar.then((bar) => bar.update(share));
  }
}

export type Run = (operands: string[], console: Console) => Promise<void>;
