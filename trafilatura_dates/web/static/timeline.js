// A row's history: the button that asks for it, and the timeline of its captures and edits.

import { canCheck, checkOne, isChecked, whatIsSent } from "./archive.js";
import { addressOf, dayOf } from "./captures.js";
import { button, capital, counted, isolated, make, notify, withQuotes } from "./dom.js";
import { inWords } from "./periods.js";

const OPEN_DIFF_LINES = 6; // a longer diff is folded

function claims({ published_on: published, published_firm: isFirm, modified_on: modified }) {
  const publication = published ? `${isFirm ? "It says" : "It seems"} that it was published ${inWords(published)}` : "It gives no publication";
  return modified ? `${publication}, and was modified ${inWords(modified)}.` : `${publication}.`;
}

function diffOf({ diff, owned_up: isOwnedUp }) {
  const lines = diff.split("\n").filter(Boolean).map((line) =>
    line[0] === "+" ? make("ins", {}, "Added: ", isolated(line.slice(1))) : make("del", {}, "Removed: ", isolated(line.slice(1))));
  const title = `The edit, which the page ${isOwnedUp ? "owns up to" : "does not mention"}`;
  return lines.length > 0 && make("details", { class: "diff", ...(lines.length <= OPEN_DIFF_LINES && { open: "" }) }, make("summary", {}, title), ...lines);
}

function linkTo(capture, history) {
  const [href, day] = [addressOf(capture, history), dayOf(capture.time)];
  return href ? make("a", { href, target: "_blank", rel: "noopener noreferrer", "aria-label": `The capture of ${day}` }, day) : day;
}

/** A capture at which something changed, or the first or last one. */
function stationOf(capture, history, choose) {
  const event = history.events.slice(1).find(({ end }) => end === capture.time);
  const edit = history.edits.find(({ after }) => after === capture.time);
  const date = capture.row.published_on;
  return make("li", { class: event ? "changed" : "" },
    make("div", { class: "bar" },
      make("p", {}, make("strong", {}, linkTo(capture, history)), capture === history.captures[0] ? " First seen. " : " ", claims(capture.row)),
      date && choose && button(`Use ${inWords(date)}`, () => choose(date, "picked"))),
    event && make("p", {}, `Between ${dayOf(event.start)} and this capture, ${event.what}.`),
    edit && diffOf(edit));
}

function timelineOf({ result: { history, row: today }, error, ours, standIn }, choose) {
  const { captures, events } = history;
  const times = new Set([...events.flatMap(({ start, end }) => [start, end]), captures.at(-1).time]);
  const offered = new Set(standIn ? [] : [ours]);
  const stations = captures.filter(({ time }) => times.has(time)).map((capture) => {
    const isNew = !offered.has(capture.row.published_on);
    offered.add(capture.row.published_on);
    return stationOf(capture, history, isNew && choose);
  });
  const now = error ? "The page could not be read." : today?.published_on && claims(today);
  const all = captures.map((capture) => make("li", {}, linkTo(capture, history), `: ${claims(capture.row)}`));
  return [
    make("ol", { class: "timeline" }, ...stations, now && make("li", {}, make("strong", {}, "Our copy"), ` ${now}`)),
    make("p", {}, ...withQuotes(history.remarks.join(" "))),
    captures.length > stations.length && make("details", {}, make("summary", {}, `All ${counted(captures.length, "capture")} that were read`), make("ul", {}, ...all)),
  ];
}

/** Give the `element`, and the function that brings it up to date. */
export function historyOf(row, { redraw, choose }) {
  const element = make("div", { class: "stack history", tabindex: -1 });
  let drawn = null, isWaiting = false;

  async function check() {
    const wait = () => {
      isWaiting = true;
      element.focus({ preventScroll: true }); // the button is about to go
      update();
    };
    await checkOne(row, wait).catch((error) => notify(error.message));
    isWaiting = false;
    update();
    redraw();
  }

  function parts({ history }) {
    if (isWaiting) return [make("p", { role: "status" }, "Asking the archive…")];
    if (isChecked(row)) return [make("h3", {}, "History"), ...(history.captures.length ? timelineOf(row, choose) : [make("p", {}, history.summary)])];
    return [
      history && make("p", { class: "failure", role: "alert" }, `${capital(history.error)}.`),
      canCheck(row) && make("div", { class: "actions" }, button("Check the archive", check), make("span", { class: "quiet" }, whatIsSent(row))),
    ];
  }

  function update() {
    const state = [isWaiting, row.result?.history, row.result?.row];
    if (drawn?.every((part, at) => part === state[at])) return;
    drawn = state;
    element.replaceChildren(...parts(row.result ?? {}).filter(Boolean));
  }

  return { element, update };
}
