/** The text and links of an HTML message that its reader can see. */
import { Parser } from "htmlparser2";

const INLINE_TAGS = new Set("a abbr b big em font i mark s small span strike strong sub sup tt u wbr".split(" "));
const UNSHOWN_TAGS = new Set(["script", "style", "title", "template"]);

/** What an element passes on to those inside it. They can undo all but `gone`. */
interface Look {
  gone: boolean;
  invisible: boolean;
  tiny: boolean;
  colour: string;
  /** Empty over a picture, where any colour may show. */
  background: string;
}

const PAGE: Look = { gone: false, invisible: false, tiny: false, colour: "000000", background: "ffffff" };
const NAMED_COLOURS: Record<string, string> = { white: "fff", black: "000", red: "f00", blue: "00f" };

function colourOf(written: string): string {
  const channels = /^rgba?\((\d+)\D+(\d+)\D+(\d+)/.exec(written)?.slice(1);
  if (channels) return channels.map((value) => Number(value).toString(16).padStart(2, "0")).join("");
  const plain = String(NAMED_COLOURS[written] ?? written).replace("#", "");
  return /^[\da-f]{3}$/.test(plain) ? plain.replace(/./g, "$&$&") : plain;
}

function declarationsIn(style: string): Map<string, string> {
  const pairs = style.toLowerCase().replaceAll("!important", "").split(";");
  return new Map(pairs.map((pair) => pair.split(":", 2).map((side) => side.trim()) as [string, string]));
}

const NO_STYLE = new Map<string, string>();

function lookOf(outer: Look, tag: string, attributes: Record<string, string>, style: string): Look {
  const own = style ? declarationsIn(style) : NO_STYLE;
  const number = (name: string): number => Number.parseFloat(own.get(name) ?? "");
  const isFlat = (name: string): boolean => number(name) <= 1 && !own.get(name)?.endsWith("em");
  const clipped = own.get("overflow") === "hidden" && ["height", "max-height", "width", "max-width"].some(isFlat);
  const outOfSight =
    own.size > 0 &&
    (clipped ||
      number("opacity") < 0.05 ||
      ["left", "top", "text-indent", "margin-left"].some((name) => number(name) <= -999));
  const removed = UNSHOWN_TAGS.has(tag) || "hidden" in attributes || own.get("display") === "none";
  const [visibility, size] = [own.get("visibility"), own.get("font-size")];
  const colour =
    own.get("color") ?? (attributes.color ?? attributes.text ?? (attributes.href && "link"))?.toLowerCase();
  const background =
    own.get("background-image") ??
    own.get("background") ??
    own.get("background-color") ??
    attributes.bgcolor?.toLowerCase();
  return {
    gone: outer.gone || removed || outOfSight,
    invisible: visibility ? visibility !== "visible" : outer.invisible,
    tiny: size ? number("font-size") <= (/p[xt]$/.test(size) ? 2 : 0.1) : outer.tiny && !attributes.size,
    colour: colour ? colourOf(colour) : outer.colour,
    background: attributes.background
      ? ""
      : background && background !== "transparent"
        ? colourOf(background)
        : outer.background,
  };
}

function shows({ gone, invisible, tiny, colour, background }: Look): boolean {
  return !(gone || invisible || tiny || colour === background || colour === "transparent");
}

/** Adds a style sheet's rules for a tag, a class or an id. Those inside `@media` hold only on some screens. */
function addRules(sheet: string, rules: Map<string, string>): void {
  let depth = 0;
  for (const rule of sheet.replace(/<!--|-->/g, "").split("}")) {
    const pieces = rule.split("{");
    depth = Math.max(0, depth + pieces.length - 2);
    if (depth > 0 || pieces.length !== 2) continue;
    for (const selector of pieces[0].split(",")) {
      const key = selector
        .trim()
        .replace(/^\w+(?=[.#])/, "")
        .toLowerCase();
      rules.set(key, `${rules.get(key) ?? ""};${pieces[1]}`.slice(-1000));
    }
  }
}

export function readHtml(html: string): { text: string; links: string } {
  const [text, links]: string[][] = [[], []];
  const rules = new Map<string, string>();
  const open = [{ tag: "", look: PAGE }];
  const innermost = () => open[open.length - 1];
  new Parser({
    onopentag(tag, attributes) {
      const { class: classes, id, style = "", href, src } = attributes;
      const selectors =
        rules.size > 0 ? [tag, ...(classes?.split(/\s+/, 20) ?? []).map((name) => `.${name}`), `#${id}`] : [];
      const stated =
        selectors.map((selector) => rules.get(selector.toLowerCase()) ?? "").join("") + (style && `;${style}`);
      const look = lookOf(innermost().look, tag, attributes, stated);
      open.push({ tag, look });
      if (look.gone) return;
      if (href || src) links.push(href || src);
      if (!INLINE_TAGS.has(tag)) text.push(" ");
    },
    onclosetag(tag) {
      if (!innermost().look.gone && !INLINE_TAGS.has(tag)) text.push(" ");
      if (open.length > 1) open.pop();
    },
    ontext(piece) {
      if (innermost().tag === "style") addRules(piece, rules);
      else if (shows(innermost().look)) text.push(piece);
    },
  }).end(html);
  return { text: text.join(""), links: links.join(" ") };
}
