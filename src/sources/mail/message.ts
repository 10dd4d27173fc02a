/** What a message gives as evidence. */
import { Parser } from "htmlparser2";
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
const INLINE_TAGS = new Set("a abbr b big em font i mark s small span strike strong sub sup tt u wbr".split(" "));
/** The rest of a very long body adds time and no evidence. */
const MOST_CHARACTERS = 200_000;

/** Node 20 decodes windows-1252 as Latin-1, which leaves curly quotes and € as control characters. */
const WINDOWS_1252 = new TextDecoder("windows-1252").decode(
  Uint8Array.from({ length: 32 }, (_, i) => 0x80 + i),
  { stream: true },
);

function mended(text: string): string {
  return text
    .slice(0, MOST_CHARACTERS)
    .replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252[control.charCodeAt(0) - 0x80]);
}

function readHtml(html: string): { text: string; links: string } {
  const [text, links]: string[][] = [[], []];
  let hidden = false;
  const boundary = (name: string, opening: boolean): void => {
    if (name === "script" || name === "style") hidden = opening;
    if (!INLINE_TAGS.has(name)) text.push(" ");
  };
  new Parser({
    onopentagname: (name) => boundary(name, true),
    onclosetag: (name) => boundary(name, false),
    onattribute: (name, value) => (name === "href" || name === "src") && links.push(value),
    ontext: (piece) => hidden || text.push(piece),
  }).end(html.slice(0, 2 * MOST_CHARACTERS));
  return { text: text.join(""), links: links.join(" ") };
}

function hostsIn(text: string): string[] {
  return Array.from(text.matchAll(/https?:\/\/(?:[^\s/@]{1,200}@)?([\w.-]{1,200})/gi), ([, host]) => host);
}

function spelled(address: Address | undefined): string {
  return address?.group ? address.group.map(spelled).join(" ") : `${address?.name ?? ""} ${address?.address ?? ""}`;
}

export async function readMessage(bytes: Buffer, file: string): Promise<Fields> {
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
  const html = mail.html ? readHtml(mail.html) : undefined;
  // A message with both forms is read in the one that its reader would see.
  const body = mended(html?.text.trim() ? html.text : (mail.text ?? ""));
  const route = mail.headers.filter(({ key }) => ROUTE_HEADERS.test(key));
  return {
    subject: mended(mail.subject ?? ""),
    sender: mended(spelled(mail.from)),
    body,
    links: hostsIn(`${html?.links ?? ""} ${body}`).join(" "),
    attachments: mended(mail.attachments.map(({ mimeType, filename }) => `${mimeType} ${filename ?? ""}`).join(" ")),
    headers: mended(
      route.map(({ key, value }) => `${key} ${key === "received" ? value.replace(/;[^;]*$/, "") : value}`).join("\n"),
    ),
  };
}
