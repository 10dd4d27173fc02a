/** Which files under a folder are documents, and of what class. A subfolder's name is its documents' class. */
import { closeSync, existsSync, openSync, readdirSync, readSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { error, note } from "../../i18n/en/files.js";
import type { Note } from "../../i18n/problem.js";
import { byCodePoint } from "../../math/arrays.js";
import { fileError } from "../failures.js";
import { HAM, isJunk, isTrash, SPAM } from "./folder-names.js";
import { ENVELOPE_BYTES, hasEnvelope } from "./mbox.js";

export interface DocumentFile {
  name: string;
  path: string;
  label: string | null;
  size: number;
  /** When it was last written or moved. */
  changed: number;
}

/** Anything with no extension, or one that is not a word, may be a message: Maildirs name them so. */
const OTHER_EXTENSION = /\.(?!(txt|emlx?|mbox)$)[a-z][a-z0-9]{0,4}$/i;
/** What mail programs keep beside their messages. */
const BOOKKEEPING =
  /^(table_of_contents|Info\.plist|Attachments|dovecot[.-].*|.*\.msf|msgFilterRules\.dat|popstate\.dat|filterlog\.html)$/;
const MAILBOX_SUFFIX = /\.(mbox(\.gz)?|sbd)$/i;
/** A Maildir's message has its flags at the end of its name, and T is for trashed. */
const TRASHED = /[:;!]2,[A-S]*T[A-Za-z]*$/;

/** Where the walk is. Within a mailbox, names are those of mail folders. */
interface Position {
  label: string | null;
  mailbox: boolean;
}

function isMaildir(names: readonly string[]): boolean {
  return names.includes("cur") && names.includes("new");
}

function isMbox(path: string): boolean {
  const [file, start] = [openSync(path, "r"), Buffer.alloc(ENVELOPE_BYTES)];
  try {
    return hasEnvelope(start.subarray(0, readSync(file, start)));
  } finally {
    closeSync(file);
  }
}

class Walk {
  readonly files: DocumentFile[] = [];
  readonly skipped: string[] = [];
  /** An account's folders, by what became of them. */
  readonly folders = { ham: [] as string[], spam: [] as string[], leftOut: [] as string[] };
  deleted = 0;
  /** Whether the top is one person's mail, whose folders are not classes. */
  account = false;
  private readonly visited = new Set<string>();

  top(path: string, label: string | null): void {
    const entries = this.entriesOf(path);
    const maildir = isMaildir(entries.map(([name]) => name));
    const isInbox = ([name, stats]: [string, Stats]): boolean =>
      stats.isFile() ? /^inbox$/i.test(name) : /^inbox\.mbox$/i.test(name);
    const isSubfolder = ([name, stats]: [string, Stats]): boolean =>
      stats.isDirectory() && !/^(cur|new|tmp)$/.test(name);
    const mailbox = maildir || entries.some(isInbox);
    this.account = label === null && (maildir ? entries.some(isSubfolder) : mailbox);
    if (this.account && maildir) this.folders.ham.push("INBOX");
    this.visit(path, entries, { label: this.account ? HAM : label, mailbox });
  }

  /** Hidden ones are left out, but for a Maildir's folders. A folder that links lead to twice is read once. */
  private entriesOf(path: string): [string, Stats][] {
    const { dev, ino } = statSync(path);
    if (this.visited.size === this.visited.add(`${dev}:${ino}`).size) return [];
    const names = readdirSync(path).sort(byCodePoint);
    return names
      .filter((name) => !name.startsWith(".") || existsSync(join(path, name, "cur")))
      .map((name) => [name, statSync(join(path, name))]);
  }

  private visit(path: string, entries: readonly [string, Stats][], outer: Position): void {
    const names = entries.map(([name]) => name);
    const maildir = isMaildir(names);
    const at = { ...outer, mailbox: outer.mailbox || maildir || names.some((name) => name.endsWith(".msf")) };
    for (const [name, stats] of entries) {
      const inner = join(path, name);
      if (maildir && (name === "cur" || name === "new")) this.addMessages(inner, at.label);
      else if (maildir ? name === "tmp" || !stats.isDirectory() : at.mailbox && BOOKKEEPING.test(name)) continue;
      else if (stats.isDirectory()) {
        // Apple Mail keeps a mailbox as a folder. Until there is a class, its name is one.
        const apple = /\.mbox$/i.test(name);
        const within = this.entered(name, { ...at, mailbox: at.mailbox || (apple && at.label !== null) });
        if (within) this.visit(inner, this.entriesOf(inner), { ...within, mailbox: within.mailbox || apple });
      } else if (!stats.isFile() || OTHER_EXTENSION.test(name.replace(/\.gz$/i, ""))) this.skipped.push(inner);
      else {
        // An mbox stands for a subfolder.
        const box =
          MAILBOX_SUFFIX.test(name) ||
          (/^[^\d.]+$/.test(name) && name !== "mbox" && (at.mailbox || at.label === null) && isMbox(inner));
        const within = box ? this.entered(name, at) : at;
        if (within && (stats.size > 0 || !at.mailbox)) this.add(inner, stats, within.label);
      }
    }
  }

  /** Undefined for a folder that is left out. */
  private entered(name: string, { label, mailbox }: Position): Position | undefined {
    const folder = name.replace(MAILBOX_SUFFIX, "").replace(/^\./, "");
    if (!mailbox) return { label: label ?? folder, mailbox };
    const parts = folder.split(".");
    const junk = parts.some(isJunk);
    // Junk inside a folder that was given another class is surely not of that class.
    const unwanted = parts.some(isTrash) || (junk && !this.account && !isJunk(label ?? folder));
    const own = this.account && junk ? SPAM : (label ?? folder);
    const isPart = /^(\d|Data|Messages|[\dA-F-]{36})$/.test(name);
    if (unwanted || (this.account && !isPart))
      this.folders[unwanted ? "leftOut" : own === SPAM ? "spam" : "ham"].push(folder);
    return unwanted ? undefined : { label: own, mailbox };
  }

  private addMessages(path: string, label: string | null): void {
    for (const [name, stats] of this.entriesOf(path)) {
      if (TRASHED.test(name)) this.deleted++;
      else if (stats.isFile()) this.add(join(path, name), stats, label);
    }
  }

  private add(path: string, { size, ctimeMs }: Stats, label: string | null): void {
    this.files.push({ name: path, path, size, label, changed: ctimeMs });
  }
}

/** Every document under a folder, in order of path. With `label`, they are all of that class. */
export function documentsIn(folder: string, label?: string): { files: DocumentFile[]; notes: Note[]; deleted: number } {
  const walk = new Walk();
  try {
    walk.top(folder, label ?? null);
  } catch (failure) {
    throw fileError(failure, (failure as { path?: string }).path ?? folder, "read");
  }
  const { files, skipped, folders, account, deleted } = walk;
  if (files.length === 0) throw error("no-documents", { file: folder });
  const [ham, spam, leftOut] = [folders.ham, folders.spam, folders.leftOut].map((names) => [...new Set(names)]);
  const notes = [
    account ? note("mailbox-classes", { ham, spam }) : [],
    leftOut.length > 0 ? note("mail-folders-left-out", { folders: leftOut }) : [],
    skipped.length > 0 ? note("files-skipped", { count: skipped.length, example: skipped[0] }) : [],
  ];
  return { files, notes: notes.flat(), deleted };
}
