/** What files, folders, engines and clusters can say. */
import { listed, messagesOf, type NameOption, type Place, placed, quoted } from "../problem.js";

type None = Record<string, never>;
type Cause = Place & { cause: string };

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOTDIR: "part of its path is not a folder",
  ELOOP: "its links run in a circle",
  EISDIR: "it is a folder",
  ENOENT: "its folder does not exist",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on file size",
  Z_BUF_ERROR: "the compressed data is cut short",
  Z_DATA_ERROR: "the compressed data is damaged",
};

const FOREIGN = {
  xls: "an Excel workbook of another kind (.xls or .xlsb), or one with a password. In Excel or LibreOffice, save it as .xlsx or CSV",
  ods: "an OpenDocument (.ods) file. In LibreOffice, save it as .xlsx or CSV",
  spss: 'an SPSS (.sav) file. Export it as CSV, as with write.csv(haven::as_factor(haven::read_sav(file)), "data.csv") in R',
  stata: "a Stata (.dta) file. Export it as CSV, as with export delimited in Stata",
  sas: "a SAS file. Export it as CSV, as with PROC EXPORT",
  r: 'an R (.rds or .RData) file. Export it as CSV, as with write.csv(readRDS(file), "data.csv")',
  arrow: "an Arrow or Feather file. Export it as Parquet or CSV, as with to_parquet in pandas",
  sqlite: 'a SQLite database. Export a table as CSV, as with sqlite3 -header -csv FILE "SELECT * FROM name"',
  pickle: "a pickle, NumPy or HDF5 file. Export it as CSV or Parquet, as with to_csv in pandas",
  document: "a PDF, HTML or XML document. Open the table in a spreadsheet, and save it as .xlsx or CSV",
  packed: "packed with bzip2, xz, zstd, 7-Zip, RAR or tar. Unpack it first; only gzip and zip are read",
  libsvm: "in the sparse format of LIBSVM and SVMlight. Export it as CSV, as after load_svmlight_file in scikit-learn",
  fasttext: "in fastText's format. Export it as CSV, with a column for the label and one for the text",
};

export type Foreign = keyof typeof FOREIGN;

export const FILES = {
  "file-not-found": (d: Place) => `${placed(d)}there is no such file.`,
  "cannot-read": (d: Cause) => `${placed(d)}cannot be read: ${CAUSES[d.cause] ?? d.cause}.`,
  "cannot-write": (d: Cause) =>
    `${placed(d)}cannot be written: ${CAUSES[d.cause] ?? d.cause}. Any earlier file is unchanged.`,
  "output-cut-short": (d: Cause) => `The output is not whole: ${CAUSES[d.cause] ?? d.cause}.`,
  "temporary-folder": (d: Cause) =>
    `${placed(d)}temporary files cannot be written here: ${d.cause === "ENOENT" ? "there is no such folder" : (CAUSES[d.cause] ?? d.cause)}. Set TMPDIR to another folder.`,
  "duckdb-needed": (d: Cause) =>
    `${placed(d)}this needs DuckDB, which is not installed or cannot be loaded (${d.cause}). It reads large files, many files, Parquet and JSON, writes Parquet, and runs SQL. Install ingenuo again without --omit=optional.`,
  "overwrites-input": (d: Place) =>
    `${placed(d)}this is an input of the command, and would be overwritten. Choose another output.`,
  "model-locked": (d: Place) => `${placed(d)}another process is updating the model. Nothing was changed; try again.`,
  "mixed-inputs": (d: Place) => `${placed(d)}mail cannot be read as a table, or together with one.`,
  "foreign-format": (d: Place & { format: Foreign }) => `${placed(d)}this is ${FOREIGN[d.format]}.`,
  "command-line-format": (d: Place) =>
    `${placed(d)}Parquet, JSON and gzip are read only by the command line. Save the table as CSV.`,
  "bad-archive": (d: Place) =>
    `${placed(d)}the zip is cut short or damaged, or has a password or an unusual compression. Download it again, or unpack it.`,
  "no-table": (d: Place & { files: readonly string[] }) =>
    `${placed(d)}the zip has no table. Its files are: ${listed(d.files) || "none"}.`,
  "several-tables": (d: Place & { files: readonly string[] }, o: NameOption) =>
    `${placed(d)}the zip has several tables: ${listed(d.files, 30)}. Choose one, as with ${o("sheet", d.files[0])}.`,
  "bad-dbf": (d: Place) => `${placed(d)}this is not a DBF or DBC file, or its header is damaged.`,
  "bad-dbc": (d: Place) => `${placed(d)}the DBC's packed records are cut short or damaged. Download it again.`,
  "records-missing": (d: Place & { found: number; declared: number }) =>
    `${placed(d)}the file is cut short: it has ${d.found} of its ${d.declared} records. Download it again.`,
  "duplicate-field": (d: Place & { column: string }) =>
    `${placed(d)}two fields are named ${quoted(d.column)}. Rename one in the program that made the file.`,
  "json-not-rows": (d: Place) =>
    `${placed(d)}this JSON is not an array of objects, or an object a line, with one for each row. If pandas wrote it, use to_json(orient="records").`,
  "fields-left-out": (d: Place & { columns: readonly string[] }) =>
    `${placed(d)}left out as memos or binary data: ${listed(d.columns)}.`,
  "no-documents": (d: Place) =>
    `${placed(d)}the folder has no .txt, .eml, mbox or Maildir files. To read many tables, give a pattern in quotes, such as "folder/*.csv".`,
  "nothing-to-learn": (d: Place) => `${placed(d)}there is no message or text to learn from.`,
  "bad-mail": (d: Place & { reason: string }) => `${placed(d)}the message cannot be read: ${d.reason}`,
  "not-a-mail-model": (d: { column: string }) =>
    `The model needs the column ${quoted(d.column)}, which a message does not have. Train it on folders of mail.`,
  "row-not-found": (d: Place & { wanted: number; rows: number }) =>
    `${placed(d)}there is no row ${d.wanted}. The last is ${d.rows}.`,
  "engine-failed": (d: { reason: string; whole: string }) => `The data could not be read. ${d.reason}`,
  "text-not-exportable": (d: { column: string }) =>
    `${d.column} is text or counts of terms. SQL cannot split words exactly as the tokeniser does, so this model cannot be written as a query. Use predict, which streams the rows.`,
  "names-collide": (d: { names: readonly string[]; bytes?: number }) =>
    `SQL would take ${d.names.map((name) => JSON.stringify(name)).join(" and ")} for one name, since this engine ${d.bytes ? `reads only the first ${d.bytes} bytes` : "ignores letter case"}. Rename one of the columns or classes.`,
  "query-too-wide": (d: { columns: number; most: number }) =>
    `The query needs ${d.columns} columns, and this engine takes up to ${d.most}. Use fewer classes or features, or export to DuckDB.`,
  "option-pattern-unknown": (d: { value: string }, o: NameOption) =>
    `A query is written without seeing the table, so ${o("keep")} needs whole names, and not ${quoted(d.value)}.`,
  "query-failed": (d: { reason: string; name: string }) => `Trino failed the query: ${d.reason}`,
  "query-too-long": (d: { length: number; most: number }, o: NameOption) =>
    `The query has ${d.length} characters, and Trino takes up to ${d.most}. Use fewer columns or levels, or predict without ${o("into")}.`,
  "cluster-refused": (d: { server: string }) =>
    `${d.server} refused the credentials. Check the user in the address, and TRINO_PASSWORD or TRINO_TOKEN in the environment.`,
  "cluster-unreachable": (d: { server: string; cause: string }) =>
    `${d.server} did not answer as Trino does (${d.cause}). Nothing was saved.`,
  "table-exists": (d: { table: string }) =>
    `The table ${d.table} exists already, and is never replaced. Drop it, or choose another name.`,
  "port-in-use": (d: { port: number }, o: NameOption) =>
    `Port ${d.port} cannot be used. Choose another with ${o("port")}.`,

  "option-bad-sql": (d: { sql: string; reason: string; columns: readonly string[] }) =>
    `The expression ${quoted(d.sql)} does not work: ${d.reason.replace(/[.!]$/, "")}. The columns are ${listed(d.columns, 30)}.`,
  "option-bad-delimiter": (d: { value: string }) =>
    `The delimiter must be one character, or "tab", not ${quoted(d.value)}.`,
  "option-sql-on-documents": (_: None, o: NameOption) =>
    `${o("where")} and ${o("define")} work on tables, not on folders or mail.`,
  "option-bad-address": (_: None) => "A table in Trino is named as trino://user@host:port/catalog/schema/table.",
  "option-password-in-address": (_: None) =>
    "A password in the address would show in the shell's history and the list of processes. Put it in TRINO_PASSWORD instead.",
  "option-bad-into": (d: { value: string }, o: NameOption) =>
    `${o("into")} takes catalog.schema.table, with data in Trino, and was given ${quoted(d.value)}.`,
  "option-bad-output": (d: Place) => `${placed(d)}predictions are written as .csv, .tsv, .jsonl, .json or .parquet.`,
  "option-not-in-sql": (d: { option: string }, o: NameOption) => `${o(d.option)} cannot be done in SQL. Use predict.`,
  "option-name-taken": (d: { column: string }, o: NameOption) =>
    `The output already has a column ${quoted(d.column)}. Copy it to another name with ${o("define")}, and keep that.`,

  "names-have-capitals": (_: None, o: NameOption) =>
    `Some names have capitals. If the table was made without quotes around them, PostgreSQL has them in lower case: add ${o("unquoted")}.`,
  "files-skipped": (d: { count: number; example: string }) =>
    `Files skipped for not being .txt, .eml, mbox or Maildir: ${d.count}, such as ${d.example}.`,
  "mailbox-classes": (d: { ham: readonly string[]; spam: readonly string[] }) =>
    `Read as one mailbox. Ham: ${listed(d.ham)}. Spam: ${listed(d.spam) || "none, since no folder is called Junk or Spam"}.`,
  "mail-folders-left-out": (d: { folders: readonly string[] }) => `Mail folders left out: ${listed(d.folders)}.`,
  "messages-deleted": (d: { count: number }) => `Messages left out for being marked as deleted: ${d.count}.`,
  "documents-empty": (d: { count: number }) => `Documents left out for being empty: ${d.count}.`,
  "messages-known": (d: { count: number }) => `Messages that were already counted, and count once: ${d.count}.`,
  "messages-moved": (d: { count: number }) => `Messages moved from the class that they had before: ${d.count}.`,
  "rows-ruled-out": (d: { count: number; rows: readonly number[] }, o: NameOption) =>
    `Every class has probability 0 in ${d.count === 1 ? "row" : `${d.count} rows:`} ${d.rows.join(", ")}${d.count > d.rows.length ? ", …" : ""}, so there is no prediction there. Where zero counts are the cause, training with ${o("laplace")} above 0 avoids it.`,
  "rows-without-evidence": (d: { rows: number }) =>
    `Rows with nothing that the model knows, which got the prior: ${d.rows}.`,
};

export const { error, note } = messagesOf(FILES);
