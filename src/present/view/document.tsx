/** Documents as HTML, with formulas in MathML. */

import { h, type JSX, type VNode } from "preact";
import {
  type Cell,
  type Document,
  type Formula,
  type Passage,
  renderFormula,
  type TablePassage,
} from "../document/document.js";
import { Name } from "./name.js";

function mathml(formula: Formula): VNode {
  const element = (name: string, ...children: (VNode | string)[]): VNode => h(name, null, ...children) as VNode;
  return renderFormula<VNode>(formula, {
    token(token) {
      if (/\d|^[a-z]/.test(token)) return element(/\d/.test(token) ? "mn" : "mi", token);
      // Spacing is stated, since an operator that starts a wrapped piece would be taken for a sign.
      const space = /[()!−]/.test(token) ? "0" : "0.25em";
      return h("mo", { stretchy: "false", lspace: space, rspace: space }, token) as VNode;
    },
    row: (parts) => element("mrow", ...parts),
    text: (text) => element("mtext", text),
    symbol: (name) => h("mi", { mathvariant: "normal", class: "symbol" }, name) as VNode,
    fraction: (over, under) => element("mfrac", over, under),
    power: (base, power) => element("msup", base, power),
    root: (inside) => element("msqrt", inside),
  });
}

function MathView({ formula }: { formula: Formula }): JSX.Element {
  return h("math", { displaystyle: "true" }, mathml(formula));
}

/** MathML does not wrap, so a line is cut into pieces before each operator, and those wrap. */
function Line({ formula }: { formula: Formula }): JSX.Element {
  const pieces: Formula[][] = [[]];
  for (const item of Array.isArray(formula) ? formula : [formula]) {
    if (typeof item === "string" && /^[=≈·+]$/.test(item)) pieces.push([]);
    pieces[pieces.length - 1].push(item);
  }
  return (
    <div class="line">
      {pieces.map((piece, i) => (
        <MathView key={i} formula={piece} />
      ))}
    </div>
  );
}

function CellView({ cell }: { cell: Cell }): JSX.Element {
  return typeof cell === "string" ? <Name text={cell.replace(/^→ /, "→\u00a0")} /> : <MathView formula={cell.math} />;
}

function TableView({ head, rows, labels, footer }: TablePassage): JSX.Element {
  const align = (j: number): string | undefined => (j < labels ? undefined : "figure");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must be scrollable by keyboard
    <div class="scroll" tabIndex={0}>
      <table class={footer ? "footed" : undefined}>
        <thead>
          <tr>
            {head.map((cell, j) =>
              cell === "" ? (
                <td key={j} />
              ) : (
                <th key={j} scope="col" class={align(j)}>
                  <CellView cell={cell} />
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, i) => (
            <tr key={i} class={typeof cells[0] === "string" && cells[0].startsWith("→ ") ? "marked" : undefined}>
              {cells.map((cell, j) =>
                j === 0 && cell !== "" ? (
                  <th key={j} scope="row">
                    <CellView cell={cell} />
                  </th>
                ) : (
                  <td key={j} class={align(j)}>
                    <CellView cell={cell} />
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PassageView({ part }: { part: Passage }): JSX.Element {
  if (part.type === "heading") return <h3>{part.text}</h3>;
  if (part.type === "paragraph") return <p class={part.tone}>{part.text}</p>;
  if (part.type === "table") return <TableView {...part} />;
  return (
    <div class="formula">
      {part.lines.map((line, i) => (
        <Line key={i} formula={line} />
      ))}
    </div>
  );
}

export function DocumentView({ parts }: { parts: Document }): JSX.Element {
  return (
    <>
      {parts.map((part, i) => (
        <PassageView key={i} part={part} />
      ))}
    </>
  );
}
