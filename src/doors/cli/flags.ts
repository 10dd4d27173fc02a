/** Every option of the command line, and the commands that take it. */

/** `...` after a value's name means that the option may be repeated. */
export const FLAGS = {
  output: "-o, --output <FILE>",
  target: "--target <COL>",
  counts: "--counts <FILE>",
  class: "--class <CLASS>",
  set: "--set <COL=VALUE...>",
  keep: "--keep <COLS>...",
  into: "--into <TABLE>",
  top: "--top <K>",
  strict: "--strict",
  row: "--row <N>",
  steps: "--steps",
  question: "--question",
  format: "--format <FORMAT>",
  all: "--all",
  title: "--title <TEXT>",
  labels: "--labels <FILE>",
  to: "--to <ENGINE>",
  table: "--table <NAME>",
  unquoted: "--unquoted",
  port: "--port <N>",
  saveTo: "--save-to <FOLDER>",

  textbook: "--textbook",
  independent: "--independent",
  laplace: "--laplace <A>",
  floor: "--floor <P>",
  smoothing: "--smoothing <CONVENTION>",
  prior: "--prior <PRIOR>",
  variance: "--variance <KIND>",
  type: "--type <COLS=KIND>...",
  bins: "--bins <[COLS=]BINS>...",
  use: "--use <COLS>...",
  ignore: "--ignore <COLS>...",
  weight: "--weight <COL>",
  weightsAre: "--weights-are <MEANING>",
  like: "--like <MODEL>",
  seed: "--seed <N>",

  ngrams: "--ngrams <N>",
  foldAccents: "--fold-accents",
  words: "--words <WORDS>...",
  minCount: "--min-count <N>",
  maxTerms: "--max-terms <N>",
  stem: "--stem <LANGUAGE>",
  stopWords: "--stop-words <LANGUAGE>",

  folds: "--folds <K>",
  holdout: "--holdout <SHARE>",
  test: "--test <DATA>",
  testWhere: "--test-where <SQL>",
  group: "--group <COL>",
  byTime: "--by-time <COL>",
  model: "--model <FILE>",
  compare: "--compare",

  positive: "--positive <CLASS>",
  balanced: "--balanced",
  threshold: "--threshold <P>",
  sensitivity: "--sensitivity <SHARE>",
  cost: "--cost <ACTUAL[:PREDICTED]=COST>...",
  abstain: "--abstain <P>",
  familiar: "--familiar <SHARE>",

  encoding: "--encoding <NAME>",
  delimiter: "--delimiter <CHARACTER>",
  decimal: "--decimal <MARK>",
  dates: "--dates <ORDER>",
  na: "--na <[COLS=]MARKS>...",
  zero: "--zero <MARK>",
  sheet: "--sheet <NAME>",
  skip: "--skip <N>",
  lines: "--lines",
  header: "--header",
  noHeader: "--no-header",
  columns: "--columns <NAMES>...",
  noQuotes: "--no-quotes",
  case: "--case <CHOICE>",
  where: "--where <SQL>",
  define: "--define <NAME=SQL>...",

  json: "--json",
  lang: "--lang <LANGUAGE>",
  quiet: "-q, --quiet",
} as const;

export type Flag = keyof typeof FLAGS;

type Value<Syntax> = Syntax extends `${string}...${string}`
  ? string[]
  : Syntax extends `${string}<${string}`
    ? string
    : boolean;

export type Flags = { -readonly [Name in Flag]?: Value<(typeof FLAGS)[Name]> } & { quotes?: boolean };

export const GROUPS = {
  model: [
    "textbook",
    "independent",
    "laplace",
    "floor",
    "smoothing",
    "prior",
    "variance",
    "type",
    "bins",
    "use",
    "ignore",
    "weight",
    "weightsAre",
    "like",
    "seed",
  ],
  text: ["ngrams", "foldAccents", "words", "minCount", "maxTerms", "stem", "stopWords"],
  split: ["folds", "holdout", "group", "byTime", "test", "testWhere", "model", "compare"],
  decision: ["positive", "balanced", "threshold", "sensitivity", "cost", "abstain", "familiar"],
  reading: [
    "encoding",
    "delimiter",
    "decimal",
    "dates",
    "na",
    "zero",
    "sheet",
    "skip",
    "lines",
    "header",
    "noHeader",
    "columns",
    "noQuotes",
    "case",
    "where",
    "define",
  ],
  general: ["json", "lang", "quiet"],
} as const satisfies Record<string, readonly Flag[]>;

type Group = keyof typeof GROUPS;

interface Syntax {
  arguments: string;
  own: readonly Flag[];
  groups: readonly Group[];
}

export const COMMANDS = {
  train: { arguments: "[DATA]", own: ["target", "output", "counts"], groups: ["decision", "model", "text", "reading"] },
  predict: {
    arguments: "<MODEL> [DATA]",
    own: ["set", "output", "keep", "top", "strict", "into"],
    groups: ["decision", "reading"],
  },
  evaluate: {
    arguments: "<DATA>",
    own: ["target", "strict", "format"],
    groups: ["split", "decision", "model", "text", "reading"],
  },
  explain: {
    arguments: "<MODEL> [DATA]",
    own: ["row", "set", "steps", "question", "format"],
    groups: ["decision", "reading"],
  },
  show: { arguments: "<MODEL>", own: ["use", "all", "format"], groups: [] },
  explore: {
    arguments: "<DATA>",
    own: ["target", "positive", "type", "bins", "use", "ignore", "weight", "weightsAre", "seed", "format"],
    groups: ["text", "reading"],
  },
  learn: { arguments: "<MODEL> [DATA]", own: ["class", "target", "weight", "strict"], groups: ["reading"] },
  unlearn: { arguments: "<MODEL> [DATA]", own: ["class", "target", "weight"], groups: ["reading"] },
  tune: { arguments: "<MODEL> <DATA>", own: ["target", "weight", "weightsAre", "seed"], groups: ["reading"] },
  merge: { arguments: "<MODELS...>", own: ["output"], groups: [] },
  filter: { arguments: "<MODEL>", own: ["threshold"], groups: [] },
  report: {
    arguments: "<DATA>",
    own: ["target", "output", "title", "labels", "strict"],
    groups: ["split", "decision", "model", "text", "reading"],
  },
  export: { arguments: "<MODEL>", own: ["to", "table", "keep", "unquoted", "output"], groups: ["decision"] },
  app: { arguments: "", own: ["port", "saveTo"], groups: [] },
} as const satisfies Record<string, Syntax>;

export type CommandName = keyof typeof COMMANDS;
