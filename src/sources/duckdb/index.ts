export { Database } from "./database.js";
export { openInDuckDb } from "./open.js";
