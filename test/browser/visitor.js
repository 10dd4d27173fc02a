import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { pageLocale } from "../../src/doors/page/locale.js";
import { ROOT } from "../helpers.js";

export const PAGE = pathToFileURL(join(ROOT, "dist/page/index.html")).href;
export const programPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export const DESK = { name: "English, wide, by pointer", language: "en-US", width: 1280, colorScheme: "light" };
export const PHONE = {
  name: "Portuguese, on a phone, by keyboard",
  language: "pt-BR",
  width: 375,
  colorScheme: "dark",
  keyboard: true,
};

const PATIENCE = 30_000;
export const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 20 });

/** Someone at the page. `words` and `lesson` are its wording in the browser's language. */
class Visitor {
  constructor(page, { language, keyboard }) {
    const locale = pageLocale(language === "pt-BR" ? language : "en");
    Object.assign(this, { page, keyboard, locale, words: locale.page, lesson: locale.lesson });
  }

  /** A figure as the visitor's language writes it. */
  figure = (text) => text.replace(".", this.locale.decimal);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (label, within = "body") =>
    this.page.locator(within).getByLabel(label, { exact: true }).filter({ visible: true });
  selected = (label) => this.field(label).locator("option:checked").textContent();
  texts = (selector) => this.page.locator(selector).filter({ visible: true }).allTextContents();
  text = async (selector) => (await this.texts(selector)).join(" ");
  shows = (selector, text) => eventually(() => this.text(selector)).toMatch(text);
  idle = () => this.page.locator('.bench[aria-busy="false"]').waitFor({ state: "attached" });

  use = (control, key = "Enter") => (this.keyboard ? control.press(key) : control.click());
  press = (name) => this.use(this.button(name));

  choose(group, option) {
    const radio = this.page.getByRole("radiogroup", { name: group }).getByRole("radio", { name: option, exact: true });
    return this.use(this.keyboard ? radio : radio.locator(".."), "Space");
  }

  async select(label, option, within) {
    await this.field(label, within).selectOption({ label: option });
  }

  async open(file, label = this.words.openTable.choose) {
    await this.press(this.words.tabs.data);
    await this.page.getByLabel(label).setInputFiles(file);
    await this.idle();
  }

  async paste(text, { paste, usePasted } = this.words.openTable) {
    await this.page.getByLabel(paste).fill(text);
    await this.press(usePasted);
    await this.idle();
  }

  async train(file, mode) {
    if (file) await this.open(file);
    if (mode) await this.choose(this.words.mode, this.words.modes[mode]);
    await this.press(this.words.train);
    await this.idle();
  }

  async download(name) {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await saved.path(), "utf8");
  }

  /** No axe violation of any weight, and nothing wider than the window. */
  async expectAccessible() {
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const violations = await this.page.evaluate(async () => {
      const found = await window.axe.run({ resultTypes: ["violations"] });
      return found.violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]);
    });
    expect(violations).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
}

/** Gives a way to open the page in Chromium. An error, a dialog or a request to the network fails the test. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? programPath("chromium") });
  });
  afterAll(() => browser.close());
  return async (setting, address = PAGE) => {
    const { language, width, colorScheme } = setting;
    const page = await browser.newPage({ locale: language, colorScheme, viewport: { width, height: 740 } });
    page.setDefaultTimeout(PATIENCE);
    const troubles = [];
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (failure) => troubles.push(failure.message));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await page.goto(address);
    return new Visitor(page, setting);
  };
}
