/** Learning documents so that a message counts once, in its latest class, however often it is shown. */
import { error, note } from "../../i18n/en/files.js";
import { error as modelError } from "../../i18n/en/model.js";
import type { Note } from "../../i18n/problem.js";
import { classesIn, ledgerOf } from "../../model/ledger.js";
import { levelFinder } from "../../model/spelling.js";
import type { ModelState } from "../../model/state.js";
import type { Documents, Filed } from "../../sources/source.js";
import { clean } from "../../table/cells.js";
import type { UpdateOptions } from "../../train/options.js";
import { run } from "../../train/passes.js";
import { learning } from "../../train/update.js";

/** Documents, each with the label that it is to be counted under. It is undefined for one that is not to be. */
export class Batch {
  readonly labels: (string | null | undefined)[];
  private readonly filed: readonly Filed[];
  private readonly documents: Documents;
  private readonly empty: number;

  static async of(documents: Documents, file: string | undefined, label?: string): Promise<Batch> {
    const filed = await documents.list();
    if (filed.every(({ empty }) => empty)) throw error("nothing-to-learn", { file });
    return new Batch(documents, filed, label);
  }

  /** Of a message's copies, the one that was filed last has the say. */
  private constructor(documents: Documents, filed: readonly Filed[], given: string | undefined) {
    const latest = new Map<string | undefined, Filed>();
    for (const each of filed) {
      const other = latest.get(each.id);
      if (!other || (each.label !== other.label && each.changed >= other.changed)) latest.set(each.id, each);
    }
    this.documents = documents;
    this.filed = filed;
    this.empty = filed.filter(({ empty }) => empty).length;
    this.labels = filed.map((each) =>
      each.empty || (each.id && latest.get(each.id) !== each) ? undefined : (given ?? each.label),
    );
  }

  /** Notes in a model that it has counted the messages. */
  record(state: ModelState, labels = this.labels): Note[] {
    const [learned, spelled] = [classesIn(state.messages), spellingIn(state)];
    for (const [i, { id }] of this.filed.entries()) if (id && labels[i]) learned.set(id, spelled(labels[i]));
    state.messages = ledgerOf(learned);
    const known = labels.filter((label) => label === undefined).length - this.empty;
    return [counted("documents-empty", this.empty), counted("messages-known", known)].flat();
  }

  async learn(state: ModelState, options: UpdateOptions): Promise<Note[]> {
    const [before, spelled] = [this.classesAmong(classesIn(state.messages)), spellingIn(state)];
    const labels = this.labels.map((label, i) => (label && spelled(label) === before[i] ? undefined : label));
    const moved = before.map((label, i) => (labels[i] ? label : undefined));
    const notes = await this.shift(state, labels, 1, options);
    await this.shift(state, moved, -1, options);
    return [...notes, ...this.record(state, labels), ...counted("messages-moved", moved.filter(Boolean).length)];
  }

  async unlearn(state: ModelState, options: UpdateOptions): Promise<Note[]> {
    const learned = classesIn(state.messages);
    const [before, spelled] = [this.classesAmong(learned), spellingIn(state)];
    const label = this.labels.find((own, i) => own && before[i] && spelled(own) !== before[i]);
    if (label) throw modelError("never-learned", { label });
    const notes = await this.shift(state, this.labels, -1, options);
    for (const [i, { id }] of this.filed.entries()) if (id && this.labels[i]) learned.delete(id);
    state.messages = ledgerOf(learned);
    return notes;
  }

  private classesAmong(learned: ReadonlyMap<string, string>): (string | undefined)[] {
    return this.filed.map(({ id }) => id && learned.get(id));
  }

  private async shift(
    state: ModelState,
    labels: Batch["labels"],
    sign: 1 | -1,
    options: UpdateOptions,
  ): Promise<Note[]> {
    const source = this.documents.labelled(labels);
    if (labels.every((label) => label === undefined)) return source.notes;
    return (await run(learning(state, source, sign, options)))(state);
  }
}

function spellingIn({ counts: { classes } }: ModelState): (label: string) => string {
  const find = levelFinder(classes);
  return (label) => classes[find(clean(label))] ?? label;
}

function counted(code: "documents-empty" | "messages-known" | "messages-moved", count: number): Note[] {
  return count > 0 ? [note(code, { count })] : [];
}
