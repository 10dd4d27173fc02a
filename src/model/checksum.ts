/** Hashes a model's values rather than its text, so that reformatting the JSON or reordering its keys is not an edit. */
export function checksumOf(content: { version: number }): string {
  return (hashOf(content, 0, content.version === 1 ? Infinity : LONG_STRING) >>> 0).toString(16).padStart(8, "0");
}

/** Since format 2, a longer string is hashed as UTF-8, four bytes at a time, in pieces of `PIECE` characters. */
const LONG_STRING = 256;
const PIECE = 16_384;

const float = new DataView(new ArrayBuffer(8));
const words = new Int32Array(PIECE);

function mix(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}

function hashOfNumber(value: number, hash: number): number {
  float.setFloat64(0, value + 0);
  return mix(mix(hash, float.getInt32(0)), float.getInt32(4));
}

/** A function of its own, so that it is compiled after the first piece. */
function hashOfWords(length: number, before: number): number {
  let hash = before | 0;
  for (let i = 0; i < length; i++) hash = mix(hash, words[i]);
  return hash;
}

function hashOfLong(text: string, before: number): number {
  const [encoder, bytes] = [new TextEncoder(), new Uint8Array(words.buffer)];
  let hash = before;
  for (let at = 0; at < text.length; at += PIECE) {
    const { written } = encoder.encodeInto(text.slice(at, at + PIECE), bytes);
    bytes.fill(0, written, written + 3);
    hash = hashOfWords((written + 3) >> 2, hash);
  }
  return hash;
}

function hashOf(value: unknown, before: number, long: number): number {
  let hash = before | 0;
  if (typeof value === "number") return hashOfNumber(value, hash);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) {
      const item = value[i];
      hash = typeof item === "number" ? hashOfNumber(item, hash) : hashOf(item, hash, long) | 0;
    }
    return mix(hash, value.length);
  }
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return hashOf(
      entries.sort(([a], [b]) => (a < b ? -1 : 1)),
      hash,
      long,
    );
  }
  const text = String(value);
  if (text.length > long) hash = hashOfLong(text, hash);
  else for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return mix(hash, ~text.length);
}
