// Mail as programs keep it, as spammers disguise it, and as people learn from it.
import { renameSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { filter, learn, merge, saveModel, train, unlearn } from "../../../src/doors/node/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { readItems } from "../../../src/sources/mail/documents.js";
import { MessageSplitter } from "../../../src/sources/mail/mbox.js";
import { groupOfMessage, readMessage } from "../../../src/sources/mail/message.js";
import { codeOf, times, workspace } from "../../helpers.js";
import { wordOf } from "../../tickets.js";

const { write, path, read, run } = workspace();
const ENVELOPE = "From a@example.org Sat Jan  3 01:05:34 2026\n";
const mail = (name, headers = "") => `${headers}From: a@example.org\nSubject: about ${name}\n\nwords of ${name}\n`;
const mbox = (name, count, envelope = ENVELOPE) => times(count, (i) => `${envelope}${mail(`${name}${i}`)}\n`).join("");
const totalsOf = (model) => Object.fromEntries(model.classes.map((label, c) => [label, model.toJSON().totals[c]]));
const codesOf = ({ notes }) => notes.map(({ code }) => code);

let folders = 0;
function folder(files) {
  const name = `folder${folders++}`;
  for (const [file, content] of Object.entries(files)) write(`${name}/${file}`, content);
  return path(name);
}
const trainOn = (files) => train(folder(files), { textbook: true });

describe("mailboxes", () => {
  const quoting = (name) => {
    const body = `fwd:\n${ENVELOPE}${mail(name)}`;
    return `${ENVELOPE}Content-Length: ${body.length}\nFrom: b@example.org\n\n${body}\n`;
  };
  const emlx = (name) => `${mail(name).length}   \n${mail(name)}<?xml version="1.0"?><plist/>`;

  it.each([
    ["with no dates", { "ham.mbox": mbox("h", 2, "From - \n"), "spam.mbox": mbox("s", 3, "From \r\n") }],
    [
      "with odd line ends",
      { "ham.mbox": mbox("h", 2).replaceAll("\n", "\r"), "spam.mbox": mbox("s", 3, "From -   \n") },
    ],
    ["gzipped", { "ham.mbox.gz": gzipSync(mbox("h", 2)), "spam.mbox.gz": gzipSync(mbox("s", 3)) }],
    ["with no extension", { ham: mbox("h", 2), spam: mbox("s", 3) }],
    [
      "exported by Apple Mail",
      { "ham.mbox/mbox": mbox("h", 2), "ham.mbox/table_of_contents": "\0\x01", "spam.mbox/mbox": mbox("s", 3) },
    ],
    [
      "exported by Apple Mail into a class's folder",
      { "ham/Work.mbox/mbox": mbox("h", 2), "ham/Trash.mbox/mbox": mbox("t", 4), "spam.mbox": mbox("s", 3) },
    ],
    [
      "kept by an IMAP server",
      {
        "ham.mbox": mbox("own", 1, `${ENVELOPE}X-IMAP: 1767402334 0000000007\n`) + mbox("h", 2),
        "spam.mbox": mbox("s", 3, `${ENVELOPE}X-Status: AF\n`) + mbox("t", 4, `${ENVELOPE}X-Status: AD\n`),
      },
    ],
    [
      "kept by Apple Mail",
      {
        "INBOX.mbox/Data/Messages/1.emlx": emlx("a"),
        "INBOX.mbox/Data/Messages/2.partial.emlx": emlx("b"),
        "INBOX.mbox/Data/Attachments/2/2/notes.txt": "not a message",
        "INBOX.mbox/Info.plist": "<plist/>",
        "Junk.mbox/mbox": mbox("s", 3),
        "Deleted Messages.mbox/Data/Messages/3.emlx": emlx("c"),
      },
    ],
    [
      "with lengths, right and wrong",
      {
        "ham.mbox": quoting("a") + quoting("b"),
        "spam.mbox":
          mbox("s", 2, `${ENVELOPE}Content-Length: 40\n`) + mbox("t", 1, `${ENVELOPE}Content-Length: 99999\n`),
      },
    ],
    [
      "kept by Thunderbird",
      {
        Inbox:
          mbox("h", 1, `${ENVELOPE}X-Mozilla-Status: 0001\n`) + mbox("s", 3, `${ENVELOPE}X-Mozilla-Status: 0009\n`),
        "Inbox.msf": "index",
        "Inbox.sbd/Work": mbox("w", 1),
        "Unsent Messages": "",
        Junk: mbox("s", 3),
        Trash: mbox("t", 4),
      },
    ],
    [
      "kept by Dovecot",
      {
        "cur/1.M1.host:2,S": mail("a"),
        "cur/2.M1.host:2,ST": mail("trashed"),
        "new/.keep": "",
        "tmp/3.M1.host": mail("unfinished"),
        "dovecot-uidlist": "3 V1 N2",
        ".Archive.2025/cur/4.M1.host:2,": gzipSync(mail("b")),
        ".Archive.2025/new/.keep": "",
        ...Object.fromEntries(times(3, (i) => [`.Junk/${i ? "cur" : "new"}/${i}.M2.host`, mail(`s${i}`)])),
        ".Trash/cur/5.M1.host": mail("t"),
        ".Trash/new/.keep": "",
      },
    ],
  ])("%s", async (_, files) => {
    const model = await trainOn(files);
    expect(totalsOf(model)).toEqual({ ham: 2, spam: 3 });
    expect(codesOf(model)).not.toContain("files-skipped");
  });

  it("says what it made of a Maildir, and never learns Junk as the class that it is given", async () => {
    const boxes = ["", ".Spam/", ".Trash/"].flatMap((box, i) => [
      [`${box}cur/${i}.M1.host`, mail(`a${i}`)],
      [`${box}new/${i}.M2.host`, mail(`b${i}`)],
    ]);
    const maildir = folder(Object.fromEntries(boxes));
    const { stderr } = run(["train", maildir, "--textbook", "-o", "maildir.json"]);
    expect(stderr).toMatch(/Ham: "INBOX"\. Spam: "Spam"\..*left out: "Trash"/s);
    const { model, notes } = await learn(path("maildir.json"), maildir, { class: "ham" });
    expect(totalsOf(model)).toEqual({ ham: 2, spam: 2 });
    expect(notes[0].details.folders).toEqual(["Spam", "Trash"]);
  });

  it.each([
    ["an mbox's escapes", "a.mbox", `${ENVELOPE}Subject: a\n\n>From me\n>>From you\n`, "From me\n>From you"],
    ["an emlx's properties", "a.emlx", "18\nSubject: a\n\nlunch\n<plist>flags</plist>", "lunch"],
  ])("%s are no part of a message", async (_, name, content, body) => {
    const rows = await readItems({ items: [{ name, path: write(name, content) }] });
    expect(rows.map((row) => row.body.trim())).toEqual([body]);
  });

  it("are cut alike however their bytes arrive", () => {
    const bytes = Buffer.from(times(20, (i) => quoting(`q${i}`) + mbox(`m${i}`, 1, "From - \n")).join(""));
    const splitter = new MessageSplitter("m");
    const pieces = times(Math.ceil(bytes.length / 97), (i) =>
      splitter.split(bytes.subarray(97 * i, 97 * (i + 1)), true),
    );
    const messages = [...pieces.flat(), ...splitter.split(Buffer.alloc(0), false)];
    expect(messages.length).toBe(40);
    expect(messages).toEqual(new MessageSplitter("m").split(bytes, false));
  });
});

describe("what a reader sees", () => {
  const wordsIn = async (message) => (await readMessage(Buffer.from(message), "m")).body.split(/\s+/).filter(Boolean);
  const html = (body) => `Content-Type: text/html\n\n${body}`;

  it.each([
    '<div style="display: none"><b>unseen</b></div>',
    "<p hidden>unseen</p><title>unseen</title>",
    '<span style="VISIBILITY:hidden">unseen</span><span style="opacity:0">unseen</span>',
    '<span style="font-size:0">unseen</span><span style="font-size:1px !important">unseen</span>',
    '<font color="#FFF">unseen</font><td bgcolor="red"><i style="color:rgb(255,0,0)">unseen</i></td>',
    '<p style="max-height:0;overflow:hidden">unseen</p><p style="position:absolute;left:-9999px">unseen</p>',
    '<style>p.a, #b { display:none }</style><p class="x a">unseen</p><p id="b">unseen</p>',
  ])("is not %s", async (hidden) => {
    expect(await wordsIn(html(`<p>pri<span style="display:none">x</span>ze</p>${hidden}<p>now</p>`))).toEqual([
      "prize",
      "now",
    ]);
  });

  it.each([
    '<div style="font-size:0"><p style="font-size:14px">seen</p></div>',
    '<div style="background:#000"><p style="color:white">seen</p></div>',
    '<td background="sky.jpg"><font color="white">seen</font></td>',
    '<style>@media (max-width:9px) { p { color:red } .a { display:none } }</style><p class="a">seen</p>',
    '<p style="font-size:0.8em;opacity:0.7">seen</p>',
  ])("is %s", async (shown) => {
    expect(await wordsIn(html(shown))).toEqual(["seen"]);
  });

  it("is not the plain form of a message that is only a picture", async () => {
    const parts = `--b\n\nunseen\n--b\n${html('<img src="http://x.example/a.png">')}\n--b--\n`;
    expect(await wordsIn(`Content-Type: multipart/alternative; boundary=b\n\n${parts}`)).toEqual([]);
  });

  it("includes a message that is forwarded as an attachment", async () => {
    const attached = `Content-Type: message/rfc822\nContent-Disposition: attachment\n\n${mail("pills")}`;
    const message = `Content-Type: multipart/mixed; boundary=b\n\n--b\n\nsee\n--b\n${attached}\n--b--\n`;
    expect(await wordsIn(message)).toEqual(["see", "about", "pills", "words", "of", "pills"]);
  });
});

describe("a message's circumstances", () => {
  const fieldsOf = (message) => readMessage(Buffer.from(message), "m");

  it("have its route, but no date and no filter's verdict", async () => {
    const date = "Sat, 3 Jan 2026 01:05:34 +0000";
    const given = `Received: by relay.example; ${date}\nDate: ${date}\nX-Spam-Flag: YES\nX-Mailer: Mutt\n`;
    expect((await fieldsOf(mail("a", given))).headers).toBe("received by relay.example\nx-mailer Mutt");
  });

  it("have the hosts of a forwarded message's links, and not of hidden ones", async () => {
    const links = '<a href="http://shown.example/a">x</a><p hidden><a href="http://hidden.example/b">y</a></p>';
    const attached = `Content-Type: message/rfc822\nContent-Disposition: attachment\n\nContent-Type: text/html\n\n${links}`;
    const message = `Content-Type: multipart/mixed; boundary=b\n\n--b\n\nsee\n--b\n${attached}\n--b--\n`;
    expect((await fieldsOf(message)).links).toBe("shown.example");
  });

  it.each([
    ["List-Id: Gardening <Roses.lists.example>\n", "roses.lists.example"],
    ["", "example.org"],
  ])("group it by its list, or else by its sender's domain: %j", async (header, group) => {
    const fields = await fieldsOf(mail("a", header));
    expect(groupOfMessage((name) => fields[name])).toBe(group);
  });
});

describe("learning mail", () => {
  const files = { "ham/1.eml": mail("a"), "ham/2.eml": mail("b"), "spam/3.eml": mail("c") };
  async function saved(own = files) {
    const [data, file] = [folder(own), path(`model${folders}.json`)];
    await saveModel(await train(data, { textbook: true }), file);
    return { data, file, text: () => read(file.split("/").at(-1)) };
  }

  it("over the same folder again changes nothing, and follows a message that has moved", async () => {
    const { data, file, text } = await saved();
    const before = text();
    expect(codesOf(await learn(file, data))).toEqual(["messages-known"]);
    expect(text()).toBe(before);
    renameSync(`${data}/ham/2.eml`, `${data}/spam/2.eml`);
    const { model, notes } = await learn(file, data);
    expect(notes.at(-1)).toMatchObject({ code: "messages-moved", details: { count: 1 } });
    expect(model.toJSON()).toEqual((await train(data, { textbook: true })).toJSON());
  });

  it("knows a message under a verdict, in an mbox, with other line ends, and under another spelling of its class", async () => {
    const { file, text } = await saved();
    const before = text();
    const again = `${ENVELOPE}X-Ingenuo: ham\nStatus: RO\n${mail("a")}\n`.replaceAll("\n", "\r\n");
    await learn(file, write("again.mbox", again), { class: "HAM" });
    expect(text()).toBe(before);
  });

  it("counts a message once when it is in two folders, or when many learn it at once", async () => {
    const { file } = await saved({ ...files, "ham/4.eml": mail("a"), "spam/5.eml": mail("b") });
    const one = write("one.eml", mail("d"));
    const updates = await Promise.all(times(4, () => learn(file, one, { class: "ham" })));
    expect(updates.map(({ model }) => totalsOf(model))).toEqual(times(4, () => ({ ham: 2, spam: 2 })));
  });

  it("unlearns a message only from its class, after which it is new", async () => {
    const { data, file, text } = await saved();
    const [before, one] = [text(), `${data}/ham/1.eml`];
    expect(await codeOf(() => unlearn(file, one, { class: "spam" }))).toBe("never-learned");
    expect(totalsOf((await unlearn(file, one, { class: "ham" })).model)).toEqual({ ham: 1, spam: 1 });
    await learn(file, one, { class: "ham" });
    expect(text()).toBe(before);
  });

  it("takes a message that is given on its own, even if it is marked as deleted", async () => {
    const { file } = await saved();
    const one = write("deleted.mbox", mbox("d", 1, `${ENVELOPE}X-Status: D\n`));
    expect(totalsOf((await learn(file, one, { class: "spam" })).model)).toEqual({ ham: 2, spam: 2 });
  });

  it("remembers the messages of both models in a merge", async () => {
    const [first, second] = [await saved(), await saved({ "ham/1.eml": mail("x"), "spam/2.eml": mail("y") })];
    await saveModel(await merge([first.file, second.file]), first.file);
    expect(totalsOf((await learn(first.file, second.data)).model)).toEqual({ ham: 3, spam: 2 });
  });

  it("refuses nothing at all, and names the class nearest to a new one", async () => {
    const { file, text } = await saved();
    const before = text();
    expect(run(["learn", file, "--class", "spam"], { input: "" })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no message"),
    });
    expect(text()).toBe(before);
    const { notes } = await learn(file, write("new.eml", mail("z")), { class: "spma" });
    expect(notes).toMatchObject([{ code: "new-class", details: { label: "spma", nearest: "spam" } }]);
  });
});

describe("tuning for later mail", () => {
  const random = seededRandom(1);
  const among = (n) => Math.floor(random() * n);
  const words = (spam, count) => times(count, () => wordOf((random() < 0.8 === spam ? 100 : 0) + among(100))).join(" ");
  const message = (spam, relay, count = 8) =>
    `Received: by ${relay}\nFrom: x@${wordOf(+spam * 500 + among(40))}.example\nSubject: ${words(spam, 2)}\n\n${words(spam, count)}\n`;
  // Until now, all the spam came through a relay of its own.
  const relays = ["inner.example", "outer.example"];
  const past = Object.fromEntries(
    times(400, (i) => [`${i % 2 ? "spam" : "ham"}/${i}.eml`, message(i % 2 === 1, relays[i % 2])]),
  );
  const trained = train(folder(past));
  const verdictOn = async (text, options) =>
    /^X-Ingenuo: (\w+)/.exec(await filter(await trained, Buffer.from(text), options))[1];

  it("does not let the route outweigh the words", async () => {
    const verdicts = await Promise.all(times(200, () => verdictOn(message(false, relays[1]), { threshold: 0.5 })));
    expect(verdicts.filter((verdict) => verdict === "spam").length).toBeLessThan(70);
  });

  it("asks for more certainty to say spam than to say ham", async () => {
    const model = await trainOn({ "ham/1.eml": "Subject: a\n\nlunch", "spam/1.eml": "Subject: a\n\npills" });
    // Each word doubles the odds.
    const verdict = async (word, count) =>
      String(await filter(model, Buffer.from(`Subject: a\n\n${`${word} `.repeat(count)}`))).split("\n")[0];
    expect(await verdict("lunch", 4)).toBe("X-Ingenuo: ham; probability=0.9412");
    expect(await verdict("pills", 9)).toBe("X-Ingenuo: unsure; probability=0.9981; likeliest=spam");
    expect(await verdict("pills", 10)).toBe("X-Ingenuo: spam; probability=0.9990");
  });
});
