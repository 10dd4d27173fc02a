import { buffer } from "node:stream/consumers";
import { stamp } from "../../../sources/mail/stamp.js";
import { writeAll } from "../../../sources/streams.js";
import type { Run } from "../console.js";
import { numberFlag } from "../options.js";

let delivering = false;
let message: Promise<Buffer> | undefined;

function input(): Promise<Buffer> {
  message ??= buffer(process.stdin);
  return message;
}

function deliver(stamped: Buffer): Promise<void> {
  delivering = true;
  return writeAll(process.stdout, stamped);
}

export const run: Run = async ([model], console) => {
  const { filter } = await import("../../node/filter.js");
  await deliver(await filter(model, await input(), { threshold: numberFlag(console.flags, "threshold") }));
};

/** Whatever went wrong, even in the options, the mail must still be delivered. Only a forged verdict is taken out. */
export async function passThrough(): Promise<void> {
  if (!process.stdin.isTTY && !delivering) await deliver(stamp(await input()));
}
