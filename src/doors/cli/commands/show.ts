import { isJoint } from "../../../model/counts.js";
import { modelTables, writeModel } from "../../../present/summary/model.js";
import { columnsFinder } from "../../../table/names.js";
import { openModel } from "../../node/files.js";
import type { Run } from "../console.js";
import { names } from "../values.js";

export const run: Run = async ([file], console) => {
  const { compiled, state } = await openModel(file);
  const rules = state.reading.features;
  const all = rules.map(({ name }) => name);
  const columns = (names(console.flags.use) ?? all).flatMap(columnsFinder(all, file));
  const joint = state.counts.features.flatMap((feature, j) =>
    isJoint(feature) && feature.at.every((at) => columns.includes(at)) ? [j] : [],
  );
  const features = [...columns, ...joint];
  await console.result(
    () => ({ ...modelTables(compiled.classifier, features), decision: state.decision }),
    () => writeModel(compiled.classifier, state, features, console.locale, console.flags.all),
  );
};
