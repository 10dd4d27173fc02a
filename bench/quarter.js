// Trains on one file and predicts another, in one process: node quarter.js TRAINING TEST MODE
import { Writable } from "node:stream";
import { predict, train } from "../dist/node/index.js";
import { oddsIn, report } from "./measure.js";

const [training, test, mode] = process.argv.slice(2);
const model = await train(training, {
  target: "y",
  textbook: mode === "textbook",
  independent: mode === "independent",
});
let text = "";
const output = new Writable({
  write(piece, _, done) {
    text += piece;
    done();
  },
});
await predict(model, test, { output });
report({ odds: mode === "textbook" ? oddsIn(text) : undefined });
