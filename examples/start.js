// Trains on the textbook's hundred e-mails, and classifies a new one.
import { fileURLToPath } from "node:url";
import { train } from "ingenuo/node";
import { renderSteps, steps } from "ingenuo/steps";

const model = await train(fileURLToPath(new URL("emails.csv", import.meta.url)), { target: "classe", textbook: true });
const email = { viagra: "sim", dinheiro: "sim", compra: "sim", descadastrar: "sim" };

console.log(renderSteps(steps(model, email)));
console.log(model.predict(email));
