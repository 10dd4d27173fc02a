/** Reading DuckDB's vectors as typed arrays, with no object made for a row. */
import duckdb, { type DataChunk, type Vector } from "@duckdb/node-bindings";
import { HASH_SEED } from "../../text/pairs.js";

/** A string takes 16 bytes: its length, then up to 12 bytes of it, or else 4 bytes and a pointer to the whole. */
const INLINE_BYTES = 12;

export class Chunk {
  readonly length: number;
  private readonly chunk: DataChunk;

  constructor(chunk: DataChunk) {
    this.chunk = chunk;
    this.length = duckdb.data_chunk_get_size(chunk);
  }

  /** A DOUBLE column, with NaN for NULL. */
  numbers(column: number): Float64Array {
    const { bytes, valid } = this.vector(column, 8);
    const values = new Float64Array(bytes.buffer, bytes.byteOffset, this.length);
    if (valid) for (let i = 0; i < this.length; i++) if (!((valid[i >> 3] >> (i & 7)) & 1)) values[i] = NaN;
    return values;
  }

  strings(column: number): (string | null)[] {
    const { bytes, valid } = this.vector(column, 16);
    const strings: (string | null)[] = [];
    for (let i = 0; i < this.length; i++)
      strings.push(valid && !((valid[i >> 3] >> (i & 7)) & 1) ? null : stringAt(bytes, i));
    return strings;
  }

  /**
   * A VARCHAR column as the interner's numbers, with −1 for NULL. A short string is recognised by its 16 bytes,
   * and a long one by the 64-bit hash in `hashColumn` if there is one, so that neither is decoded twice.
   */
  interned(column: number, interner: Interner, hashColumn?: number): Int32Array {
    const { bytes, valid } = this.vector(column, 16);
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, 4 * this.length);
    const hashBytes = hashColumn === undefined ? undefined : this.vector(hashColumn, 8).bytes;
    const hashes = hashBytes && new Int32Array(hashBytes.buffer, hashBytes.byteOffset, 2 * this.length);
    const codes = new Int32Array(this.length);
    for (let i = 0; i < codes.length; i++) {
      const length = words[4 * i];
      if (valid && !((valid[i >> 3] >> (i & 7)) & 1)) codes[i] = -1;
      else if (length <= INLINE_BYTES)
        codes[i] = interner.find(length, words[4 * i + 1], words[4 * i + 2], words[4 * i + 3], bytes, i);
      else if (hashes) codes[i] = interner.find(length, words[4 * i + 1], hashes[2 * i], hashes[2 * i + 1], bytes, i);
      else codes[i] = interner.meaning(stringAt(bytes, i));
    }
    return codes;
  }

  /** The body of a SQL function from one string to a number or a string. NaN and null become NULL. */
  static mapper(
    parser: (text: string) => number | string | null,
    returns: "number" | "string",
  ): (input: Chunk, output: Vector) => void {
    let results: (number | string | null)[] = [];
    const fresh = (): Interner => new Interner((text) => results.push(parser(text)) - 1);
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

  private vector(column: number, width: number): { bytes: Buffer; valid: Uint8Array | null } {
    const vector = duckdb.data_chunk_get_vector(this.chunk, column);
    const bytes = duckdb.vector_get_data(vector, width * this.length) as Buffer;
    return { bytes, valid: duckdb.vector_get_validity(vector, 8 * Math.ceil(this.length / 64)) };
  }
}

function stringAt(bytes: Buffer, row: number): string {
  const at = 16 * row;
  const length = bytes.readUInt32LE(at);
  if (length <= INLINE_BYTES) return bytes.toString("utf8", at + 4, at + 4 + length);
  return (
    duckdb.get_data_from_pointer(bytes.buffer as ArrayBuffer, bytes.byteOffset + at + 8, length) as Buffer
  ).toString("utf8");
}

/** Remembers what each string means, in an open-addressed table of five numbers a slot: the key's four, and the meaning. */
export class Interner {
  /** Its owner starts a new one past this many strings, so that a column of identifiers cannot fill memory. */
  static readonly MOST = 500_000;
  readonly meaning: (text: string) => number;
  size = 0;
  private slots = new Int32Array(5 * 64).fill(-1);
  private shift = 26;

  constructor(meaning: (text: string) => number) {
    this.meaning = meaning;
  }

  find(length: number, a: number, b: number, c: number, bytes: Buffer, row: number): number {
    const at = this.slotOf(length, a, b, c);
    if (this.slots[at] >= 0) return this.slots[at + 4];
    const meaning = this.meaning(stringAt(bytes, row));
    this.slots.set([length, a, b, c, meaning], at);
    if (++this.size * 20 > this.slots.length) this.grow();
    return meaning;
  }

  private slotOf(length: number, a: number, b: number, c: number): number {
    const { slots } = this;
    const mixed = Math.imul(a ^ HASH_SEED, 0x2c1b3c6d) ^ Math.imul(b, 0x297a2d39) ^ Math.imul(c, 0x21f0aaad);
    let at = 5 * (Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> this.shift);
    while (
      slots[at] >= 0 &&
      (slots[at] !== length || slots[at + 1] !== a || slots[at + 2] !== b || slots[at + 3] !== c)
    ) {
      at = at + 5 === slots.length ? 0 : at + 5;
    }
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length).fill(-1);
    this.shift--;
    for (let at = 0; at < old.length; at += 5) {
      if (old[at] >= 0)
        this.slots.set(old.subarray(at, at + 5), this.slotOf(old[at], old[at + 1], old[at + 2], old[at + 3]));
    }
  }
}
