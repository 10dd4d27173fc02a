/**
 * A list of whole numbers as text, which is read where it lies. Its first digit says how many digits each number has.
 * The digits are the 64 of base64url, the most significant first.
 */

import { STRETCH } from "../../math/arrays.js";

export const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** Any other character reads as 0, so every text is some list of numbers from 0 to 2³⁰. */
const VALUES = new Uint8Array(128);
for (let digit = 0; digit < 64; digit++) VALUES[ALPHABET.charCodeAt(digit)] = digit;

export class Digits {
  readonly length: number;
  private readonly text: string;
  private readonly width: number;
  private decoded: Int32Array | undefined;
  private reads = 0;

  constructor(text = "") {
    this.text = text;
    this.width = Math.min(5, VALUES[text.charCodeAt(0) & 127]) || 1;
    this.length = Math.floor(Math.max(0, text.length - 1) / this.width);
  }

  /** Outside the list it gives 0. Once reading has cost about what decoding it all would, that is done. */
  at(i: number): number {
    if (!(i >= 0 && i < this.length)) return 0;
    if (this.decoded) return this.decoded[i];
    if (++this.reads > this.length) return this.all()[i];
    return this.read(i);
  }

  all(): Int32Array {
    if (!this.decoded) {
      const decoded = new Int32Array(this.length);
      for (let from = 0; from < this.length; from += STRETCH) this.readSome(decoded, from);
      this.decoded = decoded;
    }
    return this.decoded;
  }

  private readSome(decoded: Int32Array, from: number): void {
    for (let i = from, to = Math.min(decoded.length, from + STRETCH); i < to; i++) decoded[i] = this.read(i);
  }

  private read(i: number): number {
    const { text, width } = this;
    let value = 0;
    for (let at = 1 + i * width, end = at + width; at < end; at++)
      value = (value << 6) | VALUES[text.charCodeAt(at) & 127];
    return value;
  }
}
