// One result as table rows: its line, and the evidence that opens under it.

import { make } from "./dom.js";
import { asStated, firmness, sourceName, statedModification } from "./records.js";

const percent = (chance) => (chance < 0.01 ? "<1%" : `${Math.min(99, Math.round(100 * chance))}%`);

function dateOf(side, missing) {
  const kind = firmness(side);
  const tag = kind === "guess" || kind === "partial" ? [" ", make("span", { class: "tag" }, kind)] : [];
  return make("span", { class: kind }, asStated(side) || missing, ...tag);
}

function nameOf({ input, url }) {
  const name = make("bdi", {}, input.length > 200 ? `${input.slice(0, 200)}…` : input);
  return /^https?:\/\//i.test(url ?? "") ? make("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name) : name;
}

function candidateOf(candidate) {
  const reasons = Object.entries(candidate.reasons).map(([name, weight]) =>
    make("span", { class: weight < 0 ? "against" : "" }, `${weight > 0 ? "+" : ""}${weight.toFixed(1)} ${name}`));
  return make("li", {}, make("strong", {}, asStated(candidate)), ` · score ${candidate.score.toFixed(1)} · ${sourceName(candidate)} · `,
    make("code", {}, candidate.detail), make("div", { class: "reasons" }, ...reasons));
}

function evidenceOf({ evidence }) {
  const parts = [["Publication", evidence.original], ["Modification", evidence.modified]]
    .filter(([, candidates]) => candidates.length)
    .flatMap(([title, candidates]) => [make("h2", {}, `${title}: candidates, best first`), make("ol", {}, ...candidates.map(candidateOf))]);
  return make("tr", { class: "evidence" }, make("td", { colspan: 7 }, ...(parts.length ? parts : ["The page offers no date."])));
}

/** Return a row's elements. They are kept on it, so that redrawing keeps focus and what is open. */
export function elementsOf(row) {
  if (row.elements) return row.elements;
  const { record } = row;
  const toggle = make("button", { type: "button", class: "toggle", "aria-expanded": "false", "aria-label": `Evidence for ${record.input}` });
  const cell = (label, content) => make("td", { "data-label": label }, content);
  const findings = record.error ? [make("td", { class: "failure", colspan: 4 }, record.error)] : [
    cell("Published", dateOf(record.original, "no date")),
    cell("Modified", dateOf(statedModification(record), "–")),
    cell("Source", sourceName(record.original) || "–"),
    cell("Confidence", record.original.date ? percent(record.original.confidence) : "–"),
  ];
  const line = make("tr", { class: "result" }, make("td", { class: "page" }, make("div", {}, toggle, nameOf(record))),
    ...findings, cell("Time", `${row.seconds.toFixed(2)} s`), cell("Cache", record.cache ?? "–"));
  toggle.disabled = Boolean(record.error);
  toggle.onclick = () => {
    const opening = row.elements.length === 1;
    toggle.setAttribute("aria-expanded", opening);
    if (opening) line.after((row.elements[1] = evidenceOf(row)));
    else row.elements.pop().remove();
  };
  return (row.elements = [line]);
}
