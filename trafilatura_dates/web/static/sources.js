// A source is a file, a pasted text or a feed, with the inputs that it gives: {id, name, kind, version, inputs}.
// A list also has the lines that are `leftOut`, and a table has what its download needs as `table`.

import { checksum, keyOfDocument, keyOfUrl, keysOfLines } from "./keys.js";

function withBlob({ data, ...input }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  return { ...input, blob: new Blob([bytes]), key: keyOfDocument(checksum(bytes), input) };
}

/** The inputs of a list, table or feed, as the server has read it. A table's own cells travel with them. */
export function inputsOf({ inputs, names, cells, links }) {
  const keyOfLine = keysOfLines();
  return inputs.map((entry, at) => {
    const input = { ...(entry.data ? withBlob(entry) : entry), ...(names && { names, cells: cells[at], links: links[at] }) };
    input.key ??= input.url && !input.error ? keyOfUrl(input.url) : keyOfLine(input);
    return input;
  });
}

export const isUnclear = ({ kind, column, pagesColumn }) => kind === "table" && column === null && pagesColumn === null;

export function sourceOf({ id, name, blob, column, sheet, content, problem }) {
  if (problem) return { id, name, kind: "unread", version: problem.message, inputs: [{ name, error: problem.message, key: `file ${id}` }] };
  if (isUnclear(content)) throw new Error(`It is not clear which column of ${name} holds the URLs to date. Choose it above.`);
  const { kind, sum, copy, above = [], wasText } = content;
  const inputs = kind === "document" ? [{ name, blob, key: keyOfDocument(sum) }] : inputsOf(content);
  const table = kind === "table" ? { blob: copy, sheet, wasText } : undefined;
  return { id, name, kind, version: JSON.stringify([sum, kind, column, sheet]), inputs, leftOut: above, table };
}

/** Pasted lines and a feed's pages have no file to come back in, so only those that have no row yet are added. */
export const looseSource = (name, content) => ({ id: name, name, kind: "loose", inputs: inputsOf(content), leftOut: content.above });
