/** A tokeniser and a vocabulary together: from a text to its terms' ids, and back. */
import { error } from "../../i18n/en/model.js";
import { range, withRoom } from "../../math/arrays.js";
import type { Unpacker } from "../packed/unpacker.js";
import type { Plugins, TextOptions } from "../text/options.js";
import { Tokeniser } from "../text/tokeniser.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { composed, piecesOf } from "../text/words.js";
import { type Document, dropRepeats } from "./document.js";
import type { TermReader } from "./term-feature.js";

/** A tokeniser remembers stems, so it is kept however often a model is copied or compiled. */
const tokenisers = new WeakMap<TextOptions, { plugins: Plugins; tokeniser: Tokeniser }>();

function tokeniserOf(options: TextOptions, plugins: Plugins): Tokeniser {
  const known = tokenisers.get(options);
  if (known?.plugins === plugins) return known.tokeniser;
  const tokeniser = new Tokeniser(options, {
    stem: plugin(plugins.stemmers, options.stemmer, "stemmer-needed"),
    tokenise: plugin(plugins.tokenisers, options.tokeniser, "tokeniser-needed"),
  });
  tokenisers.set(options, { plugins, tokeniser });
  return tokeniser;
}

function plugin<T>(
  available: Readonly<Record<string, T>> = {},
  name: string | undefined,
  absent: "stemmer-needed" | "tokeniser-needed",
): T | undefined {
  if (name !== undefined && !Object.hasOwn(available, name)) throw error(absent, { name });
  return name === undefined ? undefined : available[name];
}

export class TextReader implements TermReader<string> {
  readonly vocabulary: Vocabulary;
  /** The last text's terms in order, with repeats and unknown ones. */
  readonly sequence: Document = { ids: new Int32Array(0), length: 0, ends: [] };
  /** Counts that are still packed, if there are any. */
  unpacker: Unpacker | undefined;
  private readonly options: TextOptions;
  private readonly plugins: Plugins;
  private readonly tokeniser: Tokeniser;
  private readonly once: boolean;

  constructor(options: TextOptions, plugins: Plugins, vocabulary: Vocabulary, once: boolean) {
    this.options = options;
    this.plugins = plugins;
    this.tokeniser = tokeniserOf(options, plugins);
    this.vocabulary = vocabulary;
    this.once = once;
  }

  over(vocabulary: Vocabulary): TextReader {
    return new TextReader(this.options, this.plugins, vocabulary, this.once);
  }

  read(text: string, grow: boolean): Document {
    const { tokeniser, sequence } = this;
    const fetching = this.unpacker?.done === false;
    tokeniser.read(text, this.vocabulary, (grow || fetching) && !this.options.words);
    if (fetching) this.unpacker?.fetch();
    if (!this.once)
      return Object.assign(sequence, { ids: tokeniser.ids, length: tokeniser.length, ends: tokeniser.ends });
    const { ids, length, ends } = tokeniser;
    const copy = withRoom(sequence.ids, length);
    sequence.ids = copy;
    for (let i = 0; i < length; i++) copy[i] = ids[i];
    for (let part = 0; part < ends.length; part++) sequence.ends[part] = ends[part];
    sequence.length = length;
    dropRepeats(tokeniser);
    return tokeniser;
  }

  /** The last text's word i. */
  wordAt(i: number): string {
    return this.tokeniser.wordAt(i);
  }

  /** Adds to a closed list of words, and returns how many terms the text had. */
  list(text: string): number {
    this.tokeniser.read(text, this.vocabulary, true);
    return this.tokeniser.length;
  }

  spell(id: number): string {
    return this.vocabulary.spell(id);
  }

  orderOf(id: number): number {
    return this.vocabulary.order[id];
  }

  idOf(term: string): number {
    const whole = this.vocabulary.word(term, false);
    if (whole >= 0) return whole;
    const words = term.split(" ").map((word) => this.vocabulary.word(word, false));
    return words.reduce((gram, word) => this.vocabulary.gram(gram, word, false));
  }

  words(): string[] {
    return [...new Set(range(this.sequence.ends[0]).map((i) => this.wordAt(i)))];
  }

  stretches(written: string): [text: string, term?: string][] {
    const text = composed(written, this.options);
    const stretches: [string, string?][] = [];
    let end = 0;
    for (const [piece, start] of piecesOf(text, this.options)) {
      stretches.push([text.slice(end, start)], [piece, this.tokeniser.words(piece)[0]]);
      end = start + piece.length;
    }
    return [...stretches, [text.slice(end)]];
  }
}
