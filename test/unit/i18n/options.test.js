import { expect, it } from "vitest";
import { pageLocale } from "../../../src/doors/page/locale.js";
import { LOCALE as ENGLISH } from "../../../src/i18n/en/cli-locale.js";
import { error } from "../../../src/i18n/en/model.js";
import { error as tableError } from "../../../src/i18n/en/table.js";
import { adviceIn } from "../../../src/i18n/locale.js";
import { LOCALE as PORTUGUESE } from "../../../src/i18n/pt-BR/cli-locale.js";

it.each([
  [error("option-target-needed", { columns: ["a"] }), "`target`", "--target", "“Class to predict”"],
  [
    error("not-a-number", { column: "peso", value: "3.1OO" }),
    '`naByColumn: { "peso": ["3.1OO"] }`',
    "--na peso=3.1OO",
    "“Missing marks: 3.1OO”",
  ],
  [tableError("header-like-data", {}), "`header: false`", "--no-header", "“First row: data”"],
  [
    error("vocabulary-pruned", { column: "t", terms: 2 }),
    "`maxTerms`",
    "--max-terms",
    "--max-terms (in the command line)",
  ],
])("each door names an option in its own way: $code", (failure, library, flag, control) => {
  expect(failure.message).toContain(library);
  expect(failure.message).not.toContain("--");
  for (const locale of [ENGLISH, PORTUGUESE]) expect(locale.message(failure)).toContain(flag);
  expect(pageLocale("en").message(failure)).toContain(control);
});

it("tells which options an error advises, without reading its text", () => {
  expect(adviceIn(tableError("unclosed-quote", { file: "--encoding.csv" }), ENGLISH)).toEqual([["quotes", false]]);
});
