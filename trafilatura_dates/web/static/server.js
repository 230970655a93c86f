// Calls to the server, each with a message for people if it fails.

const START_BYTES = 65536;
const PATIENCE_MS = 120000;

export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Check that it is running, and try again.");
  }
}

export class Busy extends Error {}

async function post(route, query, body, signal = AbortSignal.timeout(PATIENCE_MS)) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  let response, answer;
  try {
    response = await fetch(`${route}?${new URLSearchParams(given)}`, { method: "POST", body, signal });
    answer = await response.json();
  } catch {
    // A proxy in front of the server may have a lower limit, and answers in its own words.
    throw response?.status === 413 ? new Error("the file is too large for this server") : new Unreachable();
  }
  if (!response.ok) throw response.status === 429 ? new Busy(answer.error) : new Error(answer.error);
  return answer;
}

export const readText = (text) => post("page/read", { name: "Pasted text", pasted: 1 }, text);
export const readFeed = (url) => post("page/read", { feed: url });

export async function readFile({ name, blob, column, sheet }) {
  if (!blob.size) throw new Error("the file is empty");
  if (blob.size > START_BYTES) {
    const { kind, limit } = await post("page/read", { name, start: 1 }, blob.slice(0, START_BYTES));
    if (blob.size > limit) {
      throw new Error(`the file is over this server's limit of ${limit / 1e6} MB. The trafilatura-dates command takes larger files`);
    }
    if (kind === "document") return { kind };
  }
  return post("page/read", { name, column, sheet }, blob);
}

export function dateDocument({ name, url, blob, savedAt, options }, signal) {
  return post("page/document", { ...options, name, url, saved_at: savedAt ?? options.saved_at }, blob, signal);
}
