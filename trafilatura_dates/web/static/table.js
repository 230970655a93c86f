// Sorting, filtering and paging. Only one page of rows is ever in the document.

import { byId, setText } from "./dom.js";
import { firstDay, lastDay, readDate } from "./periods.js";
import { elementsOf } from "./rows.js";

const PAGE_SIZE = 100;
const STATUS_ORDER = ["check", "failed", "no date", "firm", "decided", "not done"];
const SORT_KEYS = {
  number: (row) => row.index + 1,
  name: (row) => row.input.name.toLowerCase(),
  published: (row) => row.date,
  modified: (row) => row.modified,
  status: (row) => STATUS_ORDER.indexOf(row.status) + 1,
};
const BY_NUMBER = { name: "number", direction: 1 };
let sort = BY_NUMBER, page = 0, shown = [], actions;

export const shownRows = () => shown;

function bound(id) {
  const date = readDate(byId(id).value);
  byId(id).setAttribute("aria-invalid", Boolean(byId(id).value.trim()) && !date);
  return date;
}

const searched = (row) =>
  (row.searched ??= [row.input.name, row.date, row.modified, row.error, row.result?.summary, ...(row.input.cells ?? [])].join(" ").toLowerCase());

function matching(rows) {
  const [text, status, from, to] = [byId("filter").value.trim().toLowerCase(), byId("show").value, bound("from"), bound("to")];
  const [first, last] = [from && firstDay(from), to && lastDay(to)];
  const isInside = ({ date }) => date && (!first || firstDay(date) >= first) && (!last || lastDay(date) <= last);
  // A row that is open stays in view when a decision changes its status.
  const hasStatus = (row) => !status || row.status === status || (row.isOpen && row.ourStatus === status);
  return rows.filter((row) => hasStatus(row) && (!(from || to) || isInside(row)) && (!text || searched(row).includes(text)));
}

function sorted(rows) {
  if (sort.name === "number") return sort.direction > 0 ? rows : rows.reverse();
  const keyed = rows.map((row) => [SORT_KEYS[sort.name](row), row]);
  // Rows without a value come last in either direction.
  keyed.sort((a, b) => (a[0] && b[0] ? sort.direction * ((a[0] > b[0]) - (a[0] < b[0])) : !a[0] - !b[0]));
  return keyed.map((pair) => pair[1]);
}

export function drawTable(rows) {
  shown = sorted(matching(rows));
  const last = Math.max(0, Math.ceil(shown.length / PAGE_SIZE) - 1);
  page = Math.min(page, last);
  const first = page * PAGE_SIZE;
  const wanted = shown.slice(first, first + PAGE_SIZE).flatMap((row) => elementsOf(row, actions));
  const [body, focused] = [byId("rows"), document.activeElement];
  // Rows that stay are not moved, since that would take the keyboard's focus from them.
  const keep = new Set(wanted);
  for (const element of [...body.children]) if (!keep.has(element)) element.remove();
  wanted.forEach((element, at) => body.children[at] === element || body.insertBefore(element, body.children[at] ?? null));
  if (focused !== document.activeElement) (focused.isConnected ? focused : byId("heading")).focus({ preventScroll: true });
  const [from, to, all] = [first + 1, Math.min(first + PAGE_SIZE, shown.length), shown.length].map((n) => n.toLocaleString("en"));
  setText("range", shown.length ? `${from}–${to} of ${all}` : "No rows match");
  // A button that is really disabled would lose the focus.
  byId("previous").setAttribute("aria-disabled", page === 0);
  byId("next").setAttribute("aria-disabled", page === last);
}

function setSort(next) {
  sort = next;
  document.querySelector("[aria-sort]").removeAttribute("aria-sort");
  document.querySelector(`[data-sort=${sort.name}]`).parentElement.setAttribute("aria-sort", sort.direction > 0 ? "ascending" : "descending");
}

/** Show another page of rows, and leave the window where it is even if that page is shorter. */
function turnTo(number) {
  const [top, sheet] = [scrollY, byId("sheet")];
  sheet.style.minHeight = `${Math.max(0, Math.min(sheet.offsetHeight, innerHeight - sheet.getBoundingClientRect().top))}px`;
  page = Math.max(0, number);
  actions.redraw();
  scrollTo({ top });
}

export function resetView() {
  byId("filters").reset();
  byId("sheet").style.minHeight = "";
  setSort(BY_NUMBER);
  page = 0;
}

export function connectTable(given) {
  actions = given;
  byId("filters").oninput = () => turnTo(0);
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("unfilter").onclick = () => {
    byId("filters").reset();
    turnTo(0);
  };
  byId("previous").onclick = () => turnTo(page - 1);
  byId("next").onclick = () => turnTo(page + 1);
  for (const button of document.querySelectorAll("[data-sort]")) {
    const name = button.dataset.sort;
    button.onclick = () => {
      setSort({ name, direction: sort.name === name ? -sort.direction : 1 });
      turnTo(0);
    };
  }
}
