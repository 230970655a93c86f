// The form: its text, files and options, and the inputs that they make.

import { button, byId, capital, counted, isolated, make } from "./dom.js";
import { Busy, Unreachable, readFile, readText } from "./server.js";
import { loadState, saveState } from "./store.js";

const OPTIONS = ["min_date", "max_date", "language", "saved_at"];
const PREVIEW_ROWS = 3;
const PREVIEW_LENGTH = 60;
const LONGEST_PASTE = 500000; // characters; a text area with more freezes the page
let files = []; // {name, blob, column, sheet}, and while the page is open {reading, content, problem}

const options = () => Object.fromEntries(OPTIONS.map((id) => [id, byId(id).value.trim()]).filter(([, value]) => value));
const storable = ({ name, blob, column, sheet }) => ({ name, blob, column, sheet });

/** Equal for as long as the form asks for the same run. */
export const signature = () => JSON.stringify([byId("urls").value, options(), files.map((file) => [storable(file), file.blob.size])]);

function changed(alsoFiles) {
  saveState("form", { text: byId("urls").value, options: options() });
  if (alsoFiles) saveState("files", files.map(storable));
}

function read(file) {
  Object.assign(file, { content: null, problem: null });
  const reading = (file.reading = readFile(file).then(
    (content) => ({ content }),
    (problem) => ({ problem }),
  ));
  return reading.then((outcome) => {
    if (file.reading !== reading) return;
    Object.assign(file, outcome);
    drawFiles();
  });
}

function choice(file, key, label, entries, value) {
  const select = make("select", { "data-key": `${files.indexOf(file)} ${key}` }, ...entries.map(([value, text]) => make("option", { value }, text)));
  select.value = value;
  select.onchange = () => {
    Object.assign(file, { column: undefined }, { [key]: select.value });
    read(file);
    changed(true);
  };
  return make("label", { class: "inline" }, label, select);
}

function preview(file) {
  const { names, cells, column, pagesColumn, sheets } = file.content;
  const cell = (tag, text, at) => make(tag, at === (pagesColumn ?? column) ? { class: "taken" } : {}, isolated(String(text).slice(0, PREVIEW_LENGTH)));
  const line = (tag, texts) => make("tr", {}, ...texts.map((text, at) => cell(tag, text, at)));
  const columns = [["", "Choose…"], ...names.map((name, at) => [`column:${at + 1}`, name])];
  return [
    make("div", { class: "actions" },
      sheets.length > 0 && choice(file, "sheet", "Sheet", sheets.toSorted().map((title) => [title, title]), sheets[0]),
      choice(file, "column", "URL column", columns, column === null ? "" : `column:${column + 1}`)),
    make("div", { class: "preview", tabindex: 0, role: "group", "aria-label": `The first rows of ${file.name}` },
      make("table", {}, line("th", names), ...cells.slice(0, PREVIEW_ROWS).map((texts) => line("td", texts)))),
  ];
}

function description({ content, problem }) {
  if (problem) return make("span", { class: "failure" }, capital(problem.message));
  const nouns = { list: "line", table: "row", feed: "page" };
  const words = !content ? "Reading…" : content.inputs ? capital(`${content.kind} of ${counted(content.inputs.length, nouns[content.kind])}`) : "Document";
  return make("span", { class: "quiet" }, words);
}

function drawFiles() {
  const focused = document.activeElement.dataset.key;
  const remove = (file) => () => {
    files = files.filter((other) => other !== file);
    drawFiles();
    byId("files").focus();
    changed(true);
  };
  byId("chosen").hidden = !files.length;
  byId("chosen").replaceChildren(...files.map((file, at) => make("li", {},
    make("div", { class: "bar" },
      make("p", {}, make("strong", {}, isolated(file.name)), " ", description(file)),
      button("Remove", remove(file), { "aria-label": `Remove ${file.name}`, "data-key": `${at} remove` })),
    ...(file.content?.kind === "table" ? preview(file) : []))));
  if (focused) byId("chosen").querySelector(`[data-key="${focused}"]`)?.focus();
}

/** One after the other, since the server takes only so many calls at once. */
async function readAll(some) {
  for (const file of some) await (file.reading && !isPassing(file.problem) ? file.reading : read(file));
}

const isPassing = (problem) => problem instanceof Unreachable || problem instanceof Busy;

function addFiles(added) {
  files.push(...added);
  drawFiles();
  changed(true);
  readAll(added);
}

function withBlob({ data, ...input }) {
  return data ? { ...input, blob: new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]) } : input;
}

/** The inputs of a list, table or feed. A table's own cells travel with them, for the downloads. */
export function inputsOf(name, { inputs, names, cells, column, pagesColumn, kind }) {
  if (kind === "table" && column === null && pagesColumn === null) {
    throw new Error(`It is not clear which column of ${name} holds the URLs to date. Choose it above.`);
  }
  return inputs.map((input, at) => ({ ...withBlob(input), ...(names && { names, cells: cells[at] }) }));
}

const leftOutOf = (name, content) => (content?.above ?? []).map((line) => `${name}: ${line}`);

async function pasted(text) {
  const content = await readText(text).catch((error) => Promise.reject(isPassing(error) ? error : new Error(`The pasted text: ${error.message}.`)));
  if (content.kind !== "table" || content.column !== null) return content;
  // Only a file shows its columns to choose from.
  byId("urls").value = "";
  addFiles([{ name: "Pasted table.csv", blob: new Blob([text]) }]);
  throw new Error("It is not clear which column of the pasted table holds the URLs to date. Choose it above.");
}

/** Return every input in order, and the titles and headings that are none. Throw what keeps a run from starting. */
export async function gather() {
  const [text, chosen] = [byId("urls").value, options()];
  if (!text.trim() && !files.length) throw new Error("Paste some URLs or choose a file first.");
  if (chosen.min_date > chosen.max_date) throw new Error("Under Options, the earliest date is after the latest.");
  const sources = text.trim() ? [{ name: "Pasted text", content: await pasted(text) }] : [];
  await readAll(files);
  sources.push(...files);
  const inputs = sources.flatMap(({ name, blob, content, problem }) => {
    if (isPassing(problem)) throw problem;
    return problem ? [{ name, error: problem.message }] : content.inputs ? inputsOf(name, content) : [{ name, blob }];
  });
  for (const input of inputs) input.options = chosen;
  return { inputs, leftOut: sources.flatMap(({ name, content }) => leftOutOf(name, content)), signature: signature() };
}

export async function samples() {
  const pages = await fetch("static/samples.json").then((response) => response.json(), () => Promise.reject(new Unreachable()));
  return { inputs: Object.entries(pages).map(([name, html]) => ({ name, blob: new Blob([html]), options: {} })), leftOut: [] };
}

export async function connectForm() {
  const [form, kept] = [await loadState("form"), (await loadState("files")) ?? []];
  // What was typed or chosen while the page was loading comes first.
  byId("urls").value ||= form?.text ?? "";
  for (const id of OPTIONS) byId(id).value ||= form?.options[id] ?? "";
  byId("options").open ||= Object.keys(options()).length > 0;
  for (const id of ["urls", ...OPTIONS]) byId(id).oninput = () => changed(false);
  byId("options").addEventListener("invalid", () => (byId("options").open = true), true);
  byId("urls").onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (text.length <= LONGEST_PASTE) return;
    event.preventDefault();
    addFiles([{ name: "Pasted list.txt", blob: new Blob([text]) }]);
  };
  const takeChosen = (before = []) => {
    addFiles([...before, ...[...byId("files").files].map((blob) => ({ name: blob.name, blob }))]);
    byId("files").value = "";
  };
  byId("files").onchange = () => takeChosen();
  if (kept.length || byId("files").files.length) takeChosen(kept);
}
