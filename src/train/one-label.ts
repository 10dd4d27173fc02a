import type { Block } from "../model/block.js";
import type { Source } from "./engine.js";

/** The same rows, all with one label, in a column that replaces any of its name. With `origin`, it is no data of theirs. */
export function withLabel(source: Source, name: string, label: string, origin?: boolean): Source {
  const { preview, notes } = source;
  const cells = { codes: Int32Array.of(0), levels: [label] };
  const others = preview.columns.filter((column) => column.name !== name);
  return {
    preview: { ...preview, columns: [...others, { name, cells, origin }] },
    notes,
    blocks(rules) {
      const at = rules.findIndex((rule) => rule.name === name);
      const labelled = ({ length, columns }: Block): Block => ({
        length,
        columns: columns.toSpliced(at, 0, { ...cells, codes: new Int32Array(length) }),
      });
      const blocks = source.blocks(rules.toSpliced(at, 1));
      if (Symbol.iterator in blocks) return Array.from(blocks, labelled);
      return (async function* () {
        for await (const block of blocks) yield labelled(block);
      })();
    },
  };
}
