// The rows as they are on the screen, as a file. It is written here, so that it can be saved without the server.

import { EMPTY_ROW } from "../columns.js";
import { make } from "./dom.js";
import { noteOf } from "./rows.js";
import { workbook } from "./xlsx.js";

const ROWS_AT_ONCE = 1000; // between which the page answers the user
// A spreadsheet that expects another separator starts a cell after it, and takes no notice of our quotation marks.
const FORMULA = /^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])|(?<=^|[;\t\r\n])(?=[ "]{0,20}[=+\-@＝＋－＠])/g;
const HARMLESS = /^[+-]?[\d.,% ]+$/;

// `date` and `status` are what the screen shows. Whatever a person decides, the columns after `decided_at` stay ours.
const COLUMNS = [
  ["number", (row) => row.index + 1],
  ["input", (row) => row.input.name],
  ["date", (row) => row.date],
  ["status", (row) => row.status],
  ["note", noteOf],
  ["decision", (row) => row.result?.decision?.how ?? ""],
  ["decided_at", (row) => row.result?.decision?.at ?? ""],
  ...Object.entries(EMPTY_ROW).map(([name, empty]) => [name, (row) => row.result?.row?.[name] ?? empty]),
  ["summary", (row) => row.result?.summary ?? ""],
  ["url", (row) => row.result?.url ?? row.input.url ?? ""],
  ["error", (row) => row.error],
  ["fetched_at", (row) => row.result?.fetchedAt ?? ""],
];

/** The uploaded tables' own columns come first. No name is given twice, and theirs do not change for ours. */
function layoutOf(rows) {
  const [names, places] = [[], new Map()];
  for (const own of new Set(rows.map((row) => row.input.names).filter(Boolean))) {
    const distinct = own.map((name, at) => (own.indexOf(name) < at ? `${name} ${at + 1}` : name));
    names.push(...distinct.filter((name) => !names.includes(name)));
    places.set(own, distinct.map((name) => names.indexOf(name)));
  }
  const taken = new Set(names.map((name) => name.trim().toLowerCase()));
  const free = (name) => (taken.has(name) ? free(`dates_${name}`) : name);
  const cellsOf = (row) => {
    const cells = names.map(() => "");
    row.input.cells?.forEach((cell, at) => (cells[places.get(row.input.names)[at]] = cell));
    return [...cells, ...COLUMNS.map(([, cell]) => cell(row))];
  };
  return { header: [...names, ...COLUMNS.map(([name]) => free(name))], cellsOf };
}

function csvCell(value) {
  const text = typeof value === "string" && !HARMLESS.test(value) ? value.replace(FORMULA, "'") : String(value);
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvLine = (cells) => `${cells.map(csvCell).join(",")}\r\n`;

async function joined(batches, line, opening = "") {
  const parts = [opening];
  for await (const batch of batches) parts.push(new Blob([batch.map(line).join("")]));
  return new Blob(parts);
}

const WRITERS = {
  csv: (header, batches) => joined(batches, csvLine, `\ufeff${csvLine(header)}`), // Excel needs the mark to read UTF-8
  jsonl: (header, batches) => joined(batches, (cells) => `${JSON.stringify(Object.fromEntries(header.map((name, at) => [name, cells[at]])))}\n`),
  xlsx: workbook,
};

export async function download(rows, format) {
  const { header, cellsOf } = layoutOf(rows);
  async function* batches() {
    for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) {
      yield rows.slice(first, first + ROWS_AT_ONCE).map(cellsOf);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  const address = URL.createObjectURL(await WRITERS[format](header, batches()));
  make("a", { href: address, download: `dates.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
