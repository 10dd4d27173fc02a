import { setImmediate as nextTurn } from "node:timers/promises";

/** A fetch that has taken longer than this, in milliseconds, is one in which DuckDB is scanning. */
const QUICK = 0.25;

/**
 * DuckDB scans only when a fetch finds its buffer empty. So what is buffered is taken at once,
 * and is worked on during the long fetch that follows, when otherwise the two would take turns.
 */
export class ReadAhead<T> {
  private readonly fetch: () => Promise<T | undefined>;
  private readonly ready: T[] = [];
  private pending: { done: Promise<void>; since: number } | undefined;
  private ended = false;
  private failure: Error | undefined;

  constructor(fetch: () => Promise<T | undefined>) {
    this.fetch = fetch;
  }

  /** Holds up to `room` items besides the one that it returns. Undefined at the end. */
  async next(room: number): Promise<T | undefined> {
    while (!this.ended && (this.pending || this.ready.length <= room)) {
      this.pending ??= { done: this.fetchOne(), since: performance.now() };
      await (this.ready.length === 0 ? this.pending.done : nextTurn());
      if (this.pending && performance.now() - this.pending.since > QUICK) break;
    }
    if (this.ready.length === 0 && this.failure) throw this.failure;
    return this.ready.shift();
  }

  /** If the end has not been reached, calls `hasten` and fetches until it is. */
  async drain(hasten: () => void): Promise<void> {
    if (!this.ended) hasten();
    while (!this.ended) {
      await (this.pending?.done ?? this.fetchOne());
      this.ready.length = 0;
    }
  }

  private async fetchOne(): Promise<void> {
    const item = await this.fetch().catch((failure: Error) => {
      this.failure = failure;
    });
    if (item) this.ready.push(item);
    else this.ended = true;
    this.pending = undefined;
  }
}
