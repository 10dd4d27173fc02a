import { getSystemErrorMap } from "node:util";
import { error } from "../i18n/en/files.js";
import { IngenuoError } from "../i18n/problem.js";

/** The system's name for a failure, such as ENOSPC, if it is one of the system's. */
export function systemCode(failure: unknown): string | undefined {
  const { code, errno } = Object(failure) as NodeJS.ErrnoException;
  return failure instanceof IngenuoError || errno === undefined ? undefined : code;
}

/** The same, from a message that has a quoted path and then the system's own words, as DuckDB's do. */
export function systemCodeIn(message: string): string | undefined {
  const words = message.toLowerCase();
  if (words.includes(": disk quota exceeded")) return "EDQUOT";
  return [...getSystemErrorMap().values()].find(([, meaning]) => words.includes(`": ${meaning}`))?.[0];
}

/** Turns the system's failure to read or write a file into our own error. Anything else is returned as it is. */
export function fileError(failure: unknown, file: string, action: "read" | "write"): unknown {
  const cause = systemCode(failure);
  if (cause === undefined) return failure;
  if (cause === "ENOENT" && action === "read") return error("file-not-found", { file });
  return error(action === "read" ? "cannot-read" : "cannot-write", { file, cause });
}
