/** An in-memory DuckDB. Its bindings are used directly: they are one small module, and give whole vectors. */
import duckdb, {
  type Connection,
  type DataChunk,
  type Database as Handle,
  type PendingResult,
  type PreparedStatement,
  type Result,
} from "@duckdb/node-bindings";
import { error } from "../../i18n/en/files.js";
import { Coder } from "../../model/block.js";
import type { Cells, CellType } from "../../sql/count.js";
import type { Field } from "../../sql/view.js";
import type { Progress } from "../source.js";
import type { Scratch } from "../temporary.js";
import { Chunk, Interner } from "./chunk.js";
import { ReadAhead } from "./read-ahead.js";

const CELLS_AHEAD = 1_200_000;

export type Parser = (text: string) => number | string | null;

interface Made {
  prepared?: PreparedStatement;
  pending?: PendingResult;
  result?: Result;
}

export class Database {
  private readonly handle: Handle;
  private readonly connection: Connection;
  private readonly progress: Progress | undefined;
  private functions = 0;
  private dilution = 1;
  /** What one of our own functions threw, which DuckDB can only pass on as text. */
  private thrown: unknown;

  private constructor(handle: Handle, connection: Connection, progress?: Progress) {
    this.handle = handle;
    this.connection = connection;
    this.progress = progress;
  }

  static async open(scratch: Scratch, progress?: Progress): Promise<Database> {
    const config = duckdb.create_config();
    const settings = {
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      temp_directory: scratch.file(),
    };
    for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, value);
    const handle = await duckdb.open(":memory:", config);
    const database = new Database(handle, await duckdb.connect(handle), progress);
    const bar = progress
      ? "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET progress_bar_time = 0;"
      : "";
    await database.run(`SET enable_external_file_cache = false; SET streaming_buffer_size = '8MB'; ${bar}`);
    return database;
  }

  async run(sql: string): Promise<void> {
    this.dilution = 1;
    duckdb.destroy_result_sync(await this.watched(() => duckdb.query(this.connection, sql)));
  }

  /** The one value of a query, or NaN if it has none. */
  async number(sql: string): Promise<number> {
    const [value] = await this.columns(`SELECT CAST((${sql}) AS DOUBLE)`, ["number"]);
    return (value as Float64Array)[0];
  }

  /** A whole result, which must be small. */
  async columns(sql: string, types: readonly CellType[]): Promise<Cells[]> {
    const coders = types.map(() => new Coder());
    const interners = coders.map((coder) => new Interner((text) => coder.code(text)));
    const pieces = types.map((): (Float64Array | Int32Array)[] => []);
    let length = 0;
    for await (const chunk of this.chunks(sql, false)) {
      for (const [j, type] of types.entries())
        pieces[j].push(type === "number" ? chunk.numbers(j) : chunk.interned(j, interners[j]));
      length += chunk.length;
    }
    return types.map((type, j) => {
      const whole = type === "number" ? new Float64Array(length) : new Int32Array(length);
      let at = 0;
      for (const piece of pieces[j]) {
        whole.set(piece, at);
        at += piece.length;
      }
      return whole instanceof Float64Array ? whole : { codes: whole, levels: coders[j].levels };
    });
  }

  /** The names and rough types of a query's columns. */
  async describe(sql: string): Promise<Pick<Field, "name" | "kind">[]> {
    const result = await this.watched(() => duckdb.query(this.connection, `SELECT * FROM (${sql}) LIMIT 0`));
    const columns = Array.from({ length: duckdb.column_count(result) }, (_, j) => ({
      name: duckdb.column_name(result, j),
      kind: kindOf(duckdb.Type[duckdb.column_type(result, j)]),
    }));
    duckdb.destroy_result_sync(result);
    return columns;
  }

  /** A query's rows, a chunk at a time. Each chunk is only valid until the next is asked for. */
  async *chunks(sql: string, streamed: boolean): AsyncGenerator<Chunk> {
    // DuckDB expects each branch that reads a shared scan to be twice the scan's work, though it runs alongside.
    this.dilution = sql.startsWith("WITH ") ? 2 * sql.split("\nUNION ALL\n").length : 1;
    const made: Made = {};
    try {
      made.result = await this.watched(async (): Promise<Result> => {
        if (!streamed) return duckdb.query(this.connection, sql);
        made.prepared = await duckdb.prepare(this.connection, sql);
        made.pending = duckdb.pending_prepared_streaming(made.prepared);
        return duckdb.execute_pending(made.pending);
      });
      yield* this.fetched(made.result, streamed);
    } finally {
      this.release(made);
    }
  }

  /**
   * DuckDB's threads wait for this one whenever they call a function of ours, so this one must never wait for them.
   * Freeing a statement does wait. So it is not left to the garbage collector, which may strike mid-query,
   * and an unfinished stream is first interrupted and drained.
   */
  private release({ result, pending, prepared }: Made): void {
    this.thrown = undefined;
    if (result) duckdb.destroy_result_sync(result);
    if (pending) duckdb.destroy_pending_sync(pending);
    if (prepared) duckdb.destroy_prepare_sync(prepared);
  }

  private async *fetched(result: Result, streamed: boolean): AsyncGenerator<Chunk> {
    const ahead = new ReadAhead(() =>
      duckdb
        .fetch_chunk(result)
        .then((chunk) => (chunk && duckdb.data_chunk_get_size(chunk) > 0 ? weighed(chunk) : undefined)),
    );
    const room = streamed ? Math.ceil(CELLS_AHEAD / duckdb.vector_size() / duckdb.column_count(result)) : 0;
    const next = () => ahead.next(room).catch((failure) => Promise.reject(this.explained(failure)));
    try {
      for (let item = await next(); item; item = await next()) {
        if (streamed) this.report();
        yield new Chunk(item.chunk);
        duckdb.data_chunk_reset(item.chunk);
      }
    } finally {
      await ahead.drain(() => duckdb.interrupt(this.connection));
    }
  }

  /** Makes a function of one string callable from SQL, and returns its name there. */
  define(parser: Parser, returns: "number" | "string"): string {
    const name = `ingenuo_read${this.functions++}`;
    const made = duckdb.create_scalar_function();
    duckdb.scalar_function_set_name(made, name);
    duckdb.scalar_function_add_parameter(made, duckdb.create_logical_type(duckdb.Type.VARCHAR));
    duckdb.scalar_function_set_return_type(
      made,
      duckdb.create_logical_type(returns === "number" ? duckdb.Type.DOUBLE : duckdb.Type.VARCHAR),
    );
    duckdb.scalar_function_set_special_handling(made);
    const read = Chunk.mapper(parser, returns);
    duckdb.scalar_function_set_function(made, (info, input, output) => {
      try {
        read(new Chunk(input), output);
      } catch (failure) {
        this.thrown ??= failure;
        duckdb.scalar_function_set_error(info, "a cell could not be read");
      }
    });
    duckdb.register_scalar_function(this.connection, made);
    duckdb.destroy_scalar_function_sync(made);
    return name;
  }

  close(): void {
    duckdb.disconnect_sync(this.connection);
    duckdb.close_sync(this.handle);
  }

  private report(): void {
    const { percentage } = this.progress ? duckdb.query_progress(this.connection) : { percentage: -1 };
    if (percentage >= 0) this.progress?.(Math.min(1, (this.dilution * percentage) / 100));
  }

  private async watched<T>(work: () => Promise<T>): Promise<T> {
    const timer = this.progress && setInterval(() => this.report(), 100);
    try {
      return await work();
    } catch (failure) {
      throw this.explained(failure as Error);
    } finally {
      clearInterval(timer);
    }
  }

  private explained({ message }: Error): unknown {
    const { thrown } = this;
    this.thrown = undefined;
    return thrown ?? error("engine-failed", { reason: message.split("\n")[0].slice(0, 400), whole: message });
  }
}

/**
 * Only the garbage collector can free a chunk, and it cannot see how large one is, so it would let hundreds of
 * megabytes pile up. A buffer beside each chunk prompts it in time, and takes no real memory, being never touched.
 */
function weighed(chunk: DataChunk): { chunk: DataChunk; ballast: Buffer } {
  return {
    chunk,
    ballast: Buffer.allocUnsafeSlow(4 * duckdb.vector_size() * duckdb.data_chunk_get_column_count(chunk)),
  };
}

function kindOf(type: string): Field["kind"] {
  if (type === "VARCHAR") return "string";
  if (/^(DATE|TIMESTAMP)/.test(type)) return "time";
  return /INT$|^U?INTEGER$|^(FLOAT|DOUBLE|DECIMAL)$/.test(type) ? "number" : "other";
}
