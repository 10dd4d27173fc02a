import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { renderSteps, steps } from "../../src/doors/library/steps.js";
import { fit } from "../../src/index.js";
import { csv, HOSTILE, patients, times, workspace } from "../helpers.js";

const { write, folder, ok } = workspace();

function expectCompiles(latex) {
  const { status, stdout } = spawnSync("pdflatex", ["-halt-on-error", "-no-shell-escape", write("steps.tex", latex)], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(status, stdout).toBe(0);
}

const odd = [...HOSTILE, "\\input{/etc/passwd}", "день 🙂 α", "[1em]"];
const hostile = times(60, (i) => ({
  ...Object.fromEntries(odd.map((name, j) => [name, odd[(i * j) % odd.length]])),
  y: odd[i % odd.length],
}));
const rows = patients(100).map((row, i) => ({ ...row, note: `it's note ${i % 5} & more more`, tags: `a${i % 30} b` }));
const features = { weight: "kernel", visits: "poisson", note: "text", tags: "text-bernoulli" };

it.each(["en", "pt-BR"])("worked steps and their questions compile in %s", (language) => {
  const floored = fit(rows, { target: "outcome", laplace: 0, floor: 1e-9, features });
  const models = [
    fit(rows, { target: "outcome", textbook: true, features }),
    floored,
    fit(rows, { target: "outcome" }),
  ].map((model) => steps(model, rows[1]));
  for (const solution of [...models, steps(fit(hostile, { target: "y", textbook: true }), hostile[1])])
    for (const question of [false, true])
      expectCompiles(renderSteps(solution, { format: "latex", language, question }));
});

it("so do a model's tables, an evaluation and an exploration", () => {
  ok("train", write("p.csv", csv(rows)), "--target", "outcome");
  for (const command of [
    ["show", "model.json"],
    ...["evaluate", "explore"].map((name) => [name, "p.csv", "--target", "outcome"]),
  ])
    expectCompiles(ok(...command, "--format", "latex"));
});
