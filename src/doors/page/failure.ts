import { IngenuoError, type Note } from "../../i18n/problem.js";

/** Any failure as data, which can leave the worker. */
export function noteOf(thrown: unknown): Note {
  if (thrown instanceof IngenuoError) return { code: thrown.code, details: thrown.details, message: thrown.message };
  return { code: "unexpected", details: { reason: String(thrown) }, message: String(thrown) };
}
