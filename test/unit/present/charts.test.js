// Each chart's numbers are read back from its drawing and compared with a direct count. Snapshots pin the drawing itself.
import { DomUtils, parseDocument } from "htmlparser2";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { describe, expect, it } from "vitest";
import { Frame } from "../../../src/doors/library/data.js";
import { evaluate } from "../../../src/evaluate/evaluate.js";
import { localeIn } from "../../../src/i18n/all.js";
import { fit } from "../../../src/index.js";
import { seededRandom } from "../../../src/math/random.js";
import { analyse } from "../../../src/present/summary/analysis.js";
import { VIEWS } from "../../../src/present/view/analysis.js";
import { BOX } from "../../../src/present/view/charts/axes.js";
import { runNow } from "../../../src/train/passes.js";
import { expectNear, mean, normal, passengers, patients, times } from "../../helpers.js";

const locale = localeIn("en");
const all = (node, name, kind) =>
  DomUtils.findAll(
    (each) => each.name === name && (!kind || each.attribs.class?.split(" ").includes(kind)),
    node.children,
  );
const textOf = (node) => DomUtils.textContent(node).trim();
const numberIn = (text) => Number.parseFloat(text.replace("−", "-").replace(",", ""));
const pointsOf = ({ attribs }) => attribs.points.split(" ").map((point) => point.split(",").map(Number));
const barsIn = (node) =>
  Object.fromEntries(all(node, "li").map(({ children }) => [textOf(children[0]), numberIn(textOf(children[2]))]));
const count = (rows, holds) => rows.filter(holds).length;
const logit = (p) => Math.log(p / (1 - p));

function studied(training, test, options) {
  const source = new Frame(training);
  const { analysis } = runNow(
    analyse(source, options, runNow(evaluate(source, options, { against: new Frame(test) }))),
  );
  const html = (view) => renderToString(h(VIEWS[view], { analysis, locale }));
  const page = (view) => parseDocument(html(view));
  const figure = (view, title) => all(page(view), "figure").find(({ children }) => textOf(children[0]) === title);
  return { analysis, html, page, figure, model: fit(training, options) };
}

/** From a position to the value there, by two of an axis's own labels. */
function axisOf(figure, along) {
  const ticks = all(figure, "text")
    .filter((text) => /^[−\d.-]+%?$/.test(textOf(text)) && (text.attribs["text-anchor"] === "end") === (along === "y"))
    .map((text) => [Number(text.attribs[along]) - (along === "y" ? 4 : 0), numberIn(textOf(text))]);
  const [[a, low], [b, high]] = [ticks[0], ticks.at(-1)];
  return (at) => low + ((at - a) / (b - a)) * (high - low);
}

describe("with two classes", () => {
  const [rows, test] = [patients(600).with(0, { age: 140, city: "Recife", outcome: "sick" }), patients(80, 2)];
  const options = { target: "outcome", textbook: true, use: ["age", "city"], bins: [40, 50, 60] };
  const { analysis, html, page, figure, model } = studied(rows, test, options);
  const of = (label, data = rows) => data.filter(({ outcome }) => outcome === label);
  const scored = model
    .predictMany(test)
    .map(({ probabilities }, i) => ({ p: probabilities.sick, sick: test[i].outcome === "sick" }));
  /** The log of the ratio of the two Laplace-smoothed likelihoods. */
  const evidence = (column, same, levels) => {
    const [sick, well] = ["sick", "well"].map((label) => {
      const known = of(label).filter((row) => row[column] !== null);
      return (count(known, (row) => same(row[column])) + 1) / (known.length + levels);
    });
    return Math.log(sick / well);
  };
  const binOf = (age) => count([40, 50, 60], (edge) => age > edge);
  const EVIDENCE = {
    city: (city) => evidence("city", (other) => other === city, 3),
    age: (age) => evidence("age", (other) => binOf(other) === binOf(age), 4),
  };

  it.each(Object.keys(VIEWS).filter((view) => view !== "data"))("draws %s as it did", (view) =>
    expect(html(view).replace(/<(figure|li|tr|svg|polyline|polygon|p|h3)\b/g, "\n$&")).toMatchSnapshot(),
  );

  it("risk factors have each group's rows and rate, with bars on one scale", () => {
    const lines = all(figure("factors", "city"), "tr").slice(1);
    const direct = ["Recife", "Rio de Janeiro", "São Paulo", null].map((city) =>
      rows.filter((row) => row.city === city),
    );
    const rates = direct.map((own) => (100 * of("sick", own).length) / own.length);
    expect(lines.map(({ children }) => numberIn(textOf(children[1])))).toEqual(direct.map(({ length }) => length));
    expectNear(
      lines.map(({ children }) => numberIn(textOf(children[2]))),
      rates,
      0.05,
    );
    const widths = lines.map((line) => numberIn(all(line, "span", "track")[0].children[0].attribs.style.slice(6)));
    expectNear(
      widths.map((width) => width / widths[0]),
      rates.map((rate) => rate / rates[0]),
      0.01,
    );
  });

  it("importance is the mean size of the evidence in the test rows", () => {
    const bars = barsIn(all(page("importance"), "ul", "bars")[0]);
    for (const name of ["age", "city"])
      expectNear(
        bars[name],
        mean(test.map((row) => (row[name] === null ? 0 : Math.abs(EVIDENCE[name](row[name]))))),
        0.005,
      );
  });

  it("evidence is the log likelihood ratio, for levels and all along a number's range", () => {
    const bars = barsIn(figure("importance", "city"));
    expectNear(Object.values(bars), ["Recife", "Rio de Janeiro", "São Paulo"].map(EVIDENCE.city), 0.005);
    const curve = figure("importance", "age");
    const [x, y] = ["x", "y"].map((along) => axisOf(curve, along));
    const drawn = pointsOf(all(curve, "polyline")[0]).map(([across, up]) => [Math.round(x(across)), y(up)]);
    expect(drawn.map(([age]) => age)).toEqual(expect.arrayContaining(rows.flatMap(({ age }) => age ?? [])));
    expectNear(
      drawn.map(([, points]) => points),
      drawn.map(([age]) => EVIDENCE.age(age)),
      0.02,
    );
  });

  it("ROC, precision and reliability are those of the test rows", () => {
    const unit = (plot, shape) =>
      all(figure("plots", plot), shape)
        .flatMap(pointsOf)
        .map(([x, y]) => [(x - BOX.left) / (BOX.right - BOX.left), (BOX.bottom - y) / (BOX.bottom - BOX.top)]);
    const sick = count(scored, (row) => row.sick);
    const calls = [...new Set(scored.map(({ p }) => p))]
      .sort((a, b) => b - a)
      .map((least) => [true, false].map((is) => count(scored, (row) => row.p >= least && row.sick === is)));
    expectNear(
      unit("ROC", "polyline"),
      [[0, 0], ...calls.map(([right, wrong]) => [wrong / (80 - sick), right / sick])],
      0.001,
    );
    expectNear(
      unit("Precision and recall", "polyline"),
      calls.map(([right, wrong]) => [right / sick, right / (right + wrong)]),
      0.001,
    );
    const tenths = times(10, (k) => scored.filter(({ p }) => Math.ceil(10 * p) === k + 1)).filter(
      ({ length }) => length,
    );
    expectNear(
      unit("Reliability", "polyline"),
      tenths.map((own) => [mean(own.map(({ p }) => p)), mean(own.map((row) => +row.sick))]),
      0.001,
    );
  });

  it("shares are of the whole class, with the missing ones shown and each bar named", () => {
    const thin = all(figure("distributions", "city"), "small").map(textOf);
    const direct = ["Recife", "Rio de Janeiro", "São Paulo", null].flatMap((city) =>
      ["sick", "well"].map(
        (label) => `${((100 * count(of(label), (row) => row.city === city)) / of(label).length).toFixed(1)}% ${label}`,
      ),
    );
    expect(thin).toEqual(direct);
  });

  it("a histogram has the shares between its edges, its own legend, and says what it leaves out", () => {
    const chart = figure("distributions", "age");
    const [x, y] = ["x", "y"].map((along) => axisOf(chart, along));
    for (const [c, label] of ["sick", "well"].entries()) {
      const corners = pointsOf(all(chart, "polygon")[c]).slice(1, -1);
      const share = (holds) => (100 * count(of(label), ({ age }) => holds(age))) / of(label).length;
      for (let i = 0; i < corners.length; i += 2)
        expectNear(
          y(corners[i][1]),
          share((age) => age > x(corners[i][0]) && age < x(corners[i + 1][0])),
          0.03,
        );
      const outside = share((age) => age !== null && (age < x(corners[0][0]) || age > x(corners.at(-1)[0])));
      const [missing, beyond] = textOf(all(chart, "figcaption")[0]).split("; ");
      expect(missing).toContain(`${label} ${share((age) => age === null).toFixed(1)}%`);
      expect(beyond).toContain(`${label} ${outside.toFixed(1)}%`);
    }
    expect(all(all(chart, "ul", "legend")[0], "li").map(textOf)).toEqual(["sick", "well"]);
  });

  it("a mistake names its row, and its bars add up to the log odds of that row", () => {
    const wrong = scored.map(({ p, sick }, i) => ({ i, sure: sick ? 1 - p : p })).sort((a, b) => b.sure - a.sure);
    expect(analysis.mistakes.map(({ row }) => row)).toEqual(wrong.slice(0, 5).map(({ i }) => i + 1));
    const [first] = all(page("mistakes"), "figure");
    expect(textOf(first)).toContain(`Row ${wrong[0].i + 1}. age: ${test[wrong[0].i].age}`);
    expectNear(
      Object.values(barsIn(first)).reduce((a, b) => a + b),
      logit(wrong[0].sure),
      0.015,
    );
  });
});

it("evidence is against the rest by their sizes, so that small classes cannot reverse it", () => {
  // "on" is nearly all dos. The three tiny classes never have it, and an unweighted mean of them would favour normal.
  const counts = { normal: [2, 998], dos: [600, 100], a: [0, 300], b: [0, 300], c: [0, 300] };
  const rows = Object.entries(counts).flatMap(([y, [on, off]]) =>
    times(on + off, (i) => ({ x: i < on ? "on" : "off", y })),
  );
  const { figure } = studied(rows, rows.slice(1), { target: "y", laplace: 1e-6 });
  expectNear(barsIn(figure("importance", "x")).on, Math.log(2 / 600) - Math.log(1000 / 1600), 0.005);
});

it("a value's, a word's and a combination's figure is what explain gives for a case with only that", () => {
  const random = seededRandom(4);
  const rows = passengers(1400, 1, { measurements: 0 }).map((row) => ({
    ...row,
    note: `${times(9, () => `w${Math.floor(300 * random())}`).join(" ")} ${random() < (row.fate === "lived" ? 0.6 : 0.1) ? "boat" : "deck"}`,
  }));
  const { figure, model } = studied(rows.slice(0, 1200), rows.slice(1200), { target: "fate" });
  const lead = (terms) => terms.reduce((total, { contribution }) => total + contribution.lived - contribution.died, 0);
  for (const [column, value] of [
    ["note", "boat"],
    ["sex", "male"],
  ])
    expectNear(barsIn(figure("importance", column))[value], lead(model.explain({ [column]: value }).terms), 0.005);
  expect(textOf(figure("importance", "note"))).toContain("as a whole text by itself");
  const { name, columns } = model.joint.find((term) => term.columns.toSorted().join() === "sex,ticket");
  const cells = { sex: "female", ticket: "first" };
  expectNear(
    barsIn(figure("importance", columns.join(" × ")))[
      columns.map((column) => `${column} = ${cells[column]}`).join(" and ")
    ],
    lead(model.explain(cells).terms.filter(({ feature }) => feature === name)),
    0.005,
  );
});

describe("with many classes", () => {
  const letters = (length, seed) => {
    const random = seededRandom(seed);
    return times(length, (i) => ({
      x: Math.round(10 * ((i % 9) + 0.6 * normal(random))) / 10,
      y: `class ${"abcdefghi"[i % 9]}`,
    }));
  };
  const test = letters(180, 2);
  const { html, page, figure, model } = studied(letters(450, 1), test, { target: "y", textbook: true });
  const direct = new Map();
  for (const [i, { label }] of model.predictMany(test).entries()) {
    const key = `${test[i].y} → ${label}`;
    direct.set(key, (direct.get(key) ?? 0) + 1);
  }

  it("the matrix is a whole heat map, with the commonest confusions", () => {
    const cells = all(page("performance"), "title").map((title) => [
      ...textOf(title).split(": "),
      title.parent.attribs["fill-opacity"],
    ]);
    expect(new Map(cells.map(([key, rows]) => [key, numberIn(rows)]))).toEqual(direct);
    expectNear(
      cells.map(([, , strength]) => strength ** 2),
      cells.map(([key]) => direct.get(key) / 20),
      0.01,
    );
    const listed = all(all(page("performance"), "tbody")[0], "tr").map(({ children }) => children.map(textOf));
    const wrong = [...direct].filter(([key]) => new Set(key.split(" → ")).size === 2).map(([, rows]) => rows);
    expect(listed.map(([, , rows]) => Number(rows))).toEqual(wrong.sort((a, b) => b - a).slice(0, 15));
    for (const [actual, predicted, rows] of listed) expect(direct.get(`${actual} → ${predicted}`)).toBe(Number(rows));
    expect(/<svg.*?<\/svg>/.exec(html("performance"))[0].replaceAll("<g>", "\n<g>")).toMatchSnapshot();
  });

  it("a chart of only some classes says so", () => {
    for (const chart of [figure("plots", "ROC"), figure("distributions", "x")])
      expect(textOf(chart)).toContain("the 4 largest of 9 classes");
  });
});

it("draws numbers as large as a double holds", () => {
  const rowsOf = (n) => times(n, (i) => ({ x: (2 * (i / n) - 1) * 1.7e308, y: i % 3 && i > n / 2 ? "a" : "b" }));
  const { html } = studied(rowsOf(200), rowsOf(37), { target: "y", use: ["x"] });
  for (const view of ["importance", "distributions"]) expect(html(view)).toMatch(/points="[\d., -]+"/);
  for (const view of Object.keys(VIEWS)) expect(html(view)).not.toContain("NaN");
});

it("does not claim that there were no mistakes when the decision rule made them", () => {
  const rowsOf = (n) => times(n, (i) => ({ x: "uv"[i % 2], y: "ab"[i % 2] }));
  const said = (options) =>
    studied(rowsOf(20), rowsOf(6), { target: "y", textbook: true, ...options }).html("mistakes");
  expect(said()).toContain("made no mistakes");
  expect(said({ threshold: 0.01 })).toContain("by the decision rule");
});

it("lets a long name wrap between its words, and keeps it text", () => {
  const name = "<b>card_notWorking_abroad";
  const rowsOf = (n) => times(n, (i) => ({ x: i % 2 ? name : "v", y: "ab"[i % 3 ? 0 : 1] }));
  const { html } = studied(rowsOf(20), rowsOf(6), { target: "y", textbook: true });
  expect(html("factors")).toContain("&lt;b>card_<wbr/>not<wbr/>Working_<wbr/>abroad");
});
