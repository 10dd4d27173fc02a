import { gzipSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { learn } from "../../../src/doors/node/index.js";
import { expectNear, parseCsv, predictions, workspace } from "../../helpers.js";

const { write, path, ok, run, json } = workspace();

const LINES = ['win, "win"', "", "lunch;lunch\tlunch", "ação"];
// P(win | spam) = P(lunch | ham) = 2/3 and the others are 1/3, so the odds of spam are 4, 1, 1/8 and 1.
const SPAM = [4 / 5, 1 / 2, 1 / 9, 1 / 2];
const text = `${LINES.join("\n")}\n`;
const train = (file) =>
  ok(
    "train",
    write("t.csv", "message,y\nwin,spam\nlunch,ham\n"),
    ..."--target y --textbook --type message=text -o".split(" "),
    file,
  );

beforeAll(() => train("model.json"));

it.each([
  ["plain", "a.txt", text, {}],
  ["with no last line end", "a.txt", text.trimEnd(), {}],
  ["from Windows", "a.txt", `\ufeff${text.replaceAll("\n", "\r\n")}`, {}],
  ["from an old Mac", "a.txt", text.replaceAll("\n", "\r"), {}],
  ["in UTF-16", "a.txt", Buffer.from(`\ufeff${text}`, "utf16le"), { encoding: "utf-16le" }],
  ["in Latin-1", "a.txt", Buffer.from(text, "latin1"), { encoding: "windows-1252" }],
  ["compressed", "a.txt.gz", gzipSync(text), {}],
  ["named as a table", "a.csv", text, {}],
  ["under a title and a header", "a.txt", `Inbox\nmessage\n${text}`, { skip: 1, header: true }],
  ["past the size of a small file", "a.txt", text, { smallFile: 0 }],
])("each line is one text of the model's column, blank ones too: %s", async (_, name, content, options) => {
  const found = await predictions(path("model.json"), write(name, content), {
    lines: true,
    keep: ["message"],
    ...options,
  });
  expect(found.map(({ message }) => message ?? "")).toEqual(LINES);
  expectNear(
    found.map(({ probabilities }) => probabilities.spam),
    SPAM,
    1e-12,
  );
});

it("reads standard input, and explains a line by its number", () => {
  const { stdout } = run(["predict", "model.json", "-", "--lines"], { input: text });
  expectNear(
    parseCsv(stdout).map(({ p_spam }) => Number(p_spam)),
    SPAM,
    1e-12,
  );
  expectNear(
    json("explain", "model.json", write("a.txt", text), "--lines", "--row", "3").probabilities.spam,
    1 / 9,
    1e-12,
  );
});

it.each([[{}], [{ where: "true" }]])(
  "learns nothing from blank lines, so that they do not move the prior: %j",
  async (options) => {
    train("taught.json");
    const file = write("spaced.txt", "win\n\n  \nwin\n\n");
    const { model } = await learn(path("taught.json"), file, { lines: true, class: "spam", ...options });
    expectNear(model.predict({}).probabilities.spam, 3 / 4, 1e-12);
  },
);
