import { join } from "node:path";
import { expect, it } from "vitest";
import { Frame } from "../../../src/doors/library/data.js";
import { openModel, saveModel } from "../../../src/doors/node/files.js";
import { readItems, scoreAway, tuneAway } from "../../../src/doors/node/worker.js";
import { evaluate } from "../../../src/evaluate/evaluate.js";
import { fit } from "../../../src/index.js";
import { saveState } from "../../../src/model/save.js";
import { shared } from "../../../src/sources/threads.js";
import { run, runNow } from "../../../src/train/passes.js";
import { train } from "../../../src/train/train.js";
import { portable } from "../../../src/train/tune/away.js";
import { csv, passengers, times, workspace } from "../../helpers.js";
import { withThreads } from "../../threads.js";
import { tickets } from "../../tickets.js";

const space = workspace();
const { write, read, folder } = space;

it.each([
  ["joint terms and the outer check", passengers(500), { target: "fate" }],
  ["densities", passengers(200), { target: "fate", features: { age: "gaussian", m0: "kernel" } }],
  ["text", tickets(500), { target: "topic" }],
])("tunes %s alike from a copy of its material", async (_, rows, options) => {
  const away = async (tasks) => tasks.map((task) => tuneAway(structuredClone(portable(task).away()[1])));
  const [there, here] = [await run(train(new Frame(rows), options), away), runNow(train(new Frame(rows), options))];
  expect(saveState(there.state)).toEqual(saveState(here.state));
});

it("reads messages alike from a copy of their bytes", async () => {
  const batch = { items: [{ name: "m", label: "a", message: Buffer.from("xxSubject: hi\n\nthere").subarray(2) }] };
  expect(await readItems(structuredClone(batch))).toMatchObject([{ subject: "hi", body: "there\n" }]);
});

it("does every task itself, in order, where no thread can start", async () => {
  // Beside the sources there is no worker's file.
  const tasks = times(9, (i) => ({ here: () => i, away: () => ["absent", i] }));
  const results = [];
  for await (const result of shared(tasks, 100)) results.push(result);
  expect(results).toEqual(times(9, (i) => i));
});

it("evaluates the same with one thread or three, and starts none for a small table", { timeout: 120_000 }, () => {
  const classes = (rows) => rows.map((row, i) => ({ ...row, fate: row.fate + (i % 8) }));
  const args = ["evaluate", write("large.csv", csv(classes(passengers(8000)))), "--target", "fate", "--json", "-q"];
  const [alone, helped] = [1, 3].map((threads) => withThreads(space, threads, ...args));
  expect([alone.sent, helped.sent > 0]).toEqual([0, true]);
  expect(helped.output).toBe(alone.output);
  expect(
    withThreads(space, 3, "evaluate", write("small.csv", csv(passengers(200))), "--target", "fate", "-q").sent,
  ).toBe(0);
});

it("scores texts alike from a copy of the model", async () => {
  const rows = tickets(600);
  const file = join(folder, "tickets.json");
  await saveModel(fit(rows, { target: "topic" }), file);
  const model = await openModel(file);
  const bytes = new TextEncoder().encode(read("tickets.json"));
  const [block] = new Frame(rows).blocks(model.state.reading.features);
  const away = scoreAway({ model: { id: "tickets", bytes }, block: structuredClone(block) });
  expect(away).toEqual(model.compiled.classifier.predict(block));
});

it("counts a report's folds, its model and its exploration in one pass", () => {
  const passes = [];
  const frame = new Frame(passengers(17_000));
  const job = evaluate(frame, { target: "fate", textbook: true }, { thorough: true });
  const spied = {
    next(result) {
      const step = job.next(result);
      if (!step.done) passes.push(step.value.counting === true);
      return step;
    },
  };
  const { trained, explored } = runNow(spied);
  expect(passes.filter(Boolean).length).toBe(1);
  expect([trained.state.counts.totals, explored.totals].map((totals) => totals[0] + totals[1])).toEqual([
    17_000, 17_000,
  ]);
});
