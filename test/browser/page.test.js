import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { zipSync } from "fflate";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { dbc, dbf } from "../dbase.js";
import { csv, expectNear, HOSTILE, parseCsv, passengers, patients, ROOT, times, workspace } from "../helpers.js";

const { write, path, ok, json, read } = workspace();
const PAGE = pathToFileURL(join(ROOT, "dist/page/index.html")).href;
const rows = patients(400);
let [browser, page, troubles] = [];

beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  write("patients.csv", csv(rows));
});
afterAll(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(20_000);
  troubles = [];
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (failure) => troubles.push(failure.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()));
  await page.goto(PAGE);
});
afterEach(async () => {
  await page.close();
  expect(troubles).toEqual([]);
});

const click = (name) => page.getByRole("button", { name, exact: true }).click();
const choose = (group, option) =>
  page.getByRole("radiogroup", { name: group }).getByText(option, { exact: true }).click();
const shows = (selector, text) =>
  expect
    .poll(async () => (await page.locator(`${selector}:visible`).allTextContents()).join(" "), { timeout: 20_000 })
    .toMatch(text);

async function open(file) {
  await click("Your data");
  await page.getByLabel("choose a file").setInputFiles(file);
}

async function trained(file = path("patients.csv")) {
  await open(file);
  await click("Train");
  await page.locator(".headline").waitFor();
}

async function download(name, file) {
  const [saved] = await Promise.all([page.waitForEvent("download"), click(name)]);
  await saved.saveAs(path(file));
}

async function expectAccessible() {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(
    violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => [id, nodes[0].html]),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

it("opens on the spam example, and follows each change to it", async () => {
  await shows(".worked", /12800\s*15077/);
  for (const word of ["money", "buy"]) await choose(word, "yes");
  await shows(".worked", /Zero frequency: buy = yes was never seen in spam/);
  await page.getByRole("slider").fill("1");
  await shows(".worked", /36734893\s*43634797/);
  await choose("denominator", "attribute");
  await shows(".worked", /343343\s*426287/);
  await click("Restore the example");
  for (const word of ["money", "buy", "unsubscribe"]) await choose(word, "unknown");
  await shows(".answer", /spam80.0%$/);
  await page.getByLabel("viagra in spam").fill("9");
  await shows(".answer", /spam90.0%$/);
  await page.getByLabel("viagra in spam").fill("21");
  await shows(".answer", /up to its class's total/);
});

it("speaks Portuguese, with decimal commas", async () => {
  await page.getByLabel("Language").selectOption("Português");
  await shows("main", /verossimilhança/);
  await shows(".answer", /84,9%/);
});

it("trains the command line's model, and downloads it, its predictions and the report", async () => {
  await trained();
  await download("Model (.json)", "page.json");
  await download("Predictions (.csv)", "page.csv");
  await download("Report (.html)", "page.html");
  ok("train", "patients.csv", "--target", "outcome");
  const sick = (text) => parseCsv(text).map((row) => Number(row.p_sick));
  expectNear(
    [sick(read("page.csv")), sick(ok("predict", "page.json", "patients.csv"))],
    times(2, () => sick(ok("predict", "model.json", "patients.csv"))),
    1e-9,
  );
  await shows(
    ".headline",
    new RegExp(`Accuracy${(100 * json("evaluate", "patients.csv", "--target", "outcome").accuracy).toFixed(1)}%`),
  );
  await page.goto(pathToFileURL(path("page.html")).href);
  await shows("main", /Confusion matrix.*ROC.*Evidence of each value.*Confident mistakes/s);
  await expectAccessible();
});

it("shows joint terms in the results and in a case's evidence, and leaves them out of the independent model", async () => {
  await trained(write("passengers.csv", csv(passengers(800))));
  await click("What it relies on");
  await shows(".card", /Attributes together.*sex = \w+ and ticket = \w+.*also read together/s);
  await expectAccessible();
  await click("Try a case");
  await page.locator(".results").getByLabel("sex").selectOption("female");
  await page.locator(".results").getByLabel("ticket").selectOption("first");
  await shows(".outcome", /Prediction: lived.*sex = female and ticket = first/s);
  await choose("Model", "independent");
  await click("Train");
  await shows(".outcome", /Prediction: died(?!.* and ticket)/s);
});

it("takes a dropped file, a workbook and pasted cells", async () => {
  await click("Your data");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    },
    csv(rows.slice(0, 30), { delimiter: ";" }),
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await shows("main", /dropped.csv: 30 rows, 6 columns/);
  await writeWorkbook([["A title"], Object.keys(rows[0]), ...times(20, () => rows.map(Object.values)).flat()]).toFile(
    path("book.xlsx"),
  );
  await open(path("book.xlsx"));
  await shows("main", /book.xlsx: 8000 rows, 6 columns/);
  await page.getByLabel("paste cells").fill(csv(rows.slice(0, 12), { delimiter: "\t" }));
  await click("Use these cells");
  await shows("main", /pasted cells: 12 rows/);
});

it("names what is wrong with a file, and lets it be put right", async () => {
  await open(write("latin.csv", Buffer.from(csv(rows), "latin1")));
  await shows(".failure", /“Encoding: windows-1252”/);
  await page.getByLabel("Encoding").selectOption("windows-1252 (Excel)");
  await shows("main", /400 rows/);
  await open(write("huge.csv", Buffer.alloc(100_000_001)));
  await shows(".failure", /up to 100 MB.*command line/);
});

it("picks the target and corrects kinds", async () => {
  await open(path("patients.csv"));
  await page.getByLabel("Class to predict").selectOption("smoker");
  await choose("Model", "textbook");
  await page.getByLabel("visits").selectOption("Poisson");
  await page.getByLabel("weight").selectOption("leave out");
  await click("Train");
  await page.locator(".headline").waitFor();
  await download("Model (.json)", "typed.json");
  expect(json("show", "typed.json").features.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "age gaussian",
    "city categorical",
    "visits poisson",
    "outcome categorical",
  ]);
});

it("moves cut points by pointer and by keyboard, and trains with them", async () => {
  await trained();
  await click("Cut points");
  await page.getByLabel("Attribute", { exact: true }).selectOption("age");
  const cut = page.getByRole("slider", { name: "Cut point 1" });
  const edge = async () => Number(await cut.getAttribute("aria-valuenow"));
  const before = await edge();
  await cut.hover();
  await page.mouse.down();
  await page.mouse.move((await cut.boundingBox()).x + 100, 400);
  await page.mouse.up();
  const dragged = await edge();
  expect(dragged).toBeGreaterThan(before);
  await cut.press("ArrowRight");
  const sick = rows.filter(({ age, outcome }) => age !== null && age <= dragged + 1 && outcome === "sick").length;
  await shows(".results table", new RegExp(`\\(-∞, ${dragged + 1}\\]${sick} `));
  await expect
    .poll(
      async () => {
        await download("Model (.json)", "cut.json");
        return json("show", "cut.json").features[0].edges[0];
      },
      { timeout: 20_000 },
    )
    .toBe(dragged + 1);
});

it("moves the threshold", async () => {
  await trained();
  await click("Decision threshold");
  await page.locator(".results").getByRole("slider").fill("0.2");
  const { confusion } = json("evaluate", "patients.csv", "--target", "outcome", "--threshold", "0.2");
  await expect.poll(() => page.locator(".matrix tbody td").allTextContents()).toEqual(confusion.flat().map(String));
});

it("tries a case on a loaded model, with its words highlighted", async () => {
  ok(
    "train",
    write("t.csv", "message,channel,y\nbuy cheap pills,web,spam\nsee you soon,web,ham\n"),
    "--target",
    "y",
    "--textbook",
    "-o",
    "text.json",
  );
  await click("Your data");
  await page.getByLabel("open a saved model").setInputFiles(path("text.json"));
  await page.getByLabel("message").fill("Cheap pills, see? zzz");
  await shows(".outcome .result", /spam, with probability 66.7%/);
  expect([
    await page.locator("mark.for").allTextContents(),
    await page.locator("mark.against").allTextContents(),
  ]).toEqual([["Cheap", "pills"], ["see"]]);
  await page.getByLabel("Show the steps").check();
  await shows("main", /Likelihood table/);
});

it.each([
  ["light", 1280],
  ["dark", 375],
])("every view is accessible and fits, %s at %i pixels, with users' text as text", async (colorScheme, width) => {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  await expectAccessible();
  await trained(
    write(
      "odd.csv",
      csv(
        rows.map(({ city, outcome, ...row }, i) => ({
          ...row,
          [HOSTILE[0]]: HOSTILE[i % 3],
          y: HOSTILE[outcome === "sick" ? 0 : 1],
        })),
      ),
    ),
  );
  for (const tab of await page.locator(".results .tabs button").all()) {
    await tab.click();
    await expectAccessible();
  }
  await shows(".results", /<script>alert\(1\)<\/script>/);
});

it("trains on a 50 MB file in a worker, showing progress and still answering", { timeout: 300_000 }, async () => {
  const [header, body] = csv(patients(20_000)).split(/\n(.*)/s);
  await open(write("large.csv", `${header}\n${body.repeat(Math.ceil(50e6 / body.length))}`));
  await page.getByRole("progressbar").waitFor();
  await page.getByRole("button", { name: "Train" }).click({ timeout: 120_000 });
  await click("Worked example");
  await choose("viagra", "no");
  await shows(".answer", /spam22.2%$/);
  await click("Your data");
  expect(await page.getByRole("progressbar").isVisible()).toBe(true);
  await page.locator(".headline").waitFor({ timeout: 200_000 });
  expect(readFileSync(path("large.csv")).length).toBeGreaterThan(50e6);
});

it("reads a DBF, a DBC and a zip, and predicts a row of empty cells too", async () => {
  const names = ["age", "city", "outcome"];
  const fields = [
    ["age", "N", 3],
    ["city", "C", 14],
    ["outcome", "C", 4],
  ];
  const records = rows.map((row) => names.map((name) => row[name])).with(3, ["", "", ""]);
  const text = csv([names, ...records]);
  ok("train", write("three.csv", text), "--target", "outcome", "-o", "three.json");
  const expected = parseCsv(ok("predict", "three.json", "three.csv")).map(({ p_sick }) => Number(p_sick));
  const files = {
    "t.dbf": dbf(fields, records),
    "t.dbc": await dbc(fields, records),
    "t.zip": zipSync({ "t.csv": Buffer.from(text) }),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await page.goto(PAGE);
    await trained(write(name, bytes));
    await download("Predictions (.csv)", "found.csv");
    expectNear(
      parseCsv(read("found.csv")).map(({ p_sick }) => Number(p_sick)),
      expected,
      1e-9,
    );
  }
  expect(expected.length).toBe(400);
});
