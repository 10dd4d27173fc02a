/** What another thread can be asked to do. */
export { readItems } from "../../sources/mail/documents.js";
export { tuneAway } from "../../train/tune/away.js";
export { scoreAway } from "./score-away.js";
