export { readWorkbook as readSheet } from "./workbook/read.js";
