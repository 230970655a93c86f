// Dates as they are stated: "2019", "2019-06" or "2019-06-08".

const MONTHS = "January February March April May June July August September October November December".split(" ");

export const firstDay = (date) => date + "-01-01".slice(date.length - 4);
export const lastDay = (date) => date + "-12-31".slice(date.length - 4); // later than any day in it, for comparing

/** Read a year, a month or a day, in ISO order or with the month's English name. Give null for anything else. */
export function readDate(text) {
  const words = text.trim().toLowerCase().split(/[\s,./-]+/);
  const named = words.findIndex((word) => word.length > 2 && MONTHS.some((month) => month.toLowerCase().startsWith(word)));
  let parts = words;
  if (named >= 0) {
    const numbers = words.toSpliced(named, 1).sort((a, b) => b.length - a.length);
    parts = numbers.toSpliced(1, 0, String(1 + MONTHS.findIndex((month) => month.toLowerCase().startsWith(words[named]))));
  }
  const date = parts.map((part) => part.padStart(2, "0")).join("-");
  if (!/^[12]\d{3}(-\d\d){0,2}$/.test(date)) return null;
  const time = Date.parse(firstDay(date));
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(date) ? date : null;
}

export function inWords(date) {
  const [year, month, day] = date.split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ");
}
