import { beforeAll, describe, expect, it } from "vitest";
import { readMessage } from "../../../src/sources/mail/message.js";
import { parseCsv, times, workspace } from "../../helpers.js";

const { write, read, ok, run, json } = workspace();
const ENVELOPE = "From sender@example.org Sat Jan  3 01:05:34 2026\n";
const spam = (i) => `From: offers@shop.example\nSubject: cheap pills ${i}\n\nBuy cheap pills now, offer ${i}\n`;
const ham = (i) =>
  `From: team@work.example\nSubject: meeting notes ${i}\n\nFrom the agenda: see you at the meeting ${i}\n`;

beforeAll(() => {
  for (let i = 0; i < 4; i++) write(`mail/spam/${i}.eml`, spam(i));
  write("mail/spam/old.mbox", times(3, (i) => `${ENVELOPE}${spam(i + 4)}\n`).join(""));
  for (let i = 0; i < 5; i++) write(`mail/ham/${i % 2 ? "cur" : "new"}/170000${i}.M1.host`, ham(i));
  write("mail/ham/tmp/unfinished", ham(9));
  write("mail/spam/index.json", "{}");
  ok("train", "mail", "--textbook", "-o", "mail.json");
});

it("trains on folders of messages, mboxes and Maildirs, and predicts with a file column", () => {
  expect(json("show", "mail.json")).toMatchObject({ classes: ["ham", "spam"], totals: [5, 7] });
  const rows = parseCsv(ok("predict", "mail.json", "mail"));
  expect(rows.map(({ file, prediction }) => file.split("/")[1] === prediction)).toEqual(times(12, () => true));
  expect(parseCsv(ok("predict", "mail.json", "mail/spam/old.mbox")).map(({ file }) => file)).toEqual(
    times(3, (i) => `mail/spam/old.mbox#${i + 1}`),
  );
});

it("trains on folders of plain text, and learns one document", () => {
  write("docs/sport/a.txt", "goal match");
  write("docs/food/b.txt", "rice beans");
  expect(json("train", "docs", "--textbook").features).toEqual([{ name: "text", kind: "text" }]);
  expect(json("learn", "model.json", write("c.txt", "cake, rice"), "--class", "food").totals).toEqual([2, 1]);
  expect(json("predict", "model.json", "c.txt")).toMatchObject({ file: "c.txt", prediction: "food" });
});

it("takes text and link hosts from HTML, and only the type and name of an attachment", async () => {
  const message = [
    "From: =?utf-8?q?Promo=C3=A7=C3=A3o?= <a@shop.example>\nSubject: =?windows-1252?q?=93Oferta=94_=80?=\nX-Ingenuo: ham\nContent-Type: multipart/mixed; boundary=b\n",
    '--b\nContent-Type: text/html\n\n<style>p{}</style><p>Com<b>pre</b></p><p>j&aacute; <a href="https://user@pills.example/x?y">aqui</a></p>',
    "--b\nContent-Type: application/pdf\nContent-Disposition: attachment; filename=nota.pdf\nContent-Transfer-Encoding: base64\n\nc2VjcmV0\n--b--\n",
  ].join("\n");
  const fields = await readMessage(Buffer.from(message), "m");
  expect(fields).toMatchObject({
    subject: "“Oferta” €",
    sender: "Promoção a@shop.example",
    links: "pills.example",
    attachments: "application/pdf nota.pdf",
  });
  expect(fields.body.trim().split(/\s+/)).toEqual(["Compre", "já", "aqui"]);
  expect(JSON.stringify(fields)).not.toMatch(/secret|ingenuo/i);
});

describe("filter", () => {
  const filter = (message, ...args) => {
    const { status, stdout } = run(["filter", ...args], { input: Buffer.from(message, "latin1"), encoding: "latin1" });
    return [status, stdout];
  };
  it("gives its own verdict, whatever decision is saved in the model", () => {
    const message = "Subject: zzz\n\nzzz\n";
    for (const decision of [
      ["--abstain", "0.9"],
      ["--threshold", "0.1", "--positive", "ham"],
    ]) {
      ok("train", "mail", "--textbook", ...decision, "-o", "decided.json");
      // With no evidence, 7 of the 12 messages are spam.
      expect(filter(message, "decided.json")).toEqual([
        0,
        `X-Ingenuo: unsure; probability=0.5833; likeliest=spam\n${message}`,
      ]);
    }
  });

  const binary = `${spam(1)}\xff\xfe\0 X-Ingenuo: in the body\nX-Ingenuo: stays`;

  it("adds one header and changes no other byte", () => {
    expect(filter(binary, "mail.json")).toEqual([0, `X-Ingenuo: spam; probability=1.0000\n${binary}`]);
    const crlf = ham(1).replaceAll("\n", "\r\n");
    expect(filter(ENVELOPE + crlf, "mail.json")).toEqual([
      0,
      `${ENVELOPE}X-Ingenuo: ham; probability=1.0000\r\n${crlf}`,
    ]);
  });

  it("removes forged headers, folded or not", () => {
    const forged = `x-ingenuo : ham;\n probability=1\n${spam(1).replace("\n\n", "\n\r\nX-INGENUO: ham\n\n")}`;
    expect(filter(forged, "mail.json")[1]).toMatch(
      /^X-Ingenuo: spam; [^\n]*\nFrom: [^\n]*\nSubject: [^\n]*\n\r\n\nBuy/,
    );
  });

  it("says unsure below the threshold", () => {
    expect(filter("Subject: zzz\n\nzzz\n", "mail.json")[1]).toMatch(
      /^X-Ingenuo: unsure; probability=0.5833; likeliest=spam\n/,
    );
  });

  it("cannot be made to write a second header by a class's name", () => {
    ok(
      "train",
      write("odd.csv", 'text,y\nbuy cheap pills,"não\nBcc: x"\nsee you there,ok\n'),
      "--target",
      "y",
      "--textbook",
      "-o",
      "odd.json",
    );
    expect(filter(spam(1), "odd.json", "--threshold", "0.9")[1]).toMatch(
      /^X-Ingenuo: =\?UTF-8\?B\?[\w+/=]+\?=; probability=[\d.]+\nFrom:/,
    );
  });

  it.each([
    [["absent.json"], 1],
    [["mail/spam/0.eml"], 1],
    [["mail.json", "--bad"], 2],
    [[], 2],
  ])("passes the message whole when %j fails", (args, status) => {
    expect(filter(binary, ...args)).toEqual([status, binary]);
  });

  it("is corrected by learning and unlearning a message that it has stamped", () => {
    write("own.json", read("mail.json"));
    const input = filter(spam(20), "own.json")[1];
    expect(JSON.parse(run(["learn", "own.json", "--class", "ham", "--json"], { input }).stdout).totals).toEqual([6, 7]);
    ok("unlearn", "own.json", write("one.eml", spam(20)), "--class", "ham");
    expect(read("own.json")).toBe(read("mail.json"));
  });
});
