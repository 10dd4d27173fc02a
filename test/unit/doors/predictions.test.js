import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom } from "../../../src/math/random.js";
import { Bytes, FIGURE_BYTES } from "../../../src/table/bytes.js";
import { csvWriter } from "../../../src/table/output.js";
import { csv, duckdb, expectNear, parseCsv, times, workspace } from "../../helpers.js";
import { tickets } from "../../tickets.js";

const { write, path, ok, run, json } = workspace();
const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

it("--top gives the likeliest classes in order, in every format", async () => {
  // With α = 0, P(class | u) is 1/10, 6/10, 3/10 and 0, and P(class | v) a quarter each.
  const rows = [...[..."abbbbbbccc"].map((y) => ({ x: "u", y })), ...[..."abcd"].map((y) => ({ x: "v", y }))];
  ok("train", write("t.csv", csv(rows)), "--target", "y", "--laplace", "0");
  const top = (...more) =>
    ok("predict", "model.json", write("new.csv", "id,x\n7,u\n"), "--keep", "id", "--top", ...more);
  const [row] = parseCsv(top("2"));
  expect(Object.keys(row)).toEqual(["id", "prediction", "class_1", "p_1", "class_2", "p_2"]);
  expect([row.prediction, row.class_1, row.class_2]).toEqual(["b", "b", "c"]);
  expectNear([row.p_1, row.p_2].map(Number), [0.6, 0.3], 1e-12);
  const ranked = Object.entries({ b: 0.6, c: 0.3, a: 0.1, d: 0 }).map(([label, p]) => ({
    class: label,
    probability: expect.closeTo(p, 12),
  }));
  expect(lines(top("99", "--json"))).toEqual([{ id: "7", prediction: "b", top: ranked }]);
  top("2", "-o", "top.parquet");
  expect(await duckdb(`SELECT class_2, p_1 + p_2 FROM '${path("top.parquet")}'`, ["string", "number"])).toEqual([
    ["c", expect.closeTo(0.9, 12)],
  ]);
  expect(run(["predict", "model.json", "new.csv", "--top", "0"]).status).toBe(2);
});

it("a row that every class rules out gets no prediction and a note, and the others get theirs", () => {
  ok("train", write("zero.csv", "a,b,y\nx,u,p\nx,u,p\nz,v,q\n"), "--target", "y", "--laplace", "0");
  const file = write("zero-new.csv", "a,b\nx,u\nx,v\nz,v\n");
  for (const more of [[], ["--threshold", "0.3"], ["--where", "true"]])
    expect(run(["predict", "model.json", file, ...more])).toMatchObject({
      status: 0,
      stdout: "prediction,p_p,p_q\np,1,0\n,,\nq,0,1\n",
      stderr: expect.stringContaining("probability 0 in row 2,"),
    });
  expect(ok("predict", "model.json", file, "--top", "1")).toBe("prediction,class_1,p_1\np,p,1\n,,\nq,q,1\n");
  expect(lines(ok("predict", "model.json", file, "--json"))[1]).toEqual({
    prediction: null,
    probabilities: { p: null, q: null },
  });
  expect(run(["predict", "model.json", "--set", "a=x", "--set", "b=v"]).status).toBe(1);
});

it("a decision given to train applies in predict, is shown, and gives way to another", () => {
  const rows = times(20, (i) => ({ x: i < 10 ? "u" : "v", y: i < 3 ? "ill" : "well" }));
  ok("train", write("d.csv", csv(rows)), "--target", "y", "--laplace", "0", "--threshold", "0.25");
  const chosen = (...more) => json("predict", "model.json", "--set", "x=u", ...more).prediction;
  expect([chosen(), chosen("--threshold", "0.5"), chosen("--abstain", "0.4")]).toEqual(["ill", "well", null]);
  expect(ok("show", "model.json")).toContain("Its saved decision: --threshold 0.25 --positive ill");
  expect(json("show", "model.json").decision).toEqual({ threshold: 0.25, positive: "ill" });
});

it("writes a spreadsheet's own dialect", () => {
  const posteriors = {
    length: 1,
    classes: ["a.b", "c"],
    probabilities: Float64Array.of(0.25, 0.75),
    best: [1],
    informed: [1],
  };
  const text = (options) => {
    const writer = csvWriter(posteriors.classes, ["k"], options);
    return writer.start + Buffer.concat([...writer.rows({ posteriors, choices: [1], kept: [["1.5|2"]] })]);
  };
  expect(text({ delimiter: ";", decimal: "," })).toBe("k;prediction;p_a.b;p_c\n1.5|2;c;0,25;0,75\n");
  expect(text({ decimal: "," })).toContain('c,"0,25","0,75"');
  expect(text({ delimiter: "|" })).toContain('"1.5|2"|c|0.25|0.75');
});

it("writes a probability to twelve significant digits, as JavaScript would", () => {
  const written = (x) => {
    const bytes = new Bytes(FIGURE_BYTES);
    bytes.figure(x, 0x2e);
    return String(Buffer.from(bytes.done()));
  };
  const edges = times(323, (k) => [1, 1 - 1e-16, 1 - 4e-13, 1 - 6e-12, 0.25].map((x) => x * Number(`1e-${k}`)));
  for (const x of [0, ...edges.flat().filter((own) => own > 1e-300)])
    expect(written(x)).toBe(String(Number(x.toPrecision(12))));
  const random = seededRandom(1);
  for (const x of [5e-324, ...times(5000, () => random() ** (300 * random() ** 4))])
    expect(Math.abs(written(x) / x - 1) || 0).toBeLessThan(5.1e-12);
  expect(written(NaN)).toBe("");
});

describe("--familiar", () => {
  const [known, strange] = [tickets(1, 2, { classes: 2 })[0], "how old is the queen"];
  const predicted = (model, ...more) => ok("predict", model, "texts.txt", "--lines", ...more);
  beforeAll(() => {
    write("texts.txt", `${known.text}\n${strange}\n`);
    ok("train", write("tickets.csv", csv(tickets(200, 1, { classes: 2 }))), "--target", "topic", "-o", "router.json");
  });

  it("gives no class to a text of unknown words, adds a column, and changes no probability", () => {
    const [plain, judged] = [[], ["--familiar", "0.05"]].map((more) => parseCsv(predicted("router.json", ...more)));
    expect(Object.keys(plain[0])).toEqual(["prediction", "p_topic0", "p_topic1"]);
    expect(plain[1].prediction).toMatch(/^topic/);
    // No word is known, so the coverage is 0, which is below that of every training text.
    expect(judged[1]).toEqual({ ...plain[1], prediction: "", familiarity: "0" });
    expect(judged[0]).toEqual({ ...plain[0], prediction: known.topic, familiarity: expect.any(String) });
    expect(Number(judged[0].familiarity)).toBeGreaterThanOrEqual(0.05);
    expect(lines(predicted("router.json", "--familiar", "0.05", "--json"))).toMatchObject([
      { prediction: known.topic },
      { prediction: null, familiarity: 0 },
    ]);
  });

  it("is saved by train, holds in predict and explain, and can be overridden", () => {
    ok("train", "tickets.csv", "--target", "topic", "--familiar", "0.05", "-o", "wary.json");
    expect(predicted("wary.json")).toBe(predicted("router.json", "--familiar", "0.05"));
    expect(ok("explain", "wary.json", "--set", `text=${strange}`)).toContain("No prediction");
    expect(parseCsv(predicted("wary.json", "--familiar", "0"))[1].prediction).toMatch(/^topic/);
  });

  it("leaves about that share of ordinary texts out of an evaluation's matrix", () => {
    const later = write("later.csv", csv(tickets(400, 3, { classes: 2 })));
    const { abstained, confusion } = json("evaluate", later, "--model", "router.json", "--familiar", "0.25");
    // A quarter of 400, within three standard errors: 400 · √(0.25 · 0.75 · (1/200 + 1/400)) = 15.
    expect(Math.abs(abstained - 100)).toBeLessThan(45);
    expect(confusion.flat().reduce((a, b) => a + b)).toBe(400 - abstained);
  });

  it("is refused for a textbook model, and beyond 1", () => {
    ok("train", "tickets.csv", "--target", "topic", "--textbook", "-o", "plain.json");
    for (const [model, share, message] of [
      ["plain.json", "0.05", "--familiar needs a tuned model"],
      ["router.json", "5", "--familiar must be a number from 0 to 1"],
    ])
      expect(run(["predict", model, "texts.txt", "--lines", "--familiar", share])).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining(message),
      });
  });
});
