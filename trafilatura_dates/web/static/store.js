// The work, kept in the browser's IndexedDB. Evidence is large, so it is read only for a row that is opened.

import { notify } from "./dom.js";

const STORES = ["state", "results", "evidence"];
const unsaved = new Map(); // evidence, where the browser keeps nothing
let isOurs = true;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open("trafilatura-dates", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return outcome(request);
})();

/** Make changes in one transaction, and return whether they were kept. */
async function write(change) {
  if (!isOurs) return false;
  try {
    const transaction = (await database).transaction(STORES, "readwrite");
    change(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
    transaction.commit();
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return true;
  } catch {
    notify("This browser cannot keep your work, perhaps for lack of space. Download the rows before you leave the page.");
    return false;
  }
}

async function read(name, ask) {
  try {
    return await outcome(ask((await database).transaction(name).objectStore(name)));
  } catch {
    return undefined;
  }
}

export const loadState = (key) => read("state", (store) => store.get(key));
export const loadResults = async () => (await read("results", (store) => store.getAll())) ?? [];
export const loadEvidence = async (index) => unsaved.get(index) ?? read("evidence", (store) => store.get(index));
export const saveState = (key, value) => write(({ state }) => state.put(value, key));

/** Save [result, evidence] pairs. Without evidence, the row keeps what it has. */
export async function saveResults(pairs) {
  const given = pairs.filter(([, days]) => days);
  for (const [result, days] of given) unsaved.set(result.index, days);
  const isKept = await write(({ results, evidence }) => {
    for (const [result] of pairs) results.put(result, result.index);
    for (const [result, days] of given) evidence.put(days, result.index);
  });
  if (isKept) for (const [result] of given) unsaved.delete(result.index);
}

/** Save the run, and forget the results in some `slots` or `all` of them, but for what is `kept` of them. */
export function saveRun(run, { all = false, slots = [], kept = [] } = {}) {
  if (all) unsaved.clear();
  for (const slot of slots) unsaved.delete(slot);
  return write(({ state, results, evidence }) => {
    for (const store of [results, evidence]) {
      if (all) store.clear();
      else for (const slot of slots) store.delete(slot);
    }
    for (const result of kept) results.put(result, result.index);
    state.put(run, "run");
  });
}

/** Two tabs would write over each other, so the newest takes the work, and tells the others. */
export function claim(onLost) {
  const channel = new BroadcastChannel("trafilatura-dates");
  channel.postMessage("claimed");
  channel.onmessage = () => {
    onLost();
    isOurs = false;
  };
}
