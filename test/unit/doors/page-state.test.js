// "Your data" without a browser: the state's transitions, with the worker's jobs run in place.
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { remediesFor } from "../../../src/doors/page/data/advice.js";
import { screenOf } from "../../../src/doors/page/data/screen.js";
import { reduce, START } from "../../../src/doors/page/data/state.js";
import { Study } from "../../../src/doors/page/data/study.js";
import { noteOf } from "../../../src/doors/page/failure.js";
import { pageLocale } from "../../../src/doors/page/locale.js";
import { csv, expectNear, parseCsv, patients, times, workspace } from "../../helpers.js";

const { write, json } = workspace();
const ENGLISH = pageLocale("en");
const rows = patients(120);
const unlabelled = rows.slice(0, 9).map(({ outcome, ...row }) => row);

let uploads = 0;
function upload(name, bytes, pasted = false) {
  const content = new Blob([bytes]);
  return { id: String(++uploads), name, size: content.size, pasted, content };
}

/** The page, with its worker's answers in the test's hands. */
class Bench {
  work = START;
  study = new Study(() => {});

  get screen() {
    return screenOf(this.work);
  }

  act(action) {
    this.work = reduce(this.work, { needs: this.screen.needs, ...action });
  }

  async answer(request) {
    const outcome = await this.study[request.job](...request.args).then(
      (result) => ({ result }),
      (thrown) => ({ failure: noteOf(thrown) }),
    );
    this.act({ type: "answer", answer: { request, ...outcome } });
  }

  /** Does each action, and waits for all that it leads to. */
  async do(...actions) {
    for (const action of actions) {
      this.act(action);
      while (this.screen.next) await this.answer(this.screen.next);
    }
    return this.screen;
  }

  /** Presses the button that a message offers for an option. */
  follow(note, option) {
    const remedies = remediesFor(note, this.work.desk, "data", ENGLISH);
    return this.do(remedies.find(({ advice }) => advice[0] === option).action);
  }

  async predictions(style = "own") {
    const { origin, decision } = this.screen;
    const blob = await this.study.predictions(origin, decision, this.work.desk.cases, style);
    return Buffer.from(await blob.arrayBuffer()).toString();
  }
}

const open = (...file) => ({ type: "open-table", file: upload(...file) });
const cases = (...file) => ({ type: "open-cases", file: upload(...file) });
const reading = (options) => ({ type: "reading", slot: "data", reading: options });
const [TRAIN, TEXTBOOK] = [{ type: "train" }, { type: "mode", mode: "textbook" }];

async function trained(text = csv(rows), name = "patients.csv") {
  const bench = new Bench();
  await bench.do(open(name, text), TEXTBOOK, TRAIN);
  return bench;
}

/** P(yes | red) = 3/4, and P(yes | blue) = 1/4, with α = 1. */
const COLOURS = "colour,bought\nred,yes\nred,yes\nblue,no\nblue,no\n";

describe("reading", () => {
  it("shows the first rows as they were read, before any training", async () => {
    const { table, origin } = await new Bench().do(
      open("a.csv", "peso;dia;y\n1.234,5;25/12/2020;a\nNA;01/02/2021;b\n"),
    );
    expect(table.result.first).toEqual([
      [1234.5, "2020-12-25", "a"],
      [null, "2021-02-01", "b"],
    ]);
    expect(origin).toBeUndefined();
  });

  it("keeps reading options to the file that they were chosen for", async () => {
    const bench = new Bench();
    const text = "Situação,y\nsim,a\nnão,b\n";
    const { table } = await bench.do(open("old.csv", Buffer.from(text, "latin1")));
    expect((await bench.follow(table.failure, "encoding")).table.result.columns[0]).toBe("Situação");
    for (const next of [open("new.csv", text), open("pasted", text, true)])
      expect((await bench.do(reading({ encoding: "windows-1252" }), next)).table.result.columns[0]).toBe("Situação");
  });

  it("keeps the target, kinds, model and case through a reading option, even one that fails on the way", async () => {
    const bench = await trained();
    const before = await bench.do(
      { type: "target", target: "smoker" },
      { type: "kinds", columns: ["visits"], kind: "poisson" },
      TRAIN,
      { type: "type", cell: ["age", "50", "."] },
    );
    expect((await bench.do(reading({ delimiter: "|" }))).analysis.result).toBeUndefined();
    const after = await bench.do(reading({ delimiter: "," }));
    expect(after.model.result.target).toBe("smoker");
    expect(after.plan.result.kinds).toContainEqual(["visits", "poisson"]);
    expect(after.tried.result.reasons).toEqual(before.tried.result.reasons);
  });

  it("offers a complete column at the start over a last one with gaps", async () => {
    const table = times(40, (i) => ({
      id: i + 1,
      lived: i % 3 ? 0 : 1,
      age: 20 + ((7 * i) % 37),
      port: i ? "CQS"[i % 3] : "",
    }));
    expect((await new Bench().do(open("ship.csv", csv(table)))).training.target).toBe("lived");
  });

  it("turns each piece of advice into an action that works", async () => {
    const text = csv(rows.map((row, i) => ({ id: i + 1, ...row, age: i === 7 ? "unknown" : row.age })));
    for (const [option, kind] of [
      ["naByColumn", "binned"],
      ["features", "categorical"],
    ]) {
      const bench = new Bench();
      const { plan } = await bench.follow((await bench.do(open("a.csv", text))).plan.failure, option);
      expect(plan.result.kinds[0]).toEqual(["age", kind]);
      const { kinds } = (await bench.follow(plan.result.notes[0], "use")).plan.result;
      expect(kinds.map(([name]) => name)).toEqual(["id", "age", "weight", "city", "smoker", "visits"]);
    }
  });

  it("offers no button where no control would help", async () => {
    const bench = new Bench();
    const { table } = await bench.do(open("a.csv", "a,a,y\n1,2,x\n"));
    expect(ENGLISH.message(table.failure)).toMatch(/two columns are named "a". Rename one.$/);
    expect(remediesFor(table.failure, bench.work.desk, "data", ENGLISH)).toEqual([]);
    const { analysis } = await bench.do(open("twice.csv", csv([...rows, rows[1]])), TEXTBOOK, TRAIN);
    const repeated = analysis.result.exploration.quality.find(({ code }) => code === "repeated-rows");
    expect(remediesFor(repeated, bench.work.desk, "data", ENGLISH)).toEqual([]);
  });
});

describe("results", () => {
  it.each([
    { type: "target", target: "smoker" },
    { type: "kinds", columns: ["age"], kind: "ignore" },
    { type: "mode", mode: "tuned" },
    open("other.csv", COLOURS),
  ])("go at once on $type", async (action) => {
    const bench = await trained();
    expect(bench.screen.analysis.result).toBeDefined();
    bench.act(action);
    const { analysis, model, tried } = bench.screen;
    expect([analysis.result, model.result, tried.result]).toEqual([undefined, undefined, undefined]);
  });

  it("that come after another file was opened are never shown", async () => {
    const bench = new Bench();
    await bench.do(open("patients.csv", csv(rows)));
    bench.act(TRAIN);
    const late = bench.screen.next;
    await bench.do(open("colours.csv", COLOURS));
    bench.act(TRAIN);
    await bench.answer(late);
    expect([late.job, bench.screen.analysis.result]).toEqual(["judge", undefined]);
    expect((await bench.do(TRAIN)).analysis.result.file).toBe("colours.csv");
  });

  it("follow one decision, as the command line's do", async () => {
    const bench = await trained();
    write("patients.csv", csv(rows));
    for (const [positive, threshold] of [
      ["sick", 0.2],
      ["well", 0.93],
    ]) {
      const { analysis } = await bench.do({ type: "decide", decision: { positive, threshold } });
      const flags = ["--textbook", "--positive", positive, "--threshold", String(threshold)];
      const { notes, ...expected } = json("evaluate", "patients.csv", "--target", "outcome", ...flags);
      const shown = JSON.parse(JSON.stringify(analysis.result.evaluation));
      for (const name of Object.keys(expected).filter((name) => name !== "balanced"))
        expect(shown[name], name).toEqual(expected[name]);
    }
  });

  it("list no mistake that the threshold puts right", async () => {
    const bench = await trained();
    const missed = ({ analysis }) => analysis.result.mistakes.filter(({ actual }) => actual === "sick").length;
    expect(missed(bench.screen)).toBeGreaterThan(0);
    expect(missed(await bench.do({ type: "decide", decision: { positive: "sick", threshold: 0 } }))).toBe(0);
  });

  it("give the case, the new cases and the saved model that decision too", async () => {
    const bench = await trained(COLOURS);
    const choices = ({ tried, scored }) => [tried.result.reasons.chosen, scored.result.chosen];
    const blue = await bench.do({ type: "type", cell: ["colour", "blue", "."] }, cases("new.csv", "colour\nblue\n"));
    expect([blue.decision, ...choices(blue)]).toEqual([{ positive: "yes" }, 0, [1, 0]]);
    const low = await bench.do({ type: "decide", decision: { positive: "yes", threshold: 0.2 } });
    expect(choices(low)).toEqual([1, [0, 1]]);
    expect(await bench.predictions()).toContain("blue,yes,");
    const saved = upload("model.json", await bench.study.model(low.origin, low.decision));
    const opened = await new Bench().do({ type: "open-model", file: saved }, cases("new.csv", "colour\nblue\n"));
    expect([opened.decision.threshold, opened.scored.result.chosen]).toEqual([0.2, [0, 1]]);
  });

  it.each([
    ["5.200", ",", 5200],
    ["1,500", ".", 1500],
    ["2,5", ",", 2.5],
    ["2.5", ",", 2.5],
    ["80.000", ",", 80_000],
  ])("read %s, typed where the mark is %s, as %d for a column of whole numbers", async (text, mark, value) => {
    const bench = await trained();
    await bench.do({ type: "type", cell: ["age", text, mark] });
    expect(bench.work.answers.try.request.args[2]).toEqual([["age", String(value)]]);
  });

  it("read a typed number with the file's mark where the column has decimals", async () => {
    const bench = await trained();
    await bench.do({ type: "type", cell: ["weight", "5.200", ","] });
    expect(bench.work.answers.try.request.args[2]).toEqual([["weight", "5.2"]]);
    expect((await bench.do({ type: "type", cell: ["weight", "heavy", ","] })).tried).toEqual({});
  });
});

describe("new cases", () => {
  it("opened in the training table's place keep the model, and are written in their own dialect", async () => {
    const bench = await trained(COLOURS, "colours.csv");
    const { model } = await bench.do(open("new.csv", "nome;colour;kg\nJoão;red;1,5\n=1+1;blue;2\n"));
    expect(model.result.target).toBe("bought");
    const text = await bench.predictions();
    expect(text).toMatch(
      /^\uFEFFnome;colour;kg;prediction;p_no;p_yes\nJoão;red;"?1,5"?;yes;0,2\d+;0,7\d+\n'=1\+1;blue;2;no;/,
    );
    const english = parseCsv(await bench.predictions("."));
    expectNear(
      english.map(({ kg, p_yes }) => [Number(kg), Number(p_yes)]),
      [1.5, 3 / 4, 2, 1 / 4],
      1e-12,
    );
  });

  it("can be trained on instead, and the earlier work gone back to", async () => {
    const bench = await trained();
    const { analysis } = bench.screen;
    const instead = await bench.do(open("new.csv", csv(unlabelled)), { type: "train-instead" });
    expect([instead.table.result.rows, instead.origin]).toEqual([9, undefined]);
    expect((await bench.do({ type: "go-back" })).analysis).toEqual(analysis);
  });

  it("do not lose the model to a broken file opened before them", async () => {
    const bench = await trained();
    expect((await bench.do(open("broken.csv", ""))).table.failure.code).toBe("empty-file");
    expect((await bench.do(open("new.csv", csv(unlabelled)))).scored.result.rows).toBe(9);
  });

  it.each(["", "message\n"])("are one text a line for a model of one text, under the header %j", async (header) => {
    const bench = await trained(
      `message,y\n${times(12, (i) => `win a cash prize ${i},spam\nsee you at lunch ${i},ham\n`).join("")}`,
    );
    const { scored } = await bench.do(cases("pasted", `${header}win, win, cash\nsee you, at lunch\n`, true));
    expect(scored.result.first.map(({ cells, choice }) => [...cells, choice])).toEqual([
      ["win, win, cash", 1],
      ["see you, at lunch", 0],
    ]);
  });

  it("are told to have drifted", async () => {
    const bench = await trained();
    const { scored } = await bench.do(cases("months.csv", csv(rows.map((row) => ({ ...row, age: 12 * row.age })))));
    expect(scored.result.notes).toMatchObject([{ code: "drift-range", details: { column: "age" } }]);
  });
});

it("whatever is done, and however late the answers come, what is shown is what a fresh page gives for the choices", async () => {
  const files = [csv(rows.slice(0, 40)), csv(rows.slice(40, 70)), csv(unlabelled), COLOURS, ""];
  const model = await trained(files[0]).then(({ study, screen }) => study.model(screen.origin, {}));
  const column = fc.constantFrom("age", "smoker", "outcome", "colour");
  const of = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
  const file = fc.nat(files.length - 1).map((i) => upload(`${i}.csv`, files[i]));
  const step = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom("send", "receive", "settle") },
    { weight: 5, arbitrary: fc.constant(TRAIN) },
    of("open-table", { file }),
    of("open-cases", { file }),
    of("open-model", { file: fc.constant(upload("model.json", model)) }),
    of("target", { target: column }),
    of("mode", { mode: fc.constantFrom("textbook", "independent") }),
    of("kinds", { columns: fc.tuple(column), kind: fc.constantFrom("ignore", "categorical", "gaussian") }),
    of("cuts", { column: fc.constant("age"), edges: fc.constantFrom([40], [45, 60], undefined) }),
    of("view", { view: fc.record({ tab: fc.constantFrom("cuts", "try") }) }),
    of("type", { cell: fc.constantFrom(["age", "35", "."], ["age", "x", ","], ["smoker", "sim", "."]) }),
    of("decide", { decision: fc.record({ positive: fc.constantFrom("sick", "sim"), threshold: fc.constant(0.1) }) }),
    fc.constantFrom(reading({}), reading({ na: ["sim"] }), reading({ delimiter: ";" })),
    fc.constantFrom("go-back", "score-instead", "train-instead").map((type) => ({ type })),
  );
  const compared = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), async (steps) => {
    const [bench, sent] = [await trained(files[0], "0.csv"), []];
    for (const action of steps) {
      if (action === "send") sent.push(bench.screen.next);
      else if (action === "receive") for (const request of sent.splice(0)) request && (await bench.answer(request));
      else if (action === "settle") await bench.do({ type: "view", view: {} });
      else bench.act(action);
      const fresh = Object.assign(new Bench(), { work: { ...bench.work, earlier: undefined, answers: {} } });
      const expected = await fresh.do({ type: "view", view: {} });
      for (const [part, shown] of Object.entries(bench.screen)) {
        expect(shown?.failure?.code).not.toBe("unexpected");
        if (!(shown?.result || shown?.failure) || shown.stale) continue;
        expect([shown.result, shown.failure], part).toEqual([expected[part].result, expected[part].failure]);
        compared.add(part);
      }
    }
  });
  await fc.assert(property, { seed: 18, numRuns: 25 });
  expect([...compared].sort()).toEqual([
    "analysis",
    "exploration",
    "model",
    "plan",
    "scored",
    "table",
    "tried",
    "values",
  ]);
});
