/** Reading DuckDB's vectors as typed arrays, with no object made for a row. */
import duckdb, { type DataChunk, type Vector } from "@duckdb/node-bindings";
import { range } from "../../math/arrays.js";
import { Interner, SHORT_BYTES } from "./interner.js";

export class Chunk {
  readonly length: number;
  private readonly chunk: DataChunk;

  constructor(chunk: DataChunk) {
    this.chunk = chunk;
    this.length = duckdb.data_chunk_get_size(chunk);
  }

  /** A DOUBLE column, with NaN for NULL. `onNaN` is told if it has a NaN of its own. */
  numbers(column: number, onNaN?: () => void): Float64Array {
    const [bytes, valid] = [this.data(column, 8), this.validity(column)];
    const values = new Float64Array(bytes.buffer, bytes.byteOffset, this.length);
    if (onNaN && values.includes(NaN)) onNaN();
    if (valid) for (let i = 0; i < this.length; i++) if (!((valid[i >> 3] >> (i & 7)) & 1)) values[i] = NaN;
    return values;
  }

  strings(column: number): (string | null)[] {
    return range(this.length).map(this.stringReader(column));
  }

  /** A VARCHAR column as the interner's meanings. If its keys are hashes, the column after it must be its `hashOf`. */
  interned(column: number, interner: Interner): Int32Array {
    const hashed = interner.keys !== "bytes";
    const { buffer, byteOffset, length } = hashed ? this.data(column + 1, 8) : this.data(column, 16);
    const [keys, valid] = [new Int32Array(buffer, byteOffset, length / 4), hashed ? null : this.validity(column)];
    // What a NULL has in place of a string is left over from before.
    for (let row = 0; valid && row < this.length; row++) {
      if (row % 8 === 0 && valid[row >> 3] === 255) row += 7;
      else if (!((valid[row >> 3] >> (row & 7)) & 1))
        keys[4 * row] = keys[4 * row + 1] = keys[4 * row + 2] = keys[4 * row + 3] = -1;
    }
    let textOf: ((row: number) => string | null) | undefined;
    return interner.meanings(keys, (row) => {
      textOf ??= this.stringReader(column);
      return textOf(row);
    });
  }

  /** The body of a SQL function from a string and its long `hashOf` to a number or a string. NaN and null become NULL. */
  static mapper(
    parser: (text: string) => number | string | null,
    returns: "number" | "string",
  ): (input: Chunk, output: Vector) => void {
    let results: (number | string | null)[] = [];
    const fresh = (): Interner => new Interner((text) => (text === null ? -1 : results.push(parser(text)) - 1), "long");
    let interner = fresh();
    return (input, output) => {
      if (results.length > Interner.MOST) [results, interner] = [[], fresh()];
      const codes = input.interned(0, interner);
      const numbers = new Float64Array(codes.length);
      const valid = new Uint8Array(8 * Math.ceil(codes.length / 64));
      for (let i = 0; i < codes.length; i++) {
        const result = codes[i] < 0 ? null : results[codes[i]];
        if (result === null || Number.isNaN(result)) continue;
        valid[i >> 3] |= 1 << (i & 7);
        if (typeof result === "number") numbers[i] = result;
        else duckdb.vector_assign_string_element(output, i, result);
      }
      if (returns === "number") duckdb.copy_data_to_vector(output, 0, numbers.buffer, 0, numbers.byteLength);
      duckdb.vector_ensure_validity_writable(output);
      duckdb.copy_data_to_vector_validity(output, 0, valid.buffer, 0, valid.byteLength);
    };
  }

  /** A string takes 16 bytes: its length, then either all of it, or 4 bytes of it and a pointer to the whole. */
  private stringReader(column: number): (row: number) => string | null {
    const [bytes, valid] = [this.data(column, 16), this.validity(column)];
    const vector = duckdb.data_chunk_get_vector(this.chunk, column);
    return (row) => {
      if (valid && !((valid[row >> 3] >> (row & 7)) & 1)) return null;
      const at = 16 * row;
      const length = bytes.readUInt32LE(at);
      if (length <= SHORT_BYTES) return bytes.toString("utf8", at + 4, at + 4 + length);
      return (duckdb.vector_get_string_data(vector, row) as Buffer).toString();
    };
  }

  /** The bindings copy it. */
  private data(column: number, width: number): Buffer {
    return duckdb.vector_get_data(duckdb.data_chunk_get_vector(this.chunk, column), width * this.length) as Buffer;
  }

  /** A bit for each row, or null if no row is NULL. */
  private validity(column: number): Uint8Array | null {
    return duckdb.vector_get_validity(
      duckdb.data_chunk_get_vector(this.chunk, column),
      8 * Math.ceil(this.length / 64),
    );
  }
}
