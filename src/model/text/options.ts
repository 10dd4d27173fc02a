import type { TextCode, TokenRules } from "./tokeniser.js";

export interface TextOptions extends TokenRules {
  /** Count a term once per document, however often it occurs. */
  once?: boolean;
  /** Count these words and no others. */
  words?: readonly string[];
  /** Terms counted fewer times give no evidence. */
  minCount?: number;
  /** Past this many terms, the rarest are dropped. */
  maxTerms?: number;
  /** The names of the stemmer and of the custom tokeniser, if the model has them. */
  stemmer?: string;
  tokeniser?: string;
}

/** Stemmers and tokenisers by the names under which models refer to them. */
export interface Plugins {
  stemmers?: Readonly<Record<string, TextCode["stem"]>>;
  tokenisers?: Readonly<Record<string, TextCode["tokenise"]>>;
}
