/** The look that the report, the steps and the page share. */

const DARK = `
  color-scheme: dark;
  --paper: #14171c; --card: #1c2027; --ink: #e9e7e2; --soft: #a9aeb7; --rule: #343a45; --wash: #252b35;
  --accent: #8ec5f0; --on-accent: #10202e; --note: #2c2718; --note-rule: #c99a2e; --mark: #1f3040;
  --class0: #56b4e9; --class1: #e69f00; --class2: #2fc39b; --class3: #e08fbd; --class4: #f0e442; --class5: #f07a3c; --class6: #c8c8c8;`;

export const STYLE = `
:root {
  color-scheme: light;
  --paper: #f8f6f1; --card: #ffffff; --ink: #1d2229; --soft: #565d68; --rule: #ddd8cc; --wash: #efebe1;
  --accent: #0b5c94; --on-accent: #ffffff; --note: #fdf4dc; --note-rule: #d9a420; --mark: #e7f1f9;
  --class0: #0072b2; --class1: #d55e00; --class2: #009e73; --class3: #cc79a7; --class4: #e69f00; --class5: #56b4e9; --class6: #444444;
  --serif: Charter, "Iowan Old Style", "Palatino Linotype", Georgia, "Noto Serif", "Liberation Serif", serif;
}
@media screen and (prefers-color-scheme: dark) { :root:not([data-theme="light"]) {${DARK} } }
@media screen { :root[data-theme="dark"] {${DARK} } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.55 system-ui, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", sans-serif; }
main { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; }
main.narrow { max-width: 60rem; }
h1, h2, h3 { font-family: var(--serif); line-height: 1.2; overflow-wrap: anywhere; }
h1 { font-size: clamp(1.7rem, 4vw, 2.4rem); margin: 0.5rem 0; }
h2 { font-size: 1.45rem; margin: 0 0 0.75rem; }
h3 { font-size: 1.15rem; margin: 1.75rem 0 0.4rem; }
h4 { margin: 0.75rem 0 0.25rem; font-size: 0.95rem; }
h2 + h3, figure > h3 { margin-top: 0.5rem; }
p { margin: 0.5rem 0; max-width: 68ch; overflow-wrap: anywhere; }
.lead, figcaption, small { color: var(--soft); }
figcaption { font-size: 0.85rem; }
code { font: 0.88em ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; overflow-wrap: anywhere; }
pre { background: var(--wash); padding: 0.75rem 1rem; border-radius: 8px; white-space: pre-wrap; margin: 0; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 1.25rem 1.5rem; margin: 1rem 0; min-width: 0; }
.note { background: var(--note); border-left: 3px solid var(--note-rule); border-radius: 0 6px 6px 0; padding: 0.45rem 0.8rem; font-size: 0.92rem; }
.result { font: 600 1.2rem/1.3 var(--serif); background: var(--mark); border-radius: 8px; padding: 0.7rem 1rem; margin-top: 1.25rem; max-width: none; }
.scroll { overflow-x: auto; margin: 0.6rem 0; max-width: 100%; position: relative; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 0.94rem; }
th, td { padding: 0.3rem 0.75rem; text-align: left; border-bottom: 1px solid var(--wash); }
thead th, thead td { border-bottom: 1.5px solid var(--ink); font-weight: 600; vertical-align: bottom; }
tbody th { font-weight: 400; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
thead .figure { white-space: normal; }
.footed tbody tr:last-child > * { border-top: 1px solid var(--soft); border-bottom: 0; font-weight: 600; }
.marked > * { background: var(--mark); }
.matrix td { min-width: 4.5rem; padding: 0.6rem 0.75rem; }
.metrics td:nth-child(2) { color: var(--soft); font-size: 0.88rem; }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "Noto Sans Math", var(--serif); font-size: 1.1em; }
math .symbol { font-style: italic; padding-right: 0.06em; }
math mtext { font-family: var(--serif); }
.formula { margin: 0.75rem 0; }
.line { display: flex; flex-wrap: wrap; align-items: baseline; row-gap: 0.6rem; padding: 0.55rem 0 0.55rem 1.5rem; }
.line > :first-child { margin-left: -1.5rem; }
.line > math { max-width: 100%; }
.headline { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: 0.75rem; margin: 1rem 0; }
.headline div { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 0.7rem 1rem; }
.headline dt { color: var(--soft); font-size: 0.85rem; }
.headline dd { margin: 0; font: 600 1.8rem/1.25 var(--serif); }
.columns { display: flex; flex-wrap: wrap; gap: 0 3rem; align-items: flex-start; }
.columns > * { max-width: 100%; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr)); gap: 0.75rem 1.75rem; }
figure { margin: 0 0 0.75rem; min-width: 0; }
.figures.roomy { grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr)); }
.figures.factors { grid-template-columns: repeat(auto-fill, minmax(min(25rem, 100%), 1fr)); }
.factors table { width: 100%; font-size: 0.88rem; }
.factors th, .factors td { padding: 0.25rem 0.35rem; }
.factors tbody th { padding-left: 0; min-width: 9.5em; overflow-wrap: anywhere; }
.factors td:last-child { white-space: normal; }
.factors td:last-child span { display: inline-block; white-space: pre; }
.factors .rate { width: 22%; }
.factors .track { height: 0.3rem; }
.factors .track > span { background: var(--accent); }
.overview p:not(.note) { font: 1.12rem/1.5 var(--serif); max-width: 75ch; }
.cells { font-size: 0.88rem; color: var(--soft); max-width: none; }
.heat { display: block; width: 100%; }
.heat rect { fill: var(--accent); }
.heat .frame { fill: none; stroke: var(--rule); }
.heat text { fill: var(--ink); pointer-events: none; }
.heat .reversed { fill: var(--on-accent); }
.wide { grid-column: 1 / -1; }
.chart { width: 100%; height: auto; display: block; overflow: visible; }
.chart text { fill: var(--soft); font-size: 12px; }
.grid { stroke: var(--wash); }
.guide { stroke: var(--soft); stroke-dasharray: 2 4; }
.curve { fill: none; stroke-width: 2.2; stroke-linejoin: round; }
.outline { fill-opacity: 0.16; stroke-width: 1.8; stroke-linejoin: round; }
.point { fill: var(--card); stroke: var(--ink); stroke-width: 2.5; }
.legend, .bars { list-style: none; padding: 0; margin: 0.5rem 0; font-size: 0.9rem; }
.legend { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; }
.legend li { display: flex; align-items: center; gap: 0.4rem; }
.legend svg { flex: none; }
.legend bdi, .sides span { overflow-wrap: anywhere; min-width: 0; }
.bars { max-width: 44rem; }
.bars li { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) minmax(3.2rem, auto); gap: 0.6rem; align-items: center; padding: 0.14rem 0; line-height: 1.25; }
.bars bdi { overflow-wrap: anywhere; }
.bars.grouped li { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); padding: 0.25rem 0; }
.wordy .bars { max-width: none; }
.wordy .bars li { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr) minmax(3.2rem, auto); }
.track { display: block; height: 0.8rem; background: var(--wash); border-radius: 3px; overflow: hidden; }
.track > span { display: block; height: 100%; }
.signed { background: linear-gradient(var(--soft), var(--soft)) center / 1px 100% no-repeat var(--wash); }
.thin { display: flex; align-items: center; gap: 0.3rem; height: 0.9rem; }
.thin > span { height: 0.6rem; border-radius: 2px; flex: none; background: currentColor; }
.thin:nth-child(even) > span { background: none; box-shadow: inset 0 0 0 1.5px currentColor; }
.thin small { font-size: 0.72rem; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.sides { display: flex; flex-wrap: wrap; gap: 0 1.5rem; font-size: 0.85rem; color: var(--soft); }
.sides i { display: inline-block; width: 0.7rem; height: 0.7rem; border-radius: 2px; margin: 0 0.35rem; }
@media screen and (max-width: 40rem) {
  main { padding: 1rem 0.75rem 3rem; }
  .card { padding: 1rem 0.85rem; }
  th, td { padding: 0.3rem 0.4rem; }
  table, .bars { font-size: 0.86rem; }
  .matrix td { min-width: 0; padding: 0.4rem; }
  .factors table { font-size: 0.8rem; }
  .factors th, .factors td { padding: 0.25rem 0.2rem; }
  .factors tbody th { min-width: 7.8em; }
  .wordy .bars li { grid-template-columns: minmax(0, 1fr) 3rem; row-gap: 0; }
  .wordy .bars li > bdi { grid-column: 1 / -1; }
  .metrics tr { display: grid; grid-template-columns: 1fr auto; border-bottom: 1px solid var(--wash); }
  .metrics tbody tr > * { border: 0; }
  .metrics tr > :nth-child(2) { grid-area: 2 / 1 / 3 / 3; padding-top: 0; }
  .metrics thead tr > :nth-child(2) { display: none; }
  .bars li { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) minmax(2.8rem, auto); gap: 0.4rem; }
}
@page { size: A4; margin: 16mm; }
@media print {
  html { font-size: 13px; }
  body { background: none; font-size: 10pt; print-color-adjust: exact; }
  main { padding: 0; }
  .card { border: 0; padding: 0; margin: 1.5rem 0; }
  .scroll { overflow: visible; }
  .figures { grid-template-columns: repeat(3, 1fr); gap: 0.4rem 1.2rem; }
  .figures.roomy, .figures.factors, .figures:has(.grouped) { grid-template-columns: repeat(2, 1fr); }
  .figures .chart { max-width: 20rem; }
  th, td { padding: 0.2rem 0.5rem; }
  figure:not(.wide), tr, .headline, .line, .matrix, .bars, .note { break-inside: avoid; }
  h2, h3, h4, h2 + p, h3 + p { break-after: avoid; }
}
`;
