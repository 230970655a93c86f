// One row as table rows: its line, and the evidence that opens under it.

import { button, capital, isolated, make } from "./dom.js";
import { evidenceOf } from "./evidence.js";

const LONGEST_NAME = 200;
const LABELS = { firm: "Firm", check: "Check", "no date": "No date", failed: "Failed", decided: "Your decision", "not done": "Not done" };

function nameOf({ input, result, sameAs }) {
  const name = isolated(input.name.length > LONGEST_NAME ? `${input.name.slice(0, LONGEST_NAME)}…` : input.name);
  const url = input.url ?? result?.url ?? "";
  return [
    /^https?:\/\//i.test(url) ? make("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name) : name,
    sameAs !== undefined && make("span", { class: "tag twin" }, `Same as no. ${sameAs + 1}`),
  ];
}

/** Why a row has its status, in words. */
export function noteOf({ status, result, error, ours }) {
  if (status === "decided") return result.decision.how === "confirmed" ? "Confirmed." : `We found ${ours || "no date"}.`;
  if (error) return `${capital(error)}.`;
  const cautions = [...(result?.cautions ?? []), ...(result?.previousDate ? [`It was ${result.previousDate}.`] : [])];
  return cautions.join(" ") || (status === "check" ? "The evidence for this date is weak." : "");
}

function fill(row, actions) {
  const [, source, published, modified, status] = row.line.children;
  source.lastChild.lastChild.replaceChildren(...nameOf(row).filter(Boolean));
  published.replaceChildren(row.date || "–");
  modified.replaceChildren(row.modified || "–", row.modified && !row.result.row.modified_firm ? make("span", { class: "tag check" }, "Check") : "");
  status.replaceChildren(
    make("span", { class: `tag ${row.status.replace(" ", "-")}` }, LABELS[row.status]),
    make("span", { class: "note" }, noteOf(row)),
    row.isFeed ? button("Date its pages", () => actions.followFeed(row)) : "");
  row.line.dataset.status = row.status;
}

function lineOf(row, actions) {
  const toggle = button("", null, { class: "toggle", "aria-expanded": "false", "aria-label": `Evidence for ${row.input.name}` });
  toggle.onclick = () => {
    toggle.setAttribute("aria-expanded", (row.isOpen = !row.isOpen));
    actions.redraw();
  };
  return make("tr", { class: "result" },
    make("td", { class: "number" }, row.index + 1),
    make("td", { class: "page" }, make("div", {}, toggle, make("span", {}))),
    make("td", { "data-label": "Published", class: "date" }),
    make("td", { "data-label": "Modified" }),
    make("td", { class: "status" }));
}

/** Return a row's elements. They are kept on it, so that redrawing keeps the focus and what is open. */
export function elementsOf(row, actions) {
  row.line ??= lineOf(row, actions);
  if (row.drawn !== row.version) fill(row, actions);
  row.drawn = row.version;
  if (!row.isOpen) return [row.line];
  // A decision leaves the evidence as it is, but a new result does not.
  if (!row.panel || row.explained !== row.result?.row) row.panel = evidenceOf(row, actions);
  row.explained = row.result?.row;
  return [row.line, row.panel];
}
