/** What a message gives as evidence. */
import PostalMime, { type Address, type Email } from "postal-mime";
import { error } from "../../i18n/en/files.js";
import { checkLimit, LIMITS } from "../../model/limits.js";
import { hasEnvelope } from "./mbox.js";

export const MAIL_FIELDS = ["subject", "sender", "body", "links", "attachments", "headers"] as const;

export type Fields = Record<(typeof MAIL_FIELDS)[number], string>;

/** Any name but a field's stands for the subject and the body together, which suits a model with one column of text. */
export function cellOfMessage(fields: Partial<Fields>, name: string): string | null {
  const field = MAIL_FIELDS.find((known) => known === name);
  return field ? (fields[field] ?? null) : `${fields.subject ?? ""}\n${fields.body ?? ""}`;
}

/** Where and how a message travelled. Dates are not among them, nor any filter's verdict, which a sender can forge. */
const ROUTE_HEADERS =
  /^(to|cc|reply-to|sender|return-path|received|message-id|list-id|precedence|x-mailer|user-agent|content-type|content-transfer-encoding|x-priority|in-reply-to)$/;
/** The rest of a very long body adds time and no evidence. */
const MOST_CHARACTERS = 200_000;
/** A forwarded message is read, and one forwarded in that, so many times over. */
const MOST_FORWARDS = 3;

function clipped(text: string): string {
  return text.slice(0, MOST_CHARACTERS);
}

function hostsIn(text: string): string[] {
  return Array.from(text.matchAll(/https?:\/\/(?:[^\s/@]{1,200}@)?([\w.-]{1,200})/gi), ([, host]) => host);
}

function spelled(address: Address | undefined): string {
  return address?.group ? address.group.map(spelled).join(" ") : `${address?.name ?? ""} ${address?.address ?? ""}`;
}

/** The list that a message came through, or else its sender's domain. The rows of one such group are alike. */
export function groupOfMessage(cell: (field: string) => string): string | undefined {
  const list = /^list-id .*?([^<\s>]+)>?$/m.exec(cell("headers"))?.[1];
  return (list ?? /@(\S+)$/.exec(cell("sender").slice(-300))?.[1])?.toLowerCase();
}

/** Its fields, and its date, which tells it from another that says the same. */
export async function readMessage(bytes: Buffer, file: string, forwards = 0): Promise<Fields & { date?: string }> {
  let mail: Email;
  try {
    mail = await PostalMime.parse(hasEnvelope(bytes) ? bytes.subarray(bytes.indexOf(10) + 1) : bytes, {
      maxNestingDepth: LIMITS.mimeDepth,
    });
  } catch (failure) {
    const { message } = failure as Error;
    if (/nesting/i.test(message)) checkLimit("mimeDepth", Infinity, file);
    throw error("bad-mail", { file, reason: message });
  }
  // A message with both forms is read in the one that its reader would see.
  const html = mail.html?.trim()
    ? (await import("./html.js")).readHtml(mail.html.slice(0, 2 * MOST_CHARACTERS))
    : undefined;
  let [body, links] = [html?.text ?? mail.text ?? "", html?.links ?? ""];
  for (const { mimeType, filename, content } of forwards < MOST_FORWARDS ? mail.attachments : []) {
    if (body.length > MOST_CHARACTERS || (mimeType !== "message/rfc822" && !/\.eml$/i.test(filename ?? ""))) continue;
    const inner = await readMessage(Buffer.from(content as ArrayBuffer), file, forwards + 1);
    body += `\n${inner.subject}\n${inner.body}`;
    links += inner.links.replace(/^| /g, " http://");
  }
  body = clipped(body);
  const route = mail.headers.filter(({ key }) => ROUTE_HEADERS.test(key));
  return {
    date: mail.date,
    subject: clipped(mail.subject ?? ""),
    sender: clipped(spelled(mail.from)),
    body,
    links: hostsIn(`${links} ${body}`).join(" "),
    attachments: clipped(mail.attachments.map(({ mimeType, filename }) => `${mimeType} ${filename ?? ""}`).join(" ")),
    headers: clipped(
      route.map(({ key, value }) => `${key} ${key === "received" ? value.replace(/;[^;]*$/, "") : value}`).join("\n"),
    ),
  };
}
