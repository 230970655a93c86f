// What opens under a row: the story in sentences, each day with its witnesses, and the reader's own decision.

import { button, capital, counted, isolated, make, withQuotes } from "./dom.js";
import { inWords, readDate } from "./periods.js";
import { loadEvidence } from "./store.js";
import { decide, save } from "./work.js";

function witnesses({ quotes, more }) {
  const quoted = quotes.map(([where, words]) => make("li", {}, `${capital(where)}: `, make("q", {}, isolated(words))));
  return make("ul", {}, ...quoted, more > 0 && make("li", {}, `And ${counted(more, "more place")}`));
}

function dayOf(day, isAnswer, choose) {
  return make("li", { class: "day" },
    make("div", { class: "bar" }, make("strong", {}, inWords(day.date)),
      choose && !isAnswer && button("Use this date", () => choose(day.date, "picked"), { "aria-label": `Use this date: ${inWords(day.date)}` })),
    witnesses(day),
    day.hasLost && make("p", { class: "quiet" }, "Why it lost: ", ...withQuotes(day.why)));
}

function weightsOf({ date, confidence, score, reasons }) {
  const signs = Object.entries(reasons).map(([name, weight]) => `${weight > 0 ? "+" : ""}${weight.toFixed(1)} ${name}`);
  return make("li", {}, `${date}: chance ${confidence.toFixed(2)}, score ${score.toFixed(1)} `, make("code", {}, signs.join(", ")));
}

function daysOf(row, { original = [], modified = [] }, choose) {
  const [published, changed] = [original, modified].map((days) => days.map((day, at) => ({ ...day, hasLost: at > 0 })));
  const [answer, rivals] = row.ours ? [published.slice(0, 1), published.slice(1)] : [[], published];
  const modification = row.modified ? changed.slice(0, 1) : [];
  const list = (title, items) => items.length > 0 && make("div", {}, make("h3", {}, title), make("ul", { class: "days" }, ...items));
  const { cache, row: cells } = row.result;
  return [
    list("Published", answer.map((day) => dayOf(day, true))),
    list("Modified", modification.map((day) => dayOf(day, false, rivals.some(({ date }) => date === day.date) && choose))),
    list("Other dates", rivals.filter(({ date }) => date !== row.modified).map((day) => dayOf(day, false, choose))),
    make("details", { class: "quiet" }, make("summary", {}, "Technical details"),
      make("p", {}, `Chance of the exact day: ${cells.published_confidence.toFixed(2)}. Source: ${cells.published_source}. Cache: ${cache ?? "not used"}.`),
      make("ul", {}, ...original.map(weightsOf))),
  ].filter(Boolean);
}

function decisionOf(row, choose) {
  const typed = make("input", { placeholder: "2021-03-08 or 2021-03" });
  const problem = make("p", { class: "failure", role: "alert" });
  const form = make("form", { class: "actions decision" },
    row.ours && button(`Confirm ${inWords(row.ours)}`, () => choose(row.ours, "confirmed")),
    make("label", { class: "inline" }, "Another date", typed),
    make("button", {}, "Set"),
    button("It has no date", () => choose("", "no date")),
    button("Undo my decision", () => choose().then(() => typed.focus()), { class: "undo" }),
    problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    const date = readDate(typed.value);
    problem.textContent = date ? "" : "Type the year first, as in 2021-03-08, or name the month, as in 8 March 2021.";
    if (date) choose(date, "typed");
  };
  return form;
}

export function evidenceOf(row, { redraw }) {
  const days = make("div", { class: "stack" });
  const choose = async (date, how) => {
    await decide(row, how && { date, how });
    redraw();
  };
  const story = row.error ? "Nothing could be read. If you can open it yourself, note its date here." : row.result?.summary || "This is not done yet.";
  if (row.result?.row && !row.error) {
    save();
    loadEvidence(row.index).then((found) => days.replaceChildren(...daysOf(row, found ?? {}, choose)));
  }
  return make("tr", { class: "evidence" }, make("td", { colspan: 5 },
    make("div", { class: "stack" }, make("p", { class: "summary" }, ...withQuotes(story)), days, decisionOf(row, choose))));
}
