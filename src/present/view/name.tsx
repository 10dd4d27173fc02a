import type { JSX } from "preact";

const LONG_WORD = /\S{14}/;
/** After an underscore, and before a capital within a word. */
const JOINT = /(?<=_)(?!_)|(?<=\p{Ll})(?=\p{Lu})/u;

/** A name from the data. A long one such as `card_not_working` may wrap between its words. */
export function Name({ text }: { text: string }): JSX.Element {
  const pieces = LONG_WORD.test(text) ? text.split(JOINT) : [text];
  return <bdi>{pieces.flatMap((piece, i) => (i > 0 ? [<wbr key={i} />, piece] : piece))}</bdi>;
}
