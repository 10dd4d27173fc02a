import { error } from "../../i18n/en/files.js";
import { checkLimit } from "../../model/limits.js";
import { checkNumber } from "../../model/options.js";
import { HAM, isJunk } from "../../sources/mail/folder-names.js";
import { headerWord, stamp } from "../../sources/mail/stamp.js";
import { type AnyModel, modelOf } from "./files.js";

/** Losing a real message is taken to cost as much as letting 999 spam through. */
const CERTAINTY = { spam: 0.999, other: 0.9 };

/** The verdict has its own threshold, so it sets aside any decision that is saved in the model. */
const LIKELIEST = { balanced: false, abstain: 0, familiar: 0 };

/** Of two classes that have other names, either may be the spam. */
function certaintyFor(label: string, classes: readonly string[]): number {
  const spam = classes.some(isJunk) ? isJunk(label) : classes.length === 2 && label !== HAM;
  return spam ? CERTAINTY.spam : CERTAINTY.other;
}

/** The message with one `X-Ingenuo` header, and no other change but the removal of any that it came with. */
export async function filter(
  given: AnyModel | string,
  message: Buffer,
  { threshold }: { threshold?: number } = {},
): Promise<Buffer> {
  checkNumber("threshold", threshold ?? 0, 0, 1);
  checkLimit("messageBytes", message.length, "");
  const { cellOfMessage, MAIL_FIELDS, readMessage } = await import("../../sources/mail/message.js");
  const [model, fields] = await Promise.all([modelOf(given), readMessage(message, "stdin")]);
  const { features } = model.state.reading;
  const stranger = features.find(
    ({ name, type }) => type !== "text" || (features.length > 1 && !MAIL_FIELDS.some((field) => field === name)),
  );
  if (stranger) throw error("not-a-mail-model", { column: stranger.name });
  const { label, probabilities } = model.predict(
    Object.fromEntries(features.map(({ name }) => [name, cellOfMessage(fields, name)])),
    LIKELIEST,
  );
  const [word, probability] = [headerWord(String(label)), probabilities[String(label)]];
  const figure = `probability=${probability.toFixed(4)}`;
  return stamp(
    message,
    probability >= (threshold ?? certaintyFor(String(label), model.state.counts.classes))
      ? `${word}; ${figure}`
      : `unsure; ${figure}; likeliest=${word}`,
  );
}
