/** Results go to standard output. Notes, progress and errors go to standard error. */
import type { SingleBar } from "cli-progress";
import type { CLI } from "../../i18n/en/cli.js";
import type { Locale } from "../../i18n/locale.js";
import type { Note } from "../../i18n/problem.js";
import { type Document, printable } from "../../present/document/document.js";
import { writeAll } from "../../sources/streams.js";
import type { TrainOptions } from "../../train/options.js";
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
  readonly progress: TrainOptions["progress"];
  private bar: SingleBar | undefined;

  constructor(locale: CliLocale, flags: Flags) {
    this.locale = locale;
    this.flags = flags;
    this.progress = process.stderr.isTTY && !flags.quiet ? (share, step) => this.advance(share, step) : undefined;
  }

  async print(text: string): Promise<void> {
    await this.settle();
    await writeAll(process.stdout, text);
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
    this.bar?.stop();
    this.bar = undefined;
  }

  /** Tuning never yields to the event loop, so the bar is loaded and drawn without waiting for it. */
  private advance(share: number, step: "reading" | "tuning" = "reading"): void {
    if (performance.now() < PATIENCE) return;
    const payload = { step: this.locale.cli[step] };
    if (!this.bar) {
      const { SingleBar, Presets } = require("cli-progress") as typeof import("cli-progress");
      this.bar = new SingleBar(
        { format: "{step} {bar} {percentage}%", clearOnComplete: true, linewrap: true },
        Presets.shades_classic,
      );
      this.bar.start(1, share, payload);
    }
    this.bar.update(share, payload);
  }
}

export type Run = (operands: string[], console: Console) => Promise<void>;
