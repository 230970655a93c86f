// The dates of the rows that match, over time. A bar filters by its period.

import { button, byId, counted, make } from "./dom.js";
import { firstDay, lastDay } from "./periods.js";

const MOST_BARS = 31;
const LABEL_GAP = 10; // pixels
const DAY = 86400000;
const year = (date) => Number(date.slice(0, 4));
// The finest unit that fits is used. Each numbers a date that is at least so long, and gives a number's period.
const UNITS = [
  { name: "Day", length: 10, number: (date) => Date.parse(date) / DAY, period: (n) => [new Date(n * DAY).toISOString().slice(0, 10)] },
  { name: "Month", length: 7, number: (date) => 12 * year(date) + (date.slice(5, 7) - 1), period: (n) => [`${Math.floor(n / 12)}-${String((n % 12) + 1).padStart(2, "0")}`] },
  { name: "Year", length: 4, number: year, period: (n) => [String(n)] },
  { name: "Decade", length: 4, number: (date) => Math.floor(year(date) / 10), period: (n) => [String(10 * n), String(10 * n + 9)] },
];
let drawn;

function bar(period, count, most, onPress) {
  const label = `${period.join("–")}: ${counted(count, "row")}`;
  const fill = make("span", {});
  fill.style.height = `${Math.max(4, (100 * count) / most)}%`;
  return count ? button(fill, () => onPress(period[0], period.at(-1)), { title: label, "aria-label": label }) : make("span", {});
}

/** A less precise date does not keep a unit from being used, as long as it may lie among the others. */
function fits({ length, number }, dates) {
  const precise = dates.filter((date) => date.length >= length).map((date) => date.slice(0, length));
  const isAmong = (date) => date.length >= length || (lastDay(date) >= firstDay(precise[0]) && firstDay(date) <= lastDay(precise.at(-1)));
  return precise.length > 0 && number(precise.at(-1)) - number(precise[0]) < MOST_BARS && dates.every(isAmong);
}

/** Keep the labels that have room, at even steps. */
function thinOut(axis) {
  const labels = [...axis.querySelectorAll("time")];
  const [boxes, { right }] = [labels.map((label) => label.getBoundingClientRect()), axis.getBoundingClientRect()];
  const step = Math.ceil(((Math.max(...boxes.map(({ width }) => width)) + LABEL_GAP) * labels.length) / axis.clientWidth);
  labels.forEach((label, at) => (at % step || boxes[at].right > right) && label.remove());
}

export function drawHistogram(rows, onPress) {
  const [figure, byDate] = [byId("histogram"), new Map()];
  for (const { date } of rows) if (date) byDate.set(date, (byDate.get(date) ?? 0) + 1);
  const dates = [...byDate.keys()].sort();
  const key = JSON.stringify([innerWidth, dates.map((date) => [date, byDate.get(date)])]);
  if (key === drawn) return;
  drawn = key;
  figure.hidden = !dates.length;
  if (figure.hidden) return;
  const unit = UNITS.find((unit) => fits(unit, dates)) ?? UNITS.at(-1);
  const precise = dates.filter((date) => date.length >= unit.length);
  const [first, last] = [precise[0], precise.at(-1)].map(unit.number);
  const counts = Array(last - first + 1).fill(0);
  let coarser = 0;
  for (const date of dates) {
    if (date.length >= unit.length) counts[unit.number(date) - first] += byDate.get(date);
    else coarser += byDate.get(date);
  }
  const most = Math.max(...counts);
  const ticks = (...labels) => labels.map((label) => make("span", {}, String(label)));
  const hadFocus = figure.contains(document.activeElement) && document.activeElement.title.split(":")[0];
  figure.replaceChildren(
    make("div", { class: "y-name" }, "Rows"),
    make("div", { class: "y-axis" }, ...ticks(most.toLocaleString("en"), 0)),
    make("div", { class: "bars" }, ...counts.map((count, at) => bar(unit.period(first + at), count, most, onPress))),
    make("div", { class: "x-axis" }, ...counts.map((_, at) => make("span", {}, make("time", {}, unit.period(first + at)[0])))),
    make("figcaption", {}, `${unit.name} of publication. Press a bar to show its rows.${coarser ? ` Not drawn: ${counted(coarser, "less precise date")}.` : ""}`));
  thinOut(figure.querySelector(".x-axis"));
  if (hadFocus) (figure.querySelector(`[title^="${hadFocus}:"]`) ?? figure.querySelector("button")).focus({ preventScroll: true });
}
