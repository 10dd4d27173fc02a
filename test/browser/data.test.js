import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { seededRandom } from "../../src/math/random.js";
import { dbc, dbf } from "../dbase.js";
import { csv, expectNear, HOSTILE, parseCsv, passengers, patients, times, workspace } from "../helpers.js";
import { DESK, eventually, PAGE, PHONE, useChromium } from "./visitor.js";

const { folder, write, path, ok, json, read } = workspace();
const visit = useChromium();
const rows = patients(400);
const PATIENTS = write("patients.csv", csv(rows));
const sick = (text) => parseCsv(text).map((row) => Number(row.p_sick));
const threshold = ({ page }) => page.locator(".decision").getByRole("slider");
const matrix = async (user) => (await user.texts(".matrix tbody td")).map(Number);

/** With α = 1, P(sim | norte) = 3/4 and P(sim | sul) = 1/4. */
const REGIONS = write("regions.csv", "região,situação\nnorte,sim\nnorte,sim\nsul,não\nsul,não\n");
const BIRTHS = write(
  "births.csv",
  csv(times(40, (i) => ({ grams: i % 2 ? 4800 + 17 * ((7 * i) % 40) : 900 + 23 * i, size: i % 2 ? "big" : "small" }))),
);

describe.each([DESK, PHONE])("$name", (setting) => {
  it("shows the first rows, and scores a file of new cases beside its own columns, in its own dialect", async () => {
    const user = await visit(setting);
    const { words } = user;
    await user.open(REGIONS);
    await user.shows(".table .rows", /regiãosituaçãonortesim/);
    await user.train(undefined, "textbook");
    await user.open(write("new.csv", "nome;região\nJoão;norte\nZoë;sul\n"));
    await user.shows(".table", words.rerouted("new.csv", "regions.csv"));
    await user.shows(".scoring tbody", `sim${user.figure("75.0")}%Joãonortenão${user.figure("25.0")}%Zoësul`);
    expect(await user.download(words.files.predictions)).toMatch(
      /^\uFEFFnome;região;prediction;p_não;p_sim\nJoão;norte;sim;0,2\d+;0,7\d+\n/,
    );
    await user.expectAccessible();
  });

  it("offers a button for what an error advises, and keeps reading options to one file", async () => {
    const user = await visit(setting);
    const { words } = user;
    const text = csv(rows.map((row, i) => ({ id: i + 1, ...row, age: i === 9 ? "unknown" : row.age })));
    await user.open(write("latin.csv", Buffer.from(text, "latin1")));
    await user.expectAccessible();
    await user.press(words.remedies.apply(`“${words.reading.encoding}: windows-1252”`));
    await user.press(words.remedies.missing("unknown", '"age"'));
    await user.press(words.remedies.use('"id"'));
    await user.idle();
    await user.shows(".table .rows", "São Paulo");
    expect([await user.selected("id"), await user.selected("age")]).toEqual([words.kinds.binned, words.kinds.binned]);
    await user.paste("Situação\ty\nboa\ta\nmá\tb\n");
    await user.shows(".table thead", "Situação");
  });

  it("reads a typed number with thousands as the file's numbers were", async () => {
    const user = await visit(setting);
    await user.train(BIRTHS, "textbook");
    await user.press(user.words.tryCase);
    const grams = user.field("grams", ".trial");
    await grams.fill(setting === PHONE ? "5.200" : "5,200");
    await user.shows(".trial .hint", user.words.readAs("5200"));
    await user.shows(".outcome .result", ": big");
    await grams.fill(user.figure("2.5"));
    await user.shows(".outcome .result", ": small");
    await user.shows(".outcome .bars", `grams = ${user.figure("2.5")}`);
    await grams.fill("heavy");
    await user.shows(".trial .hint", user.words.notANumber);
    expect(await user.texts(".outcome")).toEqual([]);
    await user.expectAccessible();
  });

  it("holds the positive class and the threshold everywhere", async () => {
    const user = await visit(setting);
    const { words, locale } = user;
    await user.train(PATIENTS, "textbook");
    await user.select(words.positive, "well");
    await threshold(user).fill("0.89");
    await threshold(user).press("ArrowRight");
    const flags = ["--target", "outcome", "--textbook", "--positive", "well", "--threshold", "0.9"];
    const { confusion, sensitivity } = json("evaluate", "patients.csv", ...flags);
    await eventually(() => matrix(user)).toEqual(confusion.flat());
    const headline = `well${locale.percent(sensitivity)}`;
    await user.shows(".headline", headline);
    expect((await user.download(words.files.report)).replace(/<[^>]+>/g, "")).toContain(headline);
    // With nothing known of a case, well has its prior, which is over a half and under the threshold.
    await user.press(words.tryCase);
    await user.shows(".outcome .result", ": sick");
    write("decided.json", await user.download(words.files.model));
    const chosen = (text) => parseCsv(text).map(({ prediction }) => prediction);
    const predictions = await user.download(words.files.predictions);
    const expected = parseCsv(predictions).map(({ p_well }) => (p_well >= 0.9 ? "well" : "sick"));
    expect([chosen(predictions), chosen(ok("predict", "decided.json", "patients.csv"))]).toEqual([expected, expected]);
  });

  it("never shows the results or counts of an earlier choice", async () => {
    const user = await visit(setting);
    const { words, page } = user;
    await user.train(PATIENTS, "textbook");
    await user.press(words.cuts);
    await user.shows(".results thead", /sickwell$/);
    await user.select(words.target, "smoker");
    expect(await user.texts(".results")).toEqual([]);
    await user.train();
    await user.shows(".results thead", /nãosim$/);
    await user.select("visits", words.kinds.poisson);
    expect(await user.texts(".results")).toEqual([]);
    await user.open(write("slow.csv", csv(passengers(20_000))));
    await user.choose(words.mode, words.modes.tuned);
    await user.press(words.train);
    await page.getByRole("progressbar").waitFor();
    await user.open(REGIONS);
    expect(await user.texts(".results")).toEqual([]);
    await user.train();
    await user.shows(".overview", "regions.csv");
  });

  it("keeps the target, kinds, model and case through a reading option, the tabs and a reload", async () => {
    const user = await visit(setting);
    const { words, page } = user;
    await user.open(PATIENTS);
    await user.select(words.target, "smoker");
    await user.select("visits", words.kinds.poisson);
    await user.select("weight", words.kinds.ignore);
    await user.train(undefined, "textbook");
    await user.press(words.tryCase);
    await user.field("visits", ".trial").fill("7");
    await user.shows(".outcome", "visits = 7");
    const outcome = await user.text(".outcome");
    await user.use(page.getByText(words.readingOptions("patients.csv")));
    await user.select(words.reading.delimiter, ",");
    for (const tab of [words.cuts, words.tryCase, words.tabs.lesson, words.tabs.data]) await user.press(tab);
    await eventually(() => user.text(".outcome")).toBe(outcome);
    await user.expectAccessible();
    await eventually(() => page.url()).toContain("tab=data");
    await page.reload();
    await eventually(() => user.text(".outcome")).toBe(outcome);
    write("kept.json", await user.download(words.files.model));
    expect(json("show", "kept.json").features.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      "age gaussian",
      "city categorical",
      "visits poisson",
      "outcome categorical",
    ]);
  });

  it("opens a saved model, tints a text's words, and scores pasted messages one a line", async () => {
    const user = await visit(setting);
    const { words } = user;
    write("t.csv", "message,y\nbuy cheap pills,spam\nsee you soon,ham\n");
    ok("train", "t.csv", "--target", "y", "--type", "message=text", "--textbook", "-o", "text.json");
    await user.open(path("text.json"), words.loadModel);
    await user.field("message").fill("Cheap pills, see? zzz");
    await user.shows(".outcome .result", new RegExp(`spam, .*${user.figure("66.7")}%`));
    expect([await user.texts("mark.for"), await user.texts("mark.against")]).toEqual([["Cheap", "pills"], ["see"]]);
    await user.use(user.field(words.showSteps), "Space");
    await user.shows(".trial", user.locale.steps.likelihoodTitle);
    await user.paste("buy, buy pills\nsee you, soon\n", words.openCases);
    expect(await user.texts(".scoring tbody td:last-child")).toEqual(["buy, buy pills", "see you, soon"]);
    await user.paste("cheap, cheap, cheap\nsoon, then\n");
    expect(await user.texts(".scoring tbody td:last-child")).toEqual(["cheap, cheap, cheap", "soon, then"]);
    await user.expectAccessible();
  });

  it("says beside the button why a download failed", async () => {
    const user = await visit(setting);
    const { words, page } = user;
    await user.train(REGIONS, "textbook");
    await page.evaluate(() => {
      URL.createObjectURL = () => {
        throw new Error("no room");
      };
    });
    await user.press(words.files.model);
    const failure = user.button(words.files.model).locator("+ [role=alert]");
    expect(await failure.textContent()).toContain("no room");
    const { y, height } = await failure.boundingBox();
    expect([y > 0, Math.floor(y + height) <= page.viewportSize().height]).toEqual([true, true]);
  });

  it("keeps Train above a thousand columns, offers a likely target, and finds any column", async () => {
    const user = await visit(setting);
    const { words, page } = user;
    const ports = times(40, (i) => [i + 1, Number(i % 3 === 0), 20 + ((7 * i) % 37), i ? "CQS"[i % 3] : ""]);
    await user.open(write("ship.csv", csv([["id", "lived", "age", "port"], ...ports])));
    expect(await user.selected(words.target)).toBe("lived");
    const random = seededRandom(1);
    const wide = times(20, (i) => [i + 1, i % 2 ? "spam" : "ham", ...times(1000, () => Number(random() < 0.5))]);
    await user.open(write("wide.csv", csv([["index", "mail_label", ...times(1000, (j) => `w${j}`)], ...wide])));
    expect(await user.selected(words.target)).toBe("mail_label");
    const top = async (control) => (await control.boundingBox()).y;
    expect(await top(user.button(words.train))).toBeLessThan(await top(user.field("w0")));
    await page.getByLabel(words.search).fill("w987");
    await user.select("w987", words.kinds.ignore);
    await user.train(undefined, "textbook");
    await user.press(words.tryCase);
    await page.locator(".trial").getByLabel(words.search).fill("w98");
    expect(await user.texts(".trial .fields label")).not.toContain("w987");
    await user.select("w989", "1", ".trial");
    await user.shows(".outcome", "w989 = 1");
  });

  it("shows risk factors and joint terms as the report does, and names drift", async () => {
    const user = await visit(setting);
    const { words, locale } = user;
    const travellers = passengers(800);
    await user.train(write("passengers.csv", csv(travellers)));
    ok("report", "passengers.csv", "--target", "fate", "--lang", locale.language, "-o", "cli.html");
    const report = await visit(setting, pathToFileURL(path("cli.html")).href);
    for (const name of ["factors", "importance"]) {
      await user.press(locale.view.sections[name]);
      expect(await report.text("main")).toContain(await user.text(".results .card"));
    }
    const joint = `sex = female${locale.steps.and}ticket = first`;
    await user.shows(".results .card", joint);
    await user.press(words.tryCase);
    await user.select("sex", "female", ".trial");
    await user.select("ticket", "first", ".trial");
    await user.shows(".outcome", new RegExp(`: lived.*${joint}`));
    await user.train(undefined, "independent");
    await user.shows(".outcome", new RegExp(`: died(?!.*${joint})`));
    const months = travellers.map((row) => ({ ...row, age: row.age && 12 * row.age }));
    await user.open(write("months.csv", csv(months)), words.openCases.choose);
    await user.shows(".scoring .note", setting === DESK ? /^age has drifted/ : /^age /);
  });

  it("has every view accessible and whole, with users' text as text", async () => {
    const user = await visit(setting);
    const odd = rows.slice(0, 150).map(({ city, outcome, ...row }, i) => ({
      ...row,
      [HOSTILE[0]]: HOSTILE[i % 3],
      y: HOSTILE[outcome === "sick" ? 0 : 1],
    }));
    await user.train(write("odd.csv", csv(odd)));
    const beyond = (cells) => cells.filter((cell) => cell.getBoundingClientRect().right > innerWidth).length;
    const values = user.page.locator(".metrics td:last-child");
    expect([(await values.count()) > 10, await values.evaluateAll(beyond)]).toEqual([true, 0]);
    for (const tab of await user.page.locator(".results .tabs button").all()) {
      await user.use(tab);
      await user.idle();
      await user.expectAccessible();
    }
    await user.shows(".results", HOSTILE[0]);
  });
});

it("trains the command line's model, and downloads it, its predictions and the report", async () => {
  const user = await visit(DESK);
  await user.train(PATIENTS);
  write("page.json", await user.download("Model (.json)"));
  const predictions = await user.download("Predictions (.csv)");
  write("page.html", await user.download("Report (.html)"));
  ok("train", "patients.csv", "--target", "outcome");
  expectNear(
    [sick(predictions), sick(ok("predict", "page.json", "patients.csv"))],
    times(2, () => sick(ok("predict", "model.json", "patients.csv"))),
    1e-9,
  );
  const { accuracy } = json("evaluate", "patients.csv", "--target", "outcome");
  await user.shows(".headline", `Accuracy${(100 * accuracy).toFixed(1)}%`);
  await user.page.goto(pathToFileURL(path("page.html")).href);
  await user.shows("main", /Risk factors.*Confusion matrix.*ROC.*Confident mistakes/s);
  await user.expectAccessible();
});

it("downloads predictions that a Brazilian LibreOffice opens with accents, columns, numbers and no formula", async () => {
  const user = await visit(PHONE);
  await user.train(REGIONS, "textbook");
  const cases = 'nome,região,peso\n"Conceição; a ""Çã""",norte,2.5\n=1+1,sul,80000\n';
  await user.open(write("casos.csv", cases), user.words.openCases.choose);
  await user.select(user.words.style, user.words.styles[","]);
  write("previsoes.csv", await user.download(user.words.files.predictions));
  // Semicolons, double quotes, no stated character set, from line 1, in Brazilian Portuguese.
  const options = ["--headless", "--infilter=CSV:59,34,,1,,1046", "--convert-to", "fods", "previsoes.csv"];
  execFileSync("soffice", [`-env:UserInstallation=${pathToFileURL(path("office"))}`, ...options], {
    cwd: folder,
    stdio: "pipe",
  });
  const sheet = await user.page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, "text/xml");
    const value = (cell) =>
      cell.hasAttribute("office:value") ? Number(cell.getAttribute("office:value")) : cell.textContent.trim();
    return [...parsed.getElementsByTagName("table:table-row")].map((row) => [...row.children].map(value));
  }, read("previsoes.fods"));
  expect(sheet).toEqual([
    ["nome", "região", "peso", "prediction", "p_não", "p_sim"],
    ['Conceição; a "Çã"', "norte", 2.5, "sim", expect.closeTo(0.25, 12), expect.closeTo(0.75, 12)],
    ["'=1+1", "sul", 80_000, "não", expect.closeTo(0.75, 12), expect.closeTo(0.25, 12)],
  ]);
});

it("takes a dropped file and a workbook, and refuses a file past the limit", async () => {
  const user = await visit(DESK, `${PAGE}#tab=data`);
  const dataTransfer = await user.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    },
    csv(rows.slice(0, 30), { delimiter: ";" }),
  );
  await user.page.dispatchEvent(".drop", "drop", { dataTransfer });
  await user.shows("main", /dropped.csv: 30 rows, 6 columns/);
  const cells = [["A title"], Object.keys(rows[0]), ...times(20, () => rows.map(Object.values)).flat()];
  await writeWorkbook(cells).toFile(path("book.xlsx"));
  await user.open(path("book.xlsx"));
  await user.shows("main", /book.xlsx: 8000 rows, 6 columns/);
  truncateSync(write("huge.csv", ""), 100_000_001);
  await user.open(path("huge.csv"));
  await user.shows(".failure", /up to 100 MB.*command line/);
});

it("reads a DBF, a DBC and a zip, and predicts a row of empty cells too", async () => {
  const user = await visit(DESK);
  const fields = [
    ["age", "N", 3],
    ["city", "C", 14],
    ["outcome", "C", 4],
  ];
  const names = fields.map(([name]) => name);
  const records = rows.map((row) => names.map((name) => row[name])).with(3, ["", "", ""]);
  const text = csv([names, ...records]);
  ok("train", write("three.csv", text), "--target", "outcome", "-o", "three.json");
  const expected = sick(ok("predict", "three.json", "three.csv"));
  const files = {
    "t.dbf": dbf(fields, records),
    "t.dbc": await dbc(fields, records),
    "t.zip": zipSync({ "t.csv": Buffer.from(text) }),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await user.train(write(name, bytes));
    await user.shows(".scoring", name);
    expectNear(sick(await user.download("Predictions (.csv)")), expected, 1e-9);
  }
  expect(expected.length).toBe(400);
});

it("moves cut points by pointer and by keyboard, and trains with them", async () => {
  const user = await visit(DESK);
  const { page } = user;
  await user.train(PATIENTS);
  await user.press("Cut points");
  await user.select("Attribute", "age");
  await user.idle();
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
  const below = rows.filter(({ age, outcome }) => age !== null && age <= dragged + 1 && outcome === "sick").length;
  await user.shows(".results table", `(-∞, ${dragged + 1}]${below} `);
  write("cut.json", await user.download("Model (.json)"));
  expect(json("show", "cut.json").features[0].edges[0]).toBe(dragged + 1);
});

it("lets a table too small to test on be tried all the same", async () => {
  const user = await visit(DESK);
  await user.train(write("one.csv", "a,y\nu,x\n"));
  await user.shows(".results .failure", "too few rows");
  await user.shows(".outcome .result", "Prediction: x");
});

it("trains on a 50 MB file in a worker, still answering, and after a reload asks for it again", async () => {
  const user = await visit(DESK);
  const { page } = user;
  page.setDefaultTimeout(100_000);
  const [header, body] = csv(patients(20_000)).split(/\n(.*)/s);
  const large = write("large.csv", `${header}\n${body.repeat(Math.ceil(50e6 / body.length))}`);
  await user.open(large);
  await user.choose("Model", "textbook");
  await user.press("Train");
  await page.getByText("Training and testing").waitFor();
  await user.press("Worked example");
  await user.choose("viagra", "no");
  await user.shows(".answer", /spam22.2%$/);
  expect(await page.locator(".bench").getAttribute("aria-busy")).toBe("true");
  await user.press("Your data");
  await page.locator(".headline").waitFor();
  await page.reload();
  await user.shows(".failure", "large.csv was too large to keep");
  await page.getByLabel("choose a file").setInputFiles(large);
  await page.getByText("Training and testing").waitFor();
});

it.each([
  [1, DESK],
  [2, PHONE],
])("shows what is chosen after random actions, seed %i", async (seed, setting) => {
  const user = await visit(setting, `${PAGE}#tab=data`);
  const { words, page } = user;
  const random = seededRandom(seed);
  const any = (items) => items[Math.floor(random() * items.length)];
  const files = [60, 90].map((length) => write(`${length}.csv`, csv(patients(length, length))));
  // What the page should hold, kept apart from its own state.
  let chosen;
  const actions = {
    async open(file = any(files.filter((other) => other !== chosen.file))) {
      await page.getByLabel(words.openTable.choose).setInputFiles(file);
      chosen = { file, target: "outcome", mode: chosen?.mode ?? "tuned", age: true };
    },
    async target() {
      const target = chosen.target === "outcome" ? "smoker" : "outcome";
      await user.select(words.target, target);
      chosen = { ...chosen, target, trained: false, threshold: undefined };
    },
    async mode() {
      const mode = any(Object.keys(words.modes).filter((other) => other !== chosen.mode));
      await user.choose(words.mode, words.modes[mode]);
      chosen = { ...chosen, mode, trained: false };
    },
    async age() {
      if (!chosen.age) return;
      await user.select("age", words.kinds.ignore, ".setup");
      chosen = { ...chosen, age: false, trained: false };
    },
    async train() {
      await user.press(words.train);
      chosen.trained = true;
    },
    async threshold() {
      if (!chosen.trained) await actions.train();
      chosen.threshold = any(["0.1", "0.3", "0.8"]);
      await threshold(user).fill(chosen.threshold);
    },
    async tab() {
      if (chosen.trained) await user.press(any([words.cuts, words.tryCase]));
    },
    async reload() {
      await user.idle();
      await page.reload();
    },
  };
  await actions.open(files[0]);
  const checked = new Set();
  for (let round = 0; round < 8; round++) {
    // Within a round, nothing waits for the worker.
    for (let step = 0; step < 3; step++) await any([...Object.values(actions), actions.train, actions.threshold])();
    await user.idle();
    const { file, target, mode, age, trained } = chosen;
    expect(await user.selected(words.target)).toBe(target);
    checked.add(Boolean(trained));
    if (!trained) {
      expect(await user.texts(".results")).toEqual([]);
      continue;
    }
    const flags = [
      ...["--target", target, "--positive", await user.selected(words.positive)],
      ...(mode === "tuned" ? [] : [`--${mode}`]),
      ...(age ? [] : ["--ignore", "age"]),
      ...(chosen.threshold ? ["--threshold", chosen.threshold] : []),
    ];
    const { confusion, logLoss } = json("evaluate", file, ...flags);
    await user.press(user.locale.view.sections.performance);
    expect(await matrix(user), JSON.stringify(chosen)).toEqual(confusion.flat());
    expect(await user.text(".headline")).toContain(user.figure(logLoss.toFixed(3)));
  }
  expect(checked.size).toBe(2);
});
