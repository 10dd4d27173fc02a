/** LaTeX, and Markdown with TeX formulas as Quarto and Pandoc read them. */
import { type Cell, type Document, type Formula, printable, renderFormula, type TablePassage } from "./document.js";

const COMMANDS: Record<string, string> = {
  "·": "\\cdot",
  "×": "\\times",
  "≈": "\\approx",
  "−": "-",
  "|": "\\mid",
  "∞": "\\infty",
  "≤": "\\le",
  "≥": "\\ge",
  α: "\\alpha",
  λ: "\\lambda",
  μ: "\\mu",
  σ: "\\sigma",
  π: "\\pi",
  Σ: "\\Sigma",
  "→": "\\rightarrow",
  "↓": "\\downarrow",
  "÷": "\\div",
};

const ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "|": "\\textbar{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  '"': "\\textquotedbl{}",
  "`": "\\textasciigrave{}",
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "-": "-{}",
};

/** What pdfLaTeX's standard fonts have. Any other character is written as its code point, so the file always compiles. */
const LATIN =
  /[ -~\u00a1-\u00ff\u0100-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014c-\u0165\u0168-\u017e‘’“”–—…€]/;

function latexText(text: string): string {
  const escaped = Array.from(printable(text), (character) => {
    if (Object.hasOwn(ESCAPES, character)) return ESCAPES[character];
    if ("#$%&_{}".includes(character)) return `\\${character}`;
    if (Object.hasOwn(COMMANDS, character)) return `\\ensuremath{${COMMANDS[character]}}`;
    return LATIN.test(character) ? character : `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase()}{]}`;
  });
  return escaped.join("").replace(/-\{\}(?!-)/g, "-");
}

/** Markdown's formulas may go to MathJax or KaTeX, which know few text commands. Look-alikes stand in for what TeX would act on. */
function portableText(text: string): string {
  const alike: Record<string, string> = {
    "\\": "＼",
    "{": "｛",
    "}": "｝",
    $: "＄",
    "&": "＆",
    "#": "＃",
    "%": "％",
    _: "＿",
    "^": "＾",
    "~": "～",
    "|": "｜",
    "<": "＜",
    ">": "＞",
    "`": "｀",
    "[": "［",
    "]": "］",
    "*": "＊",
  };
  return printable(text).replace(/[\\{}$&#%_^~|<>`[\]*]/g, (character) => alike[character]);
}

function tex(formula: Formula, escapeText: (text: string) => string): string {
  const command = (token: string): string => (Object.hasOwn(COMMANDS, token) ? `${COMMANDS[token]} ` : token);
  return renderFormula<string>(formula, {
    token: (token) =>
      token === "exp" || token === "log"
        ? `\\${token} `
        : Array.from(token, command).join("").replaceAll(",", "{,}").replaceAll("%", "\\%"),
    row: (parts) => parts.join(" "),
    text: (text) => `\\text{${escapeText(text)}}`,
    symbol: command,
    fraction: (over, under) => `\\frac{${over}}{${under}}`,
    power: (base, power) => `{${base}}^{${power}}`,
    root: (inside) => `\\sqrt{${inside}}`,
  });
}

function markdownText(text: string): string {
  return printable(text).replace(/[\\`*_{}[\]<>|$&#~^@]|^[-+=:]|(?<=^\d+)[.)](?= )/g, "\\$&");
}

export function toMarkdown(document: Document): string {
  const cell = (value: Cell): string =>
    typeof value === "string" ? markdownText(value) : `$${tex(value.math, portableText).trim()}$`;
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const parts = document.map((part) => {
    if (part.type === "heading") return `### ${markdownText(part.text)}`;
    if (part.type === "paragraph") return `${part.tone === "note" ? "> " : ""}${markdownText(part.text)}`;
    if (part.type === "formula") return part.lines.map((line) => `$$${tex(line, portableText).trim()}$$`).join("\n\n");
    const rule = row(part.head.map((_, j) => (j < part.labels ? ":--" : "--:")));
    return [row(part.head.map(cell)), rule, ...part.rows.map((cells) => row(cells.map(cell)))].join("\n");
  });
  return `${parts.join("\n\n")}\n`;
}

function tabular({ head, rows, labels, footer }: TablePassage): string {
  const cell = (value: Cell): string =>
    typeof value === "string" ? latexText(value) : `$${tex(value.math, latexText)}$`;
  const lines = [head, ...rows].map((cells) => `${cells.map(cell).join(" & ")} \\\\`);
  if (footer) lines.splice(-1, 0, "\\hline");
  const columns = head.map((_, j) => (j < labels ? "l" : "r")).join("");
  return [
    `\\begin{longtable}{${columns}}`,
    "\\hline",
    lines[0],
    "\\hline",
    ...lines.slice(1),
    "\\hline",
    "\\end{longtable}",
  ].join("\n");
}

/** A whole document. What stands between `\begin{document}` and `\end{document}` can be pasted into another. */
export function toLatex(document: Document): string {
  const parts = document.map((part) => {
    if (part.type === "heading") return `\\subsection*{${latexText(part.text)}}`;
    if (part.type === "paragraph")
      return part.tone === "result" ? `\\textbf{${latexText(part.text)}}` : latexText(part.text);
    // Inline formulas, unlike displayed ones, break across lines when a product is long.
    if (part.type === "formula")
      return [
        "\\begin{flushleft}",
        part.lines.map((line) => `$\\displaystyle ${tex(line, latexText)}$`).join(" \\\\[2ex]\n"),
        "\\end{flushleft}",
      ].join("\n");
    return tabular(part);
  });
  const preamble = [
    "\\documentclass{article}",
    "\\usepackage[T1]{fontenc}",
    "\\usepackage{amsmath,longtable}",
    "\\renewcommand{\\arraystretch}{1.4}",
    "\\setlength{\\parindent}{0pt}",
    "\\setlength{\\parskip}{1ex}",
  ];
  return `${[...preamble, "\\begin{document}"].join("\n")}\n\n${parts.join("\n\n")}\n\n\\end{document}\n`;
}
