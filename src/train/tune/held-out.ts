/** Each feature chooses how its held-out evidence is found. These are the ways. */
import type { Columns } from "../../model/block.js";
import type { Covariance } from "../../model/description.js";
import type { Feature } from "../../model/feature.js";
import type { Termed } from "../../model/terms/term-counts.js";
import { heldOutFromTerms } from "../text/held-out.js";
import { heldOutByFolds } from "./folds.js";
import { heldOutFromTable } from "./tables.js";
import { numbersTogether } from "./together.js";
import { type HeldOut, pickedRows, type Trial } from "./trial.js";

export class HeldOuts {
  readonly trial: Trial;
  /** The same rows with none set aside. Texts and densities, which are slow and have few weights, are not done again. */
  private readonly whole: HeldOuts | undefined;
  private readonly known = new Map<Feature, HeldOut>();
  private readonly located: Map<Feature, Int32Array>;
  private together: ((covariance: Covariance) => HeldOut) | undefined;

  constructor(trial: Trial, whole?: HeldOuts) {
    this.trial = trial;
    this.whole = whole;
    this.located = whole?.located ?? new Map();
  }

  of(feature: Feature): HeldOut {
    if (!this.known.has(feature)) this.known.set(feature, this.find(feature));
    return this.known.get(feature) as HeldOut;
  }

  private find(feature: Feature): HeldOut {
    const { trial, whole, located } = this;
    const { columns, length } = trial.basis.block;
    return feature.heldOut({
      table: (table) => {
        if (!located.has(feature)) located.set(feature, table.locate(columns, length));
        return heldOutFromTable(trial, table, located.get(feature) as Int32Array);
      },
      together: (covariance) => {
        this.together ??= numbersTogether(trial, feature.at);
        return this.together(covariance);
      },
      terms: (terms) =>
        whole?.among(trial, feature) ??
        heldOutFromTerms(trial, terms as Termed<string>, columns[feature.at[0]] as Columns["text"]),
      byFolds: () => whole?.among(trial, feature) ?? heldOutByFolds(trial, feature),
    });
  }

  private among({ members }: Trial, feature: Feature): HeldOut {
    const held = this.of(feature);
    const { stride } = this.trial;
    const placeOf = new Map(this.trial.members.map((row, i) => [row, i]));
    const places = members.map((row) => placeOf.get(row) as number);
    return { ...held, components: held.components.map((component) => pickedRows(component, stride, places)) };
  }
}
