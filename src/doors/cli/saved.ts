import { sum } from "../../math/logs.js";
import { isJoint } from "../../model/counts.js";
import { decisionText } from "../../present/summary/decision.js";
import { jointName } from "../../present/summary/joint.js";
import { kindName, Names } from "../../present/summary/names.js";
import type { Model } from "../library/model.js";
import type { Console } from "./console.js";

const LISTED = 40;

function listed(items: readonly string[]): string {
  return items.slice(0, LISTED).join(", ") + (items.length > LISTED ? `, … (${items.length})` : "");
}

/** Says what a model that has just been written holds. */
export function reportSaved(
  console: Console,
  { state, features, joint, tuned }: Model,
  file: string,
  withKinds: boolean,
): Promise<void> {
  const { cli, number } = console.locale;
  const { classes, totals } = state.counts;
  const kinds = withKinds ? [...new Set(features.map(({ kind }) => kind))] : [];
  const names = new Names(console.locale);
  const lines = [
    cli.saved(file, tuned, number(sum(totals), 12)),
    `  ${cli.classes}: ${listed(classes.map((label, c) => `${names.level("", label)} (${number(totals[c], 12)})`))}`,
    ...kinds.map(
      (kind) =>
        `  ${kindName(kind, console.locale)}: ${listed(features.filter((feature) => feature.kind === kind).map(({ name }) => name))}`,
    ),
    ...(withKinds && joint.length > 0
      ? [
          `  ${cli.joint}: ${listed(state.counts.features.filter(isJoint).map((term) => jointName(term, console.locale)))}`,
        ]
      : []),
    ...(withKinds && state.decision ? [`  ${decisionText(state.decision, console.locale)}`] : []),
  ];
  return console.done(
    {
      model: file,
      tuned,
      target: state.reading.target.name,
      rows: sum(totals),
      classes,
      totals,
      features,
      joint,
      decision: state.decision,
    },
    lines,
  );
}
