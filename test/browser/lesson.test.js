import { describe, expect, it } from "vitest";
import { addressOf } from "../../src/doors/page/address.js";
import { HOSTILE } from "../helpers.js";
import { DESK, eventually, PAGE, PHONE, useChromium } from "./visitor.js";

const visit = useChromium();
const alpha = ({ page }) => page.getByRole("slider");
const lastBar = (user, percent) => user.shows(".answer li:last-child", new RegExp(`\\D${user.figure(percent)}%$`));
const linked = ({ page }) => addressOf(new URL(page.url()).hash, "en");

describe.each([DESK, PHONE])("$name", (setting) => {
  it("opens on the spam example, and follows each change to it", async () => {
    const user = await visit(setting);
    const { lesson, words } = user;
    const [viagra, money, buy, unsubscribe] = lesson.examples.spam.words;
    await user.shows(".worked", /1280015077/);
    for (const word of [money, buy]) await user.choose(word, lesson.yes);
    await user.shows(".worked .note", `${buy} = ${lesson.yes}`);
    for (let step = 0; step < 10; step++) await alpha(user).press("ArrowRight");
    await user.shows(".worked", /4\+120\+2=522.*3673489343634797/);
    await user.shows(".worked", user.locale.steps.laplace("1", "levels"));
    await user.expectAccessible();
    await user.choose(lesson.convention, lesson.conventions.attributes);
    await user.shows(".worked", /343343426287/);
    await user.press("spam");
    for (const word of [money, buy, unsubscribe]) await user.choose(word, words.unknown);
    await lastBar(user, "80.0");
    const count = user.field(lesson.countOf(`${viagra} = ${lesson.yes}`, "spam"));
    await count.fill("9");
    await lastBar(user, "90.0");
    await count.fill("21");
    await user.shows(".answer", lesson.badCount(viagra, "spam"));
    await user.expectAccessible();
  });

  it("has each built-in exercise, and starts from pasted rows", async () => {
    const user = await visit(setting);
    const { lesson } = user;
    for (const [name, percent] of Object.entries({ weather: "20.5", test: "84.6", bins: "51.1", texts: "81.9" })) {
      await user.press(lesson.examples[name].label);
      await user.shows(".answer", `${user.figure(percent)}%`);
      await user.expectAccessible();
    }
    await user.press(lesson.examples.bins.label);
    await user.select(lesson.takenAs(lesson.examples.bins.rows[0].split(",")[0]), user.words.kinds.gaussian);
    await user.shows(".worked", user.locale.steps.density.gaussian);
    await user.expectAccessible();
    await user.press(lesson.pastedRows);
    await user.page.getByLabel(lesson.rowsIntro).fill("a\tb\ty\nx\tu\tp\nz\tv\tq\n");
    await user.choose("a", "x");
    await user.choose("b", "v");
    await user.shows(".worked .note", user.locale.steps.tie(`p${user.locale.steps.and}q`, user.figure("50.0%")));
    await alpha(user).fill("0");
    await user.shows(".worked", /11·01·12=0.*01·11·12=0/);
    await user.shows(".worked .result", user.locale.steps.ruledOut);
    await user.press(lesson.editCounts);
    expect(await user.field(lesson.countOf("a = x", "p")).inputValue()).toBe("1");
  });

  it("lets classes, attributes and values be named, added and removed, and a link and a reload keep them", async () => {
    const user = await visit(setting);
    const { lesson, page } = user;
    for (const word of lesson.examples.spam.words.slice(1)) await user.press(lesson.remove(word));
    await user.press(lesson.addClass);
    await user.field(lesson.className(3)).fill(HOSTILE[0]);
    await user.field(lesson.attributeName(1)).fill("céu");
    await user.field(lesson.valueName(1, "céu")).fill("sol");
    await user.field(lesson.countOf("céu = sol", HOSTILE[0])).fill("5");
    await user.press(lesson.addValueTo("céu"));
    await user.shows(".worked", `céu = ${lesson.value} 3`);
    // 1, 4 and 5 rows have this value.
    await user.shows(".answer", `${HOSTILE[0]}${user.figure("50.0")}%`);
    await user.press(lesson.addAttribute);
    await user.expectAccessible();
    await user.press(lesson.remove("spam"));
    await user.shows(".answer", `${HOSTILE[0]}${user.figure("83.3")}%`);
    await user.press(lesson.undo);
    await user.field(lesson.title).fill("Prova 1");
    await eventually(() => linked(user).exercise.title).toBe("Prova 1");
    const steps = await user.text(".worked");
    const other = await visit(setting === DESK ? PHONE : DESK, page.url());
    await page.reload();
    for (const each of [user, other]) {
      await each.shows(".answer", `${HOSTILE[0]}${user.figure("50.0")}%`);
      expect([await each.text("h1"), await each.text(".worked")]).toEqual(["Prova 1", steps]);
    }
  });

  it("reads 80.000 and 2,5 as its language does", async () => {
    const user = await visit(setting);
    const { lesson } = user;
    const { classes, words } = lesson.examples.spam;
    await user.field(lesson.countOf(lesson.total, classes[0])).fill(setting === PHONE ? "80.000" : "80,000");
    await user.field(lesson.countOf(`${words[0]} = ${lesson.yes}`, classes[0])).fill(user.figure("2.5"));
    await user.shows(".worked tbody tr:first-child", user.figure("79997.5"));
  });

  it("hides the answer in practice, and says which step is wrong and why", async () => {
    const user = await visit(setting);
    const { lesson, words, page } = user;
    const { practice, examples } = lesson;
    const ham = examples.spam.classes[0];
    for (const word of examples.spam.words.slice(1)) await user.choose(word, words.unknown);
    await alpha(user).fill("1");
    await user.choose(lesson.mode, lesson.modes.practice);
    // 5/22 · 1/5 = 1/22 against 2/82 · 4/5 = 4/205, so spam has 205/293.
    expect(await user.text("main")).not.toMatch(/522|205|70[.,]0|[.,]6996/);
    const likelihood = practice.likelihood(`viagra = ${lesson.yes}`);
    const marked = async (step, label, typed) => {
      const field = user.field(`${step}, ${label}`);
      await field.fill(user.figure(typed));
      await field.press("Enter");
      return (await field.locator("+ small").textContent()).slice(2);
    };
    for (const [step, label, typed, mark] of [
      [likelihood, "spam", "4/20", "no-laplace"],
      [likelihood, "spam", "5/21", "denominator"],
      [likelihood, "spam", "0.23", "right"],
      [practice.product, "spam", "5/22", "no-prior"],
      [practice.posterior, "spam", "oops", "unreadable"],
    ])
      expect(await marked(step, label, typed)).toBe(practice.marks[mark]);
    await user.expectAccessible();
    await eventually(() => linked(user).practice).toBe(true);
    await page.reload();
    for (const [step, label, typed] of [
      [practice.prior, ham, "80%"],
      [practice.prior, "spam", "20/100"],
      [likelihood, ham, "(1+1)/(80+2)"],
      [practice.product, ham, "0.0195"],
      [practice.product, "spam", "1/22"],
      [practice.posterior, ham, "0.30"],
      [practice.posterior, "spam", "205/293"],
    ])
      expect(await marked(step, label, typed)).toBe(practice.marks.right);
    await user.shows(".practice [role=status]", practice.score(8, 8));
  });

  it("prints and downloads the question without its answer, and the key with it", async () => {
    const user = await visit(setting);
    const { handout } = user.lesson;
    const papers = async () => {
      const files = [await user.download("Markdown"), await user.download("LaTeX")];
      await user.page.emulateMedia({ media: "print" });
      const printed = await user.page.locator("body").innerText();
      await user.page.emulateMedia({ media: "screen" });
      expect(printed).not.toContain(user.lesson.theCounts);
      for (const paper of [...files, printed]) expect(paper).toContain(user.lesson.examples.spam.story);
      return [...files, printed].map((paper) => paper.includes("12800"));
    };
    expect(await papers()).toEqual([false, false, false]);
    await user.choose(handout.what, handout.key);
    expect(await papers()).toEqual([true, true, true]);
  });

  it("says that a link is damaged or too large, and goes on working", async () => {
    const user = await visit(setting, `${PAGE}#exercise=${"A".repeat(500_000)}`);
    await user.shows("[role=alert]", user.lesson.damagedLink);
    await user.expectAccessible();
    await user.page.goto(`${PAGE}#example=test`);
    await lastBar(user, "84.6");
    expect(await user.texts("[role=alert]")).toEqual([]);
  });

  it("scrolls under a focused count, and holds still while one is cleared", async () => {
    const user = await visit(setting);
    const { page, lesson } = user;
    const total = user.field(lesson.countOf(lesson.total, "spam"));
    await total.click();
    const top = () => page.evaluate(() => scrollY);
    const before = await top();
    await page.mouse.wheel(0, 100);
    await eventually(top).toBe(before + 100);
    expect(await total.inputValue()).toBe("20");
    const layout = async () => [await total.boundingBox(), await page.locator("footer").boundingBox()];
    const filled = await layout();
    await total.fill("");
    await user.shows(".answer", lesson.badTotal("spam"));
    expect(await layout()).toEqual(filled);
  });

  it("never hides the focus, going backwards from the end", async () => {
    const { page, button, lesson } = await visit(setting);
    await button(lesson.handout.link).focus();
    const stops = [];
    while (!stops.at(-1)?.last) {
      await page.keyboard.press("Shift+Tab");
      stops.push(
        await page.evaluate(() => {
          const focused = document.activeElement;
          const { left, top, height } = focused.getBoundingClientRect();
          const covered = document.elementFromPoint(left + 1, top + height / 2)?.closest(".answer");
          return { covered: covered ? focused.outerHTML : undefined, last: focused.closest("header") !== null };
        }),
      );
    }
    expect(stops.length).toBeGreaterThan(40);
    expect(stops.filter(({ covered }) => covered)).toEqual([]);
  });
});

it("keeps the counts through another language, the other tab and a reload, and follows ?lang", async () => {
  const user = await visit(DESK);
  await user.field("total in spam").fill("40");
  await user.select("Language", "Português");
  for (const tab of ["Seus dados", "Exemplo resolvido"]) await user.press(tab);
  await eventually(() => linked(user)).toMatchObject({ language: "pt-BR", tab: "lesson" });
  await user.page.reload();
  expect(await user.field("total em spam").inputValue()).toBe("40");
  await user.page.goto(`${PAGE}?lang=pt-BR`);
  await user.shows(".worked", /verossimilhança/);
});

it("copies a link that opens the question in practice", async () => {
  const user = await visit(DESK);
  await user.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.press("weather");
  await user.press("Copy a link");
  await user.shows(".handout", "The link is copied");
  const student = await visit(DESK, await user.page.evaluate(() => navigator.clipboard.readText()));
  await student.shows(".practice", "Likelihood of outlook = sunny");
});
