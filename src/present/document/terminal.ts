import widthOf from "string-width";
import { type Cell, type Document, type Formula, printable, renderFormula, type TablePassage } from "./document.js";

const SPACED = /^[=≈·+−|×→]$/;

function plain(formula: Formula): string {
  return renderFormula<string>(formula, {
    token: (token) => (SPACED.test(token) ? ` ${token} ` : token),
    row: (parts) => parts.join(""),
    text: printable,
    symbol: (name) => name,
    fraction: (over, under, compound) => {
      const [top, bottom] = [over, under].map((side, i) => (compound[i] ? `(${side})` : side));
      return compound.includes(true) ? `${top} / ${bottom}` : `${top}/${bottom}`;
    },
    power: (base, power) => (power === "2" ? `${base}²` : `${base}^${power}`),
    root: (inside) => `√(${inside})`,
  });
}

function textOf(cell: Cell): string {
  return typeof cell === "string" ? printable(cell) : plain(cell.math);
}

function grid({ head, rows, labels, footer }: TablePassage): string {
  const cells = [head, ...rows].map((row) => row.map(textOf));
  const widths = head.map((_, j) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[j] ?? "")), 0));
  const padded = (cell: string, j: number): string => {
    const gap = " ".repeat(widths[j] - widthOf(cell));
    return j < labels ? cell + gap : gap + cell;
  };
  const lines = cells.map((row) => row.map(padded).join("  ").trimEnd());
  const rule = widths.map((width) => "─".repeat(width)).join("  ");
  if (footer) lines.splice(-1, 0, rule);
  return [lines[0], rule, ...lines.slice(1)].map((line) => `  ${line}`).join("\n");
}

export function toTerminal(document: Document): string {
  const parts = document.map((part) => {
    if (part.type === "table") return grid(part);
    if (part.type === "formula") return part.lines.map((line) => `  ${plain(line).trim()}`).join("\n");
    return printable(part.text);
  });
  return `${parts.join("\n\n")}\n`;
}
