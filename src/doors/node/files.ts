/** Opening and saving models. */
import { stat } from "node:fs/promises";
import { error } from "../../i18n/en/files.js";
import { pathsOf, STANDARD_INPUT } from "../../sources/paths.js";
import type { Code } from "../library/features.js";
import { Model } from "../library/model.js";
import { readState, writeState } from "./model-file.js";

/** A model with any rows and labels, as files hold them. */
// biome-ignore lint/suspicious/noExplicitAny: a model's row type is both taken and given, so only `any` admits them all
export type AnyModel = Model<any, any>;

export async function openModel(file: string, code: Code = {}): Promise<Model> {
  return new Model(await readState(file, code));
}

/** Writes through a temporary file, so that a failure leaves any earlier model whole. */
export function saveModel(model: AnyModel, file: string): Promise<void> {
  return writeState(file, model.state);
}

export async function modelOf(model: AnyModel | string): Promise<Model> {
  return typeof model === "string" ? openModel(model) : model;
}

/** Throws if the output is one of the inputs, under any name or link. */
export async function checkNotInput(output: string, inputs: readonly unknown[]): Promise<void> {
  const identity = (path: string) =>
    stat(path).then(
      (stats) => (stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined),
      () => undefined,
    );
  const target = await identity(output);
  if (target === undefined) return;
  for (const input of inputs.filter((each) => typeof each === "string")) {
    for (const path of await pathsOf(input).catch(() => [])) {
      if ((await identity(path === STANDARD_INPUT ? "/dev/stdin" : path)) === target)
        throw error("overwrites-input", { file: output });
    }
  }
}
