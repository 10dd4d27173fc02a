/** Putting our header on a message, and touching no other byte. */
import { hasEnvelope } from "./mbox.js";

const NAME = "X-Ingenuo";
const OURS = new RegExp(`^${NAME}[ \\t]*:`, "i");

/** A class name as one word of a header. Anything but plain ASCII is encoded (RFC 2047), so it cannot end the line. */
export function headerWord(name: string): string {
  return /^[!-:<-~]+( [!-:<-~]+)*$/.test(name) && !name.includes("=?")
    ? name
    : `=?UTF-8?B?${Buffer.from(name).toString("base64")}?=`;
}

/** Removes any header of our name, which only the sender can have put there. With a `value`, adds the real one. */
export function stamp(message: Buffer, value?: string): Buffer {
  const lineEnd = (from: number): number => message.indexOf(10, from) + 1 || message.length;
  const first = hasEnvelope(message) ? lineEnd(0) : 0;
  const crlf = message[lineEnd(first) - 2] === 13;
  const kept: Buffer[] = [];
  let [at, from, top, forged] = [first, first, first, false];
  for (; at < message.length; at = lineEnd(at)) {
    // Only a blank line in the message's own line ending closes the headers, as it does for delivery agents.
    if (message[at] === 10 || (crlf && message[at] === 13 && message[at + 1] === 10)) break;
    const continues = message[at] === 32 || message[at] === 9;
    // A message that opens with a continuation line must not get to continue our header.
    if (continues && top === at && message[lineEnd(at) - 1] === 10) top = from = lineEnd(at);
    if (!continues) forged = OURS.test(message.toString("latin1", at, at + 200));
    if (!forged) continue;
    kept.push(message.subarray(from, at));
    from = lineEnd(at);
  }
  const header = value === undefined ? "" : `${NAME}: ${value}${crlf ? "\r\n" : "\n"}`;
  return Buffer.concat([message.subarray(0, top), Buffer.from(header), ...kept, message.subarray(from)]);
}
