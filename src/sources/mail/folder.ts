/** Folders of documents, mboxes and single messages as a table. A subfolder's name is its documents' class. */
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { error, note } from "../../i18n/en/files.js";
import type { Note } from "../../i18n/problem.js";
import { byCodePoint } from "../../math/arrays.js";
import { type Block, coded } from "../../model/block.js";
import { checkLimit } from "../../model/limits.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import type { ColumnPreview, Preview } from "../../table/table.js";
import { fileError } from "../failures.js";
import { bytesOf, type DataFile, inputAt } from "../input.js";
import type { OpenSource, SourceOptions } from "../source.js";
import type { Scratch } from "../temporary.js";
import { type Item, type Row, readItems } from "./documents.js";
import { MessageSplitter } from "./mbox.js";
import { cellOfMessage, MAIL_FIELDS } from "./message.js";

interface File {
  name: string;
  path: string;
  label: string | null;
  size: number;
}

const BATCH_BYTES = 500_000;
const PREVIEW_FILES = 40;
/** Rows are kept for the next pass while their files come to less than this. */
const REMEMBERED_BYTES = 200_000_000;
/** Anything with no extension, or one that is not a word, may be a message: Maildirs name them so. */
const OTHER_EXTENSION = /\.(?!(txt|eml|mbox)(\.gz)?$)[a-z][a-z0-9]{0,4}$/i;

/** Every document under a folder, in order of path. */
export function documentsIn(folder: string): { files: File[]; notes: Note[] } {
  const files: File[] = [];
  const skipped: string[] = [];
  const visited = new Set<string>();
  const walk = (path: string, label: string | null, inMaildir: boolean): void => {
    const { dev, ino } = statSync(path);
    if (visited.size === visited.add(`${dev}:${ino}`).size) return;
    const names = readdirSync(path)
      .filter((name) => !name.startsWith("."))
      .sort(byCodePoint);
    const maildir = names.includes("cur") && names.includes("new");
    for (const name of maildir ? ["cur", "new"] : names) {
      const inner = join(path, name);
      const stats = statSync(inner);
      if (stats.isDirectory()) walk(inner, maildir ? label : (label ?? name), maildir);
      else if (!stats.isFile() || (!inMaildir && OTHER_EXTENSION.test(name))) skipped.push(inner);
      // An mbox at the top stands for a subfolder.
      else
        files.push({
          name: inner,
          path: inner,
          size: stats.size,
          label: label ?? (/\.mbox$/i.test(name) ? basename(name).slice(0, -5) : null),
        });
    }
  };
  try {
    walk(folder, null, false);
  } catch (failure) {
    throw fileError(failure, (failure as { path?: string }).path ?? folder, "read");
  }
  if (files.length === 0) throw error("no-documents", { file: folder });
  return {
    files,
    notes: skipped.length > 0 ? [note("files-skipped", { count: skipped.length, example: skipped[0] })] : [],
  };
}

export function documentOf({ name, path, size }: DataFile): File {
  return { name, path, size, label: null };
}

function cellOf(row: Row, name: string): string | null {
  return name === "file" || name === "class" ? row[name] : cellOfMessage(row, name);
}

export class DocumentSource implements OpenSource {
  preview: Preview = { columns: [], complete: false };
  readonly notes: Note[];
  private readonly files: readonly File[];
  private readonly options: SourceOptions;
  private readonly scratch: Scratch;
  private remembered: Row[][] | undefined;

  constructor(files: readonly File[], notes: Note[], options: SourceOptions, scratch: Scratch) {
    if (options.where !== undefined || options.define) throw error("option-sql-on-documents", {});
    this.files = files;
    this.notes = notes;
    this.options = options;
    this.scratch = scratch;
  }

  /** `whole` names the column that has subject and body together, which is all that plain text has. */
  async open(name: string, whole: string): Promise<this> {
    const { files, options } = this;
    const some = files.filter((_, i) => i % Math.ceil(files.length / PREVIEW_FILES) === 0);
    let mail = false;
    for (const file of some) mail ||= (await inputAt(file.path, this.scratch)).format === "mail";
    const text = (column: string, origin: boolean): ColumnPreview => ({
      name: column,
      cells: coded([]),
      declared: { kind: "text" },
      origin,
    });
    const columns = [
      { name: "file", cells: coded([]), origin: true },
      { name: "class", cells: coded([]), origin: true },
      ...MAIL_FIELDS.filter((field) => field !== whole).map((field) => text(field, !mail)),
      text(whole, mail),
    ];
    // A message that says only "NA" or "?" still says that.
    this.preview = {
      name,
      columns,
      complete: false,
      options: { ...options, na: options.na ?? [] },
      target: "class",
      origin: "file",
    };
    return this;
  }

  async *blocks(rules: readonly ColumnRule[]): AsyncGenerator<Block> {
    for await (const rows of this.remembered ?? this.rows()) {
      const read = (rule: ColumnRule) =>
        new CellReader(rule).column(
          rows.map((row) => cellOf(row, rule.name)),
          (row) => ({ file: rows[row].file }),
        );
      yield { length: rows.length, columns: rules.map(read) };
    }
  }

  close(): void {}

  private async *rows(): AsyncGenerator<Row[]> {
    const total = this.files.reduce((bytes, { size }) => bytes + size, 0);
    const kept: Row[][] | undefined = total < REMEMBERED_BYTES ? [] : undefined;
    for await (const { items, bytes } of this.batches()) {
      const rows = await readItems(items, this.options.encoding);
      kept?.push(rows);
      this.options.progress?.(Math.min(1, bytes / total));
      yield rows;
    }
    this.remembered = kept;
  }

  /** Each with how many bytes have been handed out so far. */
  private async *batches(): AsyncGenerator<{ items: Item[]; bytes: number }> {
    let [items, bytes, sent]: [Item[], number, number] = [[], 0, 0];
    for (const file of this.files) {
      const whole = file.size <= BATCH_BYTES && file.path === file.name && !/\.gz$/i.test(file.name);
      for await (const [item, size] of whole ? [[file, file.size] as const] : this.itemsOf(file)) {
        items.push(item);
        bytes += size;
        if (bytes - sent < BATCH_BYTES) continue;
        yield { items, bytes };
        [items, sent] = [[], bytes];
      }
    }
    if (items.length > 0) yield { items, bytes };
  }

  /** A large file is streamed, in case it is an mbox of any size. */
  private async *itemsOf(file: File): AsyncGenerator<readonly [Item, number]> {
    const input = { ...(await inputAt(file.path, this.scratch)), name: file.name };
    if (input.format !== "mail") {
      checkLimit("messageBytes", file.size, file.name);
      yield [file, file.size];
      return;
    }
    const splitter = new MessageSplitter(file.name);
    let count = 0;
    const items = (messages: Buffer[], more: boolean) =>
      messages.map((message) => {
        const alone = ++count === 1 && !more && messages.length === 1;
        return [
          { name: alone ? file.name : `${file.name}#${count}`, label: file.label, message },
          message.length,
        ] as const;
      });
    for await (const piece of bytesOf(input)) yield* items(splitter.split(piece, true), true);
    yield* items(splitter.split(Buffer.alloc(0), false), false);
  }
}
