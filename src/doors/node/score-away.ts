/** Scoring a large file of texts on several cores. A table of other kinds is scored as fast as it can be read. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { sum } from "../../math/logs.js";
import type { Block } from "../../model/block.js";
import type { Classifier } from "../../model/classifier.js";
import type { Posteriors } from "../../model/loops/buffer.js";
import { saveState } from "../../model/save.js";
import { pathsOf } from "../../sources/paths.js";
import { shared } from "../../sources/threads.js";
import type { Portable } from "../../train/passes.js";
import type { ScoreBlocks } from "../../train/predict.js";
import { ScoringModel, stateOf } from "../library/scoring.js";

/** Very roughly: of data that is scored, and of a model that another thread has to open first. */
const BYTES_A_SECOND = { tuned: 20e6, textbook: 60e6, model: 5e6 };
/** Enough to go on with while a thread is opening the model. */
const BLOCKS_AHEAD = 16;

/** A model's file, in memory that threads share. */
interface SentModel {
  id: string;
  bytes: Uint8Array;
}

let opened: { id: string; classifier: Classifier } | undefined;

/** In another thread, which opens each model once. */
export function scoreAway({ model: { id, bytes }, block }: { model: SentModel; block: Block }): Posteriors {
  if (opened?.id !== id) {
    const text = Buffer.from(bytes.buffer).toString();
    opened = { id, classifier: new ScoringModel(stateOf(text, {})).compiled.classifier };
  }
  return opened.classifier.predict(block);
}

function sent({ state }: ScoringModel): SentModel {
  const text = JSON.stringify(saveState(state));
  const bytes = Buffer.from(new SharedArrayBuffer(Buffer.byteLength(text)));
  bytes.write(text);
  return { id: randomUUID(), bytes };
}

/** Of the files that can be found. Whoever reads them says what is wrong. */
async function bytesIn(data: string): Promise<number> {
  const paths = await pathsOf(data).catch(() => []);
  return sum((await Promise.all(paths.map((path) => stat(path).catch(() => undefined)))).map((own) => own?.size ?? 0));
}

/** For a model that has been read from `file`, and is quick to write again. Undefined if it names code. */
export async function sharedScoring(model: ScoringModel, file: string, data: string): Promise<ScoreBlocks | undefined> {
  const { counts, reading, tuning } = model.state;
  const { classifier } = model.compiled;
  if (counts.features.some(({ spec }) => "stemmer" in spec || "tokeniser" in spec)) return undefined;
  const [scoring, opening] = await Promise.all([data, file].map(bytesIn));
  const seconds = scoring / BYTES_A_SECOND[tuning ? "tuned" : "textbook"] - opening / BYTES_A_SECOND.model;
  let copy: SentModel | undefined;
  return async function* (blocks) {
    const waiting: Block[] = [];
    async function* tasks(): AsyncGenerator<Portable<Posteriors>> {
      for await (const block of blocks) {
        waiting.push(block);
        const inputs = { length: block.length, columns: block.columns.slice(0, reading.features.length) };
        yield {
          seconds: 0,
          // The result for one row would be overwritten by the next.
          here: () => (block.length > 1 ? classifier.predict(block) : structuredClone(classifier.predict(block))),
          away() {
            copy ??= sent(model);
            return ["scoreAway", { model: copy, block: inputs }];
          },
        };
      }
    }
    for await (const posteriors of shared(tasks(), seconds, BLOCKS_AHEAD)) yield [waiting.shift() as Block, posteriors];
  };
}
