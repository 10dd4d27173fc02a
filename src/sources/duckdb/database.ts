/** An in-memory DuckDB. Its bindings are used directly: they are one small module, and give whole vectors. */
import { availableParallelism, tmpdir } from "node:os";
import duckdb, {
  type Connection,
  type DataChunk,
  type Database as Handle,
  type Result,
  type Vector,
} from "@duckdb/node-bindings";
import { error } from "../../i18n/en/files.js";
import { joined, range } from "../../math/arrays.js";
import { Coder } from "../../model/block.js";
import { systemCodeIn } from "../failures.js";
import type { Progress } from "../source.js";
import type { Cells, CellType, Field } from "../sql/view.js";
import type { Scratch } from "../temporary.js";
import { Chunk } from "./chunk.js";
import { Interner } from "./interner.js";
import { ReadAhead } from "./read-ahead.js";

/** More would only queue for JavaScript's one thread. */
const MOST_THREADS = 8;
const CELLS_AHEAD = 2_000_000;
const MANY_COLUMNS = 200;

export class Database {
  private readonly handle: Handle;
  private readonly connection: Connection;
  private readonly spill: string;
  private readonly progress: Progress | undefined;
  private functions = 0;
  /** What one of our own functions threw, which DuckDB can only pass on as text. */
  private thrown: unknown;

  private constructor(handle: Handle, connection: Connection, spill: string, progress?: Progress) {
    this.spill = spill;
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
    const database = new Database(handle, await duckdb.connect(handle), settings.temp_directory, progress);
    const bar = progress
      ? "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET progress_bar_time = 0;"
      : "";
    // That optimiser gains our queries nothing, and takes seconds over thousands of columns.
    await database.run(
      `SET TimeZone = 'UTC'; SET enable_external_file_cache = false; SET disabled_optimizers = 'column_lifetime'; SET streaming_buffer_size = '8MB'; ${bar}`,
    );
    return database;
  }

  async run(sql: string): Promise<void> {
    duckdb.destroy_result_sync(await this.watched(() => duckdb.query(this.connection, sql)));
  }

  /** The one value of a query, or NaN if it has none. */
  async number(sql: string): Promise<number> {
    const [value] = await this.columns(`SELECT CAST((${sql}) AS DOUBLE)`, ["number"]);
    return (value as Float64Array)[0];
  }

  /** A whole result, which must be small. */
  async columns(sql: string, types: readonly CellType[]): Promise<Cells[]> {
    const result = await this.watched(() => duckdb.query(this.connection, sql));
    const chunks = range(duckdb.result_chunk_count(result)).map((i) => new Chunk(duckdb.result_get_chunk(result, i)));
    duckdb.destroy_result_sync(result);
    return types.map((type, j) => {
      if (type === "number")
        return joined(
          Float64Array,
          chunks.map((chunk) => chunk.numbers(j)),
        );
      const coder = new Coder();
      const interner = new Interner((text) => coder.code(text), "bytes");
      return {
        codes: joined(
          Int32Array,
          chunks.map((chunk) => chunk.interned(j, interner)),
        ),
        levels: coder.levels,
      };
    });
  }

  /** The names and types of a query's columns. */
  async describe(sql: string): Promise<(Pick<Field, "name" | "kind"> & { type: string })[]> {
    const result = await this.watched(() => duckdb.query(this.connection, `SELECT * FROM (${sql}) LIMIT 0`));
    const columns = range(duckdb.column_count(result)).map((j) => {
      const type = duckdb.Type[duckdb.column_type(result, j)];
      return { name: duckdb.column_name(result, j), kind: kindOf(type), type };
    });
    duckdb.destroy_result_sync(result);
    return columns;
  }

  /**
   * Shows `visit` every row of `SELECT columns FROM from`, a chunk at a time and in no order. The chunks come as the
   * arguments of a SQL function, which is quicker than a query's result: all threads scan, and nothing is queued.
   */
  async visit(columns: readonly string[], from: string, visit: (chunk: Chunk) => void): Promise<void> {
    // Each thread spends some of its time waiting for JavaScript, so a spare one keeps the cores busy, if its chunks are small.
    const threads = Math.min(MOST_THREADS, availableParallelism() + (columns.length < MANY_COLUMNS ? 1 : 0));
    await this.withThreads(threads);
    await this.run(`SELECT count(${this.define(visit, "number", true)}(${columns.join(", ")})) FROM ${from}`);
  }

  /**
   * A query's rows in order, each chunk valid until the next is asked for. DuckDB scans for a stream on one thread,
   * and any other that it has only spins.
   */
  async *stream(sql: string): AsyncGenerator<Chunk> {
    await this.withThreads(1);
    const prepared = await this.watched(() => duckdb.prepare(this.connection, sql));
    const pending = duckdb.pending_prepared_streaming(prepared);
    let result: Result | undefined;
    const ahead = new ReadAhead(async () => {
      result ??= await duckdb.execute_pending(pending);
      const chunk = await duckdb.fetch_chunk(result);
      return chunk && duckdb.data_chunk_get_size(chunk) > 0 ? weighed(chunk) : undefined;
    });
    const room = Math.ceil(CELLS_AHEAD / duckdb.vector_size() / duckdb.prepared_statement_column_count(prepared));
    const next = () => ahead.next(room).catch((failure) => Promise.reject(this.explained(failure)));
    try {
      for (let item = await next(); item; item = await next()) {
        this.report();
        yield new Chunk(item.chunk);
        duckdb.data_chunk_reset(item.chunk);
      }
    } finally {
      // Freeing a statement waits for DuckDB, which may be waiting for this thread to run a function. So it is done
      // when nothing is under way, and is not left to the garbage collector.
      await ahead.drain(() => duckdb.interrupt(this.connection));
      this.thrown = undefined;
      if (result) duckdb.destroy_result_sync(result);
      duckdb.destroy_pending_sync(pending);
      duckdb.destroy_prepare_sync(prepared);
      await this.withThreads(availableParallelism());
    }
  }

  /** Makes a function callable from SQL with any arguments, and returns its name there. */
  define(body: (input: Chunk, output: Vector) => void, returns: CellType, hasEffects = false): string {
    const name = `ingenuo_call${this.functions++}`;
    const made = duckdb.create_scalar_function();
    duckdb.scalar_function_set_name(made, name);
    duckdb.scalar_function_set_varargs(made, duckdb.create_logical_type(duckdb.Type.ANY));
    duckdb.scalar_function_set_return_type(
      made,
      duckdb.create_logical_type(returns === "number" ? duckdb.Type.DOUBLE : duckdb.Type.VARCHAR),
    );
    duckdb.scalar_function_set_special_handling(made);
    if (hasEffects) duckdb.scalar_function_set_volatile(made);
    duckdb.scalar_function_set_function(made, (info, input, output) => {
      try {
        body(new Chunk(input), output);
      } catch (failure) {
        this.thrown ??= failure;
        duckdb.scalar_function_set_error(info, "stopped");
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

  private withThreads(threads: number): Promise<void> {
    return this.run(`SET threads = ${threads}`);
  }

  private report(): void {
    const { percentage } = this.progress ? duckdb.query_progress(this.connection) : { percentage: -1 };
    if (percentage >= 0) this.progress?.(Math.min(1, percentage / 100));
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
    const [reason] = message.split("\n");
    const [file, cause] = [/Could not write file \\?"(.*?)\\?": /.exec(reason)?.[1], systemCodeIn(reason)];
    // Whoever asked for the file knows what to call it. Any other is one that DuckDB spills to.
    if (file?.startsWith(this.spill) && cause) return error("temporary-folder", { file: tmpdir(), cause });
    if (file && cause) return Object.assign(new Error(reason), { code: cause, errno: -1 });
    return thrown ?? error("engine-failed", { reason: reason.slice(0, 400), whole: message });
  }
}

/**
 * Only the garbage collector can free a chunk, and it cannot see how large one is, so it would let hundreds of
 * megabytes pile up. A buffer beside each chunk prompts it in time, and takes no real memory, being never touched.
 */
function weighed(chunk: DataChunk): { chunk: DataChunk; ballast: Buffer } {
  return {
    chunk,
    ballast: Buffer.allocUnsafeSlow(2 * duckdb.vector_size() * duckdb.data_chunk_get_column_count(chunk)),
  };
}

function kindOf(type: string): Field["kind"] {
  if (type === "VARCHAR") return "string";
  if (/^(DATE|TIMESTAMP)/.test(type)) return "time";
  return /INT$|^U?INTEGER$|^(FLOAT|DOUBLE|DECIMAL)$/.test(type) ? "number" : "other";
}
