// Sorting, filtering and paging. Only one page of rows is ever in the document.

import { byId } from "./dom.js";
import { asStated, outcome, sourceName, statedModification } from "./records.js";
import { elementsOf } from "./rows.js";

const PAGE_SIZE = 100;
const SORT_KEYS = {
  input: ({ record }) => record.input.toLowerCase(),
  original: ({ record }) => record.original.date,
  modified: ({ record }) => statedModification(record).date,
  source: ({ record }) => sourceName(record.original) || null,
  confidence: ({ record }) => (record.original.date ? record.original.confidence : null),
  seconds: (row) => row.seconds,
  cache: ({ record }) => record.cache,
};
let sort = null;
let page = 0;

function matching(rows) {
  const text = byId("filter").value.trim().toLowerCase();
  const kind = byId("show").value;
  const searched = ({ input, original, modified, error }) => [input, asStated(original), asStated(modified), sourceName(original), error].join(" ").toLowerCase();
  return rows.filter(({ record }) => (!kind || outcome(record) === kind) && (!text || searched(record).includes(text)));
}

function sorted(rows) {
  if (!sort) return rows;
  const keyed = rows.map((row) => [SORT_KEYS[sort.name](row), row]);
  // Rows without a value come last in either direction.
  keyed.sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : sort.direction * ((a > b) - (a < b))));
  return keyed.map(([, row]) => row);
}

/** Draw the current page, and return every row that passes the filters. */
export function drawTable(rows) {
  const shown = sorted(matching(rows));
  const last = Math.max(0, Math.ceil(shown.length / PAGE_SIZE) - 1);
  page = Math.min(page, last);
  const first = page * PAGE_SIZE;
  const wanted = shown.slice(first, first + PAGE_SIZE).flatMap(elementsOf);
  const body = byId("rows");
  // Rows that stay are not moved, since that would take the keyboard's focus from them.
  const keep = new Set(wanted);
  for (const element of [...body.children]) if (!keep.has(element)) element.remove();
  wanted.forEach((element, at) => body.children[at] === element || body.insertBefore(element, body.children[at] ?? null));
  byId("range").textContent = shown.length ? `${first + 1}–${Math.min(first + PAGE_SIZE, shown.length)} of ${shown.length}` : "No rows";
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === last;
  return shown;
}

export function connectTable(redraw) {
  const turnTo = (number) => {
    page = number;
    redraw();
  };
  byId("filter").oninput = byId("show").onchange = () => turnTo(0);
  byId("previous").onclick = () => turnTo(page - 1);
  byId("next").onclick = () => turnTo(page + 1);
  for (const button of document.querySelectorAll("[data-sort]")) {
    button.onclick = () => {
      sort = { name: button.dataset.sort, direction: sort?.name === button.dataset.sort ? -sort.direction : 1 };
      document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
      button.parentElement.setAttribute("aria-sort", sort.direction > 0 ? "ascending" : "descending");
      turnTo(0);
    };
  }
}
