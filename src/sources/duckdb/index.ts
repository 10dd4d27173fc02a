export { Database } from "./database.js";
export { openInDuckDb } from "./open.js";
export { copyToParquet } from "./parquet.js";
