/** Zip files, which workbooks are too. */
import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { error } from "../i18n/en/files.js";
import { IngenuoError } from "../i18n/problem.js";
import { checkLimit } from "../model/limits.js";

/** Deflate packs at most about 1,000 bytes into one, so a piece this large unpacks to at most 64 MB. */
const PIECE = 1 << 16;

export class Archive {
  /** The size that each file is said to have. */
  readonly sizes = new Map<string, number>();
  private readonly bytes: Uint8Array;
  private readonly file: string;
  private readonly damaged: IngenuoError;

  constructor(bytes: Uint8Array, file: string, damaged: IngenuoError = error("bad-archive", { file })) {
    this.bytes = bytes;
    this.file = file;
    this.damaged = damaged;
    this.guarded(() => unzipSync(bytes, { filter: ({ name, originalSize }) => !this.sizes.set(name, originalSize) }));
  }

  /** One file, in pieces. What an archive says of its size need not be true, so no more than that is unpacked. */
  *unpacked(name: string): Generator<Uint8Array> {
    const { bytes } = this;
    let left = this.sizes.get(name) ?? 0;
    checkLimit("workbookBytes", left, this.file);
    let [pieces, ended]: [Uint8Array[], boolean] = [[], false];
    const archive = new Unzip((entry) => {
      // fflate would hold on to what is not started, but that is only parts of `bytes`.
      if (entry.name !== name) return;
      entry.ondata = (failure, piece, last) => {
        if (failure) throw failure;
        left -= piece.length;
        ended = last;
        pieces.push(piece);
      };
      entry.start();
    });
    archive.register(UnzipInflate);
    for (let at = 0; at < bytes.length && !ended; at += PIECE) {
      this.guarded(() => archive.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length));
      if (left < 0) break;
      yield* pieces;
      pieces = [];
    }
    if (left !== 0 || !ended) throw this.damaged;
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (failure) {
      throw failure instanceof IngenuoError ? failure : this.damaged;
    }
  }
}
