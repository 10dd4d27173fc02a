/** Text written straight into bytes. Making a string of each number would take most of the time of predicting a file. */

const encoder = new TextEncoder();
/** The two digits of each number below 100. */
const PAIRS = Uint16Array.from({ length: 100 }, (_, n) => 0x3030 + (Math.floor(n / 10) << 8) + (n % 10));
const POWERS = Float64Array.from({ length: 180 }, (_, k) => Number(`1e${k}`));
const ZERO = 0x30;
/** A figure takes no more bytes than this. */
export const FIGURE_BYTES = 24;

function fourOf(n: number): number {
  const hundreds = (n / 100) | 0;
  return (PAIRS[hundreds] << 16) | PAIRS[n - 100 * hundreds];
}

export class Bytes {
  length = 0;
  private bytes: Uint8Array<ArrayBuffer>;
  private view: DataView;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Makes room for this many more. Only `text` makes its own. */
  reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const old = this.bytes;
    this.bytes = new Uint8Array(2 * (this.length + more));
    this.bytes.set(old);
    this.view = new DataView(this.bytes.buffer);
  }

  put(piece: Uint8Array): void {
    for (let i = 0; i < piece.length; i++) this.bytes[this.length++] = piece[i];
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** A number from 0 to 1, to twelve significant digits, with the byte `mark` as its decimal mark. NaN is nothing. */
  figure(x: number, mark: number): void {
    if (x >= 0.9999999999995 || x === 0) this.bytes[this.length++] = ZERO + Math.round(x);
    if (!(x > 0 && x < 0.9999999999995)) return;
    let zeros = x >= 0.1 ? 0 : x >= 0.01 ? 1 : Math.ceil(-Math.log10(x)) - 1;
    let digits = Math.floor(x * POWERS[zeros >> 1] * POWERS[12 + zeros - (zeros >> 1)] + 0.5);
    if (digits >= 1e12) [digits, zeros] = [1e11, zeros - 1];
    const { bytes } = this;
    const start = this.length;
    bytes[start] = ZERO;
    bytes[start + 1] = mark;
    if (zeros < 6) {
      for (let i = 0; i < zeros; i++) bytes[start + 2 + i] = ZERO;
      this.length = this.twelve(digits, start + 2 + zeros);
      return;
    }
    const end = this.twelve(digits, start + 1);
    bytes[start] = bytes[start + 1];
    bytes[start + 1] = mark;
    this.length = end > start + 2 ? end : start + 1;
    const exponent = `e-${zeros + 1}`;
    for (let i = 0; i < exponent.length; i++) bytes[this.length++] = exponent.charCodeAt(i);
  }

  done(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(0, this.length);
  }

  /** Writes twelve digits, four at a time, and returns where they end without their last zeros. */
  private twelve(digits: number, at: number): number {
    const high = (digits / 1e8) | 0;
    const rest = (digits - high * 1e8) | 0;
    const middle = (rest / 10_000) | 0;
    this.view.setUint32(at, fourOf(high));
    this.view.setUint32(at + 4, fourOf(middle));
    this.view.setUint32(at + 8, fourOf(rest - middle * 10_000));
    let end = at + 12;
    while (this.bytes[end - 1] === ZERO) end--;
    return end;
  }
}
