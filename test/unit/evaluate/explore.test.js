import { expect, it } from "vitest";
import { explore } from "../../../src/doors/library/evaluation.js";
import { csv, patients, workspace } from "../../helpers.js";

const { write, ok, json } = workspace();

it("explores: leaks, dependent pairs, words, and cut points that --bins accepts", () => {
  const rows = patients(600).map((row, i) => ({
    ...row,
    twin: row.city,
    ward: `ward ${row.outcome}`,
    note: `patient ${i} ${row.outcome === "sick" && i % 2 ? "coughs" : "rests"} today`,
  }));
  const { notes, dependent, columns } = explore(rows, { target: "outcome" });
  expect(notes.map(({ details }) => details.column)).toEqual(["ward"]);
  expect(dependent.map((pair) => pair.columns.toSorted())).toEqual([["city", "twin"]]);
  expect([columns[0].words[0][0].term, columns[1].name]).toEqual(["coughs", "ward"]);
  const [, cuts] = /--bins (age=\S+)/.exec(ok("explore", write("e.csv", csv(rows)), "--target", "outcome"));
  expect(json("train", "e.csv", "--target", "outcome", "--textbook", "--bins", cuts).features[0]).toEqual({
    name: "age",
    kind: "binned",
  });
});
