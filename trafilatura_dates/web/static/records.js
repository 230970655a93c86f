// What a record means to a reader.

const STATED_LENGTH = { year: 4, month: 7 };
const SOURCES = {
  url: "URL", meta: "Meta tag", json_ld: "JSON-LD", abbr: "Abbr element", element: "Marked element",
  title: "Title", time: "Time element", script: "Script", image_url: "Image URL",
  labelled_text: "Labelled text", text: "Text", pattern: "Pattern", copyright: "Copyright",
};

export const NO_DATE = { date: null, source: "none", detail: null, value: null, precision: null, role: "unstated", confidence: 0 };

export const asStated = (side) => side.date?.slice(0, STATED_LENGTH[side.precision]) ?? "";
export const sourceName = (side) => SOURCES[side.source] ?? "";
export const statedModification = (record) => (record.modified.role === "modified" ? record.modified : NO_DATE);

export function firmness(side) {
  if (!side.date) return "none";
  if (side.precision in STATED_LENGTH) return "partial";
  return side.confidence < 0.5 ? "guess" : "firm";
}

export function outcome(record) {
  const kind = record.error ? "failed" : firmness(record.original);
  return kind === "guess" || kind === "partial" ? "doubtful" : kind;
}

export function failedRow(input, error) {
  const record = { input, url: null, original: NO_DATE, modified: NO_DATE, error, cache: null };
  return { record, seconds: 0, evidence: { original: [], modified: [] } };
}
