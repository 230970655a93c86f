// Firm publication dates over time.

import { byId, make } from "./dom.js";
import { outcome } from "./records.js";

const MOST_COLUMNS = 62;
const DAY = 86400000;
// The finest unit that fits is used. Each numbers a date, and names a number.
const UNITS = [
  { name: "day", number: (date) => Date.parse(date) / DAY, label: (n) => new Date(n * DAY).toISOString().slice(0, 10) },
  { name: "month", number: (date) => 12 * date.slice(0, 4) + (date.slice(5, 7) - 1), label: (n) => `${Math.floor(n / 12)}-${String((n % 12) + 1).padStart(2, "0")}` },
  { name: "year", number: (date) => Number(date.slice(0, 4)), label: String },
];

export function drawHistogram(rows) {
  const dates = rows.filter(({ record }) => outcome(record) === "firm").map(({ record }) => record.original.date).sort();
  const figure = byId("histogram");
  figure.hidden = !dates.length || dates[0] === dates.at(-1);
  if (figure.hidden) return;
  const unit = UNITS.find(({ number }) => number(dates.at(-1)) - number(dates[0]) < MOST_COLUMNS) ?? UNITS.at(-1);
  const [first, last] = [dates[0], dates.at(-1)].map(unit.number);
  const counts = Array(last - first + 1).fill(0);
  for (const date of dates) counts[unit.number(date) - first] += 1;
  const most = Math.max(...counts);
  const columns = counts.map((count, at) => {
    const column = make("span", { title: `${unit.label(first + at)}: ${count}` });
    column.style.height = count ? `${Math.max(4, (100 * count) / most)}%` : "0";
    return column;
  });
  const spoken = columns.filter((_, at) => counts[at]).map((column) => column.title).join(", ");
  const caption = [unit.label(first), `Firm dates by ${unit.name}`, unit.label(last)];
  figure.replaceChildren(make("div", { class: "columns", role: "img", "aria-label": spoken }, ...columns),
    make("figcaption", {}, ...caption.map((text) => make("span", {}, text))));
}
