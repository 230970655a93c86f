// The dates of the rows that match, over time. A bar filters by its period.

import { button, byId, counted, make } from "./dom.js";

const MOST_BARS = 31;
const [LETTER_WIDTH, AXIS_WIDTH] = [8, 60]; // pixels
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

function bar(period, count, most, redraw) {
  const label = `${period.join("–")}: ${counted(count, "row")}`;
  const fill = make("span", {});
  fill.style.height = `${Math.max(4, (100 * count) / most)}%`;
  const filter = () => {
    [byId("from").value, byId("to").value] = [period[0], period.at(-1)];
    redraw();
  };
  return count ? button(fill, filter, { title: label, "aria-label": label }) : make("span", {});
}

export function drawHistogram(rows, redraw) {
  const [figure, byDate] = [byId("histogram"), new Map()];
  for (const { date } of rows) if (date) byDate.set(date, (byDate.get(date) ?? 0) + 1);
  const dates = [...byDate.keys()].sort();
  const key = JSON.stringify(dates.map((date) => [date, byDate.get(date)]));
  if (key === drawn) return;
  drawn = key;
  figure.hidden = !dates.length;
  if (figure.hidden) return;
  const fits = ({ length, number }) => dates[0].length >= length && dates.at(-1).length >= length && number(dates.at(-1)) - number(dates[0]) < MOST_BARS;
  const unit = UNITS.find(fits) ?? UNITS.at(-1);
  const [first, last] = [dates[0], dates.at(-1)].map(unit.number);
  const counts = Array(last - first + 1).fill(0);
  let coarser = 0;
  for (const date of dates) {
    if (date.length >= unit.length) counts[unit.number(date) - first] += byDate.get(date);
    else coarser += byDate.get(date);
  }
  const most = Math.max(...counts);
  const step = Math.ceil((counts.length * (unit.length + 2) * LETTER_WIDTH) / (figure.clientWidth - AXIS_WIDTH)); // between labels
  const ticks = (...labels) => labels.map((label) => make("span", {}, String(label)));
  const hadFocus = figure.contains(document.activeElement) && document.activeElement.title.split(":")[0];
  figure.replaceChildren(
    make("div", { class: "y-name" }, "Rows"),
    make("div", { class: "y-axis" }, ...ticks(most.toLocaleString("en"), 0)),
    make("div", { class: "bars" }, ...counts.map((count, at) => bar(unit.period(first + at), count, most, redraw))),
    make("div", { class: "x-axis" }, ...counts.map((_, at) => make("span", {}, at % step === 0 && unit.period(first + at)[0]))),
    make("figcaption", {}, `${unit.name} of publication. Press a bar to show its rows.${coarser ? ` Not drawn: ${counted(coarser, "less precise date")}.` : ""}`));
  if (hadFocus) (figure.querySelector(`[title^="${hadFocus}:"]`) ?? figure.querySelector("button")).focus({ preventScroll: true });
}
