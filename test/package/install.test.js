import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ENV, ROOT, workspace } from "../helpers.js";

const { write, path, folder } = workspace();
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `
import { loadModel } from "ingenuo";
import { evaluate } from "ingenuo/evaluate";
import { portuguese } from "ingenuo/languages";
import { train } from "ingenuo/node";
import { steps } from "ingenuo/steps";
const model = loadModel((await train("node_modules/ingenuo/examples/emails.csv", { target: "classe", laplace: 0, where: "true" })).toJSON());
console.log(steps(model, { viagra: "sim" }).product.exact.posterior[1], typeof evaluate, portuguese.name);`;

const SOURCES = {
  "npm pack": () =>
    join(folder, run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1)),
  "a git URL": () => `git+file://${ROOT}`,
};

it.each(Object.keys(SOURCES))("works when installed from %s", { timeout: 600_000 }, (name) => {
  write(`${name}/package.json`, '{ "type": "module" }');
  const project = path(name);
  run(project, "npm", "install", "--no-audit", "--no-fund", SOURCES[name]());
  const ingenuo = (...args) => run(project, join(project, "node_modules/.bin/ingenuo"), ...args);
  ingenuo(
    "train",
    "node_modules/ingenuo/examples/emails.csv",
    "--target",
    "classe",
    "--laplace",
    "0",
    "--where",
    "true",
  );
  expect(JSON.parse(ingenuo("predict", "model.json", "--set", "viagra=sim", "--json")).probabilities.spam).toBeCloseTo(
    0.8,
    12,
  );
  expect(ingenuo("app", "--save-to", "site")).toContain("index.html");
  expect(run(project, process.execPath, write(`${name}/use.js`, PROGRAM))).toBe("4/5 function pt\n");
});

it("works on small files without DuckDB, and says what needs it", { timeout: 600_000 }, () => {
  const project = dirname(write("light/package.json", '{ "type": "module" }'));
  run(project, "npm", "install", "--no-audit", "--no-fund", "--omit=optional", SOURCES["npm pack"]());
  expect(existsSync(join(project, "node_modules/@duckdb/node-bindings"))).toBe(false);
  const ingenuo = (...args) =>
    spawnSync(join(project, "node_modules/.bin/ingenuo"), args, { cwd: project, env: ENV, encoding: "utf8" });
  const data = "node_modules/ingenuo/examples/emails.csv";
  for (const args of [
    ["train", data, "--target", "classe"],
    ["train", join(ROOT, "test/fixtures/faults/merged.xlsx"), "--target", "y", "-o", "sheet.json"],
    ["predict", "model.json", data],
    ["report", data, "--target", "classe"],
    ["predict", "model.json", data, "-o", "out.parquet"],
    ["export", "model.json", "--to", "duckdb"],
  ])
    expect(ingenuo(...args)).toMatchObject({ status: 0 });
  for (const args of [[data, "--where", "true"], ["out.parquet"]])
    expect(ingenuo("predict", "model.json", ...args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("needs DuckDB"),
    });
  const program = write("light/use.js", PROGRAM.replace(', where: "true"', ""));
  expect(run(project, process.execPath, program)).toBe("4/5 function pt\n");
});

it("can be used from a CommonJS project in TypeScript, in both of the manual's ways", { timeout: 600_000 }, () => {
  const project = dirname(write("common/package.json", '{ "type": "commonjs" }'));
  run(project, "npm", "install", "--no-audit", "--no-fund", "--omit=optional", SOURCES["npm pack"]());
  const use = 'console.log(fromCounts({ x: { u: { a: 1, b: 3 } } }).predict({ x: "u" }).label, typeof loadModel);';
  const ways = {
    node16: `Promise.all([import("ingenuo"), import("ingenuo/score")]).then(([{ fromCounts }, { loadModel }]) => { ${use} });`,
    node20: `import { fromCounts } from "ingenuo"; import { loadModel } from "ingenuo/score"; ${use}`,
  };
  for (const [module, source] of Object.entries(ways)) {
    const file = write(`common/${module}.ts`, source);
    run(project, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", module, file);
    expect(run(project, process.execPath, `${module}.js`)).toBe("b function\n");
  }
});

it("passes publint", () => {
  expect(run(ROOT, "npx", "publint", "--strict")).toContain("All good");
});
