// Real data, which is not part of the project. INGENUO_SHARED names the folder; by default it is beside the checkout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { quarters, SETS, SHARED } from "../../bench/sets.js";
import { runPage } from "../docs.js";
import { csv, expectNear, parseCsv, ROOT, times, workspace } from "../helpers.js";

const { write, ok, json, run } = workspace();
const found = (name) => join(SHARED, "data/as-found", name);
const split = (file) =>
  quarters(readFileSync(file, "utf8")).map((text, i) => write(["train.csv", "test.csv"][i], text));

it("heart.csv gives e1071's posteriors", () => {
  ok("train", found("heart.csv"), "--target", "heartDisease", "--textbook");
  const rows = parseCsv(ok("predict", "model.json", found("heart.csv")));
  expectNear(
    [1, 2, 400, 920].map((row) => Number(rows[row - 1].p_TRUE)),
    [0.914253304784, 0.999990373199, 0.137639984627, 0.853223606767],
    1e-9,
  );
});

it("email.csv gives caret's figures, to the digits that it prints", () => {
  const [training, test] = split(found("email.csv"));
  const result = json(
    "evaluate",
    training,
    "--test",
    test,
    "--target",
    "message_label",
    "--textbook",
    "--positive",
    "spam",
  );
  expect(result.confusion).toEqual([
    [208, 2],
    [11, 199],
  ]);
  const printed = {
    accuracy: "0.96904762",
    noInformationRate: "0.52142857",
    kappa: "0.93809524",
    mcnemarP: "0.026500281",
    sensitivity: "0.99004975",
    specificity: "0.94977169",
    positivePredictiveValue: "0.94761905",
    negativePredictiveValue: "0.99047619",
    balancedAccuracy: "0.96991072",
    logLoss: "0.07716156",
  };
  for (const [name, digits] of Object.entries(printed))
    expect(result[name].toFixed(digits.length - 2), name).toBe(digits);
  expect(result.accuracyInterval.map((end, i) => end.toFixed(8 - i))).toEqual(["0.94765205", "0.9834183"]);
});

describe("files as they were published", () => {
  const FILES = {
    "cadunico_simulado_sujo.csv": [
      150,
      ["--target", "ESCOLARIDADE"],
      { SEXO_CHAR: "categorical", RENDA_PER_CAPITA: "binned" },
    ],
    "credit.a.arff": [690, [], { A1: "categorical", A14: "binned" }],
    "email.csv": [1681, ["--target", "message_label"], { message_index: undefined, ability: "categorical" }],
    "heart.csv": [920, ["--target", "heartDisease"], { highBloodSugar: "categorical", cholesterol: "binned" }],
    "sinan_dengue_sujo.csv": [150, ["--target", "NOME_MUNICIPIO"], { ID_PACIENTE: undefined, IDADE_ANOS: "binned" }],
    "sinasc-DNPB2000-head.csv": [
      10_000,
      ["--target", "PARTO"],
      { contador: undefined, DTNASC: "binned", CODANOMAL: "categorical" },
    ],
    "sms-kaggle-latin1.csv": [5572, ["--target", "v1"], { v2: "text" }, ["--encoding", "windows-1252"]],
    "titanic.csv": [
      891,
      ["--target", "Survived"],
      { PassengerId: undefined, Name: "text", Sex: "categorical", Age: "binned" },
    ],
    "winequality-red.csv": [1599, ["--target", "quality"], { "fixed acidity": "binned" }],
  };

  it.each(readdirSync(found("")))("%s", (name) => {
    const [rows, target, kinds, reading = []] = FILES[name];
    const { features } = json("train", found(name), ...target, ...reading);
    for (const [column, kind] of Object.entries(kinds))
      expect(features.find((feature) => feature.name === column)?.kind, column).toBe(kind);
    expect(parseCsv(ok("predict", "model.json", found(name), ...reading)).length).toBe(rows);
  });

  it("says what to add for the file that is not UTF-8", () => {
    expect(run(["train", found("sms-kaggle-latin1.csv"), "--target", "v1"]).stderr).toContain(
      "--encoding windows-1252",
    );
  });
});

/** The default model's error and log loss on each set, by its name, from the predictions that it writes. */
function scoresOn(files) {
  return new Map(
    files.map((file) => {
      const [training, test] = split(file);
      const actual = parseCsv(readFileSync(test, "utf8")).map((row) => row.class);
      // The textbook takes a column of single names for identifiers, unless it is told to use it.
      ok(
        "train",
        training,
        "--target",
        "class",
        "--textbook",
        ...(file.endsWith("surnames.csv") ? ["--use", "text"] : []),
      );
      expect(parseCsv(ok("predict", "model.json", test)).length).toBe(actual.length);
      ok("train", training, "--target", "class");
      const rows = parseCsv(ok("predict", "model.json", test));
      const error = mean(rows.map((row, i) => +(row.prediction !== actual[i])));
      const logLoss = mean(rows.map((row, i) => -Math.log(Math.max(1e-15, row[`p_${actual[i]}`] ?? 0))));
      return [basename(file, ".csv"), { error, logLoss }];
    }),
  );
}

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const meanOf = (scores, measure) => mean([...scores.values()].map((score) => score[measure]));

/** The log loss of version 0.1.0. */
const RELEASED = {
  "chess-krkp": 0.1081,
  cmc: 0.924,
  "credit-a": 0.3307,
  email: 0.0877,
  heart: 0.3673,
  hypothyroid: 0.0426,
  income: 0.3505,
  letter: 0.7483,
  mushroom: 0.0045,
  "nsl-kdd": 0.0152,
  nursery: 0.1765,
  "page-blocks": 0.1094,
  sinasc: 0.5376,
  titanic: 0.4361,
  winequality: 0.0351,
  "dry-bean": 0.2026,
  "hpc-jobs": 0.6463,
  phoneme: 0.397,
  "student-dropout": 0.6336,
};

it("the default model meets its targets on the tables, and loses ground on none", { timeout: 400_000 }, () => {
  const scores = scoresOn(SETS.tables);
  expect(scores.size).toBe(19);
  expect(meanOf(scores, "error")).toBeLessThanOrEqual(0.113);
  expect(meanOf(scores, "logLoss")).toBeLessThanOrEqual(0.262);
  for (const [name, { logLoss }] of scores) expect(logLoss, name).toBeLessThanOrEqual(1.05 * RELEASED[name] + 0.005);
});

/** The error of version 0.1.0, which refused the surnames. */
const RELEASED_ERRORS = {
  "ag-news": 0.1116,
  banking77: 0.1165,
  bbc: 0.036,
  "pt-told-br": 0.2731,
  "pt-tweets-mg": 0.0988,
  sms: 0.005,
  newsgroups20: 0.321,
  surnames: 1,
};

it("the default model meets its targets on the texts, and loses ground on none", { timeout: 400_000 }, () => {
  const scores = scoresOn(SETS.texts);
  expect(scores.size).toBe(8);
  expect(meanOf(scores, "error")).toBeLessThanOrEqual(0.121);
  expect(meanOf(scores, "logLoss")).toBeLessThanOrEqual(0.365);
  for (const [name, { error }] of scores) expect(error, name).toBeLessThanOrEqual(RELEASED_ERRORS[name] + 0.003);
});

it("a 100 MB CSV with line breaks and quotes in its cells trains and predicts", () => {
  const articles = parseCsv(readFileSync(join(SHARED, "data/sets/bbc.csv"), "utf8")).map((row) => ({
    ...row,
    text: row.text.replaceAll(". ", '.\n"So", '),
  }));
  const [header, body] = csv(articles).split(/\n(.*)/s);
  const file = write("large.csv", `${header}\n${times(20, () => body).join("")}`);
  expect(body.length * 20).toBeGreaterThan(100e6);
  expect(json("train", file, "--target", "class").rows).toBe(20 * articles.length);
  const rows = parseCsv(ok("predict", "model.json", file, "--keep", "class"));
  expect(rows.map((row) => row.class)).toEqual(times(20, () => articles.map((row) => row.class)).flat());
  expect(rows.filter((row) => row.class === row.prediction).length / rows.length).toBeGreaterThan(0.98);
});

it.each([
  ["docs/guides/heart.md", { "heart.csv": found("heart.csv") }],
  ["docs/guides/intrusion.md", { "nsl-kdd.csv": join(SHARED, "data/sets/nsl-kdd.csv") }],
])("the commands of %s run, and print what the page says", (page, files) => runPage(page, files));

it.each([
  ["docs/guides/births.md", "report.html", "december.csv", "weeks.csv"],
  ["docs/pt-BR/nascimentos.md", "relatorio.html", "dezembro.csv", "semanas.csv"],
])("%s goes from the raw file to a labelled report and next month's scores", (page, report, scores, drifted) => {
  const file = found("sinasc-DNPB2000-head.csv");
  runPage(page, { "nascimentos.csv": file }, (folder) => {
    const read = (name) => readFileSync(join(folder, name), "utf8");
    const quoted = readFileSync(join(ROOT, page), "utf8").match(/(?<=^> ).+/gm);
    for (const sentence of quoted) expect(read(report)).toContain(sentence);
    const december = parseCsv(readFileSync(file, "utf8")).filter(({ DTNASC }) => DTNASC.endsWith("122000"));
    const scored = parseCsv(read(scores));
    expect(scored.map(({ contador }) => contador)).toEqual(december.map(({ contador }) => contador));
    expect(scored.map(({ prediction }) => prediction)).toEqual(scored.map(({ p_true }) => String(p_true >= 0.065)));
    expect(existsSync(join(folder, drifted))).toBe(false);
  });
});
