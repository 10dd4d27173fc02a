import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { COMMANDS, FLAGS } from "../../../src/doors/cli/flags.js";
import { LIMITS } from "../../../src/model/limits.js";
import { runPage } from "../../docs.js";
import { ROOT } from "../../helpers.js";

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
// The pages about real data sets are run by the suite that has them.
const RUNNABLE = PAGES.filter(
  (page) => /^```(sh|js)$/m.test(read(page)) && !/births|nascimentos|heart|intrusion/.test(page),
);

it.each(RUNNABLE)("the samples of %s run, and print what the page says", (page) => runPage(page));

it("every link between pages leads somewhere", () => {
  const links = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, target]) => join(dirname(page), target)),
  );
  expect(links.filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});

it("the reference names every command, option and limit", () => {
  const reference = read("docs/cli.md") + read("docs/reading.md");
  const names = [
    ...Object.keys(COMMANDS).map((name) => `ingenuo ${name}`),
    ...Object.values(FLAGS).map((syntax) => /--[a-z-]+/.exec(syntax)[0]),
  ];
  expect(names.filter((name) => !reference.includes(name))).toEqual([]);
  expect(
    Object.values(LIMITS).filter((most) => !read("docs/limits.md").includes(`| ${most.toLocaleString("en")} `)),
  ).toEqual([]);
});
