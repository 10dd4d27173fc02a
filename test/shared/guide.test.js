// The Portuguese guide's translations from R, taken from the guide itself and run on the course's files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { quarters, SHARED } from "../../bench/sets.js";
import R from "../fixtures/r-course.json";
import { expectNear, mean, parseCsv, ROOT, workspace } from "../helpers.js";

const { ok, run, write } = workspace();
const GUIDE = readFileSync(join(ROOT, "docs/pt-BR/guia.md"), "utf8");
const [EMAIL, HEART] = ["email.csv", "heart.csv"].map((name) => join(SHARED, "data/as-found", name));

/** The words of the guide's translation of some R, with its made-up names replaced. `nth` picks among alternatives. */
function translation(code, names = {}, nth = 0) {
  const row = GUIDE.split("\n").find((line) => line.startsWith(`| \`${code}\``));
  const command = [...row.split("|")[2].matchAll(/`(?:ingenuo )?([^`]+)`/g)][nth][1];
  return command.match(/"[^"]*"|\S+/g).map((word) => {
    const bare = word.replaceAll('"', "");
    return names[bare] ?? bare;
  });
}

const [PLAIN, LAPLACE] = ["naiveBayes(classe ~ ., dados)", "naiveBayes(classe ~ ., dados, laplace = 1)"];
const email = (code) => translation(code, { "dados.csv": EMAIL, classe: "message_label" });
const heart = (code) => translation(code, { "dados.csv": HEART, classe: "heartDisease" });
const asNumbers = translation("as.numeric(x)", {}, 1);
const two = [...heart(PLAIN), ...translation("naiveBayes(classe ~ a + b, dados)", { "a,b": "age,sex" })];
const heartWith = (...option) => [...heart(PLAIN), ...translation(...option)];

const COMMANDS = {
  emailAsRead: [...email(PLAIN), ...asNumbers],
  emailAsReadLaplace: [...email(LAPLACE), ...asNumbers],
  emailFactors: email(PLAIN),
  emailFactorsLaplace: email(LAPLACE),
  heart: heart(PLAIN),
  heartLaplace: heart(LAPLACE),
  two,
  factor: heartWith("factor(x)", { "x=categorical": "coloredVessels=categorical" }),
  cut: heartWith("cut(x, c(-Inf, 18, 40, Inf))", { "x=18,40": "age=45,60" }),
  kernel: [...two, ...translation("naive_bayes(..., usekernel = TRUE)", { "x=kernel": "age=kernel" })],
  poisson: [...two, ...translation("naive_bayes(..., usepoisson = TRUE)", { "x=poisson": "age=poisson" })],
  missing: [...heartWith('read.csv(..., na.strings = "9")', { 9: "0" }), "--na", "NA"],
  subset: [...heartWith('subset(dados, uf == "SE")', { "uf = 'SE'": "sex = 'male'" }), "--ignore", "sex"],
  defined: heartWith("dados$baixo <- dados$peso < 2500", { "baixo=peso < 2500": "young=age < 50" }),
};

const predict = (file, ...options) =>
  run([...translation("predict(modelo, novos)", { "novos.csv": file }), ...options]);

function expectFigures({ stdout }, { label, sum, chosen, rows, p }, tolerance = 1e-9) {
  const found = parseCsv(stdout);
  const all = found.map((row) => Number(row[`p_${label}`]));
  expectNear([rows.map((row) => all[row - 1]), mean(all)], [p, sum / all.length], tolerance);
  expect(found.filter(({ prediction }) => prediction === label).length).toBe(chosen);
}

it.each(Object.keys(R.translations))("%s gives R's posteriors", (name) => {
  const command = COMMANDS[name];
  ok(...command);
  const defined = command.includes("--define") ? command.slice(-2) : [];
  // R interpolates a kernel density.
  expectFigures(predict(command[1], ...defined), R.translations[name], name === "kernel" ? 1e-3 : 1e-9);
});

it("held-out e-mails get R's posteriors, and without a floor those that every class rules out are named", () => {
  const [training, test] = quarters(readFileSync(EMAIL, "utf8")).map((text, i) => write(`part-${i}.csv`, text));
  const command = translation(PLAIN, { "dados.csv": training, classe: "message_label" });
  const { floored, ruledOut } = R.heldOut;
  ok(...command);
  expectFigures(predict(test), floored);
  ok(...command.slice(0, command.indexOf("--floor")));
  const { status, stdout, stderr } = predict(test);
  expect([status, parseCsv(stdout).flatMap(({ prediction }, i) => (prediction ? [] : [i + 1]))]).toEqual([0, ruledOut]);
  expect(stderr).toContain(ruledOut.slice(0, 3).join(", "));
});
