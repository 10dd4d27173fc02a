// Compiled, not run: each line holds only if the published types infer what it says.
import { categorical, fit, fromCounts, gaussian, naiveBayes, text } from "ingenuo";
import { evaluateModel } from "ingenuo/evaluate";
import { saveModel } from "ingenuo/node";
import { steps } from "ingenuo/steps";

type Equal<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;
function holds<_ extends true>(): void {}

const rows: { size: number; topic: "a" | "b" }[] = [];
const model = fit(rows, { target: "topic" });
const prediction = model.predict({ size: 1 });
holds<Equal<typeof prediction.label, "a" | "b">>();
holds<Equal<keyof typeof prediction.probabilities, "a" | "b">>();
const hesitant = model.predict({}, { abstain: 0.9 });
holds<Equal<typeof hesitant.label, "a" | "b" | null>>();
// @ts-expect-error: there is no such column
fit(rows, { target: "subject" });
// @ts-expect-error: there is no such feature
model.predict({ sise: 1 });

const columns = fit({ x: new Float64Array(2), y: [true, false] }, { target: "y" }).predictMany({
  x: new Float64Array(1),
});
holds<Equal<typeof columns.labels, boolean[]>>();

const online = naiveBayes({ features: { channel: categorical(), amount: gaussian(), message: text() } });
online.learn({ channel: "web", amount: 3, message: "hello" }, "refund");
// @ts-expect-error: an amount is a number
online.learn({ amount: "three" }, "refund");

const counted = fromCounts({ word: { yes: { spam: 1, ham: 2 } } }).predict({ word: "yes" });
holds<Equal<typeof counted.label, "spam" | "ham">>();

steps(model, { size: 1 });
evaluateModel(model, rows);
void saveModel(model, "model.json");
