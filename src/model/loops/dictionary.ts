import { withRoom } from "../../math/arrays.js";

/** Remembers what each code of a column stands for, since block after block shares one growing list of levels. */
export class Dictionary {
  private readonly meaningOf: (level: string) => number;
  private levels: readonly string[] = [];
  private known = 0;
  private meanings = new Int32Array(8);

  constructor(meaningOf: (level: string) => number, missing: number) {
    this.meaningOf = meaningOf;
    this.meanings[0] = missing;
  }

  /** The meaning of code k is at k + 1, so that a missing value reads cell 0 and needs no test. */
  of(levels: readonly string[]): Int32Array {
    if (levels !== this.levels) this.known = 0;
    this.levels = levels;
    this.meanings = withRoom(this.meanings, levels.length + 1);
    for (; this.known < levels.length; this.known++) this.meanings[this.known + 1] = this.meaningOf(levels[this.known]);
    return this.meanings;
  }
}
