import { error } from "../i18n/en/files.js";
import { IngenuoError } from "../i18n/problem.js";

/** Turns the system's failure to read or write a file into our own error. Anything else is returned as it is. */
export function fileError(failure: unknown, file: string, action: "read" | "write"): unknown {
  const { code, errno } = Object(failure) as NodeJS.ErrnoException;
  if (failure instanceof IngenuoError || errno === undefined || code === undefined) return failure;
  if (code === "ENOENT" && action === "read") return error("file-not-found", { file });
  return error(action === "read" ? "cannot-read" : "cannot-write", { file, cause: code });
}
