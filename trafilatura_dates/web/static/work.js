// The rows: one for each input, with its result once it has one, and a person's decision once they make one.

import { loadResults, loadState, replaceRun, saveResults, saveState } from "./store.js";

const NO_RUN = { inputs: [], leftOut: [], signature: null };
const LISTS_PAGES = /--feed|--sitemap/;
let unsaved = [];

export let run = NO_RUN;
export let rows = [];

/** What a row shows. Filters, sorting and downloads all go by these. */
function describe(row) {
  const { input, result } = row;
  const error = input.error ?? result?.error ?? "";
  row.isFeed = LISTS_PAGES.test(error) && Boolean(input.url) && !input.blob;
  row.error = row.isFeed ? "this is a feed or sitemap, which lists other pages" : error;
  row.ours = result?.row?.published_on ?? "";
  row.date = result?.decision ? result.decision.date : row.ours;
  row.modified = result?.row?.modified_on ?? "";
  row.ourStatus = error ? "failed" : !result?.row ? "not done" : !row.ours ? "no date" : result.row.published_firm ? "firm" : "check";
  row.status = result?.decision ? "decided" : row.ourStatus;
  row.searched = null;
  row.version = (row.version ?? 0) + 1;
  return row;
}

const identity = ({ name, url, blob }) => (blob ? `${name} ${blob.size}` : (url ?? name));

function build(results) {
  const first = new Map();
  rows = run.inputs.map((input, index) => {
    const key = input.url?.replace(/#.*/, "");
    const row = { index, input, result: results[index], sameAs: first.get(key) };
    if (key && !first.has(key)) first.set(key, index);
    return describe(row);
  });
}

export async function restore() {
  run = (await loadState("run")) ?? NO_RUN;
  const results = [];
  for (const result of await loadResults()) results[result.index] = result;
  build(results);
}

export function replace(next = NO_RUN) {
  [run, unsaved] = [next, []];
  build([]);
  return replaceRun(run);
}

/** The inputs that have no row yet. */
export function unknown(inputs) {
  const known = new Set(run.inputs.map(identity));
  return inputs.filter((input) => !known.has(identity(input)));
}

export function extend({ inputs, leftOut = [], signature = run.signature }) {
  run = { inputs: run.inputs.concat(unknown(inputs)), leftOut: [...new Set([...run.leftOut, ...leftOut])], signature };
  build(rows.map((row) => row.result));
  return saveState("run", run);
}

export function receive(index, { record, evidence }) {
  const row = rows[index];
  const { summary = "", cautions = [], days = {} } = evidence ?? {};
  const { url, error, cache, previous_date: previousDate } = record;
  row.result = { index, url, error, cache, previousDate, fetchedAt: record.fetched_at, row: record.row, summary, cautions, decision: row.result?.decision };
  unsaved.push([row.result, days]);
  describe(row);
}

/** Note a person's own date for a row, as {date, how}; or with nothing, take it back. */
export function decide(row, decision) {
  row.result = { index: row.index, ...row.result, decision: decision && { ...decision, at: new Date().toISOString() } };
  unsaved.push([row.result]);
  describe(row);
  return save();
}

export function save() {
  const pairs = unsaved;
  unsaved = [];
  return pairs.length ? saveResults(pairs) : undefined;
}

export const notDone = () => rows.filter((row) => row.ourStatus === "not done");
export const worthRetrying = () => rows.filter((row) => row.ourStatus === "failed" && !row.input.error && !row.isFeed);
