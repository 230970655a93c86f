// The command's JSONL and CSV, written here so that they can be saved after the connection is lost.

import { make } from "./dom.js";
import { NO_DATE } from "./records.js";

const SIDES = ["original", "modified"];
const FIELDS = Object.keys(NO_DATE);
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function csvCell(value) {
  const text = typeof value === "string" && FORMULA.test(value) ? `'${value}` : String(value ?? "");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function toCsv(records) {
  const ofSides = (cell) => SIDES.flatMap((side) => FIELDS.map((field) => cell(side, field)));
  const header = ["input", "url", ...ofSides((side, field) => `${side}_${field}`), "error", "cache"];
  const lines = records.map((record) => [record.input, record.url, ...ofSides((side, field) => record[side][field]), record.error, record.cache]);
  // Excel needs the byte order mark to read UTF-8.
  return ["\ufeff", ...[header, ...lines].map((cells) => `${cells.map(csvCell).join(",")}\r\n`)];
}

export function download(rows, format) {
  const records = [...rows].sort((a, b) => a.index - b.index).map((row) => row.record);
  const parts = format === "csv" ? toCsv(records) : records.map((record) => `${JSON.stringify(record)}\n`);
  const address = URL.createObjectURL(new Blob(parts));
  make("a", { href: address, download: `dates.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
