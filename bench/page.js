// npm run bench:page [-- --write]
// How quickly the page answers an edit, and how long it ever stalls while it trains on a 50 MB file.
// Each figure is the median of three visits.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { duration } from "./compete.js";
import { table } from "./inputs.js";
import { markdownTable, show } from "./publish.js";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ locale: "en-US" });
page.setDefaultTimeout(300_000);

/** The slowest of twenty edits of a field, from the event to the changed and laid-out page, in seconds. */
const slowestEdit = (field, values, watched) =>
  page
    .locator(`${field}:visible`)
    .first()
    .evaluate(
      async (input, [texts, selector]) => {
        let slowest = 0;
        for (let i = 0; i < 20; i++) {
          const changed = new Promise((resolve) =>
            new MutationObserver(resolve).observe(document.querySelector(selector), {
              subtree: true,
              characterData: true,
            }),
          );
          const start = performance.now();
          input.value = texts[i % 2];
          input.dispatchEvent(new Event("input", { bubbles: true }));
          await changed;
          document.body.getBoundingClientRect();
          slowest = Math.max(slowest, performance.now() - start);
        }
        return slowest / 1000;
      },
      [values, watched],
    );
const click = (name) => page.getByRole("button", { name, exact: true }).click();

async function visit() {
  // The page would otherwise take up the last visit's work.
  await page.evaluate(() => location.protocol === "file:" && sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(new URL("../dist/page/index.html", import.meta.url).href);
  const rows = [
    ["slowest edit of α in the worked example", await slowestEdit("input[type=range]", ["1", "2"], ".worked")],
  ];
  await click("Your data");
  await page.evaluate(() => {
    let last = performance.now();
    window.stall = 0;
    setInterval(() => {
      window.stall = Math.max(window.stall, performance.now() - last);
      last = performance.now();
    }, 5);
  });
  const start = performance.now();
  await page.getByLabel("choose a file").setInputFiles(table({ rows: 430_000 }));
  await click("Train");
  await page.locator(".headline").waitFor();
  rows.push(
    ["read, cross-validate and train on 50 MB", (performance.now() - start) / 1000],
    ["longest stall of the page meanwhile", (await page.evaluate("stall")) / 1000],
  );
  await page.locator('.bench[aria-busy="false"]').waitFor();
  await click("Try a case");
  await page.locator(".outcome").waitFor();
  rows.push(["slowest edit of a case", await slowestEdit(".results input[type=text]", ["20", "70"], ".outcome")]);
  return rows;
}

const visits = [await visit(), await visit(), await visit()];
const rows = visits[0].map(([name], i) => [name, visits.map((each) => each[i][1]).sort((a, b) => a - b)[1]]);
await browser.close();
show(
  "Page",
  markdownTable(
    ["in Chromium", "time"],
    rows.map(([name, seconds]) => [name, duration(seconds)]),
  ),
);
