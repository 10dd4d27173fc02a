// The main flows in Firefox, whose own language is Portuguese. Playwright drives only its own build of Firefox.
import { existsSync } from "node:fs";
import { launch } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { addressOf } from "../../src/doors/page/address.js";
import { csv, times, workspace } from "../helpers.js";
import { eventually, PAGE, programPath } from "./visitor.js";

const { folder, path, read, write } = workspace();
let [browser, page, troubles] = [];

beforeAll(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? programPath("firefox-esr"),
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: {
      "intl.accept_languages": "pt-BR",
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
      "browser.download.alwaysOpenPanel": false,
    },
  });
});
afterAll(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage();
  troubles = [];
  page.on("pageerror", (failure) => troubles.push(failure.message));
  await page.goto(PAGE);
});
afterEach(async () => {
  await page.close();
  expect(troubles).toEqual([]);
});

const textOf = (selector) => page.$$eval(selector, (found) => found.map(({ textContent }) => textContent).join(" "));
const shows = (selector, text) => eventually(() => textOf(selector)).toMatch(text);
const press = (text) => page.locator(`::-p-xpath(//button[.="${text}"] | //label[span="${text}"])`).click();
const open = async (within, file) => (await page.waitForSelector(`${within} input[type=file]`)).uploadFile(file);

async function type(selector, text) {
  await (await page.waitForSelector(selector)).evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.type(text);
}

it("works an exercise in stacked fractions, reads 2,5 and 80.000, and keeps them through a reload", async () => {
  await shows(".worked", /1280015077≈0,84897526/);
  const fractions = await page.$$eval(".worked mfrac", (found) =>
    found.map((fraction) => {
      const [over, under] = [...fraction.children].map((part) => part.getBoundingClientRect());
      return (
        over.height > 0 && over.bottom <= under.top && Math.abs(over.left + over.right - under.left - under.right) < 4
      );
    }),
  );
  expect(new Set(fractions)).toEqual(new Set([true]));
  await type('[aria-label="viagra = sim em não spam"]', "2,5");
  await type('[aria-label="total em não spam"]', "80.000");
  await shows(".worked tbody", "79997,5");
  await eventually(async () => addressOf(await page.evaluate("location.hash")).exercise.data.totals[0]).toBe(80_000);
  await page.reload();
  await shows(".worked tbody", "79997,5");
});

it("marks a student's figures", async () => {
  await press("teste diagnóstico");
  await press("praticar");
  await type('[aria-label="A priori, doente"]', "0,01");
  await type('[aria-label="A posteriori, doente"]', "900/950");
  await page.keyboard.press("Enter");
  await shows(".practice", /Certo\..*Faltou a probabilidade a priori\./);
});

it("trains, tries a case, scores new cases, downloads them and keeps it all through a reload", async () => {
  const incomes = times(40, (i) => ({
    renda: (i % 2 ? 75_000 : 1000) + 131 * ((7 * i) % 40),
    faixa: i % 2 ? "alta" : "média",
  }));
  await press("Seus dados");
  await open(".table", write("rendas.csv", csv(incomes, { delimiter: ";" })));
  await shows(".rows", "rendas.csv: 40 linhas");
  await press("Treinar");
  await shows(".headline", "100,0%");
  await press("Testar um caso");
  for (const [typed, label] of [
    ["80.000", "alta"],
    ["2,5", "média"],
  ]) {
    await type(".trial input[type=text]", typed);
    await shows(".outcome:not(.stale) .result", `: ${label}`);
  }
  await open(".scoring", write("novos.csv", "nome;renda\nJoão;1500,5\n"));
  await shows(".scoring tbody", /^média.*João/);
  await press("Previsões (.csv)");
  await eventually(() => (existsSync(path("predictions.csv")) ? read("predictions.csv") : "")).toMatch(
    /^\uFEFFnome;renda;prediction;p_alta;p_média\nJoão;"?1500,5"?;média;/,
  );
  await page.reload();
  await shows(".scoring tbody", /^média.*João/);
});
