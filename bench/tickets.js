// How often a ticket router gives no label to tickets of teams that it knows, of teams that it does not, and to other text.
import Papa from "papaparse";
import { fit } from "../dist/index.js";
import { markdownTable, show } from "./publish.js";
import { quarters, textSet } from "./sets.js";

const split = (name) => quarters(textSet(name)).map((text) => Papa.parse(text.trimEnd(), { header: true }).data);

const [training, test] = split("banking77");
const withheld = new Set([...new Set(training.map((row) => row.class))].sort().filter((_, i) => i % 8 === 7));
const isKnown = (row) => !withheld.has(row.class);
const router = fit(training.filter(isKnown), { target: "class" });

const TESTS = {
  "known intents": test.filter(isKnown),
  "withheld intents": test.filter((row) => !isKnown(row)),
  "SMS messages": split("sms")[1],
};
const RULES = { familiar: 0.05, abstain: 0.5 };

function unlabelled(rows, rule) {
  const count = rows.filter(({ text }) => router.predict(text, rule).label === null).length;
  return `${Math.round((100 * count) / rows.length)}%`;
}

const rows = Object.entries(RULES).map(([rule, value]) => [
  `\`${rule}: ${value}\``,
  ...Object.values(TESTS).map((each) => unlabelled(each, { [rule]: value })),
]);
show("No label", markdownTable(["rule", ...Object.keys(TESTS)], rows), "guides/tickets.md");
