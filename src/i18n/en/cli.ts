/** The command line's help and its own messages. */
import { messagesOf, quoted } from "../problem.js";

const USAGE: Record<string, (word: string) => string> = {
  unknownCommand: (word) => `There is no command ${quoted(word)}.`,
  unknownOption: (word) => `There is no option ${word}.`,
  missingArgument: (word) => `${word} is missing.`,
  optionMissingArgument: (word) => `${word} needs a value.`,
  excessArguments: () =>
    "There are too many arguments. Put quotes around a name with spaces, or a pattern for many files.",
};

export const CLI_PROBLEMS = {
  "option-usage": (d: { problem: string; word: string; suggestion?: string; command: string }) =>
    `${USAGE[d.problem]?.(d.word) ?? `${d.word} is not used so.`}${d.suggestion ? ` Did you mean ${d.suggestion}?` : ""} See ingenuo ${d.command && `${d.command} `}--help.`,
  "option-malformed": (d: { option: string; value: string; form: string }) =>
    `${d.option} takes ${d.form === "N" ? "a number" : d.form}, not ${quoted(d.value)}.`,
  "option-needed": (d: { option: string }) => `This command needs ${d.option}.`,
  "option-data-needed": (d: { instead: string }) => `Give DATA, or ${d.instead}.`,
};

export const { error } = messagesOf(CLI_PROBLEMS);

export const CLI = {
  about: "Naive Bayes for tables and text, with every step shown.",
  usage: "COMMAND [options]",
  options: "options",
  version: "show the version",
  help: "show this help",
  more: "Start with:  ingenuo train data.csv --target class\nEach command has its own help:  ingenuo train --help",
  examples: "Examples:",
  data: "DATA is a CSV, TSV, xlsx, ARFF, Parquet, JSON or JSON Lines file (gzip too), a pattern\nin quotes, a folder of documents or mail, - for standard input, or\ntrino://user@host:port/catalog/schema/table.",
  titles: { "Usage:": "Usage:", "Options:": "Options:", "Commands:": "Commands:", "Arguments:": "Arguments:" },
  groups: {
    model: "Model:",
    text: "Text:",
    split: "Test rows:",
    decision: "Decision:",
    reading: "Reading:",
    general: "General:",
  },
  note: "note",
  reading: "reading",
  classes: "classes",
  saved: (file: string, tuned: boolean, rows: string) =>
    `Saved ${file}: a ${tuned ? "tuned" : "textbook"} model of ${rows} rows.`,
  written: (file: string) => `Wrote ${file}.`,
  scored: (table: string, rows: number) => `Created ${table} with ${rows} rows.`,
  serving: (url: string) => `The page is at ${url} (Ctrl-C stops it).`,
  unexpected: (reason: string) => `An unexpected failure stopped the job: ${reason}. INGENUO_DEBUG=1 shows where.`,

  commands: {
    train: {
      summary: "make a model from a table, a folder or a frequency table",
      examples: [
        "patients.csv --target diagnosis -o model.json",
        "mail/ -o spam.json",
        "--counts table.csv --laplace 0",
      ],
      flags: { output: "where to save the model (default: model.json)" },
    },
    predict: {
      summary: "give each row's class and probabilities",
      examples: ["model.json new.csv --keep id -o predictions.csv", "model.json --set age=63 --set sex=male"],
      flags: { output: "a .csv, .tsv, .jsonl, .json or .parquet file (default: standard output)" },
    },
    evaluate: {
      summary: "measure a model on rows that it has not seen",
      examples: ["patients.csv --target diagnosis --compare", "train.csv --target class --test test.csv --balanced"],
    },
    explain: {
      summary: "show the evidence behind one prediction, or the worked steps",
      examples: ["model.json new.csv --row 3", "model.json --set viagra=sim --steps --format latex"],
    },
    show: {
      summary: "show a model's frequency and likelihood tables",
      examples: ["model.json --use age,sex"],
      flags: { use: "show only these columns" },
    },
    explore: {
      summary: "describe the columns and what separates the classes",
      examples: ["patients.csv --target diagnosis"],
    },
    learn: {
      summary: "add rows or a message to a model, in place",
      examples: ["model.json more.csv", "spam.json --class spam < message.eml"],
    },
    unlearn: {
      summary: "take rows or a message back out of a model, in place",
      examples: ["spam.json message.eml --class ham"],
    },
    tune: { summary: "refit a model's weights, in place", examples: ["model.json everything.csv"] },
    merge: {
      summary: "add up models that have the same features",
      examples: ["north.json south.json -o all.json"],
      flags: { output: "where to save the model" },
    },
    filter: {
      summary: "pass one e-mail through, adding an X-Ingenuo header",
      examples: ["spam.json < message.eml"],
      flags: { threshold: "say unsure below this probability (default: 0.9)" },
    },
    report: {
      summary: "write an HTML report on the data and a model of it",
      examples: ["patients.csv --target diagnosis -o report.html"],
      flags: { output: "where to write the report (default: report.html)" },
    },
    export: {
      summary: "write a model as a SQL query",
      examples: ["model.json --to postgres --table patients --keep id"],
    },
    app: { summary: "serve the classroom page on this computer", examples: ["--port 8080", "--save-to site"] },
  },

  flags: {
    output: "write to this file",
    target: "the column of classes",
    counts: "train from a frequency table: attribute,value,CLASS,CLASS…",
    class: "the class of every row or message",
    set: "one case, a column at a time; the others are missing",
    keep: "copy these columns to the output",
    into: "score inside Trino, into a new catalog.schema.table",
    row: "which row of DATA, counting from 1 (default: 1)",
    steps: "work it out step by step, in fractions",
    format: "text, markdown, latex, html or json",
    all: "do not shorten long tables",
    to: "duckdb, trino or postgres",
    table: "the table to score (default: data)",
    port: "the port (default: 4763)",
    saveTo: "instead, save the page in this folder, for any web host",
    textbook: "plain Naive Bayes, as in a book or R, with no tuning",
    laplace: "α, added to every count (default: 1); implies --textbook",
    smoothing: "the denominator gains α for each of the levels (default) or attributes; implies --textbook",
    prior: "empirical (default), uniform, or a=0.3,b=0.7",
    variance: "sample (default) or population; implies --textbook",
    type: "categorical, binned, gaussian, kernel, poisson, text, text-bernoulli or text-complement",
    bins: "cut numbers at 18,40,65, or by width:K, quantile:K or mdl",
    use: "use only these columns",
    ignore: "leave these columns out",
    weight: "a column with how many rows each row stands for",
    like: "take this model's columns, cut points and weights, so that the two can merge",
    seed: "for samples and folds (default: 1)",
    ngrams: "count runs of up to N words (default: 2, or 1 with --textbook)",
    foldAccents: "read ação as acao",
    words: "count only these words",
    minCount: "ignore terms counted fewer times",
    maxTerms: "cap the vocabulary, dropping the rarest terms (default: 8000000)",
    stem: "reduce words to stems: en or pt",
    stopWords: "drop the commonest words: en or pt",
    folds: "stratified cross-validation (default: 5)",
    holdout: "test once, on this share of the rows",
    test: "train on all of DATA and test on this",
    compare: "put the default, textbook mode and the majority side by side",
    positive: "the class that sensitivity is about (default: the rarer of two)",
    balanced: "choose by probability ÷ prior",
    threshold: "choose the positive class from this probability",
    sensitivity: "use the threshold that catches this share of the positive class",
    cost: "choose the least expected cost; other mistakes cost 1",
    abstain: "choose nothing below this probability",
    encoding: "such as windows-1252 (default: utf-8)",
    delimiter: "the character between cells, or tab (default: detected)",
    decimal: "the decimal mark, . or , (default: detected)",
    dates: "day-first or month-first (default: detected)",
    na: "the marks of a missing value (default: NA,N/A,NaN,null,?)",
    sheet: "a workbook's sheet, by name or number",
    header: "the first row names the columns, though it looks like data",
    noHeader: "the first row is data; the columns are V1, V2…",
    columns: "names for the columns",
    noQuotes: 'take " as an ordinary character',
    case: "merge or keep values that differ only in letter case",
    where: "keep only the rows for which this SQL holds",
    define: "add a column computed in SQL",
    json: "print JSON",
    lang: "en or pt-BR (default: from the locale)",
    quiet: "no notes and no progress",
  },
};
