// The chosen files: what each holds, and how it is to be read.

import { button, byId, capital, counted, isolated, make } from "./dom.js";
import { overlap } from "./keys.js";
import { FileChanged, isPassing, isReadable, readFile } from "./server.js";
import { inputsOf } from "./sources.js";
import { loadState, saveState } from "./store.js";

const PREVIEW_ROWS = 3;
const PREVIEW_LENGTH = 60;
const NOUNS = { list: "line", table: "row", feed: "page" };
let files = []; // {id, name, blob, readAs, sheet, column, heading}, and while the page is open {reading, content, problem}
let arriving = Promise.resolve();

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const storable = ({ id, name, blob, readAs, sheet, column, heading }) => ({ id, name, blob, readAs, sheet, column, heading });

export const hasFiles = () => files.length > 0;

function changed() {
  drawFiles();
  saveState("files", files.map(storable));
}

function read(file) {
  Object.assign(file, { content: null, problem: null });
  const reading = (file.reading = readFile(file).then(
    (content) => ({ content, isText: content.isText }),
    (problem) => ({ problem }),
  ));
  return reading.then((outcome) => {
    if (file.reading !== reading) return;
    Object.assign(file, outcome);
    drawFiles();
  });
}

function choice(file, key, label, entries, value) {
  const select = make("select", { "data-key": `${file.id} ${key}` }, ...entries.map(([value, text]) => make("option", { value }, text)));
  select.value = value;
  select.onchange = () => {
    const heading = key === "column" && select.value ? select.selectedOptions[0].text : undefined;
    Object.assign(file, { column: undefined, heading }, { [key]: select.value });
    read(file);
    saveState("files", files.map(storable));
  };
  return make("label", { class: "inline" }, label, select);
}

function choices(file) {
  const { kind = file.readAs ?? "list", names, column, sheets = [] } = file.content ?? {};
  const uses = [["list", "A list of sources"], ["document", "One document"]];
  const columns = [["", "Choose…"], ...(names ?? []).map((name, at) => [`column:${at + 1}`, name])];
  return [
    (file.isText || file.readAs) && choice(file, "readAs", "Read as", uses, kind === "document" ? kind : "list"),
    sheets.length > 0 && choice(file, "sheet", "Sheet", sheets.toSorted().map((title) => [title, title]), sheets[0]),
    names && choice(file, "column", "URL column", columns, column === null ? "" : `column:${column + 1}`),
  ].filter(Boolean);
}

function preview({ name, content: { names, cells, links, column, pagesColumn } }) {
  const shown = (text) => isolated(String(text).slice(0, PREVIEW_LENGTH));
  const cell = (tag, text, at, address) =>
    make(tag, at === (pagesColumn ?? column) ? { class: "taken" } : {}, shown(text), address && make("span", { class: "address" }, shown(address)));
  const line = (tag, texts, addresses = {}) => make("tr", {}, ...texts.map((text, at) => cell(tag, text, at, addresses[at])));
  return make("div", { class: "preview", tabindex: 0, role: "group", "aria-label": `The first rows of ${name}` },
    make("table", {}, line("th", names), ...cells.slice(0, PREVIEW_ROWS).map((texts, at) => line("td", texts, links[at]))));
}

function description({ content, problem, isSuccessor }) {
  if (problem) return make("span", { class: "failure" }, capital(problem.message));
  const words = !content ? "Reading…" : content.inputs ? capital(`${content.kind} of ${counted(content.inputs.length, NOUNS[content.kind])}`) : "Document";
  return make("span", { class: "quiet" }, words, isSuccessor && ", in place of the copy that was chosen earlier");
}

function entryOf(file) {
  const remove = () => {
    files = files.filter((other) => other !== file);
    changed();
    byId("files").focus();
  };
  const selects = choices(file);
  return make("li", {},
    make("div", { class: "bar" },
      make("p", {}, make("strong", {}, isolated(file.name)), " ", description(file)),
      button("Remove", remove, { "aria-label": `Remove ${file.name}`, "data-key": `${file.id} remove` })),
    selects.length > 0 && make("div", { class: "actions" }, ...selects),
    file.content?.kind === "table" && preview(file));
}

function drawFiles() {
  const focused = document.activeElement.dataset.key;
  byId("chosen").hidden = !files.length;
  byId("chosen").replaceChildren(...files.map(entryOf));
  if (focused) byId("chosen").querySelector(`[data-key="${focused}"]`)?.focus();
}

/** Read a file as an earlier one of its name was read, as far as it has that sheet and that heading. */
async function readLike(file, { readAs, sheet, heading }) {
  const readWith = (wish) => read(Object.assign(file, wish));
  if (readAs && file.isText) await readWith({ readAs });
  if (file.content?.sheets?.includes(sheet)) await readWith({ sheet });
  if (file.content?.names?.includes(heading)) await readWith({ heading, column: `column:${file.content.names.indexOf(heading) + 1}` });
}

async function isLaterCopy(file, earlier) {
  if (earlier.problem || !(await isReadable(earlier.blob))) return true;
  const [one, other] = [file.content, earlier.content];
  if (!one || !other) return false;
  return one.sum === other.sum || (one.inputs && other.inputs && overlap(inputsOf(other), inputsOf(one)) >= 0.5);
}

/** A file that is chosen again, corrected or not, takes the place and the rows of the earlier one. */
async function settle(file, before) {
  await read(file);
  for (const earlier of before.filter((other) => other.name === file.name && files.includes(other))) {
    await readLike(file, earlier);
    if (!files.includes(file) || !(await isLaterCopy(file, earlier))) continue;
    files = files.filter((other) => other !== file).map((other) => (other === earlier ? file : other));
    Object.assign(file, { id: earlier.id, isSuccessor: true });
    return changed();
  }
}

/** They are read one after the other, since the server takes only so many calls at once. */
export function addFiles(chosen) {
  const [before, added] = [files, chosen.map((file) => ({ ...file, id: file.id ?? newId() }))];
  files = [...before, ...added];
  changed();
  for (const file of added) arriving = arriving.then(() => settle(file, before));
}

/** The files as they are now, each with its `content` or its `problem`. Throw if the server could not read one. */
export async function currentFiles() {
  await arriving;
  for (const file of files) {
    await (isPassing(file.problem) ? read(file) : file.reading);
    if (isPassing(file.problem)) throw file.problem;
    if (!file.problem && !(await isReadable(file.blob))) Object.assign(file, { content: null, problem: new FileChanged() });
  }
  drawFiles();
  return files;
}

export async function connectFiles() {
  const takeChosen = (kept = []) => {
    addFiles([...kept, ...[...byId("files").files].map((blob) => ({ name: blob.name, blob }))]);
    byId("files").value = "";
  };
  const kept = (await loadState("files")) ?? [];
  byId("files").onchange = () => takeChosen();
  if (kept.length || byId("files").files.length) takeChosen(kept);
}
