/** The XML files of an xlsx workbook (ECMA-376, part 1), other than its sheets. */
import { Parser } from "saxen";
import { error } from "../../i18n/en/table.js";
import { sum } from "../../math/logs.js";
import { checkLimit } from "../../model/limits.js";
import { Archive } from "../archive.js";

export type Attributes = () => Record<string, string | undefined>;

/** Elements go by their names without a prefix. `close` is given the text since the last tag that opened. */
export interface Visitor {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

export interface SheetEntry {
  name: string;
  /** Absent for a chart, which has no cells. */
  path?: string;
  hidden: boolean;
}

const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";
const local = (name: string): string => (name.includes(":") ? name.slice(name.indexOf(":") + 1) : name);

/** The built-in number formats that are dates or times, those of Asian locales among them. */
const DATE_FORMATS = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;

/** Whether a format has a date's letters, outside of quotes, escapes and brackets other than `[h]`. */
function isDateFormat(code: string): boolean {
  return /[dmyhs]/i.test(code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, ""));
}

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Gathers the runs of a string, leaving out any guide to its pronunciation. */
export class RichText {
  private text = "";
  private before = "";

  open(name: string): void {
    if (name === "rPh") this.before = this.text;
  }

  close(name: string, text: string): void {
    if (name === "t") this.text += text;
    else if (name === "rPh") this.text = this.before;
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return unescaped(text);
  }
}

export class Workbook {
  readonly file: string;
  readonly sheets: SheetEntry[] = [];
  readonly strings: string[] = [];
  /** For each style, whether it shows a number as a date. */
  readonly dated: boolean[] = [];
  /** The number that stands for 1 January 1970. */
  epoch = 25_569;
  /** Whether its writer left the formulas for a spreadsheet to compute. */
  awaitsCalculation = false;
  private readonly archive: Archive;

  constructor(bytes: Uint8Array, file: string) {
    this.file = file;
    this.archive = new Archive(bytes, file, error("bad-workbook", { file }));
    checkLimit("workbookBytes", sum([...this.archive.sizes.values()]), file);
    const links = new Map<string | undefined, { type: string; path: string }>();
    this.visit("xl/_rels/workbook.xml.rels", {
      open(_, attributes) {
        const { Id, Type = "", Target = "" } = attributes();
        const path = Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`;
        links.set(Id, { type: Type.slice(Type.lastIndexOf("/") + 1), path });
      },
    });
    this.visit("xl/workbook.xml", {
      open: (name, attributes) => {
        const found = attributes();
        if (name === "workbookPr" && isTrue(found.date1904)) this.epoch = 24_107;
        if (name === "calcPr") this.awaitsCalculation = isTrue(found.fullCalcOnLoad);
        if (name !== "sheet") return;
        const link = links.get(Object.entries(found).find(([key]) => key.endsWith(":id"))?.[1]);
        const path = link?.type === "worksheet" ? link.path : undefined;
        this.sheets.push({ name: unescaped(found.name ?? ""), path, hidden: /hidden/i.test(found.state ?? "") });
      },
    });
    const pathOf = (type: string): string =>
      [...links.values()].find((link) => link.type === type)?.path ?? `xl/${type}.xml`;
    if (this.archive.sizes.has(pathOf("sharedStrings"))) this.readStrings(pathOf("sharedStrings"));
    if (this.archive.sizes.has(pathOf("styles"))) this.readStyles(pathOf("styles"));
  }

  visit(path: string, { open, close }: Visitor): void {
    const [parser, decoder] = [new Parser(), new TextDecoder()];
    let text = "";
    let [current, decode]: [Attributes, (text: string) => string] = [() => ({}), String];
    const attributes: Attributes = () => {
      const found = current();
      for (const key in found) if (found[key]?.includes("&")) found[key] = decode(found[key]);
      return found;
    };
    parser.on("openTag", (name, given, decoding) => {
      [text, current, decode] = ["", given, decoding];
      open?.(local(name), attributes);
    });
    parser.on("text", (piece) => {
      text += decode(piece);
    });
    parser.on("cdata", (piece) => {
      text += piece;
    });
    parser.on("closeTag", (name) => close?.(local(name), text));
    parser.on("error", () => {
      throw error("bad-workbook", { file: this.file });
    });
    for (const piece of this.archive.unpacked(path)) parser.write(decoder.decode(piece, { stream: true }));
    parser.end();
  }

  private readStrings(path: string): void {
    const rich = new RichText();
    this.visit(path, {
      open: (name) => rich.open(name),
      close: (name, text) => (name === "si" ? this.strings.push(rich.take()) : rich.close(name, text)),
    });
  }

  private readStyles(path: string): void {
    const codes = new Map<string, string>();
    let ofCells = false;
    this.visit(path, {
      open: (name, attributes) => {
        const { numFmtId: id = "0", formatCode = "" } = attributes();
        if (name === "numFmt") codes.set(id, formatCode);
        else if (name === "cellXfs") ofCells = true;
        else if (name === "xf" && ofCells)
          this.dated.push(codes.has(id) ? isDateFormat(codes.get(id) as string) : DATE_FORMATS.test(id));
      },
      close(name) {
        if (name === "cellXfs") ofCells = false;
      },
    });
  }
}
