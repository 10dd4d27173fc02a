/** Folders of documents, mboxes and single messages as a table. */
import { error, note } from "../../i18n/en/files.js";
import type { Note } from "../../i18n/problem.js";
import { type Block, coded } from "../../model/block.js";
import { checkLimit } from "../../model/limits.js";
import type { ColumnRule } from "../../model/state.js";
import { CellReader } from "../../table/cells.js";
import type { ColumnPreview, Preview } from "../../table/table.js";
import type { Source } from "../../train/engine.js";
import type { Portable } from "../../train/passes.js";
import { bytesOf, type DataFile, inputAt } from "../input.js";
import type { Documents, Filed, OpenSource, SourceOptions } from "../source.js";
import type { Scratch } from "../temporary.js";
import { shared } from "../threads.js";
import { type Item, idOf, type Row, readItems } from "./documents.js";
import { foldsByGroup } from "./folds.js";
import type { DocumentFile } from "./mailboxes.js";
import { MessageSplitter } from "./mbox.js";
import { cellOfMessage, MAIL_FIELDS } from "./message.js";

const BATCH_BYTES = 500_000;
const BYTES_A_SECOND = 25_000_000;
const PREVIEW_FILES = 40;
/** Rows are kept for the next pass while their texts come to less than this. */
const REMEMBERED_CHARACTERS = 200_000_000;

export function documentOf({ name, path, size }: DataFile): DocumentFile {
  return { name, path, size, label: null, changed: 0 };
}

function cellOf(row: Row, name: string): string | null {
  return name === "file" || name === "class" ? row[name] : cellOfMessage(row, name);
}

export class DocumentSource implements OpenSource, Documents {
  preview: Preview = { columns: [], complete: false };
  readonly notes: Note[];
  readonly documents: Documents = this;
  private readonly files: readonly DocumentFile[];
  private readonly options: SourceOptions;
  private readonly scratch: Scratch;
  /** How many were passed over by their names. It is undefined once the user has been told. */
  private deleted: number | undefined;
  private remembered: Row[][] | undefined;

  constructor(
    { files, notes = [], deleted = 0 }: { files: readonly DocumentFile[]; notes?: Note[]; deleted?: number },
    options: SourceOptions,
    scratch: Scratch,
  ) {
    if (options.where !== undefined || options.define) throw error("option-sql-on-documents", {});
    this.files = files;
    this.notes = notes;
    this.deleted = deleted;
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
      circumstantial: column !== whole && column !== "subject" && column !== "body",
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
      foldsOf: mail ? foldsByGroup : undefined,
    };
    return this;
  }

  blocks(rules: readonly ColumnRule[]): AsyncGenerator<Block> {
    return this.blocksOf(rules, (rows) => rows);
  }

  async list(): Promise<Filed[]> {
    const filed: Filed[] = [];
    for await (const rows of this.rows())
      for (const row of rows) {
        const empty = MAIL_FIELDS.every((field) => !row[field]?.trim());
        filed.push({ id: idOf(row), label: row.class, changed: row.changed, empty });
      }
    return filed;
  }

  labelled(labels: readonly (string | null | undefined)[]): Source {
    const blocks = (rules: readonly ColumnRule[]) => {
      let next = 0;
      const relabelled = (row: Row): Row | [] => {
        const label = labels[next++];
        return label === undefined ? [] : { ...row, class: label };
      };
      return this.blocksOf(rules, (rows) => rows.flatMap(relabelled));
    };
    return { preview: this.preview, notes: this.notes, blocks };
  }

  close(): void {}

  private async *blocksOf(rules: readonly ColumnRule[], chosen: (rows: Row[]) => Row[]): AsyncGenerator<Block> {
    for await (const all of this.rows()) {
      const rows = chosen(all);
      const read = (rule: ColumnRule) =>
        new CellReader(rule).column(
          rows.map((row) => cellOf(row, rule.name)),
          (row) => ({ file: rows[row].file }),
        );
      if (rows.length > 0) yield { length: rows.length, columns: rules.map(read) };
    }
  }

  private async *rows(): AsyncGenerator<Row[]> {
    if (this.remembered) return yield* this.remembered;
    const total = this.files.reduce((bytes, { size }) => bytes + size, 0);
    let kept: Row[][] | undefined = [];
    let [characters, deleted] = [0, 0];
    for await (const all of shared(this.tasks(total), total / BYTES_A_SECOND)) {
      // A message that was given on its own is wanted, whatever its flags.
      const rows = all.filter((row) => !row.deleted || (this.files.length === 1 && row.file === this.files[0].name));
      deleted += all.length - rows.length;
      for (const { body = "", headers = "" } of rows) characters += body.length + headers.length;
      if (characters > REMEMBERED_CHARACTERS) kept = undefined;
      kept?.push(rows);
      yield rows;
    }
    if (this.deleted !== undefined && this.deleted + deleted > 0)
      this.notes.push(note("messages-deleted", { count: this.deleted + deleted }));
    [this.remembered, this.deleted] = [kept, undefined];
  }

  private async *tasks(total: number): AsyncGenerator<Portable<Promise<Row[]>>> {
    for await (const { items, bytes } of this.batches()) {
      const batch = { items, encoding: this.options.encoding };
      this.options.progress?.(Math.min(1, bytes / total));
      yield { seconds: BATCH_BYTES / BYTES_A_SECOND, here: () => readItems(batch), away: () => ["readItems", batch] };
    }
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
  private async *itemsOf(file: DocumentFile): AsyncGenerator<readonly [Item, number]> {
    const input = { ...(await inputAt(file.path, this.scratch)), name: file.name };
    if (input.format !== "mail" || /\.emlx$/i.test(file.name)) {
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
          { name: alone ? file.name : `${file.name}#${count}`, label: file.label, changed: file.changed, message },
          message.length,
        ] as const;
      });
    for await (const piece of bytesOf(input)) yield* items(splitter.split(piece, true), true);
    yield* items(splitter.split(Buffer.alloc(0), false), false);
  }
}
