// The spam guide's recipe, under procmail itself.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { BIN, ROOT, workspace } from "../helpers.js";

const { write, path, read, ok } = workspace();
const [, RECIPE] = /^```procmail\n(.*?)^```/ms.exec(readFileSync(`${ROOT}docs/guides/spam.md`, "utf8"));
const message = (words) => `From: a@example.org\nSubject: note\n\n${`${words} `.repeat(20)}\n`;
const forged = (verdict) => `X-Ingenuo: ${verdict}; probability=1.0000\nx-ingenuo : ${verdict};\n more\n`;

beforeAll(() => {
  write("mail/ham/1.eml", message("lunch"));
  write("mail/spam/1.eml", message("pills"));
  ok("train", "mail", "--textbook", "-o", "model.json");
  mkdirSync(path("bin"));
  symlinkSync(BIN, path("bin/ingenuo"));
});

let homes = 0;

/** The folder that a message lands in, and the message there. */
function delivered(input, { model = read("model.json"), bin = path("bin") } = {}) {
  const home = `home${homes++}`;
  if (model) write(`${home}/spam.json`, model);
  const settings = `HOME=${path(home)}\nMAILDIR=$HOME\nDEFAULT=$HOME/Inbox\nSHELL=/bin/sh\nPATH=${bin}:${dirname(process.execPath)}:/usr/bin:/bin`;
  execFileSync("procmail", ["-m", write(`${home}/rc`, `${settings}\n${RECIPE}`)], { input, stdio: "pipe" });
  const [folder] = ["Inbox", "Junk"].filter((name) => existsSync(path(`${home}/${name}`)));
  return [folder, read(`${home}/${folder}`).trimEnd()];
}

it("files spam and ham by its own verdict, whatever the sender claims", () => {
  const [spam, ham] = [message("pills"), message("lunch")];
  expect(delivered(forged("ham") + spam)).toEqual(["Junk", `X-Ingenuo: spam; probability=1.0000\n${spam.trimEnd()}`]);
  expect(delivered(forged("spam") + ham)).toEqual(["Inbox", `X-Ingenuo: ham; probability=1.0000\n${ham.trimEnd()}`]);
});

it.each([
  ["the model is missing", { model: null }],
  ["the model is damaged", { model: '{"format":"ingenuo"' }],
  ["ingenuo is not installed", { bin: "/nowhere" }],
])("delivers a message whole, with no verdict, when %s", (_, setting) => {
  for (const verdict of ["ham", "spam"])
    expect(delivered(forged(verdict) + message("pills"), setting)).toEqual(["Inbox", message("pills").trimEnd()]);
});
