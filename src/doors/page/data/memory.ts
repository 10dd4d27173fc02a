/** Keeping the choices, and the files that are small enough, through a reload. The results are then made again. */
import { pack, unpack } from "../packed.js";
import { recall, remember } from "../session.js";
import type { Upload } from "./protocol.js";
import { type Desk, START, type Work } from "./state.js";

/** A tab may store about five million characters, and tables pack to a fraction of their size. */
const MOST_BYTES = 8e6;

/** A page of another version may have left something of another shape. */
const WORK = "work 1";

const uploadsIn = ({ data, model, cases }: Desk): Upload[] =>
  [data?.file, model, cases?.file].filter((file) => typeof file === "object");

/** The ids of the files that are stored. */
const stored = new Set<string>();

export function recallWork(): Work {
  const saved = recall<Pick<Work, "desk" | "view">>(WORK);
  if (!saved) return START;
  for (const file of uploadsIn(saved.desk)) {
    const text = recall<string>(`file ${file.id}`);
    file.content = text === undefined ? undefined : new Blob([unpack(text, file.size) as BlobPart]);
    if (text !== undefined) stored.add(file.id);
  }
  return { ...saved, answers: {} };
}

export async function rememberWork({ desk, view }: Work): Promise<void> {
  remember(WORK, { desk, view });
  const files = uploadsIn(desk);
  for (const id of stored) {
    if (files.some((file) => file.id === id)) continue;
    stored.delete(id);
    remember(`file ${id}`, undefined);
  }
  for (const { id, size, content } of files) {
    if (!content || size > MOST_BYTES || stored.has(id)) continue;
    stored.add(id);
    const bytes = await content.arrayBuffer().catch(() => undefined);
    if (bytes && stored.has(id)) remember(`file ${id}`, pack(new Uint8Array(bytes)));
  }
}
