import { describe, expect, it } from "vitest";
import { report } from "../../../src/doors/node/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { codeOf, csv, expectNear, HOSTILE, times, workspace } from "../../helpers.js";

const { write, read, ok, run, json, folder } = workspace();
const plain = (html) =>
  html
    .replace(/<style.*<\/style>/s, "")
    .replace(/<\/?(bdi|span|b)\b[^>]*>/g, "")
    .replace(/<[^>]+>/g, "\n");

// Of 100 early births 60 are low, and of 900 at term 45. The last 200 rows, a fifth of each kind, are tested.
const births = times(1000, (i) => {
  const k = i % 200;
  return {
    GESTACAO: k < 20 ? "02" : "05",
    APGAR: k % 2 ? 7.5 : 9,
    DIA: `2020-0${1 + (k % 3)}-15`,
    low: k < 12 || k > 190,
    part: Math.floor(i / 200),
  };
});
const file = write("private/births.csv", csv(births));
const FLAGS = [
  "--target",
  "low",
  "--textbook",
  "--use",
  "GESTACAO,APGAR,DIA",
  "--type",
  "GESTACAO=categorical",
  "--test-where",
  "part = 4",
];
const made = (...more) => {
  ok("report", file, ...FLAGS, ...more);
  return read("report.html");
};
const LABELS =
  "column,value,label\nlow,,peso ao nascer\nlow,true,baixo peso\nlow,false,peso normal\nGESTACAO,,gestação\ngestacao,2,22 a 27 semanas\nGESTACAO,5,a termo\nAPGAR,9,bom\n";

it("opens with plain sentences whose figures are the data's, then the factors, and only then the metrics", () => {
  const text = plain(made());
  const parts = [
    "predicts low from 3 attributes, using 800 rows of births.csv. Of those rows, 10.5% are “true”.",
    "the model is right 91.5% of the time; always answering “false” would be right 89.5% of the time. By accuracy alone, it is not clearly better",
    "It finds 57.1% of the “true” cases by flagging 10.0% of all rows",
    "Of the rows that it flags, 60.0% really are such cases.",
    "What matters most is GESTACAO",
    "Where GESTACAO is “2”, 60.0% are “true”, against 5.0% where it is “5”.",
    "Sensitivity for true",
    "Risk factors",
    "The ratios are crude",
    "Kappa",
  ];
  expect(parts.filter((part) => !text.includes(part))).toEqual([]);
  expect(parts.map((part) => text.indexOf(part))).toEqual(
    parts.map((part) => text.indexOf(part)).sort((a, b) => a - b),
  );
});

describe("labels", () => {
  it("stand for columns, codes and classes everywhere", () => {
    const html = made("--labels", write("labels.csv", LABELS), "--title", "Baixo peso <2020>", "--lang", "pt-BR");
    expect(html).toContain("<h1>Baixo peso &lt;2020>");
    const [body] = plain(html).split("O comando que gerou");
    expect(body).toContain("Quando gestação é “22 a 27 semanas”, 60,0% são “baixo peso”");
    expect(body).toMatch(/gestação = a termo[\s\S]*APGAR = (bom|7,5)/);
    expect(body).not.toMatch(/GESTACAO|\btrue\b|\bfalse\b|\blow\b/);
  });

  it("are read as a spreadsheet saves them, or given as rows", async () => {
    const saved = LABELS.replace("column,value,label", "\uFEFFColuna,Valor,Rótulo").replaceAll(",", ";");
    const labels1252 = write("ansi.csv", Buffer.from(saved.slice(1), "latin1"));
    expect(await codeOf(() => report(file, { target: "low", labels: labels1252 }))).toBe("labels-not-utf-8");
    expect(made("--labels", write("excel.csv", saved))).toContain("Where gestação is “22 a 27 semanas”");
    const labels = HOSTILE.map((label) => ({ column: "GESTACAO", value: 2, label })).toReversed();
    const { html } = await report(file, { target: "low", textbook: true, use: ["GESTACAO"], labels });
    expect([html.includes("<script"), html.includes("&lt;script>alert(1)")]).toEqual([false, true]);
  });

  it("that cannot be right are named", async () => {
    const attempt = (text) => run(["report", file, ...FLAGS, "--labels", write("l.csv", text)]);
    expect(attempt("name,text\na,b\n")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("column,value,label"),
    });
    expect(attempt("column,value,label\nlow,true,x\nlow,false,x\n").stderr).toContain('have the label "x"');
    expect(attempt("column,value,label\nGESTCAO,2,x\n")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('"GESTCAO"'),
    });
    expect(await codeOf(() => report(file, { target: "low", labels: { low: "x" } }))).toBe("bad-labels");
  });
});

it("is Portuguese throughout, with dates as dates", () => {
  const [body] = plain(made("--lang", "pt-BR")).split("O comando que gerou");
  expect(body).toMatch(/verdadeiro[\s\S]*DIA = 2020-0\d-15[\s\S]*categórica/);
  expect(body).not.toMatch(/\b(true|false|binned|categorical|gaussian)\b|\d\.\d\d?\b|\b18\d{3}\b/);
  const outputs = [
    ["train", file],
    ["evaluate", file],
    ["explore", file],
  ].map((job) => ok(...job, "--target", "low", "--use", "APGAR,GESTACAO", "--lang", "pt-BR"));
  for (const text of [...outputs, ok("show", "model.json", "--lang", "pt-BR")])
    expect(text).not.toMatch(/\b(true|binned)\b/);
});

it("names files without their folders, in its text, its notes and its command", () => {
  const other = write("private/other.csv", `Births of 2020\n\n${csv(births.slice(0, 300))}`);
  ok("train", file, "--target", "low", "--ignore", "part", "-o", `${folder}/private/m.json`);
  for (const more of [
    [file, "--target", "low", `--test=${other}`, "--labels", write("private/l.csv", LABELS)],
    [other, "--model", `${folder}/private/m.json`],
  ]) {
    ok("report", ...more, "-o", `${folder}/private/r.html`);
    expect(read("private/r.html")).toContain("other.csv: lines above the header");
    expect(read("private/r.html")).not.toContain("private");
  }
});

it("gives a mistake's row, line and text, among the rows that a condition selects too", () => {
  const rows = times(60, (i) => ({
    text: `${i % 2 ? "win free money now" : "see you at lunch"} number n${i}`,
    y: i % 2 ? "spam" : "ham",
  }));
  rows[40].y = "spam";
  rows[3].y = "";
  const data = write("sms.csv", csv(rows));
  ok("report", data, "--target", "y", "--textbook");
  expect(plain(read("report.html"))).toContain("Row 41 in sms.csv (line 42). text: see you at lunch number n40");
  const where = ["--where", "text NOT LIKE '%n1_'"];
  ok("report", data, "--target", "y", "--textbook", ...where);
  expect(plain(read("report.html"))).toContain("Row 41 in sms.csv. text: see you at lunch number n40");
  ok("report", data, "--target", "y", "--textbook", "--test-where", "text LIKE '%n4_'");
  expect(plain(read("report.html"))).toContain("Row 1 of those selected in sms.csv. text: see you at lunch number n40");
});

it("says which class sensitivity is about when the rarer one is a no", () => {
  const data = write("heart.csv", csv(times(40, (i) => ({ x: i % 5, ill: i % 5 > 1 ? "TRUE" : "FALSE" }))));
  expect(run(["report", data, "--target", "ill"]).stderr).toContain("add --positive TRUE");
  expect(plain(read("report.html"))).toContain("Sensitivity for FALSE");
  expect(run(["report", data, "--target", "ill", "--positive", "FALSE"]).stderr).not.toContain("--positive");
});

it("shows people mean recall with many classes, and keeps caret's figure in JSON", () => {
  // It always says a: the recalls are 1, 0 and 0, and the specificities 0, 1 and 1.
  const data = write("three.csv", csv(times(100, (i) => ({ x: "u", y: i < 60 ? "a" : i < 80 ? "b" : "c" }))));
  const flags = [data, "--target", "y", "--textbook", "--compare"];
  const { meanRecall, balancedAccuracy } = json("evaluate", ...flags);
  expectNear([meanRecall, balancedAccuracy], [1 / 3, 1 / 2], 1e-12);
  ok("report", ...flags);
  for (const text of [ok("evaluate", ...flags), plain(read("report.html"))]) {
    expect(text).toMatch(/Mean recall\s+(0.3333|33.3%)/);
    expect(text).not.toContain("Balanced accuracy");
  }
});

it("lists the commonest confusions of 77 classes in a terminal", () => {
  const random = seededRandom(1);
  const rows = times(1540, (i) => ({
    x: `v${random() < 0.8 ? i % 77 : 0}`,
    y: `a_rather_long_name_of_class_${i % 77}`,
  }));
  const data = write("many.csv", csv(rows));
  const text = ok("evaluate", data, "--target", "y", "--textbook");
  expect(text).toMatch(/The 15 commonest of \d+ kinds of confusion/);
  for (const output of [text, ok("explore", data, "--target", "y")])
    expect(
      Math.max(
        ...output
          .split("\n")
          .filter((line) => line.startsWith("  "))
          .map(({ length }) => length),
      ),
    ).toBeLessThan(160);
});

it("shows the mean of a date as a date", () => {
  const file = write("days.csv", "day,y\n2020-01-05,p\n2020-02-05,q\n2020-01-07,p\n2020-02-07,q\n");
  ok("train", file, "--target", "y", "--textbook", "--use", "day", "-o", "days.json");
  expect(ok("show", "days.json")).toMatch(/mean +2020-01-06 +2020-02-06/);
});
